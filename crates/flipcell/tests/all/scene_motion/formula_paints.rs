//! Paints whose colours and letters come from formulas.

use flipcell::prelude::*;
use flipcell::{Canvas, Theme};
use proptest::prelude::*;

use super::{picture, row, show};

const STOPS: [Color; 3] = [Color::hex(0x000080), Color::hex(0x008080), Color::hex(0xffd700)];

#[test]
fn the_plasma_equals_the_same_written_by_hand() {
    let plasma = show(
        "stage.size = [30, 8]\n[[draw]]\nrect = ['= width', '= height']\n\
         fill = { by = '= 0.5 + 0.5 * sin(x / 6 + t) * cos(y / 9 - t)', stops = ['navy', 'teal', 'gold'] }",
    );
    let gradient = Paint::linear((0, 0), (1, 0), STOPS);
    let by_hand = Paint::from_fn(move |point| {
        gradient.at(vec2(0.5 + 0.5 * (point.x / 6.0 + 1.5).sin() * (point.y / 9.0 - 1.5).cos(), 0.0))
    });
    assert_eq!(plasma.frame(secs(1.5), Theme::Dark), Stage::new(30, 8).render(rect(30.0, 16.0).fill(by_hand)));
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn a_row_at_a_time_equals_a_point_at_a_time(degrees in prop_oneof![Just(0.0), 0.0..360.0], is_round: bool, opacity in 0.5..1.5) {
        let paint = Paint::formula("noise(x / 3, y / 3) + sin(y) / 4 - cos(x * k) / 4", STOPS, &[("k", 0.7)]).unwrap();
        let copy = paint.clone();
        let by_points = Paint::from_fn(move |point| copy.at(point));
        let shape = if is_round { circle(7.0) } else { rect(9.0, 7.0) };
        let [one, other] = [paint, by_points].map(|paint| {
            let scene = shape.clone().fill(paint).rotate(degrees).opacity(opacity);
            Stage::new(20, 9).with_mode(Mode::Quadrant).render(group![scene.clone().at((8, 8)), scene.at((15, 3))])
        });
        prop_assert_eq!(one, other);
    }
}

#[test]
fn a_formula_picks_each_cells_glyph() {
    assert_eq!(picture(&row("rect = [12, 2]\nglyphs = { by = '= x / width', ramp = '.:*#' }"), 0.0), "...:::***###");
}

#[test]
fn a_space_in_a_ramp_is_see_through() {
    let letters = rect(4.0, 2.0).fill(Paint::glyphs("x > 2", " #", Color::DEFAULT, &[]).unwrap());
    assert_eq!(Stage::new(4, 1).render(group![text("abcd"), letters]).to_string(), "ab##\n");
}

#[test]
fn wide_glyphs_do_not_cover_each_other() {
    assert_eq!(picture(&row("rect = [6, 2]\nglyphs = { by = '= x / 6', ramp = '日本語' }"), 0.0), "日本語");
}

#[test]
fn glyphs_fill_the_same_cells_in_every_mode_and_in_pixels() {
    let disc = circle(3.0).at((3, 3)).fill(Paint::glyphs("0", "o", Color::DEFAULT, &[]).unwrap());
    let expected = " oooo\noooooo\n oooo\n";
    for &mode in Mode::ALL {
        assert_eq!(Stage::new(6, 3).with_mode(mode).render(&disc).to_string(), expected, "{mode}");
    }
    assert_eq!(Canvas::new().rasterize(&disc, &Stage::new(6, 3), Size::new(6, 3), 8, 16).text().to_string(), expected);
}

#[test]
fn a_formula_picks_a_colour_that_is_not_a_paint() {
    let tinted = row("text = 'o'\ntint = { by = '= t', stops = ['#000000', '#0000c8'] }");
    assert_eq!(tinted.frame(secs(0.5), Theme::Dark).get(0, 0).unwrap().fg(), Color::hex(0x000064));
}

#[test]
fn a_name_without_a_value_is_an_error() {
    let error = Paint::formula("sin(x + t)", STOPS, &[]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "in the formula, at character 9: t has no value here; pass one along with the formula"
    );
}
