use std::collections::BTreeSet;

use flipcell::game::{Camera, Checksum, Event, Menu, Replay, Screens, TextField};
use flipcell::prelude::*;
use proptest::prelude::*;

use super::{Scripted, in_window};

/// A menu after these keys, and what was chosen from it.
fn menu_after(keys: &[Key]) -> (Menu, Vec<&'static str>) {
    let menu = Menu::new("Cave\nof bats", ["Play", "Options", "Quit"]);
    let update = |(menu, chosen): &mut (Menu, Vec<&str>), tick: &mut Tick| chosen.extend(menu.update(tick.input()));
    let mut session = Session::from(Scripted((menu, Vec::new()), update));
    for &key in keys {
        session.tap(key);
        session.run_for(secs(1.0));
    }
    session.finish().unwrap().0
}

#[test]
fn a_menus_selection_wraps_round_at_both_ends() {
    let (_, chosen) = menu_after(&[Key::Up, Key::Enter, Key::Down, Key::Enter]);
    assert_eq!(chosen, ["Quit", "Play"]);
}

#[test]
fn a_menu_is_drawn_with_its_selection_marked() {
    let (menu, _) = menu_after(&[Key::Down]);
    let expected = "\
╭───────────────╮
│     Cave      │
│    of bats    │
│               │
│    Play       │
│  > Options    │
│    Quit       │
╰───────────────╯
";
    assert_eq!(in_window(menu.render(), Stage::window(), 17, 8), expected);
}

#[derive(Debug)]
struct Naming(TextField);

impl Game for Naming {
    fn tick(&mut self, tick: &mut Tick) {
        self.0.update(tick.input());
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.bytes(self.0.text().as_bytes());
    }

    fn render(&self, _: &View) -> Scene {
        self.0.render()
    }
}

fn naming() -> Naming {
    Naming(TextField::new("Name?", 12))
}

const NAMES: [&str; 4] = ["Ann McGee!", "Éowyn İ ẞ #", "Юля 李", "e\u{301} \"x\""];

fn typed(name: &str) -> Session<Naming> {
    let mut session = Session::from(naming()).record(&Replay::new("naming", 1, 0));
    session.type_text(name);
    session.run_for(secs(1.0));
    session
}

#[test]
fn a_field_receives_text_as_it_was_typed() {
    for name in NAMES {
        assert_eq!(typed(name).game().0.text(), name);
    }
}

#[test]
fn typed_text_is_replayed_exactly() {
    for name in NAMES {
        let replay: Replay = typed(name).recording().unwrap().to_string().parse().unwrap();
        let mut again = Session::replay(naming(), &replay);
        again.run_to_end();
        assert_eq!(again.finish().unwrap().0.text(), name);
    }
}

/// Its field opens half a second in.
struct NamingLater(Naming);

impl Game for NamingLater {
    fn tick(&mut self, tick: &mut Tick) {
        if tick.time() > millis(500) {
            self.0.tick(tick);
        }
    }

    fn render(&self, view: &View) -> Scene {
        self.0.render(view)
    }
}

#[test]
fn a_key_that_is_still_held_when_a_field_opens_is_not_typed() {
    for has_releases in [false, true] {
        // The field opens while the key repeats, or before its first repeat.
        for pressed_at in [0, 400] {
            let mut session = Session::from(NamingLater(naming()));
            session.push(Event::Releases(has_releases));
            session.run_for(millis(pressed_at));
            for pause in [300].into_iter().chain([30; 20]) {
                session.push(Event::Press(Key::Space));
                session.run_for(millis(pause));
            }
            session.type_text("Al  B");
            session.step();
            assert_eq!(session.game().0.0.text(), "Al  B", "{has_releases} {pressed_at}");
        }
    }
}

#[test]
fn the_key_that_was_tapped_before_a_field_opened_can_begin_the_name() {
    let mut session = Session::from(NamingLater(naming()));
    session.run_for(millis(400));
    session.tap('n');
    session.run_for(millis(300));
    session.type_text("nina");
    session.step();
    assert_eq!(session.game().0.0.text(), "nina");
}

#[test]
fn a_key_that_is_mashed_as_a_field_opens_is_not_typed() {
    for first in [0, 400] {
        let mut session = Session::from(NamingLater(naming()));
        session.run_for(millis(first));
        for _ in 0..8 {
            session.tap(Key::Space);
            session.run_for(millis(200));
        }
        assert_eq!(session.game().0.0.text(), "", "{first}");
    }
}

#[test]
fn esc_cancels_a_field() {
    let mut session = typed("Al");
    session.tap(Key::Esc);
    session.step();
    assert!(session.game().0.is_cancelled());
}

#[test]
fn a_field_takes_no_more_than_fits() {
    assert_eq!(typed("ae\u{301}b漢漢漢漢漢").game().0.text(), "ae\u{301}b漢漢漢漢");
}

