use flipcell::prelude::*;
use flipcell::widget::Picture;
use flipcell::{Canvas, Cell, Placed, Scale, Theme};
use proptest::prelude::*;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Widget;

const RED: Color = Color::hex(0xff0000);
const BLUE: Color = Color::hex(0x0000ff);

fn classic(cols: u16, rows: u16, scene: Scene) -> String {
    Stage::new(cols, rows).with_mode(Mode::Ascii).render(scene.in_cells()).to_string().replace(' ', ".")
}

fn row(cols: u16, parts: impl IntoIterator<Item = Scene>) -> flipcell::Frame {
    Stage::new(cols, 1).render(group(parts))
}

#[test]
fn a_scene_in_ascii_cells_matches_its_geometry() {
    let pair = combine([circle(3.0).at((-7, -2)), rect(6.0, 4.0).hollow(1.0).at((5, 6))]).at((10, 4));
    let lens = circle(6.0).at((50, 12)).intersect(rect(20.0, 5.0).at((48, 9)));
    let scene =
        combine([combine([pair]).shifted((20, 3)), circle(5.0).hollow(1.0).at((70, 20)), lens]).fill(Color::DEFAULT);
    let frame = Stage::new(80, 24).with_mode(Mode::Ascii).render(scene.in_cells());
    for (x, y) in (0..80).flat_map(|x| (0..24).map(move |y| (x, y))) {
        let within = |cx: i32, cy: i32, r: i32| (x - cx).pow(2) + (y - cy).pow(2) <= r * r;
        let inside = |left: i32, top: i32, w: i32, h: i32| (left..left + w).contains(&x) && (top..top + h).contains(&y);
        let visible = within(23, 5, 3)
            || (inside(35, 13, 6, 4) && !inside(36, 14, 4, 2))
            || (within(70, 20, 5) && !within(70, 20, 4))
            || (within(50, 12, 6) && inside(48, 9, 20, 5));
        assert_eq!(frame.get(x as u16, y as u16).unwrap().char(), if visible { '#' } else { ' ' }, "({x}, {y})");
    }
}

#[test]
fn moving_a_shape_returns_a_copy() {
    let ball = circle(5.0).at((1, 1));
    assert_eq!((ball.move_to((4, 4)).position(), ball.position()), (vec2(4.0, 4.0), vec2(1.0, 1.0)));
}

#[test]
fn a_circle_contains_its_edge() {
    let ball = circle(5.0).at((1, 1));
    assert!(ball.contains(vec2(4.0, 5.0)) && !ball.contains(vec2(4.0, 5.001)));
}

#[test]
fn boolean_operations_combine_two_shapes() {
    let a = rect(3.0, 1.0);
    let b = rect(3.0, 1.0).at((2, 0));
    let all = [a.clone().union(b.clone()), a.clone().intersect(b.clone()), a.clone().minus(b.clone()), a.xor(b)];
    assert_eq!(all.map(|shape| classic(5, 1, shape.fill(RED))), ["#####\n", "..#\n", "##\n", "##.##\n"]);
}

#[test]
fn an_outline_is_one_cell_thick() {
    assert_eq!(classic(5, 3, rect(5.0, 3.0).outline(RED)), "#####\n#...#\n#####\n");
}

#[test]
fn a_rotated_shape_can_be_subtracted() {
    let slashed = rect(5.0, 3.0).minus(rect(9.0, 0.5).rotate(45.0)).scale(1.0);
    assert_eq!(classic(5, 3, slashed.fill(RED)).lines().nth(1), Some("#.###"));
}

#[test]
fn a_line_of_zero_width_is_one_cell_thick() {
    assert_eq!(classic(3, 3, line((0, 0), (1, 0), 0.0).scale(2.0).rotate(90.0).at((1, 0)).fill(RED)), ".#\n.#\n.#\n");
    assert_eq!(classic(6, 3, line((0, 0), (5, 2), 0.0).fill(RED)), "##\n..##\n....##\n");
}

#[test]
fn every_mode_draws_the_same_place() {
    let draw = |mode: &Mode| Stage::new(2, 1).with_mode(*mode).render(rect(1.5, 1.1).fill(Color::DEFAULT)).to_string();
    assert_eq!(Mode::ALL.iter().map(draw).collect::<Vec<_>>(), ["#\n", "▀\n", "▀▘\n", "🬎🬄\n", "▀▘\n", "⠛⠃\n"]);
}

