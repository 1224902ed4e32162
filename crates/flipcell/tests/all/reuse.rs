//! A canvas keeps what it has drawn. Whatever it has drawn before, it must give what a new one would.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use flipcell::effect::Effect;
use flipcell::map::{Square, Tile, TileMap};
use flipcell::prelude::*;
use flipcell::{Canvas, Raster, Size, Theme};

const WINDOW: Size = Size::new(16, 6);
const COLORS: [Color; 5] =
    [Color::hex(0xff4060), Color::hex(0x2080ff), Color::rgba(250, 250, 0, 90), Color::GREEN, Color::DEFAULT];

fn any_color(rng: &mut Rng) -> Color {
    *rng.pick(&COLORS).unwrap()
}

fn any_sprite(rng: &mut Rng) -> Sprite {
    Sprite::from_fn(4, 3, |_, _| if rng.chance(0.3) { Color::TRANSPARENT } else { any_color(rng) })
}

fn any_place(rng: &mut Rng) -> Vec2 {
    vec2(rng.int(-4..30).into(), rng.int(-4..22).into()) / 2.0
}

fn any_part(rng: &mut Rng) -> Scene {
    let color = any_color(rng);
    let part = match rng.int(0..8) {
        0 => rect(rng.int(1..3).into(), 4.0).fill(color),
        1 => circle(3.0).outline(color),
        2 => circle(4.0).minus(rect(2.0, 2.0)).fill(Paint::linear((0, 0), (0, 4), [color, any_color(rng)])),
        3 => text("a漢b").color(color).into(),
        4 => text("word").background(color).into(),
        _ => any_sprite(rng).into(),
    };
    altered(part.at(any_place(rng)), rng)
}

fn altered(scene: Scene, rng: &mut Rng) -> Scene {
    match rng.int(0..24) {
        0 => scene.opacity(0.6),
        1 => scene.tint(Color::rgba(0, 255, 0, 99)),
        2 => scene.scale(1.5),
        3 => scene.flip_x(),
        4 => scene.mask(rect(3.0, 3.0)),
        5 => scene.mask(circle(rng.float(1.0..4.0))),
        6 => scene.pinned(Anchor::Bottom),
        7 => scene.crisp(),
        8 => scene.with_light(text("light")),
        9 => Animation::still(scene).effect(Effect::named("wipe").unwrap()).at(secs(rng.float(0.0..1.0))),
        10 | 11 => scene.at(any_place(rng)),
        _ => scene,
    }
}

/// Most frames change nothing, or one thing.
fn change(parts: &mut Vec<Scene>, rng: &mut Rng) {
    let index = rng.int(0..parts.len() as i32) as usize;
    match rng.int(0..12) {
        0 => parts.insert(index, any_part(rng)),
        1 => parts.push(any_part(rng)),
        2 if parts.len() > 1 => _ = parts.remove(index),
        3 if parts.len() > 1 => _ = parts.pop(),
        4 => parts[index] = any_part(rng),
        5 | 6 => parts[index] = altered(parts[index].clone(), rng),
        _ => {}
    }
}

fn pixels_of(raster: &Raster) -> Vec<Color> {
    (0..raster.height()).flat_map(|y| (0..raster.width()).map(move |x| raster.pixel(x, y))).collect()
}

#[test]
fn a_canvas_that_is_kept_draws_what_a_new_one_does() {
    let stages = [
        Stage::window(),
        Stage::window().with_mode(Mode::Braille),
        Stage::window().with_background(Color::hex(0xeeeeee)),
        Stage::new(20, 9),
    ];
    for seed in 0..60 {
        let rng = &mut Rng::new(seed);
        let mut parts: Vec<Scene> = (0..rng.int(1..14)).map(|_| any_part(rng)).collect();
        let mut kept = Canvas::new();
        let mut stage = stages[0];
        let mut theme = Theme::Dark;
        for frame in 0..40 {
            change(&mut parts, rng);
            if rng.chance(0.08) {
                stage = *rng.pick(&stages).unwrap();
                theme = *rng.pick(&[Theme::Dark, Theme::Light]).unwrap();
            }
            let scene = group(parts.clone());
            let mut new = Canvas::new();
            new.set_theme(theme);
            kept.set_theme(theme);
            if rng.chance(0.5) {
                let wanted = new.render_in(&scene, &stage, WINDOW);
                assert_eq!(kept.render_in(&scene, &stage, WINDOW), wanted, "seed {seed}, frame {frame}");
            } else {
                let wanted = new.rasterize(&scene, &stage, WINDOW, 3, 6);
                let drawn = kept.rasterize(&scene, &stage, WINDOW, 3, 6);
                assert!(pixels_of(drawn) == pixels_of(wanted), "seed {seed}, frame {frame}");
                assert_eq!(drawn.text(), wanted.text(), "seed {seed}, frame {frame}");
            }
        }
    }
}

