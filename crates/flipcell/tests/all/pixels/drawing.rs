//! Scenes as rasters, and as exports.

use flipcell::export::{Background, Export, Format};
use flipcell::game::Camera;
use flipcell::prelude::*;
use flipcell::{Canvas, Graphics, Raster, import};

use super::{INKS, mascot};
use crate::exported;

const RED: Color = INKS[0];

fn raster(scene: impl Into<Scene>, stage: Stage, window: (u16, u16), cell: (u16, u16)) -> Raster {
    Canvas::new().rasterize(&scene.into(), &stage, window.into(), cell.0, cell.1).clone()
}

/// `#` where it is opaque, and `+` where it is translucent.
fn picture(raster: &Raster) -> String {
    let letter = |x, y| match raster.pixel(x, y).to_rgba()[3] {
        0 => '.',
        255 => '#',
        _ => '+',
    };
    (0..raster.height()).map(|y| (0..raster.width()).map(|x| letter(x, y)).collect::<String>() + "\n").collect()
}

/// The columns and rows in which anything shows, and how much in all.
fn measure(raster: &Raster) -> (usize, usize, f64) {
    let opacity = |x, y| f64::from(raster.pixel(x, y).to_rgba()[3]) / 255.0;
    let width = (0..raster.width()).filter(|&x| (0..raster.height()).any(|y| opacity(x, y) > 0.0)).count();
    let height = (0..raster.height()).filter(|&y| (0..raster.width()).any(|x| opacity(x, y) > 0.0)).count();
    (width, height, (0..raster.height()).flat_map(|y| (0..raster.width()).map(move |x| opacity(x, y))).sum())
}

#[test]
fn shapes_have_smooth_edges() {
    let disc = raster(circle(1.0).at((1, 1)).fill(RED), Stage::window(), (2, 1), (4, 8));
    assert_eq!(picture(&disc), ".++##++.\n++####++\n+######+\n########\n########\n+######+\n++####++\n.++##++.\n");
}

#[test]
fn shapes_cover_their_true_area() {
    let area = |scene: Scene| measure(&raster(scene.at((10, 10)), Stage::window(), (20, 10), (8, 16))).2 / 64.0;
    let pi = std::f64::consts::PI;
    assert!((area(circle(6.0).fill(RED)) - 36.0 * pi).abs() < 0.2);
    assert!((area(rect(4.0, 5.0).fill(RED).rotate(30.0)) - 20.0).abs() < 0.1);
    assert!((area(circle(6.0).outline(RED)) - 11.0 * pi).abs() < 1.5);
    assert!((area(rect(6.0, 5.0).outline(RED)) - 18.0).abs() < 0.1);
}

#[test]
fn dots_lines_and_outlines_keep_their_size_however_the_stage_shrinks() {
    for stage in [Stage::new(20, 10), Stage::new(160, 80)] {
        let middle = stage.size().unwrap().units() / 2.0;
        let size = |scene: Scene| measure(&raster(scene, stage, (20, 10), (8, 16)));
        assert_eq!(size(dot().at(middle).fill(RED)), (8, 8, 64.0));
        assert_eq!(size(line(vec2(0.0, middle.y), middle, 0.0).fill(RED)).1, 8);
        assert_eq!(size(rect(middle.x, middle.y).outline(RED)).2, 80.0 * 80.0 - 64.0 * 64.0);
    }
}

#[test]
fn pixel_art_grows_into_equal_squares_in_cells_of_any_size() {
    let checks = Sprite::from_fn(50, 50, |x, y| INKS[((x + y) % 2) as usize]);
    for cell in [(8, 19), (7, 14), (10, 18)] {
        let shown = raster(&checks, Stage::new(50, 25), (40, 10), cell);
        let (width, height, _) = measure(&shown);
        assert_eq!((width % 50, height), (0, width), "{cell:?}");
        let row: Vec<Color> =
            (0..shown.width()).map(|x| shown.pixel(x, 70)).filter(|&pixel| pixel != Color::TRANSPARENT).collect();
        assert!(row.chunk_by(PartialEq::eq).all(|run| run.len() == width / 50), "{cell:?}");
    }
}