#[test]
fn text_takes_the_pixels_beneath_as_its_background() {
    let frame = row(4, [rect(1.0, 2.0).fill(BLUE), text("a漢b").into()]);
    assert_eq!(frame.get(0, 0), Some(Cell::new('a', Color::DEFAULT, BLUE)));
}

#[test]
fn pixels_over_half_of_a_wide_letter_remove_all_of_it() {
    assert_eq!(row(4, [text("a漢b").into(), rect(1.0, 1.0).at((2, 0)).fill(RED)]).to_string(), "a ▀b\n");
}

#[test]
fn translucent_pixels_tint_the_text_beneath() {
    let veiled = row(4, [text("a").color(BLUE).into(), rect(4.0, 2.0).fill(RED.faded(0.5))]).get(0, 0).unwrap();
    assert_eq!((veiled.char(), veiled.fg()), ('a', Color::hex(0x80007f)));
}

#[test]
fn spaces_in_a_text_sprite_are_transparent() {
    assert_eq!(row(3, [text("xyz").into(), Sprite::from_text("a b", RED).into()]).to_string(), "ayb\n");
}

#[test]
fn accents_controls_and_wide_letters_stay_within_their_cells() {
    assert_eq!(row(3, [text("e\u{301}\x1b漢").into()]).to_string(), "e\u{301}\u{fffd}\n");
}

fn pixels(art: &str) -> Sprite {
    Sprite::from_art(art, &[('r', RED), ('b', BLUE)]).unwrap()
}

fn colors(scene: Scene) -> Vec<Color> {
    row(6, [scene]).cells().map(|cell| if cell.char() == ' ' { cell.bg() } else { cell.fg() }).collect()
}

#[test]
fn a_sprite_flips_in_place() {
    let none = Color::DEFAULT;
    assert_eq!(colors(Scene::from(pixels("rb.")).flip_x()), [none, BLUE, RED, none, none, none]);
}

#[test]
fn a_sprite_with_a_pivot_flips_around_it() {
    assert_eq!(colors(pixels("rb.").with_pivot((0, 0)).at((3, 0)).flip_x())[1..3], [BLUE, RED]);
}

#[test]
fn flipping_text_art_mirrors_its_glyphs() {
    assert_eq!(row(3, [Scene::from(Sprite::from_text("<°/", RED)).flip_x()]).to_string(), "\\°>\n");
}

#[test]
fn an_enlarged_sprite_repeats_its_pixels() {
    assert_eq!(colors(Scene::from(pixels("rb.")).scale(2.0)), [RED, RED, BLUE, BLUE, Color::DEFAULT, Color::DEFAULT]);
}

#[test]
fn a_shrunken_sprite_averages_its_pixels() {
    assert_eq!(colors(Scene::from(pixels("rb")).scale(0.5))[0], Color::hex(0x800080));
}

fn on_light_theme(scene: Scene, stage: Stage) -> flipcell::Frame {
    let mut canvas = Canvas::new();
    canvas.set_theme(Theme::Light);
    canvas.render(&scene, &stage).clone()
}

#[test]
fn a_linear_gradient_runs_between_its_two_points() {
    let ramp = Paint::linear((0.5, 0), (1.5, 0), [Color::hsv(0.0, 1.0, 1.0), Color::hsv(240.0, 1.0, 1.0)]);
    assert_eq!(row(2, [rect(2.0, 2.0).fill(ramp)]).cells().map(Cell::bg).collect::<Vec<_>>(), [RED, BLUE]);
}

#[test]
fn a_mask_hides_the_text_outside_it() {
    assert_eq!(row(5, [Scene::from(text("hello")).mask(circle(1.6).at((2.5, 1)))]).to_string(), " ell\n");
}

#[test]
fn text_on_a_dark_stage_is_light_even_on_a_light_theme() {
    let on_navy = on_light_theme(text("a").into(), Stage::new(1, 1).with_background(Color::hex(0x101040)));
    assert_eq!(Theme::of(on_navy.get(0, 0).unwrap().fg()), Theme::Light);
}

#[test]
fn a_light_theme_draws_a_scenes_light_variant() {
    let scene = Scene::from(text("dark")).with_light(text("lit"));
    assert_eq!(on_light_theme(scene, Stage::new(4, 1)).to_string(), "lit\n");
}

#[test]
fn a_large_stage_shrinks_to_fit_unless_its_scale_is_exact() {
    let scene = rect(4.0, 8.0).fill(Color::DEFAULT);
    let stage = Stage::new(8, 4).with_background(BLUE);
    let shown = |stage: Stage| Canvas::new().render_in(&scene, &stage, (4, 2).into()).to_string();
    assert_eq!(shown(stage), "██\n██\n");
    assert_eq!(shown(stage.with_scale(Scale::Exact(1.0))), "████\n████\n");
}

