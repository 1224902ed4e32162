//! The inline driver, on a made-up clock, with an emulator for its terminal.

use flipcell::driver::{InlineDriver, Motion, Settings};
use flipcell::prelude::*;
use flipcell_testkit::Emulator;

use crate::xterm;

/// Two rows that say how many whole tenths of a second have passed.
fn counter() -> Show {
    let picture = |seconds: f64| Scene::from(text(format!("({:2})\n(__)", (seconds * 10.0 + 0.01) as u32)));
    Show::new(tween(0.0, 9.0, secs(9.0)).map(picture), Stage::new(4, 2))
}

pub struct Bench {
    pub driver: InlineDriver,
    pub terminal: Emulator,
    pub now: Time,
    /// The length of each write.
    pub writes: Vec<usize>,
}

impl Bench {
    fn new(settings: &Settings) -> Self {
        Self::of(counter(), settings, (30, 5))
    }

    pub fn of(show: impl Into<Show>, settings: &Settings, (cols, rows): (u16, u16)) -> Self {
        let driver = InlineDriver::new(show.into(), settings, (cols, rows));
        Self { driver, terminal: Emulator::new(cols, rows), now: Time::ZERO, writes: Vec::new() }
    }

    /// Passes bytes on as a terminal's device does, and gives the replies to the driver.
    pub fn write(&mut self, bytes: &[u8]) {
        let replies = self.terminal.feed(String::from_utf8_lossy(bytes).replace('\n', "\r\n").as_bytes());
        self.driver.feed(replies.as_bytes(), self.now);
    }

    pub fn query_terminal(&mut self) {
        let mut question = Vec::new();
        self.driver.ask(&mut question);
        self.write(&question);
    }

    /// Gives the transcript after so long.
    pub fn run_for(&mut self, duration: Time) -> String {
        let end = self.now + duration;
        while let Some(wake) = self.driver.next_wake().filter(|&wake| wake <= end) {
            self.now = self.now.max(wake);
            let mut bytes = Vec::new();
            self.driver.output(self.now, &mut bytes);
            self.writes.extend(Some(bytes.len()).filter(|&length| length > 0));
            self.write(&bytes);
        }
        self.now = end;
        self.terminal.transcript_with_images()
    }
}

#[test]
fn printed_lines_go_above_the_picture() {
    let mut bench = Bench::new(&xterm());
    bench.driver.set_message("hi");
    assert_eq!(bench.run_for(millis(250)), "( 2)\n(__) hi");
    bench.driver.print(b"one\ntwo\nthree\nfour\n");
    assert_eq!(bench.run_for(millis(200)), "one\ntwo\nthree\nfour\n( 4)\n(__) hi");
}

#[test]
fn finishing_leaves_the_last_frame_with_the_cursor_below_it() {
    let mut bench = Bench::new(&xterm());
    bench.driver.set_message("hi");
    bench.driver.print(b"one\ntwo\nthree\nfour\n");
    bench.run_for(millis(450));
    bench.driver.finish(secs(1.0));
    bench.driver.print(b"after");
    assert_eq!(bench.run_for(secs(1.0)), "one\ntwo\nthree\nfour\n(10)\n(__) hi\nafter");
    assert!(bench.terminal.is_clean() && bench.driver.next_wake().is_none());
}

/// The picture has been undone and suspended, and a prompt printed.
fn suspended(erases: bool) -> Bench {
    let mut bench = Bench::new(&xterm());
    bench.run_for(millis(150));
    let undo = bench.driver.undo();
    bench.terminal.feed(if erases { undo.erasing() } else { undo.bytes() });
    bench.driver.suspend();
    bench.driver.print(b"$");
    bench.run_for(secs(1.0));
    bench
}

#[test]
fn the_undo_keeps_or_erases_the_picture() {
    for (erases, left) in [(false, "( 1)\n(__)\n$"), (true, "$")] {
        let terminal = suspended(erases).terminal;
        assert_eq!(terminal.transcript(), left);
        assert!(terminal.is_clean());
    }
}

#[test]
fn resuming_draws_the_picture_under_what_was_left() {
    for mut bench in [false, true].map(suspended) {
        let left = bench.terminal.transcript();
        bench.driver.resume();
        assert_eq!(bench.run_for(Time::ZERO), format!("{left}\n(11)\n(__)"));
    }
}

#[test]
fn reduced_motion_draws_twice_a_second() {
    let mut bench = Bench::new(&xterm().with_motion(Motion::Reduced));
    assert_eq!(bench.run_for(millis(2400)), "(20)\n(__)");
    assert_eq!(bench.writes.len(), 5);
}

fn whole_run(settings: &Settings) -> String {
    let mut bench = Bench::new(settings);
    bench.driver.print(b"line\n");
    bench.driver.set_message("done");
    bench.run_for(secs(1.0));
    bench.driver.finish(bench.now);
    bench.run_for(secs(1.0))
}

