//! Scenes that take live input: variables, and events for the characters placed in them.

use flipcell::driver::InlineDriver;
use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;
use flipcell_testkit::Emulator;

const FACE: &str = r#"
    [sheet.face]
    frames = ["-_-", "o_o", "^_^"]
    clip = { sleep = [0], work = [1], cheer = [2] }
    [character.face]
    sheet = "face"
    state = { sleep = { on.wake = "work" }, work = { on.success = "cheer" }, cheer = {} }
"#;

fn open(size: &str, body: &str) -> Show {
    SceneFile::parse(&format!("version = 1\nstage.size = {size}\n{body}")).unwrap().show()
}

fn picture(show: &Show) -> String {
    show.stage().render(show.animation().at(Time::ZERO)).to_string().trim_end().into()
}

/// What an inline picture shows at `now`.
fn screen(driver: &mut InlineDriver, terminal: &mut Emulator, now: Time) -> String {
    let mut bytes = Vec::new();
    driver.output(now, &mut bytes);
    terminal.feed(String::from_utf8(bytes).unwrap().replace('\n', "\r\n").as_bytes());
    terminal.screen()
}

fn inline(show: Show) -> (InlineDriver, Emulator) {
    (InlineDriver::new(show, &crate::xterm(), (30, 8)), Emulator::new(30, 8))
}

#[test]
fn only_declared_names_are_replaced() {
    let show = open("[40, 1]", "vars = { who = 'you', n = 2 }\ndraw = [{ text = '{who} {n} {other} {{n}}' }]");
    assert_eq!(picture(&show), "you 2 {other} {2}");
}

#[test]
fn a_value_is_shown_as_plain_text() {
    let mut show = open("[40, 1]", "vars = { who = 'you', n = 2 }\ndraw = [{ text = '{who} {n}' }]");
    show.set("who", "{n}\x1b[2J").unwrap();
    assert_eq!(picture(&show), "{n}\u{fffd}[2J 2");
}

#[test]
fn a_number_is_shown_without_rounding_error() {
    let mut show = open("[40, 1]", "vars.n = 2\ndraw = [{ text = '{n}' }]");
    show.set("n", 0.1 + 0.2).unwrap();
    assert_eq!(picture(&show), "0.3");
}

const BAR: &str = "vars = { size = 2, ink = 'red' }\ndraw = [{ rect = ['{size}', 2], fill = '{ink}' }]";

#[test]
fn a_variable_stands_for_a_number_or_a_colour() {
    let mut show = open("[10, 1]", BAR);
    assert_eq!(picture(&show), "██");
    show.set("size", " 5 ").unwrap();
    show.set("ink", "#00f").unwrap();
    assert_eq!(picture(&show), "▓▓▓▓▓");
    let frame = show.stage().render(show.animation().at(Time::ZERO));
    assert_eq!(frame.get(0, 0).unwrap().bg(), Color::hex(0x0000ff));
}

#[test]
fn a_variable_shows_or_hides_a_thing() {
    let body = "vars.busy = true\ndraw = [{ text = 'busy', if = 'busy' }, { text = 'idle', unless = 'busy' }]";
    let mut show = open("[10, 1]", body);
    assert_eq!(picture(&show), "busy");
    show.set("busy", "off").unwrap();
    assert_eq!(picture(&show), "idle");
}

#[test]
fn keyframes_can_follow_a_variable_instead_of_time() {
    let body = "vars.done = 0\ndraw = [{ text = '>', cell = [{ by = 'done', keys = [[0, 0], [100, 9]] }, 0] }]";
    let mut show = open("[10, 1]", body);
    assert_eq!(picture(&show), ">");
    show.set("done", "500").unwrap();
    assert_eq!(picture(&show), "         >");
    assert_eq!(show.animation().next_change(Time::ZERO), None);
}

