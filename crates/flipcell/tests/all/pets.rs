//! What every built-in pet promises.

use std::collections::BTreeSet;

use flipcell::driver::{InlineDriver, Settings, WidgetDriver};
use flipcell::import::Importer;
use flipcell::prelude::*;
use flipcell::scenefile::PETS;
use flipcell_testkit::Emulator;

const EVENTS: [&str; 4] = ["start", "wait", "success", "failure"];
const UNICODE: (&str, &str) = ("LANG", "C.UTF-8");
const TRUE_COLOR: (&str, &str) = ("COLORTERM", "truecolor");

fn pet(name: &str, settings: &Settings) -> WidgetDriver {
    WidgetDriver::new(Importer::new().open_show(format!("pet:{name}")).unwrap(), settings)
}

/// In pixels, in ASCII, with no colour and in one row.
fn forms() -> [Settings; 4] {
    [
        Settings::new([UNICODE, TRUE_COLOR]),
        Settings::new([("LANG", "C"), TRUE_COLOR]),
        Settings::new([UNICODE, ("NO_COLOR", "1")]),
        Settings::new([UNICODE, TRUE_COLOR]).with_rows(1),
    ]
}

fn each_pet_and_form(check: impl Fn(&str, WidgetDriver)) {
    for entry in PETS {
        for settings in forms() {
            check(entry.name, pet(entry.name, &settings));
        }
    }
}

#[test]
fn each_event_leaves_a_picture_of_its_own() {
    each_pet_and_form(|name, mut pet| {
        let mut pictures = BTreeSet::from([pet.lines(80, secs(20.0))]);
        for (index, event) in EVENTS.into_iter().enumerate() {
            let sent = secs(20.0 + 10.0 * index as f64);
            assert!(pet.send(event, sent), "{name} {event}");
            assert!(pictures.insert(pet.lines(80, sent + secs(9.0))), "{name} {event}");
        }
    });
}

#[test]
fn only_work_goes_on_for_ever() {
    each_pet_and_form(|name, mut pet| {
        pet.lines(80, secs(20.0));
        assert_eq!(pet.next_wake(), None, "{name}");
        for (index, event) in EVENTS.into_iter().enumerate() {
            let sent = secs(20.0 + 10.0 * index as f64);
            pet.send(event, sent);
            pet.lines(80, sent + secs(9.0));
            assert_eq!(pet.next_wake().is_some(), event == "start", "{name} {event}");
        }
    });
}

#[test]
fn progress_and_the_accent_show() {
    each_pet_and_form(|name, mut pet| {
        let mut pictures = BTreeSet::new();
        for progress in [0.0, 0.4, 1.0] {
            pet.set("progress", progress, Time::ZERO).unwrap();
            assert!(pictures.insert(pet.lines(80, Time::ZERO)), "{name} {progress}");
        }
    });
    for entry in PETS {
        let mut pet = pet(entry.name, &Settings::new([UNICODE, TRUE_COLOR]));
        pet.set("accent", "#d63384", Time::ZERO).unwrap();
        assert!(pet.lines(80, Time::ZERO).concat().contains("214;51;132"), "{}", entry.name);
    }
}

#[test]
fn a_pet_is_six_rows_tall_or_else_one() {
    for entry in PETS {
        let rows = forms().map(|settings| pet(entry.name, &settings).lines(80, Time::ZERO).len());
        assert_eq!(rows, [6, 6, 6, 1], "{}", entry.name);
    }
}

#[test]
fn in_the_c_locale_it_is_drawn_in_letters() {
    let mut cat = pet("cat", &Settings::new([("LANG", "C"), ("NO_COLOR", "1")]));
    cat.set("progress", 0.5, Time::ZERO).unwrap();
    let expected = [r"", r"  /\___/\", r"=( o w o )=", r"  /     \  )", r" (_m___m_)'", r"========--------"];
    assert_eq!(cat.lines(80, Time::ZERO), expected);
}

#[test]
fn with_accessible_set_it_shows_each_outcome_without_moving() {
    let mut cat = pet("cat", &Settings::new([("ACCESSIBLE", "1"), ("NO_COLOR", "1")]).with_rows(1));
    cat.send("start", Time::ZERO);
    assert_eq!(cat.next_wake(), None);
    cat.send("failure", Time::ZERO);
    assert_eq!(cat.lines(80, Time::ZERO), ["(=TnT=)"]);
}

#[test]
fn without_motion_an_inline_pet_leaves_a_still_of_its_outcome() {
    let settings = Settings::new([("TERM", "xterm"), ("ACCESSIBLE", "1"), ("NO_COLOR", "1")]).with_rows(1);
    for (event, expected) in [("failure", "(=o.o=)\n(=TnT=)"), ("start", "(=o.o=)")] {
        let mut cat = InlineDriver::new(Importer::new().open_show("pet:cat").unwrap(), &settings, (80, 24));
        cat.send(event, Time::ZERO);
        cat.finish(Time::ZERO);
        let mut emulator = Emulator::new(80, 24);
        let mut bytes = Vec::new();
        cat.output(Time::ZERO, &mut bytes);
        emulator.feed(String::from_utf8(bytes).unwrap().replace('\n', "\r\n").as_bytes());
        assert_eq!(emulator.screen().trim_end(), expected);
    }
}

#[test]
fn one_clip_keeps_its_variables_and_its_one_line_form() {
    let mut show = Importer::new().open_show("pet:cat").unwrap().with_clip("failure").unwrap().looped();
    show.set("progress", 1.0).unwrap();
    let mut cat = WidgetDriver::new(show, &Settings::new([UNICODE, ("NO_COLOR", "1")]).with_rows(1));
    let lines = [0.0, 0.8, 1.0].map(|time| cat.lines(80, secs(time)).concat());
    assert_eq!(lines, ["(=>n<=)!  ━━━━━", "(=TnT=)   ━━━━━", "(=>n<=)!  ━━━━━"]);
}

#[test]
fn an_unknown_pet_names_the_others() {
    let error = Importer::new().open_show("pet:dog").unwrap_err();
    assert!(error.to_string().contains("choose from cat, frog"), "{error}");
}

#[test]
fn ratatui_draws_a_widget_as_its_events_leave_it() {
    use ratatui::buffer::Buffer;
    use ratatui::layout::Rect;
    use ratatui::widgets::Widget;

    let mut cat = pet("cat", &Settings::new([UNICODE, TRUE_COLOR]));
    cat.send("success", Time::ZERO);
    let picture = flipcell::widget::Picture::of_widget(&mut cat, secs(5.0));
    let mut buffer = Buffer::empty(Rect::new(0, 0, 15, 1));
    picture.render(buffer.area, &mut buffer);
    assert_eq!(buffer.content.iter().map(|cell| cell.symbol()).collect::<String>().trim_end(), "(=^w^=)*");
}
