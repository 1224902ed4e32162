//! Among other output.

use flipcell::driver::{InlineDriver, Motion, Settings};
use flipcell::prelude::*;
use flipcell_testkit::Emulator;

use super::{every_way, mascot, terminal};

struct Bench {
    driver: InlineDriver,
    terminal: Emulator,
    now: Time,
    last_write: usize,
}

impl Bench {
    /// The mascot takes four columns and two rows, of which two columns show at a time.
    fn new(settings: &Settings) -> Self {
        let driver = InlineDriver::new(mascot(32), &settings.clone().with_rows(2), (20, 7));
        Self { driver, terminal: Emulator::new(20, 7), now: Time::ZERO, last_write: 0 }
    }

    fn write(&mut self, bytes: &[u8]) -> String {
        // As a terminal's device does.
        self.terminal.feed(String::from_utf8_lossy(bytes).replace('\n', "\r\n").as_bytes())
    }

    fn run_for(&mut self, duration: Time) -> String {
        let end = self.now + duration;
        while let Some(wake) = self.driver.next_wake().filter(|&wake| wake <= end) {
            self.now = self.now.max(wake);
            let mut bytes = Vec::new();
            self.driver.output(self.now, &mut bytes);
            self.last_write = bytes.len();
            let replies = self.write(&bytes);
            self.driver.feed(replies.as_bytes(), self.now);
        }
        self.now = end;
        self.terminal.transcript_with_images()
    }
}

#[test]
fn one_whole_picture_stays_beneath_whatever_is_printed() {
    for (name, settings) in every_way() {
        let mut bench = Bench::new(&settings);
        let mut rng = Rng::new(2);
        let mut printed = String::new();
        let mut message = "";
        bench.run_for(millis(50));
        for step in 1..120 {
            let is_line_short = printed.rsplit('\n').next().unwrap().len() < 12;
            let piece = *rng.pick(&["line\n", "\n", "bit-", "ok?", "", ""]).unwrap();
            let piece = if is_line_short { piece } else { "\n" };
            printed += piece;
            bench.driver.print(piece.as_bytes());
            if rng.chance(0.3) {
                message = *rng.pick(&["", " hi", " a longer one"]).unwrap();
                bench.driver.set_message(message.trim());
            }
            let pose = if step % 2 == 0 { "%%  " } else { "  %%" };
            let line_end = if printed.is_empty() || printed.ends_with('\n') { "" } else { "\n" };
            let expected = format!("{printed}{line_end}{}\n{pose}{message}", pose.trim_end());
            assert_eq!(bench.run_for(millis(100)), expected.trim_end(), "{name} {step}");
        }
        assert!(name != "kitty" || bench.terminal.images_received() == 4);
        bench.driver.clear();
        assert_eq!(bench.run_for(millis(100)), printed.trim_end(), "{name}");
        assert_eq!(bench.terminal.images_stored(), 0, "{name}");
    }
}

#[test]
fn only_the_finished_picture_stays_with_the_cursor_below_it_and_the_next_program_spares_it() {
    for (name, settings) in every_way() {
        let mut terminal = Emulator::new(20, 7);
        terminal.feed(b"\n\n\n\n\n\n");
        for seed in [1, 2] {
            let mut bench = Bench { terminal, ..Bench::new(&settings.clone().with_seed(seed)) };
            bench.run_for(millis(450));
            bench.driver.finish(bench.now);
            bench.driver.print(b"after\n");
            bench.run_for(millis(10));
            let undo = bench.driver.undo();
            bench.write(undo.bytes());
            terminal = bench.terminal;
        }
        assert_eq!(terminal.transcript_with_images().trim(), "%%\n%%\nafter\n%%\n%%\nafter", "{name}");
        assert!(terminal.images_stored() <= 2 && terminal.is_clean(), "{name}");
    }
}

#[test]
fn the_undo_keeps_one_image_or_none_and_the_picture_can_come_back() {
    for (name, settings) in every_way() {
        let mut bench = Bench::new(&settings);
        bench.run_for(millis(450));
        let undo = bench.driver.undo();
        bench.write(undo.erasing());
        assert_eq!((bench.terminal.transcript_with_images(), bench.terminal.images_stored()), ("".into(), 0), "{name}");
        bench.driver.suspend();
        bench.driver.resume();
        assert_eq!(bench.run_for(millis(400)), "%%\n%%", "{name}");
        let undo = bench.driver.undo();
        bench.write(&[undo.bytes(), b"$"].concat());
        assert_eq!(bench.terminal.transcript_with_images(), "%%\n%%\n$", "{name}");
        assert!(bench.terminal.images_stored() <= 1, "{name}");
    }
}

#[test]
fn it_does_not_vanish_when_the_screen_is_cleared_or_resized() {
    for (name, settings) in every_way() {
        let mut bench = Bench::new(&settings);
        bench.run_for(millis(450));
        bench.driver.print(b"\x1b[H\x1b[2J\x1b[Jclean\n\x1b[J");
        assert_eq!(bench.run_for(millis(400)).trim(), "clean\n%%\n%%", "{name}");
        bench.terminal.resize(30, 9);
        bench.driver.resize((30, 9), bench.now);
        assert_eq!(bench.run_for(millis(400)).trim(), "clean\n%%\n%%", "{name}");
    }
}

#[test]
fn after_its_first_cycle_a_frame_costs_under_100_bytes() {
    let mut bench = Bench::new(&terminal("TERM=xterm-kitty").with_seed(8000));
    bench.run_for(millis(950));
    assert!((1..=100).contains(&bench.last_write), "{}", bench.last_write);
}

#[test]
fn asking_finds_sixel_and_replaces_the_characters() {
    let mut bench = Bench::new(&terminal("TERM=xterm-256color"));
    bench.terminal.introduction = Some("\x1bP>|XTerm(379)\x1b\\\x1b[?1;0;16S\x1b[?63;4c");
    bench.terminal.own_background = Some([255, 255, 204]);
    let mut question = Vec::new();
    bench.driver.ask(&mut question);
    let replies = bench.terminal.feed(&question);
    bench.driver.feed(replies.as_bytes(), Time::ZERO);
    assert_eq!(bench.run_for(millis(50)), "%%\n%%");
    assert_eq!(bench.run_for(millis(100)), "  %%\n  %%");
}

#[test]
fn a_still_is_in_pixels_too() {
    for (name, settings) in every_way() {
        let mut bench = Bench::new(&settings.with_motion(Motion::Off));
        bench.driver.print(b"after");
        assert_eq!(bench.run_for(millis(10)), "%%\n%%\nafter", "{name}");
    }
}

#[test]
fn over_ssh_dear_frames_give_way_to_characters() {
    let settings = terminal("TERM=foot SSH_TTY=1");
    let mut bench = Bench { driver: InlineDriver::new(mascot(128), &settings, (20, 16)), ..Bench::new(&settings) };
    bench.terminal.resize(20, 16);
    assert!(bench.run_for(millis(50)).contains('%'));
    assert!(!bench.run_for(secs(4.0)).contains('%'));
}