#[test]
fn a_wrong_name_or_value_is_refused_without_effect() {
    let mut show = open("[4, 1]", BAR);
    for (name, value, message) in [
        ("sise", "3", "unknown variable \"sise\""),
        ("size", "big", "\"big\" is not a number"),
        ("size", "nan", "is not a number"),
        ("size", "1e99", "over the limit"),
        ("ink", "bleu", "variable \"ink\""),
    ] {
        let error = show.set(name, value).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert_eq!(picture(&show), "██");
}

#[test]
fn a_file_that_uses_an_undeclared_variable_is_refused() {
    let error = SceneFile::parse("version = 1\ndraw = [{ circle = '{size}' }]").unwrap_err().to_string();
    assert!(error.contains("give it a default under [vars]"), "{error}");
}

#[test]
fn text_wraps_in_a_box_that_fits_it() {
    let body = "vars.say = 'hi'\ndraw = [{ text = '{say}', cell = [1, 0], wrap = 9, lines = 2, box = 'bubble' }]";
    let mut show = open("[16, 4]", body);
    assert_eq!(picture(&show), " ╭────╮\n─┤ hi │\n ╰────╯");
    show.set("say", "漢字 wraps, and then is cut short").unwrap();
    assert_eq!(picture(&show), " ╭────────╮\n─┤ 漢字   │\n │ wraps… │\n ╰────────╯");
}

fn face_with_words() -> Show {
    let body = "vars.say = 'zzz'\ndraw = [{ character = 'face' }, { text = '{say}', cell = [4, 0] }]";
    open("[12, 1]", &format!("{body}\n{FACE}"))
}

#[test]
fn a_scene_lists_the_events_of_its_characters() {
    assert_eq!(face_with_words().events(), ["wake", "success"]);
}

#[test]
fn a_placed_character_takes_events() {
    let (mut driver, mut terminal) = inline(face_with_words());
    assert_eq!(screen(&mut driver, &mut terminal, Time::ZERO), "-_- zzz");
    assert!(driver.send("wake", secs(1.0)) && !driver.send("dance", secs(1.0)));
    assert_eq!(screen(&mut driver, &mut terminal, secs(1.0)), "o_o zzz");
    // The scene's loop does not take it back to its first state.
    assert_eq!(screen(&mut driver, &mut terminal, secs(60.0)), "o_o zzz");
}

#[test]
fn a_variable_can_be_set_while_a_scene_plays() {
    let (mut driver, mut terminal) = inline(face_with_words());
    screen(&mut driver, &mut terminal, Time::ZERO);
    driver.set("say", "hello", secs(1.0)).unwrap();
    assert_eq!(screen(&mut driver, &mut terminal, secs(1.0)), "-_- hello");
    assert_eq!(screen(&mut driver, &mut terminal, secs(60.0)), "-_- hello");
}

#[test]
fn a_character_follows_a_variable_by_name_or_by_level() {
    let body = r#"vars = { mood = "sleep", done = 0 }
        draw = [
          { character = "face", state = "{mood}" },
          { character = "face", cell = [4, 0], state = { by = "done", keys = [[0, "work"], [1, "cheer"]] } },
        ]"#;
    let (mut driver, mut terminal) = inline(open("[8, 1]", &format!("{body}\n{FACE}")));
    assert_eq!(screen(&mut driver, &mut terminal, Time::ZERO), "-_- o_o");
    driver.set("mood", "work", secs(1.0)).unwrap();
    driver.set("done", 1, secs(1.0)).unwrap();
    assert_eq!(screen(&mut driver, &mut terminal, secs(1.0)), "o_o ^_^");
}

#[test]
fn a_variable_that_names_a_state_refuses_an_unknown_one() {
    let body = "vars.mood = 'sleep'\ndraw = [{ character = 'face', state = '{mood}' }]";
    let (mut driver, _) = inline(open("[8, 1]", &format!("{body}\n{FACE}")));
    assert!(driver.set("mood", "cross", secs(1.0)).unwrap_err().to_string().contains("unknown state"));
}