#[test]
fn a_picture_with_text_lines_up_with_the_cells() {
    let panel = rect(4.0, 4.0).fill(RED);
    let size = |scene: Scene| measure(&raster(scene, Stage::new(4, 2), (4, 2), (8, 19)));
    assert_eq!(size(panel.clone()).1, 32);
    assert_eq!(size(group![panel, text("hi")]).1, 38);
}

#[test]
fn only_opaque_pixels_remove_the_text_beneath() {
    let veil = rect(4.0, 2.0).fill(RED.faded(0.5));
    let scene = group![text("abcd"), rect(1.0, 2.0).at((1, 0)).fill(RED), &veil, &veil];
    let shown = raster(scene, Stage::window(), (4, 1), (8, 16));
    assert_eq!(shown.text().to_string().replace(['█', '▓', '▒'], " "), "a cd\n");
}

#[test]
fn translucent_layers_stay_translucent_even_over_text() {
    let veil = rect(4.0, 2.0).fill(RED.faded(0.5));
    let shown = raster(group![text("abcd"), &veil, &veil], Stage::window(), (4, 1), (8, 16));
    assert_eq!(shown.pixel(0, 0), Color::rgba(255, 0, 0, 192));
}

#[test]
fn the_camera_snaps_to_whole_units_only_in_cells() {
    let mut camera = Camera::new();
    camera.follow((0.25, 0.0), 1.0);
    let scene = camera.view(Sprite::from_fn(1, 1, |_, _| RED).at((1, 0)), Time::ZERO);
    assert!(picture(&raster(&scene, Stage::window(), (3, 1), (4, 8))).starts_with("...####.....\n"));
    assert_eq!(Stage::new(3, 1).with_mode(Mode::Quadrant).render(scene).to_string(), " ▀\n");
}

fn in_pixels(export: Export<'_>, format: Format) -> Vec<u8> {
    exported(export.graphics(Graphics::On).background(Background::Transparent), format)
}

#[test]
fn an_export_keeps_every_pixel_of_a_large_image() {
    let sheet = mascot(701);
    for format in [Format::Gif, Format::Apng] {
        let copy = import::from_bytes(&in_pixels(Export::new(sheet.clone()), format)).unwrap();
        assert!(copy.frames() == sheet.frames() && copy.delays() == sheet.delays(), "{format:?}");
    }
}

#[test]
fn an_svg_embeds_a_large_image_at_full_size() {
    let svg = String::from_utf8(in_pixels(Export::new(mascot(701)), Format::Svg)).unwrap();
    assert!(svg.contains(r#"width="701" height="701""#) && svg.contains("data:image/png"));
}

#[test]
fn a_text_export_of_a_large_image_fits_24_rows_even_with_graphics_on() {
    assert_eq!(String::from_utf8(in_pixels(Export::new(mascot(701)), Format::Text)).unwrap().lines().count(), 24);
}

#[test]
fn exported_text_looks_the_same_in_pixels_as_in_cells() {
    let show = Show::new(group![rect(6.0, 2.0).fill(INKS[2]), text("é日x").color(RED)], Stage::new(6, 1));
    assert_eq!(in_pixels(Export::new(&show), Format::Png), exported(Export::new(&show), Format::Png));
}

#[test]
fn as_an_effect_ends_nothing_shows_outside_the_pictures_own_pixels() {
    let disc = Sprite::from_fn(100, 100, |x, y| {
        if (x as i32 - 50).pow(2) + (y as i32 - 50).pow(2) < 2400 { RED } else { Color::TRANSPARENT }
    });
    let scene = Scene::from(disc).scale(0.11).at((3, 3));
    let draw = |scene: Scene| raster(scene, Stage::window(), (20, 10), (8, 16));
    let at_rest = picture(&draw(scene.clone()));
    for name in ["swirl", "gather", "wipe", "shine"] {
        let effect = flipcell::effect::Effect::named(name).unwrap();
        let ending = effect.duration() - millis(5);
        let ending = picture(&draw(Animation::still(scene.clone()).effect(effect).at(ending)));
        let stray = ending.chars().zip(at_rest.chars()).filter(|&(now, then)| now != '.' && then == '.').count();
        assert_eq!(stray, 0, "{name}");
        assert!(ending.matches('#').count() * 100 > at_rest.matches('#').count() * 95, "{name}");
    }
}
