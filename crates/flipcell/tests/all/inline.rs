//! The inline driver, on a made-up clock, with an emulator for its terminal.

use flipcell::driver::{InlineDriver, Motion, Settings};
use flipcell::prelude::*;
use flipcell_testkit::Emulator;

/// Two rows that say how many whole tenths of a second have passed.
fn counter() -> Show {
    let picture = |seconds: f64| Scene::from(text(format!("({:2})\n(__)", (seconds * 10.0 + 0.01) as u32)));
    Show::new(tween(0.0, 9.0, secs(9.0)).map(picture), Stage::new(4, 2))
}

fn xterm() -> Settings {
    Settings::new([("TERM", "xterm-256color")])
}

struct Bench {
    driver: InlineDriver,
    terminal: Emulator,
    now: Time,
    writes: u32,
}

impl Bench {
    fn new(settings: &Settings) -> Self {
        Self::of(counter(), settings, 5)
    }

    fn of(show: Show, settings: &Settings, rows: u16) -> Self {
        let driver = InlineDriver::new(show, settings, (30, rows));
        Self { driver, terminal: Emulator::new(30, rows), now: Time::ZERO, writes: 0 }
    }

    /// Gives the transcript after so long.
    fn run_for(&mut self, duration: Time) -> String {
        let end = self.now + duration;
        while let Some(wake) = self.driver.next_wake().filter(|&wake| wake <= end) {
            self.now = self.now.max(wake);
            let mut bytes = Vec::new();
            self.driver.output(self.now, &mut bytes);
            self.writes += u32::from(!bytes.is_empty());
            // As a terminal's device does.
            let replies = self.terminal.feed(String::from_utf8_lossy(&bytes).replace('\n', "\r\n").as_bytes());
            self.driver.feed(replies.as_bytes(), self.now);
        }
        self.now = end;
        self.terminal.transcript()
    }
}

#[test]
fn lines_go_above_the_picture_and_it_ends_with_the_cursor_below() {
    let mut bench = Bench::new(&xterm());
    bench.driver.set_message("hi");
    assert_eq!(bench.run_for(millis(250)), "( 2)\n(__) hi");
    bench.driver.print(b"one\ntwo\nthree\nfour\n");
    assert_eq!(bench.run_for(millis(200)), "one\ntwo\nthree\nfour\n( 4)\n(__) hi");
    bench.driver.finish(secs(1.0));
    bench.driver.print(b"after");
    assert_eq!(bench.run_for(secs(1.0)), "one\ntwo\nthree\nfour\n(10)\n(__) hi\nafter");
    assert!(bench.terminal.is_clean() && bench.driver.next_wake().is_none());
}

#[test]
fn the_undo_keeps_or_erases_the_picture_and_it_can_come_back() {
    for (erases, left) in [(false, "( 1)\n(__)\n$"), (true, "$")] {
        let mut bench = Bench::new(&xterm());
        bench.run_for(millis(150));
        let undo = bench.driver.undo();
        bench.terminal.feed(if erases { undo.erasing() } else { undo.bytes() });
        bench.driver.suspend();
        bench.driver.print(b"$");
        assert_eq!(bench.run_for(secs(1.0)), left);
        assert!(bench.terminal.is_clean());
        bench.driver.resume();
        assert_eq!(bench.run_for(Time::ZERO), format!("{left}\n(11)\n(__)"));
    }
}

#[test]
fn reduced_motion_draws_twice_a_second() {
    let mut bench = Bench::new(&xterm().with_motion(Motion::Reduced));
    assert_eq!(bench.run_for(millis(2400)), "(20)\n(__)");
    assert_eq!(bench.writes, 5);
}

#[test]
fn without_motion_there_is_a_still_and_off_a_terminal_only_the_lines() {
    let piped = Settings::piped([("TERM", "xterm")]);
    for (settings, expected) in [(xterm().with_motion(Motion::Off), "( 0)\n(__)\nline\ndone"), (piped, "line")] {
        let mut bench = Bench::new(&settings);
        bench.driver.print(b"line\n");
        bench.driver.set_message("done");
        bench.run_for(secs(1.0));
        bench.driver.finish(bench.now);
        assert_eq!(bench.run_for(secs(1.0)), expected);
    }
}

#[test]
fn a_message_has_lines_and_colours_and_no_other_escape() {
    let mut bench = Bench::new(&xterm());
    bench.driver.set_message("\x1b[31mred\x1b[0m\x1b[2J\x1b]0;title\x07!\nsecond\x1b[9A");
    assert_eq!(bench.run_for(Time::ZERO), "( 0) red!\n(__) second");
    assert_eq!([5, 8].map(|col| bench.terminal.foreground(col, 0)), [Color::RED, Color::DEFAULT]);
}