#[test]
fn a_wide_row_looks_the_same_as_its_cells_drawn_one_by_one() {
    let colors = [Color::TRANSPARENT, RED, BLUE, Color::GREEN, Color::DEFAULT];
    let mut rng = flipcell::Rng::new(1);
    for (choices, veil) in [(1..3, 0.4), (0..4, 0.0), (0..4, 0.4), (0..5, 0.0)] {
        let sprite = Sprite::from_fn(45, 2, |_, _| colors[rng.int(choices.clone()) as usize]);
        let scene = group![&sprite, rect(45.0, 2.0).fill(Color::hex(0x20c060).faded(veil))];
        let veiled = group![&sprite, rect(45.0, 2.0).fill(Paint::from_fn(move |_| Color::hex(0x20c060).faded(veil)))];
        let alone = (0..45).map(|col| row(1, [veiled.clone().at((-col, 0))]).get(0, 0).unwrap());
        assert!(row(45, [scene]).cells().eq(alone), "{choices:?} {veil}");
    }
}

#[test]
fn drawing_with_extreme_numbers_never_panics() {
    for bad in [f64::NAN, f64::INFINITY, -f64::INFINITY, -1.0, 0.0, 1e300, -1e300, 1e-300] {
        let sprite = Sprite::from_fn(2, 2, |_, _| RED);
        let things = [
            rect(bad, bad).outline(RED),
            circle(bad).fill(RED),
            line((0, 0), (bad, 1), bad).fill(RED),
            sprite.into(),
            text("漢x").into(),
        ];
        for (thing, mode) in things.iter().flat_map(|thing| Mode::ALL.iter().map(move |mode| (thing.clone(), *mode))) {
            let all = [
                thing.clone().at((bad, bad)),
                thing.clone().scale(bad),
                thing.clone().rotate(bad),
                thing.clone().opacity(bad),
                thing.mask(rect(bad, 1.0)),
            ];
            assert_eq!(Stage::new(3, 2).with_mode(mode).render(group(all)).cells().count(), 6);
        }
    }
}

#[test]
fn a_shape_of_nan_size_draws_nothing() {
    assert_eq!(Stage::new(3, 1).render(circle(f64::NAN).fill(RED)).to_string(), "\n");
}

#[test]
fn padding_ignores_lines_that_no_stage_can_show() {
    let long = "a\n".repeat(1000) + "widest";
    assert_eq!(text(long).padded(1, 0).width(), 3);
}

#[test]
fn a_widget_clears_the_wide_glyphs_that_it_half_covers() {
    let mut terminal = ratatui::Terminal::new(TestBackend::new(10, 1)).unwrap();
    let picture = Picture::new(text("a  b c").see_through());
    let draw = |screen: &mut ratatui::Frame| {
        screen.render_widget("一二三四五".on_blue(), screen.area());
        screen.render_widget(&picture, Rect::new(1, 0, 6, 1));
    };
    terminal.draw(draw).unwrap();
    let shown: Vec<&str> = terminal.backend().buffer().content().iter().map(|cell| cell.symbol()).collect();
    assert_eq!(shown, [" ", "a", "二", " ", "b", " ", "c", " ", "五", " "]);
}

#[test]
fn a_wide_glyph_in_a_widget_keeps_the_background_of_those_it_overlaps() {
    let mut buffer = Buffer::with_lines([Line::from("一二".on_blue())]);
    Picture::new(text("字")).render(Rect::new(1, 0, 2, 1), &mut buffer);
    assert_eq!(buffer.content().iter().map(|cell| cell.symbol()).collect::<String>(), " 字  ");
    assert!(buffer.content().iter().all(|cell| cell.bg == ratatui::style::Color::Blue));
}

#[test]
fn a_widget_does_not_write_half_a_wide_glyph_at_the_edge_of_the_buffer() {
    let mut buffer = Buffer::with_lines([".."]);
    Picture::new(text("a字")).render(Rect::new(0, 0, 4, 1), &mut buffer);
    assert_eq!(buffer, Buffer::with_lines(["a "]));
}

/// Far more levels than the stack has room for calls.
const VERY_DEEP: usize = 200_000;

