//! Clicks, Esc, and keys that are left over from play.

use flipcell::driver::{ScreenDriver, Settings};
use flipcell::game::{Event, Menu, Replay};
use flipcell::prelude::*;
use flipcell::{Frame, Scale};
use proptest::prelude::*;

/// When the menu opens, unless `p` opens it sooner.
const OPENS_AT: Time = secs(1.0);

struct Chooser {
    stage: Stage,
    menu: Menu,
    is_open: bool,
    answer: Option<&'static str>,
}

impl Game for Chooser {
    fn stage(&self) -> Stage {
        self.stage
    }

    fn tick(&mut self, tick: &mut Tick) {
        if self.is_open {
            self.answer = self.menu.update(tick.input()).or(self.menu.is_cancelled().then_some("cancelled"));
        }
        let opens = tick.time() >= OPENS_AT || tick.input().pressed('p');
        self.is_open = self.answer.is_none() && (self.is_open || opens);
    }

    fn render(&self, _: &View) -> Scene {
        self.is_open.then(|| self.menu.render()).into()
    }
}

fn chooser(stage: Stage) -> Chooser {
    Chooser { stage, menu: Menu::new("Title", ["Again", "Bonus", "Close"]), is_open: false, answer: None }
}

fn opened(stage: Stage, window: (u16, u16)) -> Session<Chooser> {
    let mut session = Session::new(chooser(stage), window).record(&Replay::new("chooser", 1, 0));
    session.run_for(secs(2.0));
    session
}

/// The cell of the first letter of an item.
fn find(frame: &Frame, letter: char) -> (u16, u16) {
    let index = frame.cells().position(|cell| cell.char() == letter).unwrap() as u16;
    (index % frame.size().cols, index / frame.size().cols)
}

fn answer_on_replay(stage: Stage, replay: &str) -> Option<&'static str> {
    let mut session = Session::replay(chooser(stage), &replay.parse().unwrap());
    session.run_to_end();
    session.finish().unwrap().answer
}

#[test]
fn esc_cancels_a_menu() {
    let mut session = opened(Stage::window(), (40, 12));
    session.tap(Key::Esc);
    session.step();
    assert_eq!(session.game().answer, Some("cancelled"));
}

#[test]
fn the_selection_follows_the_mouse() {
    let mut session = opened(Stage::window(), (40, 12));
    let (col, row) = find(session.frame(), 'C');
    session.push(Event::MouseAt(col, row));
    session.step();
    assert_eq!(session.game().menu.selected(), Some(&"Close"));
}

#[test]
fn a_click_beside_the_items_chooses_nothing() {
    let mut session = opened(Stage::window(), (40, 12));
    let (col, row) = find(session.frame(), 'A');
    for (col, row) in [(col, row - 1), (col, row + 3), (0, row)] {
        session.click(col, row);
        session.step();
    }
    assert_eq!(session.game().answer, None);
}

#[test]
fn a_click_in_a_menu_that_has_scrolled_chooses_what_is_there() {
    let mut session = opened(Stage::window(), (40, 20));
    session.game_mut().menu = Menu::new("", "A B C D E F G H I J K L M N".split(' '));
    session.tap(Key::End);
    session.step();
    let (col, row) = find(session.frame(), 'F');
    session.click(col, row);
    session.step();
    assert_eq!(session.game().answer, Some("F"));
}

#[test]
fn the_terminal_reports_the_mouse_only_while_a_menu_is_open() {
    let settings = Settings::new([("TERM", "xterm-256color")]);
    let mut driver = ScreenDriver::<Chooser>::new(chooser(Stage::window()), &settings, (40, 12));
    let mut switches = Vec::new();
    for (tenths, input) in (0..).zip([&[""; 15][..], &["\x1b[<0;20;7M", "", "\x1b[<0;20;7m", "", ""]].concat()) {
        let mut out = Vec::new();
        driver.feed(input.as_bytes(), millis(100 * tenths));
        driver.output(millis(100 * tenths), &mut out);
        let out = String::from_utf8(out).unwrap();
        switches.extend(["?1000h", "?1000l"].into_iter().filter(|mode| out.contains(mode)).map(|mode| (tenths, mode)));
    }
    assert_eq!(driver.session().game().answer, Some("Bonus"));
    assert_eq!(switches, [(11, "?1000h"), (18, "?1000l")]);
}

