//! How formulas meet the end of a pass.

use flipcell::Theme;
use flipcell::prelude::*;

use super::{mistake, parse, picture, row, show};

const SEAMLESS: &str = "stage = { duration = 7, seamless = true }\n";

#[test]
fn without_a_duration_the_time_runs_on() {
    let file = row("text = 'o'\ncell = ['= t / 10', 0]");
    assert_eq!(picture(&file, 55.0), "     o");
    assert_eq!(file.animation().duration(), secs(10.0));
}

#[test]
fn keys_go_on_looping_beside_a_formula_that_runs_on() {
    let file =
        show("draw = [{ text = 'k', cell = [{ keys = [[0, 0], [2, 2]] }, 0] }, { text = 'f', cell = ['= t', 1] }]");
    assert_eq!(picture(&file, 5.0), " k\n     f");
}

#[test]
fn the_time_starts_again_with_each_turn_of_a_sequence() {
    let file = row("sequence = [{ text = 'a', until = 2 }, { text = 'b', until = 3, cell = ['= t', 0] }]");
    assert_eq!([4.0, 9.0].map(|time| picture(&file, time)), ["  b", "  b"]);
}

#[test]
fn with_a_duration_the_time_starts_again() {
    assert_eq!(picture(&show("stage.duration = 4\ndraw = [{ text = 'o', cell = ['= t', 0] }]"), 5.0), " o");
}

#[test]
fn a_seamless_formula_ends_where_it_began() {
    for formula in [
        "sin(t + 1)",
        "cos(2 - 3 * t) * sin(t / 50)",
        "(5 + 9 * t) % 13",
        "fract(0.5 + t / 3)",
        "sin(2 * t + sin(t))",
        "(3 + 2 * t + sin(t)) % 11",
        "noise(0.3 + t / 2)",
        "noise(0.3 - t, 5.2, t * 0.9)",
    ] {
        let animation = show(&format!("{SEAMLESS}draw = [{{ dot = true, at = ['= {formula}', 0] }}]")).animation();
        let [first, later, last] = [0.0, 0.7, 6.999_999].map(|time| animation.at(secs(time)).bounds().min.x);
        assert!((first - last).abs() < 1e-4, "{formula}: {first} and {last}");
        assert!((first - later).abs() > 1e-3, "{formula} does not move");
    }
}

#[test]
fn a_seamless_formula_keeps_as_near_its_speed_as_it_can() {
    // In 7 s it would go round 2.1 times, and so goes round twice.
    let animation = show(&format!("{SEAMLESS}draw = [{{ dot = true, at = ['= 3 * t % 10', 0] }}]")).animation();
    assert!((animation.at(secs(1.75)).bounds().min.x - 5.0).abs() < 1e-9);
}

#[test]
fn a_formula_that_cannot_come_back_gets_a_warning() {
    let file = parse(&format!("{SEAMLESS}draw = [{{ text = 'o', at = ['= 3 * t', 0] }}]")).unwrap();
    assert!(file.warnings()[0].contains("jumps when the loop starts again"));
}

#[test]
fn a_seamless_loop_needs_a_duration() {
    assert!(mistake("stage.seamless = true").to_string().contains("needs a length"));
}

#[test]
fn the_winter_scene_and_every_backdrop_loop_without_a_seam() {
    let demos = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../flipcell-cli/demos");
    let backdrops = std::fs::read_dir(demos.join("backdrops")).unwrap().map(|entry| entry.unwrap().path());
    for path in backdrops.chain([demos.join("winter.toml")]) {
        let show = flipcell::scenefile::SceneFile::open(&path).unwrap().show();
        let changes_around = |time: Time| {
            let [before, after] = [time - millis(1), time + millis(1)].map(|time| show.frame(time, Theme::Dark));
            let differs = |col: u16, row: u16| {
                let [one, other] = [&before, &after].map(|frame| frame.get(col, row).unwrap());
                let far_apart = |one: Color, other: Color| {
                    one.to_rgba().iter().zip(other.to_rgba()).any(|(a, b)| a.abs_diff(b) > 8)
                };
                far_apart(one.bg(), other.bg()) || (one.char() == other.char() && far_apart(one.fg(), other.fg()))
            };
            (0..24).map(|row| (0..80).filter(|&col| differs(col, row)).count()).sum::<usize>()
        };
        let changed = changes_around(show.animation().duration());
        assert!(changed < 40, "{}: {changed} cells jump", path.display());
    }
}