#[test]
fn a_footer_stays_under_the_picture_and_an_unfinished_line_above_it() {
    let mut bench = Bench::new(&xterm());
    bench.driver.set_footer("[==  ]");
    bench.driver.print(b"It grows, ");
    assert_eq!(bench.run_for(millis(100)), "It grows,\n( 1)\n(__)\n[==  ]");
    bench.driver.print(b"fills its first row,");
    assert_eq!(bench.run_for(millis(100)), "It grows, fills its first row,\n( 2)\n(__)\n[==  ]");
    bench.driver.print(b"and wraps");
    bench.driver.set_footer("");
    assert_eq!(bench.run_for(millis(100)), "It grows, fills its first row,\nand wraps\n( 3)\n(__)");
}

#[test]
fn a_log_line_waits_for_an_unfinished_one_but_not_for_ever() {
    let mut bench = Bench::new(&xterm());
    bench.driver.print(b"one ");
    bench.driver.log(b"LOG 1\n");
    bench.driver.print(b"two\nthree");
    bench.driver.log(b"LOG 2\n");
    assert_eq!(bench.run_for(secs(1.0)), "one two\nLOG 1\nthree\n(10)\n(__)");
    assert_eq!(bench.run_for(secs(2.0)), "one two\nLOG 1\nthree\nLOG 2\n(30)\n(__)");
}

#[test]
fn it_stays_beneath_lines_that_are_being_redrawn() {
    let mut bench = Bench::new(&xterm());
    bench.driver.print(b"a 1%\nb 1%\r");
    assert_eq!(bench.run_for(millis(100)), "a 1%\nb 1%\n( 1)\n(__)");
    bench.driver.print(b"\x1b[2K\x1b[1A\x1b[2Ka 50%\nb 9%\x1b[1A\r");
    assert_eq!(bench.run_for(millis(100)), "a 50%\nb 9%\n( 2)\n(__)");
}

#[test]
fn skipping_goes_to_the_still_and_stays() {
    let mut bench = Bench::of(counter().with_still(secs(7.0)), &xterm(), 5);
    bench.run_for(millis(100));
    bench.driver.skip(bench.now);
    assert_eq!(bench.run_for(secs(1.0)), "(70)\n(__)");
    assert_eq!(bench.driver.next_wake(), None);
}

#[test]
fn a_tall_sprite_takes_a_modest_height_unless_it_is_given_rows() {
    let tall = Sheet::new([Sprite::from_fn(192, 208, |_, _| Color::DEFAULT)]);
    for (settings, window_rows, rows) in [(xterm(), 24, 8), (xterm(), 90, 12), (xterm().with_rows(3), 24, 3)] {
        let mut bench = Bench::of(tall.clone().into(), &settings, window_rows);
        assert_eq!(bench.run_for(Time::ZERO).lines().count(), rows);
    }
}

#[test]
fn a_fade_blends_with_the_background_that_was_learnt() {
    let veil = Show::new(rect(1.0, 2.0).fill(Color::hex(0x000000)).opacity(0.5), Stage::new(1, 1));
    let mut bench = Bench::of(veil, &Settings::new([("TERM", "xterm"), ("COLORTERM", "truecolor")]), 5);
    bench.terminal.own_background = Some([0xfe, 0xf0, 0xc8]);
    let mut question = Vec::new();
    bench.driver.ask(&mut question);
    let replies = bench.terminal.feed(&question);
    bench.driver.feed(replies.as_bytes(), Time::ZERO);
    bench.run_for(millis(100));
    assert!(!bench.driver.awaits_reply());
    assert_eq!(bench.terminal.background(0, 0), Color::hex(0x7f7864));
}

#[test]
fn the_empty_part_of_a_stage_is_not_written_and_so_never_wraps() {
    let mut bench = Bench::of(Show::new(text("a\nb"), Stage::new(30, 2)), &xterm(), 5);
    let mut bytes = Vec::new();
    bench.driver.print(b"\n");
    bench.driver.output(Time::ZERO, &mut bytes);
    assert!(bytes.contains(&b'b') && !bytes.contains(&b' '), "{bytes:?}");
}

#[test]
fn in_kitty_a_line_goes_on_below_after_the_window_has_shrunk() {
    let mut bench = Bench::new(&Settings::new([("TERM", "xterm-kitty")]));
    bench.driver.print(b"first ");
    bench.run_for(Time::ZERO);
    // There the cursor slips into the picture.
    bench.terminal.feed(b"\x1b[2B");
    bench.driver.resize((20, 5), bench.now);
    bench.driver.print(b"second");
    assert!(bench.run_for(Time::ZERO).ends_with("(__)\nsecond\n( 0)\n(__)"));
}
