use flipcell::import::Font;
use flipcell::prelude::*;
use flipcell::{Canvas, Raster, Theme};

use super::show;

const BLUE: Color = Color::hex(0x2060e0);

fn in_pixels(scene: Scene) -> Raster {
    Canvas::new().rasterize(&scene, &Stage::window(), Size::new(24, 12), 8, 16).clone()
}

fn tile() -> Scene {
    rect(16.0, 16.0).at((4, 4)).fill(BLUE)
}

/// The first and last columns of pixels that have ink.
fn inked_columns(raster: &Raster) -> [u32; 2] {
    let has_ink = |&x: &u32| (0..raster.height()).any(|y| raster.pixel(x, y) != Color::TRANSPARENT);
    [(0..raster.width()).find(has_ink).unwrap(), (0..raster.width()).rfind(has_ink).unwrap()]
}

#[test]
fn facing_us_it_is_the_flat_picture() {
    let stage = Stage::new(24, 12);
    assert_eq!(stage.render(tile().extruded(4.0, 360.0, 0.0)), stage.render(tile()));
}

#[test]
fn it_comes_to_rest_without_a_jump() {
    let [flat, nearly] = [tile(), tile().extruded(4.0, 0.003, 0.0)].map(in_pixels);
    for (x, y) in (0..flat.width()).flat_map(|x| (0..flat.height()).map(move |y| (x, y))) {
        let [one, other] = [&flat, &nearly].map(|raster| raster.pixel(x, y).to_rgba());
        assert!(one[3].abs_diff(other[3]) < 4 && (one[3] == 0 || one[2].abs_diff(other[2]) < 4), "{x}, {y}");
    }
}

#[test]
fn edge_on_it_is_as_wide_as_it_is_deep() {
    let [first, last] = inked_columns(&in_pixels(tile().extruded(4.0, 90.0, 0.0)));
    assert!((30..=34).contains(&(last + 1 - first)), "{first} to {last}");
}

#[test]
fn it_never_leaves_the_flat_pictures_box() {
    for turn in (5..360).step_by(25) {
        let [first, last] = inked_columns(&in_pixels(tile().extruded(9.0, turn.into(), 30.0)));
        assert!(first >= 32 && last < 160, "{turn}");
    }
}

#[test]
fn turned_to_the_right_it_shows_its_left_side_in_shadow() {
    let raster = in_pixels(tile().extruded(4.0, 40.0, 0.0));
    let [first, last] = inked_columns(&raster);
    let blue_at = |x: u32| raster.pixel(x, 96).to_rgba()[2];
    assert!(blue_at(first + 4) + 15 < blue_at(last - 4));
}

#[test]
fn from_behind_it_is_mirrored() {
    let corner = combine([rect(2.0, 6.0), rect(6.0, 2.0).at((0, 4))]).fill(Color::DEFAULT);
    assert_eq!(Stage::new(6, 3).render(corner.extruded(1.0, 180.0, 0.0)).to_string(), "    ██\n    ██\n██████\n");
}

#[test]
fn in_braille_it_is_only_dots() {
    let frame = Stage::new(24, 12).with_mode(Mode::Braille).render(tile().extruded(4.0, 40.0, 20.0));
    assert!(frame.cells().all(|cell| cell.bg() == Color::DEFAULT));
    assert!(frame.to_string().contains('⣿'));
}

#[test]
fn a_title_of_blocks_or_of_letters_turns_too() {
    for font in [Font::block(), Font::standard()] {
        let width_at = |turn: f64| {
            let drawn = Stage::new(40, 6).render(Scene::from(font.text("Turn")).extruded(1.0, turn, 0.0)).to_string();
            drawn.lines().map(|line| line.trim().chars().count()).max().unwrap()
        };
        assert!(width_at(70.0) > 3 && width_at(70.0) * 2 < width_at(0.0));
    }
}

#[test]
fn a_frame_does_not_depend_on_those_drawn_before_it() {
    let stage = Stage::new(24, 12);
    let mut canvas = Canvas::new();
    canvas.render(&circle(8.0).at((12, 12)).fill(BLUE).extruded(4.0, 10.0, 0.0), &stage);
    assert_eq!(*canvas.render(&tile().extruded(4.0, 40.0, 0.0), &stage), stage.render(tile().extruded(4.0, 40.0, 0.0)));
}

#[test]
fn odd_numbers_draw_without_a_panic_or_a_hang() {
    for (depth, turn) in [(0.0, 90.0), (f64::NAN, 10.0), (1e9, 45.0), (1.0, f64::INFINITY), (-3.0, 1e300)] {
        let huge = circle(1e7).fill(BLUE).extruded(depth, turn, turn);
        assert_eq!(
            Stage::new(8, 4)
                .render(group![huge, Scene::EMPTY.extruded(depth, turn, 0.0), text("ok")])
                .get(0, 0)
                .unwrap()
                .char(),
            'o'
        );
    }
}

#[test]
fn in_a_scene_file_a_depth_alone_shows() {
    let picture = |keys: &str| {
        show(&format!("stage.size = [16, 8]\n[[draw]]\nrect = [16, 16]\n{keys}")).frame(Time::ZERO, Theme::Dark)
    };
    assert_ne!(picture("depth = 3"), picture(""));
    assert_eq!(picture("depth = 3\nturn = 0"), picture(""));
}
