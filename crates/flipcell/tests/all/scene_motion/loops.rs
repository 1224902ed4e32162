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
fn a_formula_that_runs_on_waits_for_its_start_only_once() {
    let file = row("text = 'o'\ncell = ['= t', 0]\nstart = 2");
    assert_eq!([1.0, 3.0, 4.0, 5.0].map(|time| picture(&file, time)), ["o", " o", "  o", "   o"]);
    assert_eq!(file.animation().next_change(secs(3.0)), Some(secs(3.0)));
}

#[test]
fn a_short_wait_does_not_cut_a_formula_off() {
    let file = show("stage.playback = 'once'\ndraw = [{ text = 'o', cell = ['= t', 0], start = 0.5 }]");
    assert_eq!(file.animation().duration(), secs(10.5));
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
fn whatever_cannot_come_back_gets_a_warning() {
    for keys in [
        "at = ['= 3 * t', 0]",
        "at = ['= sin(t * t)', 0]",
        "at = ['= floor(t) % 5', 0]",
        "at = ['= sin(t)', 0], start = 1",
    ] {
        let file = parse(&format!("{SEAMLESS}draw = [{{ text = 'o', {keys} }}]")).unwrap();
        assert!(matches!(file.warnings(), [only] if only.contains("loop")), "{keys}");
    }
}

#[test]
fn an_angle_goes_round_a_whole_number_of_times() {
    let hand =
        parse(&format!("{SEAMLESS}draw = [{{ line = [[0, 0], [9, 0]], at = [9, 9], rotate = '= 50 * t' }}]")).unwrap();
    assert_eq!(hand.warnings(), [""; 0]);
    assert_eq!(hand.show().animation().at(secs(3.5)).bounds().min, vec2(0.0, 9.0));
}

#[test]
fn keys_that_loop_are_fitted_too() {
    let keys = "{ keys = [[0, 0], [3, 10]], playback = 'loop' }";
    let animation = show(&format!("{SEAMLESS}draw = [{{ dot = true, at = [{keys}, 0] }}]")).animation();
    assert_eq!(animation.at(secs(5.25)).bounds().min.x, 5.0);
}

#[test]
fn a_seamless_loop_needs_a_duration() {
    assert!(mistake("stage.seamless = true").to_string().contains("needs a length"));
}

#[test]
fn the_winter_scene_and_every_backdrop_loop_without_a_seam() {
    let demos = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../flipcell-demos/scenes");
    let backdrops = std::fs::read_dir(demos.join("backdrops")).unwrap().map(|entry| entry.unwrap().path());
    for path in backdrops.chain([demos.join("winter.toml")]) {
        let show = flipcell::scenefile::SceneFile::open(&path).unwrap().show();
        let changes_around = |time: Time| {
            let [before, after] = [time - secs(1e-5), time + secs(1e-5)].map(|time| show.frame(time, Theme::Dark));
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