/// Taps a key at each of these times, in milliseconds.
fn after_taps(key: Key, has_releases: bool, times: impl IntoIterator<Item = u64>) -> Session<Chooser> {
    let mut session = Session::from(chooser(Stage::window()));
    session.push(Event::Releases(has_releases));
    for time in times {
        session.run_for(millis(time) - session.time());
        session.tap(key);
    }
    session.step();
    session
}

#[test]
fn a_key_that_was_mashed_in_play_does_not_choose() {
    for has_releases in [false, true] {
        for first in [0, 100, 900] {
            let session = after_taps(Key::Enter, has_releases, (first..2500).step_by(170));
            assert_eq!(session.game().answer, None, "{has_releases} {first}");
        }
    }
}

#[test]
fn a_key_that_was_held_in_play_does_not_move_the_selection() {
    for has_releases in [false, true] {
        // The menu opens while the key repeats, or before its first repeat.
        for first in [0, 800] {
            let times = [first].into_iter().chain((first + 500..6000).step_by(30));
            let mut session = Session::from(chooser(Stage::window()));
            session.push(Event::Releases(has_releases));
            for time in times {
                session.run_for(millis(time) - session.time());
                session.push(Event::Press(Key::Down));
                assert_eq!(session.game().menu.selected(), Some(&"Again"), "{has_releases} {first} {time}");
            }
        }
    }
}

#[test]
fn a_mashed_key_works_again_once_it_has_rested() {
    let session = after_taps(Key::Enter, false, [600, 800, 1100, 1600]);
    assert_eq!(session.game().answer, Some("Again"));
}

/// Taps Down at these times, and then opens the menu with a key and goes on at once.
fn answer_after_opening_by_key(times: &[u64], keys: &[Key]) -> Option<&'static str> {
    let mut session = after_taps(Key::Down, false, times.iter().copied());
    for &key in ['p'.into()].iter().chain(keys) {
        session.tap(key);
        session.run_for(millis(150));
    }
    session.game().answer
}

#[test]
fn a_menu_that_a_key_opened_takes_keys_at_once() {
    assert_eq!(answer_after_opening_by_key(&[300], &[Key::Down, Key::Down, Key::Enter]), Some("Close"));
}

#[test]
fn a_mash_does_not_act_even_on_a_menu_that_a_key_opened() {
    assert_eq!(answer_after_opening_by_key(&[100, 300], &[Key::Down, Key::Enter]), Some("Again"));
}

#[test]
fn the_click_that_comes_back_to_the_window_chooses_only_the_first_item() {
    for (letter, answer) in [('A', Some("Again")), ('C', None)] {
        let mut session = opened(Stage::window(), (40, 12));
        session.push(Event::FocusLost);
        session.run_for(secs(1.0));
        let (col, row) = find(session.frame(), letter);
        session.click(col, row);
        session.step();
        assert_eq!(session.game().answer, answer);
    }
}

#[test]
fn a_replay_of_the_first_version_keeps_the_menus_of_its_time() {
    let replay =
        |version, lines| format!("flipcell-replay {version}\ngame chooser\nrules 1\nseed 0\n1 size 40 12\n{lines}");
    let mash = "45 press enter\n55 press enter\n65 press enter\n";
    let click = "100 mouse 19 6\n100 press mouse-left\n";
    let answers = |version| [mash, click].map(|lines| answer_on_replay(Stage::window(), &replay(version, lines)));
    assert_eq!(answers(1), [Some("Again"), None]);
    assert_eq!(answers(2), [None, Some("Bonus")]);
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_click_chooses_the_item_that_is_drawn_there_and_replays(
        extent in prop::option::of((40..300_u16, 40..200_u16)),
        window in (30..120_u16, 12..50_u16),
        cell in prop::option::of((5..11_u16, 11..22_u16)),
        item in prop::sample::select(&["Again", "Bonus", "Close"][..]),
    ) {
        let stage = extent.map_or(Stage::window(), |extent| Stage::window().with_extent(extent).with_scale(Scale::Fit));
        let mut session = opened(stage, window);
        let letter = item.chars().next().unwrap();
        let (col, row) = match cell {
            Some((width, height)) => find(session.raster(width, height).text(), letter),
            None => find(session.frame(), letter),
        };
        session.click(col, row);
        session.step();
        prop_assert_eq!(session.game().answer, Some(item));
        prop_assert_eq!(answer_on_replay(stage, &session.recording().unwrap().to_string()), Some(item));
    }
}
