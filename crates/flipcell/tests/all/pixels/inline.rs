//! Among other output.

use flipcell::driver::{Motion, Settings};
use flipcell::prelude::*;
use flipcell_testkit::Emulator;

use super::{every_way, mascot, terminal};
use crate::inline::Bench;

/// The mascot takes four columns and two rows, of which two columns show at a time.
fn small_mascot(settings: &Settings) -> Bench {
    Bench::of(mascot(32), &settings.clone().with_rows(2), (20, 7))
}

#[test]
fn one_whole_picture_stays_beneath_whatever_is_printed() {
    for (name, settings) in every_way() {
        let mut bench = small_mascot(&settings);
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
fn each_finished_picture_stays_when_another_program_runs_after_it() {
    for (name, settings) in every_way() {
        let mut terminal = Emulator::new(20, 7);
        terminal.feed(b"\n\n\n\n\n\n");
        for seed in [1, 2] {
            let mut bench = Bench { terminal, ..small_mascot(&settings.clone().with_seed(seed)) };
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

fn erased(settings: &Settings) -> Bench {
    let mut bench = small_mascot(settings);
    bench.run_for(millis(450));
    let undo = bench.driver.undo();
    bench.write(undo.erasing());
    bench
}

#[test]
fn the_erasing_undo_deletes_every_image() {
    for (name, settings) in every_way() {
        let terminal = erased(&settings).terminal;
        assert_eq!((terminal.transcript_with_images(), terminal.images_stored()), ("".into(), 0), "{name}");
    }
}

#[test]
fn resuming_shows_an_erased_picture_again() {
    for (name, settings) in every_way() {
        let mut bench = erased(&settings);
        bench.driver.suspend();
        bench.driver.resume();
        assert_eq!(bench.run_for(millis(400)), "%%\n%%", "{name}");
    }
}

#[test]
fn the_undo_keeps_only_the_visible_image() {
    for (name, settings) in every_way() {
        let mut bench = small_mascot(&settings);
        bench.run_for(millis(850));
        let undo = bench.driver.undo();
        bench.write(&[undo.bytes(), b"$"].concat());
        assert_eq!(bench.terminal.transcript_with_images(), "%%\n%%\n$", "{name}");
        assert!(bench.terminal.images_stored() <= 1, "{name}");
    }
}

#[test]
fn the_picture_survives_clearing_or_resizing_the_screen() {
    for (name, settings) in every_way() {
        let mut bench = small_mascot(&settings);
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
    let mut bench = small_mascot(&terminal("TERM=xterm-kitty").with_seed(8000));
    bench.run_for(millis(950));
    assert!(bench.writes.last().unwrap() <= &100, "{:?}", bench.writes);
}

#[test]
fn a_reply_that_offers_sixel_switches_to_pixels() {
    let mut bench = small_mascot(&terminal("TERM=xterm-256color"));
    bench.terminal.introduction = Some("\x1bP>|XTerm(379)\x1b\\\x1b[?1;0;16S\x1b[?63;4c");
    bench.terminal.own_background = Some([255, 255, 204]);
    bench.query_terminal();
    assert_eq!(bench.run_for(millis(50)), "%%\n%%");
    assert_eq!(bench.run_for(millis(100)), "  %%\n  %%");
}

#[test]
fn a_still_is_in_pixels_too() {
    for (name, settings) in every_way() {
        let mut bench = small_mascot(&settings.with_motion(Motion::Off));
        bench.driver.print(b"after");
        assert_eq!(bench.run_for(millis(10)), "%%\n%%\nafter", "{name}");
    }
}

#[test]
fn over_ssh_large_frames_fall_back_to_characters() {
    let mut bench = Bench::of(mascot(128), &terminal("TERM=foot SSH_TTY=1"), (20, 16));
    assert!(bench.run_for(millis(50)).contains('%'));
    assert!(!bench.run_for(secs(4.0)).contains('%'));
}
