//! Scenes that take live input: variables, and events for the characters placed in them.

use flipcell::driver::{InlineDriver, Settings};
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
    (InlineDriver::new(show, &Settings::new([("TERM", "xterm")]), (30, 8)), Emulator::new(30, 8))
}

#[test]
fn only_declared_names_are_replaced_and_a_value_stays_text() {
    let mut show = open("[40, 1]", "vars = { who = 'you', n = 2 }\ndraw = [{ text = '{who} {n} {other} {{n}}' }]");
    assert_eq!(picture(&show), "you 2 {other} {2}");
    show.set("who", "{n}\x1b[2J").unwrap();
    show.set("n", 0.1 + 0.2).unwrap();
    assert_eq!(picture(&show), "{n}\u{fffd}[2J 0.3 {other} {0.3}");
}

#[test]
fn a_variable_stands_for_a_value_hides_a_thing_and_drives_keys() {
    let mut show = open(
        "[10, 3]",
        r#"vars = { done = 0, width = 2, busy = true, ink = "red" }
        draw = [
          { text = ">", cell = [{ by = "done", keys = [[0, 0], [100, 9]] }, 0] },
          { rect = ["{width}", 2], cell = [0, 1], fill = "{ink}" },
          { text = "busy", cell = [0, 2], if = "busy" },
          { text = "idle", cell = [0, 2], unless = "busy" },
        ]"#,
    );
    assert_eq!(picture(&show), ">\n██\nbusy");
    for (name, value) in [("done", "500"), ("width", " 5 "), ("busy", "off"), ("ink", "#00f")] {
        show.set(name, value).unwrap();
    }
    assert_eq!(picture(&show), "         >\n▓▓▓▓▓\nidle");
    let frame = show.stage().render(show.animation().at(Time::ZERO));
    assert_eq!(frame.get(0, 1).unwrap().bg(), Color::hex(0x0000ff));
    assert_eq!(show.animation().next_change(Time::ZERO), None);
}

#[test]
fn a_wrong_name_or_value_is_refused_and_changes_nothing() {
    let mut show =
        open("[4, 1]", "vars = { size = 2, ink = 'red' }\ndraw = [{ rect = ['{size}', 2], fill = '{ink}' }]");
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

#[test]
fn a_placed_character_takes_events_beside_its_words() {
    let body = "vars.say = 'zzz'\ndraw = [{ character = 'face' }, { text = '{say}', cell = [4, 0] }]";
    let show = open("[12, 1]", &format!("{body}\n{FACE}"));
    assert_eq!(show.events(), ["wake", "success"]);
    let (mut driver, mut terminal) = inline(show);
    assert_eq!(screen(&mut driver, &mut terminal, Time::ZERO), "-_- zzz");
    assert!(driver.send("wake", secs(1.0)) && !driver.send("dance", secs(1.0)));
    driver.set("say", "hello", secs(1.0)).unwrap();
    assert_eq!(screen(&mut driver, &mut terminal, secs(1.0)), "o_o hello");
    // The scene's loop does not take it back to its first state.
    assert_eq!(screen(&mut driver, &mut terminal, secs(60.0)), "o_o hello");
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
    assert!(driver.set("mood", "cross", secs(1.0)).unwrap_err().to_string().contains("unknown state"));
}