#[test]
fn without_motion_a_still_is_printed_once() {
    assert_eq!(whole_run(&xterm().with_motion(Motion::Off)), "(90)\n(__)\nline\ndone");
}

#[test]
fn a_pipe_gets_only_the_printed_lines() {
    assert_eq!(whole_run(&Settings::piped([("TERM", "xterm")])), "line");
}

#[test]
fn a_message_loses_all_control_codes_but_newlines_and_colours() {
    let mut bench = Bench::new(&xterm());
    bench.driver.set_message("\x1b[31mred\x1b[0m\x1b[2J\x1b]0;title\x07!\nsecond\x1b[9A");
    assert_eq!(bench.run_for(Time::ZERO), "( 0) red!\n(__) second");
    assert_eq!([5, 8].map(|col| bench.terminal.foreground(col, 0)), [Color::RED, Color::DEFAULT]);
}

#[test]
fn a_line_ends_in_an_ellipsis_only_if_some_of_it_is_cut() {
    let full = "a".repeat(30);
    let cut = format!("{}…", &full[1..]);
    for (footer, shown) in [(full.clone(), &full), (format!("{full}  "), &full), (format!("{full}b"), &cut)] {
        let mut bench = Bench::new(&xterm());
        bench.driver.set_footer(footer);
        assert_eq!(bench.run_for(Time::ZERO).lines().last(), Some(shown.as_str()));
    }
}

#[test]
fn a_footer_stays_under_the_picture_until_it_is_cleared() {
    let mut bench = Bench::new(&xterm());
    bench.driver.set_footer("[==  ]");
    bench.driver.print(b"one");
    assert_eq!(bench.run_for(millis(100)), "one\n( 1)\n(__)\n[==  ]");
    bench.driver.set_footer("");
    assert_eq!(bench.run_for(millis(100)), "one\n( 2)\n(__)");
}

#[test]
fn an_unfinished_line_grows_above_the_picture() {
    let mut bench = Bench::new(&xterm());
    bench.driver.print(b"It grows, ");
    assert_eq!(bench.run_for(millis(100)), "It grows,\n( 1)\n(__)");
    bench.driver.print(b"fills its first row,");
    assert_eq!(bench.run_for(millis(100)), "It grows, fills its first row,\n( 2)\n(__)");
    bench.driver.print(b"and wraps");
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
fn the_picture_stays_beneath_lines_that_are_being_redrawn() {
    let mut bench = Bench::new(&xterm());
    bench.driver.print(b"a 1%\nb 1%\r");
    assert_eq!(bench.run_for(millis(100)), "a 1%\nb 1%\n( 1)\n(__)");
    bench.driver.print(b"\x1b[2K\x1b[1A\x1b[2Ka 50%\nb 9%\x1b[1A\r");
    assert_eq!(bench.run_for(millis(100)), "a 50%\nb 9%\n( 2)\n(__)");
}

#[test]
fn skipping_stops_at_the_still() {
    let mut bench = Bench::of(counter().with_still(secs(7.0)), &xterm(), (30, 5));
    bench.run_for(millis(100));
    bench.driver.skip(bench.now);
    assert_eq!(bench.run_for(secs(1.0)), "(70)\n(__)");
    assert_eq!(bench.driver.next_wake(), None);
}

#[test]
fn a_tall_sprite_takes_a_modest_height_unless_it_is_given_rows() {
    let tall = Sheet::new([Sprite::from_fn(192, 208, |_, _| Color::DEFAULT)]);
    for (settings, window_rows, rows) in [(xterm(), 24, 8), (xterm(), 90, 12), (xterm().with_rows(3), 24, 3)] {
        let mut bench = Bench::of(tall.clone(), &settings, (30, window_rows));
        assert_eq!(bench.run_for(Time::ZERO).lines().count(), rows);
    }
}

#[test]
fn a_fade_blends_with_the_background_that_the_terminal_reports() {
    let veil = Show::new(rect(1.0, 2.0).fill(Color::hex(0x000000)).opacity(0.5), Stage::new(1, 1));
    let mut bench = Bench::of(veil, &Settings::new([("TERM", "xterm"), ("COLORTERM", "truecolor")]), (30, 5));
    bench.terminal.own_background = Some([0xfe, 0xf0, 0xc8]);
    bench.query_terminal();
    bench.run_for(millis(100));
    assert!(!bench.driver.awaits_reply());
    assert_eq!(bench.terminal.background(0, 0), Color::hex(0x7f7864));
}

#[test]
fn the_empty_part_of_a_stage_is_not_written() {
    let mut bench = Bench::of(Show::new(text("a\nb"), Stage::new(30, 2)), &xterm(), (30, 5));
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