#[test]
fn a_field_is_edited_by_whole_letters() {
    let mut session = Session::new(naming(), (19, 5));
    session.type_text("ae\u{301}b漢漢漢漢");
    for key in [Key::Home, Key::Right, Key::Right, Key::Backspace, Key::Delete, 'x'.into(), Key::End] {
        session.tap(key);
    }
    session.step();
    assert_eq!(session.game().0.text(), "ax漢漢漢漢");
    assert_eq!(session.frame().to_string().lines().nth(3), Some("│  ax漢漢漢漢_    │"));
}

/// Which of the screens a, b and c can be seen.
fn visible(screens: &Screens<&str>, seconds: f64) -> String {
    let scene = screens.render(secs(seconds), |name| text(name.repeat(20)).into());
    let picture = Stage::new(20, 1).render(scene).to_string();
    "abc".chars().filter(|&name| picture.contains(name)).collect()
}

fn b_over_a() -> Screens<&'static str> {
    let mut screens = Screens::new("a");
    screens.push("b", secs(1.0));
    screens
}

#[test]
fn the_only_screen_cannot_be_popped() {
    let mut screens = Screens::new("a");
    assert!(!screens.pop(Time::ZERO) && !screens.is_changing(Time::ZERO));
}

#[test]
fn the_stack_of_screens_changes_at_once() {
    let mut screens = b_over_a();
    assert_eq!(*screens.top(), "b");
    screens.replace("c", secs(3.0));
    assert_eq!(screens.iter().collect::<Vec<_>>(), [&"c"]);
}

#[test]
fn a_pushed_screen_appears_gradually_over_the_last() {
    assert!(b_over_a().is_changing(secs(1.1)));
    assert_eq!([1.0, 1.11, 2.0].map(|time| visible(&b_over_a(), time)), ["a", "ab", "b"]);
}

#[test]
fn a_change_of_screens_shows_no_colours_but_theirs_and_the_curtains() {
    let mut screens = Screens::new(Color::hex(0xff0000));
    screens.replace(Color::hex(0x00ff00), Time::ZERO);
    let frames = (0..50)
        .map(|step| Stage::new(40, 4).render(screens.render(millis(10 * step), |&color| rect(40.0, 8.0).fill(color))));
    let seen: BTreeSet<String> =
        frames.flat_map(|frame| Vec::from_iter(frame.cells().map(|cell| cell.bg().to_string()))).collect();
    assert_eq!(seen, [Color::hex(0xff0000), Color::hex(0x00ff00), Color::BLACK].map(|color| color.to_string()).into());
}

#[test]
fn a_replaced_screen_disappears_before_the_next_appears() {
    let mut screens = b_over_a();
    screens.replace("c", secs(3.0));
    assert_eq!([3.0, 3.22, 4.0].map(|time| visible(&screens, time)), ["b", "", "c"]);
}

#[test]
fn a_pinned_hud_ignores_the_stages_scale_and_the_camera() {
    let mut camera = Camera::new();
    camera.follow((500, 300), 1.0);
    let hud = group![text("lives 3\ncoins 7").pinned(Anchor::TopLeft), text("99").pinned(Anchor::BottomRight)];
    for stage in [Stage::new(120, 30), Stage::new(4, 1).with_scale(flipcell::Scale::Fit)] {
        assert_eq!(in_window(camera.view(hud.clone(), Time::ZERO), stage, 12, 3), "lives 3\ncoins 7\n          99\n");
    }
}

fn lines_at(rows: impl IntoIterator<Item = u16>) -> Scene {
    group(rows.into_iter().map(|row| text(format!("line {row}.")).at(cell(0, row))))
}

#[test]
fn a_window_with_too_few_rows_replaces_the_last_lines_with_a_count() {
    let picture = in_window(lines_at(0..6), Stage::new(40, 6), 40, 5);
    let lines: Vec<Vec<&str>> = picture.lines().map(|line| line.split_whitespace().collect()).collect();
    let lines: Vec<String> = lines.iter().map(|words| words.join(" ")).collect();
    assert_eq!(lines, ["line 0.", "line 1.", "line 2.", "line 3.", "line 4. +1 line"]);
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn a_stage_that_shrinks_keeps_every_row_of_text_in_order(
        rows in prop::collection::btree_set(0..20_u16, 1..10),
        spare in 0..10_u16,
        cols in 20..60_u16,
    ) {
        let picture = in_window(lines_at(rows.clone()), Stage::new(60, 20), cols, rows.len() as u16 + spare);
        let found: Vec<&str> = picture.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        prop_assert_eq!(found, rows.iter().map(|row| format!("line {row}.")).collect::<Vec<_>>());
    }
}
