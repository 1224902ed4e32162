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
        let driver = InlineDriver::new(counter(), settings, (30, 5));
        Self { driver, terminal: Emulator::new(30, 5), now: Time::ZERO, writes: 0 }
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
            self.terminal.feed(String::from_utf8_lossy(&bytes).replace('\n', "\r\n").as_bytes());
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
