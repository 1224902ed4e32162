//! A docked picture, on a made-up clock, beside text that its driver never sees.

use flipcell::driver::{InlineDriver, Placement, Settings};
use flipcell::prelude::*;
use flipcell_testkit::Emulator;
use proptest::prelude::*;

use crate::xterm;

const WINDOW: (u16, u16) = (12, 7);

/// Two rows that change ten times a second.
fn mascot() -> Show {
    Sheet::new(["#%#\n%#%", "%#%\n#%#"].map(|art| Sprite::from_text(art, Color::DEFAULT))).into()
}

struct Window {
    driver: InlineDriver,
    terminal: Emulator,
    now: Time,
    written: String,
}

impl Window {
    fn of(show: Show, settings: &Settings) -> Self {
        let driver = InlineDriver::docked(show, settings, WINDOW);
        Self { driver, terminal: Emulator::new(WINDOW.0, WINDOW.1), now: Time::ZERO, written: String::new() }
    }

    fn new() -> Self {
        let mut window = Self::of(mascot(), &xterm());
        window.run_for(Time::ZERO);
        window
    }

    /// Anyone's bytes, as a terminal's device passes them on.
    fn write(&mut self, text: &str) {
        self.written += text;
        self.terminal.feed(text.replace('\n', "\r\n").as_bytes());
    }

    /// Gives the transcript after so long.
    fn run_for(&mut self, duration: Time) -> String {
        let end = self.now + duration;
        while let Some(wake) = self.driver.next_wake().filter(|&wake| wake <= end) {
            self.now = self.now.max(wake);
            let mut bytes = Vec::new();
            self.driver.output(self.now, &mut bytes);
            self.write(str::from_utf8(&bytes).unwrap());
        }
        self.now = end;
        self.terminal.transcript()
    }

    fn resize(&mut self, cols: u16, rows: u16) {
        self.terminal.resize(cols, rows);
        self.driver.resize((cols, rows), self.now);
        self.run_for(Time::ZERO);
    }
}

#[test]
fn the_picture_keeps_the_last_rows_while_text_scrolls_above_it() {
    let mut window = Window::new();
    window.write("1\n2\n3\n4\n5\nName: ");
    assert_eq!(window.run_for(millis(100)), "1\n2\n3\n4\n5\nName:\n\n%#%\n#%#");
}

#[test]
fn the_finished_picture_is_left_under_the_text() {
    for text in ["one\n", "one", "one, in full"] {
        let mut window = Window::new();
        window.write(text);
        window.driver.finish(window.now);
        window.driver.print(b"$");
        assert_eq!(window.run_for(secs(1.0)), format!("{}\n#%#\n%#%\n$", text.trim_end()));
    }
}

#[test]
fn the_undo_resets_the_scrolling_region() {
    let mut window = Window::new();
    let undo = window.driver.undo();
    window.terminal.feed(undo.erasing());
    window.write("1\n2\n3\n4\n5\n6\n7");
    assert_eq!(window.terminal.screen(), "1\n2\n3\n4\n5\n6\n7");
}

#[test]
fn a_resize_keeps_a_progress_bar_on_the_cursors_row() {
    let mut window = Window::new();
    window.write("50%\r");
    window.run_for(millis(100));
    window.resize(20, 7);
    assert!(window.run_for(secs(1.0)).starts_with("50%\n"));
}

#[test]
fn the_picture_is_redrawn_after_other_output_erases_it() {
    let mut window = Window::of(Show::new(text("still"), Stage::new(5, 1)), &xterm());
    window.run_for(secs(1.0));
    window.write("\x1b[J");
    window.driver.note_unseen_output(window.now);
    assert_eq!(window.run_for(secs(1.0)).trim(), "still");
}

#[test]
fn no_frame_interrupts_a_full_row_or_an_escape_sequence() {
    for start in ["a full row..", "\x1b[3"] {
        let mut window = Window::new();
        window.driver.print(start.as_bytes());
        window.run_for(secs(1.0));
        assert!(window.written.ends_with(start));
    }
}

#[test]
fn a_frame_drawn_beside_a_full_progress_bar_restores_the_pending_wrap() {
    let mut window = Window::new();
    window.driver.print(b"\r[==========]");
    window.run_for(millis(100));
    window.driver.print(b"next");
    window.run_for(Time::ZERO);
    assert!(window.written.ends_with("\x1b[12G]next"), "{:?}", window.written);
}

#[test]
fn the_picture_is_removed_before_text_switches_to_the_alternate_screen() {
    let mut window = Window::new();
    window.driver.print(b"\x1b[?1049h1\n2\n3\n4\n5\n6\n7");
    window.run_for(secs(1.0));
    assert_eq!(window.terminal.screen(), "1\n2\n3\n4\n5\n6\n7");
}

#[test]
fn a_banner_that_is_waited_for_plays_at_the_cursor() {
    let mut window = Window::of(Show::new(Animation::from(text("hi")).lasting(secs(1.0)), Stage::new(2, 1)), &xterm());
    window.run_for(millis(10));
    window.driver.begin_wait();
    assert_eq!(window.run_for(millis(10)), "hi");
    window.driver.end_wait(window.now);
    assert_eq!(window.driver.placement(), Placement::Docked);
}

#[test]
fn a_terminal_that_would_lose_lines_gets_a_still() {
    for variable in [("ZELLIJ", "0"), ("OS", "Windows_NT"), ("TERM", "eterm-color"), ("FLIPCELL_DOCK", "off")] {
        let mut window = Window::of(mascot(), &Settings::new([variable]));
        assert_eq!(window.run_for(secs(1.0)), "#%#\n%#%");
        assert!(!window.written.contains("\x1b7"));
    }
}

#[derive(Clone, Debug)]
enum Step {
    Write(String),
    Message(String),
    Wait(u64),
    Resize(u16, u16),
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let step = prop_oneof![
        4 => "[a-z]{1,30}\n".prop_map(Step::Write),
        2 => "\x1b\\[3[1-6]m[a-z]{1,3}\n?".prop_map(Step::Write),
        1 => "(@{1,4}\n?){0,3}".prop_map(Step::Message),
        3 => (0..600_u64).prop_map(Step::Wait),
        1 => (31..50_u16, 3..16_u16).prop_map(|(cols, rows)| Step::Resize(cols, rows)),
    ];
    prop::collection::vec(step, 1..50)
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn the_picture_does_not_change_the_scrollback(steps in steps()) {
        let mut window = Window::new();
        let mut plain = Emulator::new(WINDOW.0, WINDOW.1);
        for step in [Step::Resize(40, 10)].into_iter().chain(steps) {
            match step {
                Step::Write(text) => {
                    window.write(&text);
                    plain.feed(text.replace('\n', "\r\n").as_bytes());
                }
                Step::Message(text) => window.driver.set_message(text),
                Step::Wait(milliseconds) => _ = window.run_for(millis(milliseconds)),
                Step::Resize(cols, rows) => {
                    window.resize(cols, rows);
                    plain.resize(cols, rows);
                }
            }
        }
        window.driver.clear();
        window.run_for(Time::ZERO);
        prop_assert_eq!(window.terminal.printed_lines(), plain.printed_lines());
    }
}
