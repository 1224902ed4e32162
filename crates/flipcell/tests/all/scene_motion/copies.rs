//! `copies`, and `start`.

use flipcell::ErrorKind;
use flipcell::prelude::*;

use super::{mistake, picture, row, show};

const DIGITS: &str = "stage.size = [6, 1]\nsheet.digit = { frames = ['0', '1', '2', '3'], fps = 1 }\n[[draw]]\n";

#[test]
fn each_copy_knows_its_number_and_their_count() {
    assert_eq!(picture(&row("text = 'o'\ncopies = 3\ncell = ['= width * i / n', 0]"), 0.0), "o   o   o");
}

#[test]
fn a_name_carries_the_outer_number_into_inner_copies() {
    let file = "[[draw]]\ncopies = 3\nlet.row = '= i'\ngroup = [{ text = '#', copies = '= row + 1', cell = ['= i', '= row'] }]";
    assert_eq!(picture(&show(file), 0.0), "#\n##\n###");
}

#[test]
fn a_part_takes_the_number_of_wherever_it_is_used() {
    let file = "part.mark = { text = 'o', cell = ['= 2 * i', 0] }\n\
                draw = [{ use = 'mark', cell = [9, 0] }, { use = 'mark', copies = 3 }]";
    assert_eq!(picture(&show(file), 0.0), "o o o    o");
}

#[test]
fn a_variable_changes_the_count() {
    let mut lives = show("vars.lives = 2\ndraw = [{ text = '*', copies = '{lives}', cell = ['= i', 0] }]");
    lives.set("lives", 5).unwrap();
    assert_eq!(picture(&lives, 0.0), "*****");
}

#[test]
fn a_negative_start_puts_copies_out_of_step() {
    let digits = show(&format!("{DIGITS}sprite = 'digit'\ncopies = 6\nstart = '= -i'\ncell = ['= i', 0]"));
    assert_eq!([0.0, 1.0].map(|time| picture(&digits, time)), ["012301", "123012"]);
    assert_eq!(digits.animation().duration(), secs(4.0));
}

#[test]
fn copies_sleep_until_the_first_of_them_changes() {
    let digits = show(&format!("{DIGITS}sprite = 'digit'\ncopies = 2\nstart = '= -i / 4'\ncell = ['= i', 0]"));
    assert_eq!(digits.animation().next_change(millis(100)), Some(millis(750)));
}

#[test]
fn a_start_may_be_a_negative_time() {
    assert_eq!(picture(&show(&format!("{DIGITS}sprite = 'digit'\nstart = '-2500ms'")), 0.0), "2");
}

#[test]
fn the_last_copy_to_start_decides_the_duration() {
    let file = row("text = 'o'\ncopies = 4\nstart = '= i / 2'\ncell = [{ keys = [[0, 0], [1, 9]] }, 0]");
    assert_eq!(file.animation().duration(), secs(2.5));
}

#[test]
fn an_outer_copy_that_starts_late_decides_the_duration_too() {
    let inner = "{ text = 'o', copies = 2, start = '= 2 * row', cell = [{ keys = [[0, 0], [1, 9]] }, 0] }";
    assert_eq!(row(&format!("copies = 3\nlet.row = '= i'\ngroup = [{inner}]")).animation().duration(), secs(5.0));
}

#[test]
fn parts_that_are_read_again_and_again_are_refused() {
    let parts: String = (1..19)
        .map(|level| format!("part.p{level}.group = [{{ use = 'p{0}' }}, {{ use = 'p{0}' }}]\n", level - 1))
        .collect();
    let error = mistake(&format!("part.p0 = {{ dot = true, until = '= n' }}\n{parts}draw = [{{ use = 'p18' }}]"));
    assert!(error.to_string().contains("read again"), "{error}");
}

#[test]
fn a_rate_may_differ_between_the_copies_of_a_part() {
    let file = format!(
        "part.one = {{ sprite = 'digit', fps = '= i + 1' }}\n{DIGITS}use = 'one'\ncopies = 3\ncell = ['= i', 0]"
    );
    assert_eq!(picture(&show(&file), 1.1), "123");
}

#[test]
fn each_copy_makes_its_sound_at_its_own_start() {
    let file = show("stage.duration = 3\ndraw = [{ copies = 3, start = '= i - 0.5', group = [{ sound = 'coin' }] }]");
    let times = Vec::from_iter(file.cues(Time::ZERO..secs(3.0)).iter().map(|cue| cue.time()));
    assert_eq!(times, [secs(0.5), secs(1.5)]);
}

#[test]
fn too_much_work_is_refused_as_over_a_limit() {
    for draw in [
        "copies = 1e9, dot = true",
        "copies = 1000, group = [{ copies = 1000, group = [{ copies = 1000, dot = true }] }]",
        "copies = 20000, rect = [80, 48], fill = { by = '= sin(x * y + i)', stops = ['red', 'blue'] }",
        "copies = 9000, let.row = '= i', group = [{ copies = '= row', dot = true }]",
        "copies = 400000, dot = true, until = '= i'",
    ] {
        let error = mistake(&format!("draw = [{{ {draw} }}]"));
        assert_eq!((error.kind(), error.diagnostics().len()), (ErrorKind::Limit, 1), "{error}");
    }
}

#[test]
fn a_count_that_grows_in_play_stops_at_the_limit() {
    let line = "x".repeat(100_000);
    let file = show(&format!("draw = [{{ text = '{line}', copies = '= 1 + 1e9 * t', cell = [0, '= i'] }}]"));
    assert_eq!(file.animation().at(secs(1.0)).bounds().max.y, 2.0 * 321.0);
}
