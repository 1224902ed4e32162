//! Paths, as shapes and as routes.

use flipcell::ErrorKind;
use flipcell::prelude::*;
use proptest::prelude::*;

use super::{mistake, picture, show};

fn drawn(scene: Scene, cols: u16, rows: u16) -> String {
    Stage::new(cols, rows).with_mode(Mode::Ascii).render(scene.in_cells()).to_string()
}

fn file(keys: &str) -> Show {
    show(&format!(
        "stage = {{ size = [9, 3], mode = 'ascii' }}\nshape.hook.path = 'M0 0 H6 V2'\n[[draw]]\nin_cells = true\n{keys}"
    ))
}

#[test]
fn a_subpath_that_runs_the_other_way_is_a_hole() {
    let frame = path("M0 0 h5 v3 h-5 z M1 1 v1 h3 v-1 z").unwrap().fill(Color::DEFAULT);
    assert_eq!(drawn(frame, 5, 3), "#####\n#   #\n#####\n");
}

#[test]
fn a_subpath_that_runs_the_same_way_is_not() {
    let block = path("M0 0 h5 v3 h-5 z M1 1 h3 v1 h-3 z").unwrap().fill(Color::DEFAULT);
    assert_eq!(drawn(block, 5, 3), "#####\n#####\n#####\n");
}

#[test]
fn an_open_paths_outline_stays_open_and_keeps_its_corners() {
    assert_eq!(drawn(path("M0 0 V2 H4 V0").unwrap().outline(Color::DEFAULT), 5, 3), "#   #\n#   #\n#####\n");
}

#[test]
fn a_curve_is_one_sample_thick() {
    let arch = path("M0 4 A4 4 0 0 1 8 4").unwrap().outline(Color::DEFAULT);
    assert_eq!(drawn(arch, 9, 5), "   ###\n  #   #\n #     #\n#       #\n#       #\n");
}

#[test]
fn a_translucent_curve_has_one_colour() {
    let curve = path("M1 1 C30 0 -10 14 18 12 L2 3").unwrap().outline(Color::rgba(255, 0, 0, 128));
    let frame = Stage::new(20, 8).with_mode(Mode::Ascii).with_background(Color::hex(0)).render(curve);
    let cells =
        (0..8).flat_map(|row| (0..20).map(move |col| (col, row))).map(|(col, row)| frame.get(col, row).unwrap());
    assert!(cells.filter(|cell| cell.char() == '#').all(|cell| cell.fg() == Color::hex(0x800000)));
}

#[test]
fn every_way_to_write_a_path_gives_the_same() {
    let plain = path("M 1 1 L 5 1 L 5 0.5 L 4.5 0.25 Z").unwrap();
    for data in ["M1,1 5,1 5,.5 4.5.25z", "m1 1h4v-.5l-.5-.25z", "\n M+1+1\tL5e0 1 +5 5e-1 4.5 .25 Z Z\r\n"] {
        assert_eq!(path(data).unwrap().length(), plain.length(), "{data}");
    }
}

#[test]
fn a_smooth_curve_mirrors_only_a_curve_of_its_own_kind() {
    let [smooth, written_out] = ["M0 0 Q5 9 10 0 S20 0 20 0", "M0 0 Q5 9 10 0 L20 0"].map(|data| path(data).unwrap());
    assert!((smooth.length() - written_out.length()).abs() < 1e-3);
}

#[test]
fn a_circle_has_its_true_length() {
    let circle = path("M10 0 A10 10 0 0 1 -10 0 A10 10 0 0 1 10 0").unwrap();
    assert!((circle.length() - 20.0 * std::f64::consts::PI).abs() < 0.03);
}