/// Draws, measures, prints and drops a scene on a small stack. It must be the one cell at the origin.
fn assert_one_cell(build: impl FnOnce() -> Scene + Send + 'static) {
    let check = move || {
        let scene = build().flip_y().flip_y();
        assert_eq!(Stage::new(2, 1).with_mode(Mode::Ascii).render(&scene).to_string(), "#\n");
        assert_eq!(scene.bounds(), Bounds::new((0, 0), (1, 2)));
        assert!(format!("{scene:?}").starts_with("Scene"));
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn scenes_nest_to_any_depth() {
    let wrappers: [fn(Scene) -> Scene; 6] = [
        |scene| group([scene]),
        |scene| group![group([scene.shifted((1, 0))]).shifted((-1, 0)), Scene::EMPTY],
        |scene| scene.mask(circle(9.0)),
        |scene| scene.scale(2.0).scale(0.5),
        |scene| scene.tint(RED),
        |scene| rect(1.0, 2.0).fill(RED).with_light(scene),
    ];
    for wrap in wrappers {
        assert_one_cell(move || (0..VERY_DEEP).fold(rect(1.0, 2.0).fill(RED), |scene, _| wrap(scene)));
    }
}

#[test]
fn shapes_nest_to_any_depth() {
    let wrappers: [fn(Placed) -> Placed; 5] = [
        |shape| combine([shape]),
        |shape| shape.union(rect(1.0, 2.0)),
        |shape| rect(1.0, 2.0).intersect(shape),
        |shape| shape.minus(dot()),
        |shape| shape.rotate(180.0),
    ];
    for wrap in wrappers {
        assert_one_cell(move || (0..VERY_DEEP).fold(rect(1.0, 2.0), |shape, _| wrap(shape)).fill(RED));
    }
}

#[test]
fn shapes_are_put_together_in_the_same_way_at_any_depth() {
    let build = |depth: usize| {
        let start = combine([rect(9.0, 7.0), line((0, 9), (14, 12), 0.0)]);
        let buried = (0..depth).fold(start, |shape, _| combine([shape]));
        let turned = combine([circle(2.0), buried.at((2, 1)).rotate(10.0)]).union(dot().at((18, 3))).scale(1.25);
        let cut = turned.clone().minus(circle(2.0).at((6, 4))).xor(rect(3.0, 30.0)).intersect(circle(14.0));
        [combine([turned]).at((1, 2)), cut.hollow(1.5).at((3, 1))]
    };
    let draw = |shape: &Placed| Stage::new(30, 12).render(shape.clone().fill(RED));
    for (shallow, deep) in build(1).iter().zip(&build(1000)) {
        assert_eq!(draw(deep), draw(shallow));
        assert_eq!(deep.bounds(), shallow.bounds());
        assert_eq!(deep.members().count(), shallow.members().count());
    }
}

/// Hides a shape's kind, so that it is drawn by `contains` alone.
struct Opaque(Placed);

impl Shape for Opaque {
    fn contains(&self, point: Vec2) -> bool {
        self.0.contains(point)
    }

    fn bounds(&self) -> Bounds {
        Bounds::new((-f64::INFINITY, -f64::INFINITY), (f64::INFINITY, f64::INFINITY))
    }
}

fn any_shape() -> impl Strategy<Value = Placed> {
    // Quarters land edges exactly on sample centres, which is where a fast path would go wrong.
    let number = || (1..48).prop_map(|quarters| f64::from(quarters) / 4.0);
    let leaf = (0..5, number(), number(), number(), number(), any::<bool>()).prop_map(|(kind, a, b, x, y, hollow)| {
        let shape = [
            rect(a, b),
            circle(a),
            ellipse(a, b),
            star(5, a, b),
            line((0, 0), (a, b - 6.0), 1.0 + x / 4.0).minus(rect(0.0, 0.0)),
        ][kind as usize]
            .move_to((x, y));
        if hollow { shape.hollow(1.25) } else { shape }
    });
    leaf.prop_recursive(2, 4, 2, |inner| {
        (inner.clone(), inner, any::<bool>()).prop_map(|(a, b, cut)| if cut { a.minus(b) } else { a.xor(b) })
    })
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn fast_paths_agree_with_contains(shape in any_shape(), mode in prop::sample::select(Mode::ALL), zoom in prop::sample::select(&[1.0, 2.0, 0.5][..])) {
        let draw = |scene: Scene| Stage::new(20, 10).with_mode(mode).render(group([scene]).scale(zoom));
        prop_assert_eq!(draw(shape.clone().fill(RED)), draw(Opaque(shape.clone()).fill(RED)));
        prop_assert_eq!(draw(shape.clone().outline(RED)), draw(Opaque(shape).outline(RED)));
    }
}