/// The picture of a scene that a canvas has had time to keep.
fn settled(canvas: &mut Canvas, scene: impl Fn() -> Scene) -> String {
    (0..3).map(|_| canvas.render(&scene(), &Stage::new(4, 1)).to_string()).last().unwrap()
}

#[test]
fn a_paint_of_the_users_is_asked_again_in_every_frame() {
    let width = Arc::new(AtomicU32::new(1));
    let shared = width.clone();
    let is_inked = move |point: Vec2| point.x < shared.load(Ordering::Relaxed).into();
    let bar =
        rect(4.0, 2.0).fill(Paint::from_fn(move |at| if is_inked(at) { Color::WHITE } else { Color::TRANSPARENT }));
    let mut canvas = Canvas::new();
    assert_eq!(settled(&mut canvas, || bar.clone()), "█\n");
    width.store(3, Ordering::Relaxed);
    assert_eq!(settled(&mut canvas, || bar.clone()), "███\n");
}

#[test]
fn a_shape_of_the_users_is_asked_again_in_every_frame() {
    struct Bar(Arc<AtomicU32>);
    impl Shape for Bar {
        fn contains(&self, point: Vec2) -> bool {
            point.x < self.0.load(Ordering::Relaxed).into()
        }
        fn bounds(&self) -> Bounds {
            Bounds::new((0, 0), (4, 2))
        }
    }
    let width = Arc::new(AtomicU32::new(1));
    let bar = Bar(width.clone()).minus(rect(1.0, 1.0)).fill(Color::WHITE);
    let mut canvas = Canvas::new();
    assert_eq!(settled(&mut canvas, || bar.clone()), "▄\n");
    width.store(3, Ordering::Relaxed);
    assert_eq!(settled(&mut canvas, || bar.clone()), "▄██\n");
}

#[test]
fn a_buffer_that_is_changed_in_place_is_drawn_again() {
    let mut pixels = PixelBuffer::new(4, 2);
    let mut canvas = Canvas::new();
    assert_eq!(settled(&mut canvas, || (&pixels).into()), "\n");
    pixels.set(2, 0, Color::WHITE);
    assert_eq!(settled(&mut canvas, || (&pixels).into()), "  ▀\n");
}

#[test]
fn a_map_is_drawn_again_when_a_tile_is_set_or_moves_on() {
    let [upper, lower] = ["#\n.", ".\n#"].map(|art| Sprite::from_art(art, &[('#', Color::WHITE)]).unwrap());
    let mut map = TileMap::new(4, 1, (1, 2));
    let mut canvas = Canvas::new();
    map.set_tile("ground", Square::ZERO, Tile::new(upper.clone()));
    assert_eq!(settled(&mut canvas, || map.render(Time::ZERO)), "▀\n");
    let blinking = Clip::new([upper, lower]);
    let half_way = blinking.duration() / 2;
    map.set_tile("ground", Square::new(2, 0), Tile::animated(blinking));
    assert_eq!(settled(&mut canvas, || map.render(Time::ZERO)), "▀ ▀\n");
    assert_eq!(settled(&mut canvas, || map.render(half_way)), "▀ ▄\n");
}

#[test]
fn each_sample_of_an_enlarged_sprite_has_the_pixel_under_its_centre() {
    let sprite = Sprite::from_fn(5, 4, |x, y| Color::rgb(x as u8, y as u8, 9));
    let rng = &mut Rng::new(1);
    for _ in 0..300 {
        let [width, height] = [5, 4].map(|side| rng.int(side..3 * side));
        let [left, top] = [(); 2].map(|()| rng.int(-6..6));
        let is_flipped = rng.chance(0.5);
        let scene = if is_flipped { Scene::from(&sprite).flip_x() } else { Scene::from(&sprite) };
        let scene = scene.scale_xy(f64::from(width) / 5.0, f64::from(height) / 4.0).at((left, top));
        let mut canvas = Canvas::new();
        let raster = canvas.rasterize(&scene, &Stage::window(), WINDOW, 1, 2);
        for Square { x, y } in Square::ZERO.block_to(Square::new(15, 11)) {
            let column = ((2 * (x - left) + 1) * 5).div_euclid(2 * width);
            let row = ((2 * (y - top) + 1) * 4).div_euclid(2 * height);
            let wanted = sprite.pixel(if is_flipped { 4 - column } else { column } as u32, row as u32);
            assert_eq!(raster.pixel(x as u32, y as u32), wanted, "{width}x{height} at {left}, {top}");
        }
    }
}