#[test]
fn a_mistake_in_a_path_is_quoted() {
    for (data, advice) in
        [("L1 1", "starts with M"), ("M0 0 L5 5; L9 9", r#"character 10, "; L9 9""#), ("M0 0 C1 2 3", "lacks numbers")]
    {
        assert!(path(data).unwrap_err().to_string().contains(advice), "{data}");
    }
}

#[test]
fn a_path_that_would_take_too_long_is_refused() {
    let zigzag = format!("M0 0{}", "l1 1".repeat(100_000));
    let waves = format!("M0 0{}", "c9e5 0 0 9e5 0 0".repeat(5000));
    for data in [
        "M0 0 A1e300 1e300 0 1 1 5 5",
        "M0 0 C1e200 0 0 1e200 5 5",
        &zigzag,
        &waves,
        &format!("M0 0{}", "z".repeat(9000)),
    ] {
        assert_eq!(path(data).unwrap_err().kind(), ErrorKind::Limit);
    }
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn a_path_is_drawn_wherever_it_contains_a_sample(points in prop::array::uniform8(-3.0..19.0), width in 1.5..4.0, is_stroke: bool) {
        let [a, b, c, d, e, f, g, h]: [f64; 8] = points;
        let curve = path(&format!("M{a} {b} C{c} {d} {e} {f} {g} {h}")).unwrap();
        let shape = if is_stroke { curve.stroke(width) } else { curve.placed() };
        let frame = Stage::new(16, 16).with_mode(Mode::Ascii).render(shape.clone().fill(Color::DEFAULT).in_cells());
        for (col, row) in (0..16).flat_map(|row| (0..16).map(move |col| (col, row))) {
            prop_assert_eq!(frame.get(col, row).unwrap().char() == '#', shape.contains(vec2(col.into(), row.into())));
        }
    }
}

#[test]
fn with_no_paint_an_open_path_is_a_line() {
    assert_eq!(picture(&file("shape = 'hook'"), 0.0), "#######\n      #\n      #");
}

#[test]
fn a_path_is_drawn_bit_by_bit() {
    let drawing = file("shape = 'hook'\noutline = 'red'\nreveal = { keys = [[0, 0], [8, 1]] }");
    assert_eq!([0.0, 3.0, 7.0].map(|time| picture(&drawing, time)), ["", "####", "#######\n      #"]);
}

#[test]
fn a_width_thickens_a_paths_outline() {
    assert_eq!(picture(&file("path = 'M1 1 H5'\noutline = 'red'\nwidth = 2.2"), 0.0), " #####\n#######\n #####");
}

#[test]
fn a_thing_travels_along_a_path_by_its_length() {
    let journey = file("text = 'o'\nat = { along = 'hook', keys = [[0, 0], [8, 1]] }");
    assert_eq!([3.0, 7.0].map(|time| picture(&journey, time)), ["   o", "\n      o"]);
}

#[test]
fn a_traveller_can_turn_the_way_that_it_goes() {
    let journey = file("line = [[-1, 0], [1, 0]]\nat = { along = 'hook', by = '= t / 8', face = true }");
    assert_eq!([3.0, 7.0].map(|time| picture(&journey, time)), ["  ###", "      #\n      #\n      #"]);
}

#[test]
fn text_art_can_flip_the_way_that_it_goes() {
    let file = "shape.lap.path = 'M0 0 H6 Z'\nsheet.fish.frames = '><>'\n\
                draw = [{ sprite = 'fish', at = { along = 'lap', by = '= t / 12', face = 'flip' } }]";
    assert_eq!([2.5, 9.5].map(|time| picture(&show(file), time)), ["  ><>", "  <><"]);
}

#[test]
fn only_a_path_can_be_travelled_along() {
    let error = mistake("shape.ring.circle = 3\ndraw = [{ dot = true, at = { along = 'ring', by = '= t' } }]");
    assert!(error.to_string().contains("not a path"));
}

#[test]
fn a_pinned_path_stays_in_place_as_it_is_drawn() {
    let drawing = show("stage.size = [8, 1]\ndraw = [{ path = 'M0 0 h4', pinned = 'center', reveal = '= t / 4' }]");
    assert_eq!([1.0, 4.0].map(|time| picture(&drawing, time)), ["  ▀▀", "  ▀▀▀▀▀"]);
}
