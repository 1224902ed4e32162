//! The ways in which terminal programs fail, each on a real pty.
#![cfg(unix)]

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use flipcell_testkit::{Pty, Signal};

const PROGRAM: &str = env!("CARGO_BIN_EXE_misbehave");
const MOMENT: Duration = Duration::from_millis(250);

fn start(fault: &str) -> Pty {
    let mut pty = Pty::spawn(&[PROGRAM, fault], 100, 24);
    pty.wait_for("ready");
    pty
}

/// Runs under a shell that has job control, and that then shows whatever was left to be read.
fn in_shell(line: &str) -> Pty {
    Pty::spawn(
        &["sh", "-mc", &format!("{}; echo over; read left; echo \"left=$left.\"", line.replace("PROGRAM", PROGRAM))],
        100,
        24,
    )
}

#[track_caller]
fn assert_left_once(pty: &Pty) {
    assert_eq!((pty.count("\x1b[?1049l"), pty.is_restored()), (1, true));
}

#[track_caller]
fn assert_panic_is_readable(pty: &Pty) {
    let screen = pty.emulator.screen();
    assert!(screen.contains("\nfirst line\nsecond line") && pty.is_restored(), "{screen}");
}

#[track_caller]
fn assert_quits(pty: &mut Pty) {
    pty.send("q");
    assert!(pty.finish().success() && pty.is_restored());
}

/// Waits for the program to end without taking any of its output.
#[track_caller]
fn assert_ends_unread(pty: &mut Pty) {
    for _ in 0..600 {
        if pty.has_ended() {
            return;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    panic!("it is still running");
}

#[test]
fn a_panic_on_any_thread_ends_a_game_with_a_readable_message() {
    for (fault, status) in [("panic", 101), ("thread", 1), ("caught", 1)] {
        let mut pty = start(fault);
        pty.send("x");
        assert_eq!(pty.finish().code(), Some(status), "{fault}");
        assert_panic_is_readable(&pty);
        assert_left_once(&pty);
    }
}

#[test]
fn a_panic_under_an_inline_picture_prints_a_readable_message() {
    let mut pty = start("inline-panic");
    assert_eq!(pty.finish().code(), Some(101));
    assert_panic_is_readable(&pty);
}

#[test]
fn an_inline_picture_carries_on_below_a_panic_if_its_host_does() {
    for fault in ["inline-thread", "inline-caught"] {
        let mut pty = start(fault);
        pty.wait_for("carrying on");
        pty.send("\n");
        assert!(pty.finish().success());
        assert_panic_is_readable(&pty);
        let screen = pty.emulator.screen();
        assert!(screen.ends_with("ready\nbelow  carrying on") && screen.matches("ready").count() == 1, "{screen}");
    }
}

#[test]
fn a_hosts_handler_that_calls_exit_ends_the_program() {
    for fault in ["handler-exits", "inline-handler-exits"] {
        let mut pty = start(fault);
        pty.signal(Signal::TERM);
        assert!(pty.finish().code() == Some(7) && pty.is_restored(), "{fault}");
    }
}

#[test]
fn signal_handling_is_put_back_as_the_host_had_it() {
    for fault in ["handler-stays", "inline-handler-stays"] {
        let mut pty = start(fault);
        pty.send("q");
        pty.wait_until(|pty| pty.count("hanging") > 0);
        pty.signal(Signal::TERM);
        pty.wait_until(|pty| pty.count("handled") > 0);
        pty.signal(Signal::HUP);
        assert_eq!(pty.finish().signal(), Some(Signal::HUP.as_raw()), "{fault}");
    }
}

#[test]
fn a_blocked_terminal_blocks_only_the_threads_that_print() {
    let mut pty = start("inline-blocked");
    assert_ends_unread(&mut pty);
    assert_eq!(pty.finish().code(), Some(5));
}

#[test]
fn a_resize_that_comes_while_an_inline_picture_is_being_drawn_is_not_lost() {
    let mut pty = Pty::spawn(&[PROGRAM, "inline-slow"], 100, 24);
    pty.wait_until(|pty| pty.count("drawing") > 0);
    pty.resize(50, 24);
    pty.wait_until(|pty| pty.count("ready") == 2);
}

#[test]
fn mouse_events_reach_the_game() {
    let mut pty = start("none");
    pty.send("\x1b[<0;9;9M\x1b[<0;9;9m\x1b[<65;9;9M\x1b[<35;5;3M");
    pty.wait_for("mouse-left wheel-down\n\n    +");
}

#[test]
fn mouse_reporting_is_on_only_while_the_game_runs() {
    let mut pty = start("none");
    assert_eq!(pty.count("\x1b[?1003h\x1b[?1006h"), 1);
    assert_quits(&mut pty);
}

#[test]
fn calling_exit_restores_the_terminal() {
    let mut pty = start("exit");
    pty.send("x");
    assert_eq!(pty.finish().code(), Some(3));
    assert_left_once(&pty);
}

#[test]
fn a_second_session_is_an_error() {
    let mut pty = start("second");
    pty.send("x");
    pty.wait_for("in use by another");
}

#[test]
fn a_signal_ends_a_hung_program_with_the_terminal_restored() {
    for (signal, fault) in [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT]
        .into_iter()
        .flat_map(|s| [(s, "hang"), (s, "inline-hang")])
    {
        let mut pty = Pty::spawn(&["sh", "-c", &format!("ulimit -c 0; exec {PROGRAM} {fault}")], 80, 24);
        pty.wait_for("ready");
        pty.send("x");
        pty.wait_until(|pty| pty.count("hanging") > 0);
        pty.signal(signal);
        assert!(pty.finish().signal() == Some(signal.as_raw()) && pty.is_restored(), "{signal:?} {fault}");
    }
}

#[test]
fn ctrl_c_ends_a_game_that_hangs_in_either_encoding() {
    for ctrl_c in ["\x03", "\x1b[99;5u"] {
        let mut pty = start("hang");
        pty.send("x");
        pty.wait_until(|pty| pty.count("hanging") > 0);
        pty.send(ctrl_c);
        assert_eq!(pty.finish().signal(), Some(Signal::INT.as_raw()));
        assert_left_once(&pty);
    }
}

#[test]
fn a_signal_ends_it_while_nobody_reads_its_output() {
    let mut pty = start("flood");
    std::thread::sleep(Duration::from_millis(1500));
    pty.signal(Signal::INT);
    assert_ends_unread(&mut pty);
    pty.finish();
    assert_left_once(&pty);
}

#[test]
fn the_terminal_is_given_back_while_suspended() {
    for fault in ["none", "inline-hang"] {
        let mut pty = in_shell(&format!("PROGRAM {fault}; echo stopped; read x; fg"));
        pty.wait_for("ready");
        pty.send("\x1a");
        pty.wait_for("stopped");
        assert!(pty.is_restored(), "{fault}");
        pty.resize(90, 20);
        pty.send("\n");
        pty.wait_until(|pty| {
            pty.emulator.screen().contains("ready 90x20") || pty.emulator.screen().matches("below").count() == 2
        });
        pty.send("\x03");
        pty.wait_until(|pty| pty.is_restored());
    }
}

#[test]
fn a_hang_up_ends_it_even_if_the_signal_is_ignored() {
    for fault in ["none", "hang"] {
        let mut pty = Pty::spawn(&["sh", "-c", &format!("trap '' HUP; exec {PROGRAM} {fault}")], 80, 24);
        pty.wait_for("ready");
        pty.send("x");
        pty.run_for(MOMENT);
        pty.hang_up();
        assert!(!pty.finish().success());
    }
}

#[test]
fn late_replies_and_releases_never_reach_the_shell() {
    let mut pty = in_shell("PROGRAM");
    pty.wait_until(|pty| pty.emulator.reports_releases());
    pty.link.answers = false;
    pty.send("q");
    pty.wait_until(|pty| pty.count("\x1b[?1049l") > 0);
    pty.run_for(MOMENT);
    pty.send("\x1b[113;1:3u\x1b[9;9R\x1b[?62c");
    pty.wait_for("over");
    pty.send("\n");
    pty.wait_for("left=.");
}

#[test]
fn kitty_keys_are_on_only_within_the_alternate_screen() {
    let mut pty = start("none");
    pty.wait_until(|pty| pty.emulator.reports_releases());
    pty.send("q");
    pty.finish();
    let output = String::from_utf8_lossy(&pty.output);
    let places = ["\x1b[?1049h", "\x1b[>31u", "\x1b[<u", "\x1b[?1049l"].map(|sequence| output.find(sequence).unwrap());
    assert!(places.is_sorted() && pty.is_restored());
}

#[test]
fn a_terminal_that_never_answers_gets_no_optional_modes() {
    let mut pty = Pty::spawn(&["TERM_PROGRAM=Apple_Terminal", PROGRAM, "flood"], 40, 10);
    pty.link.answers = false;
    pty.wait_until(|pty| pty.output.len() > 100_000);
    assert_quits(&mut pty);
    assert_eq!(["$p", "\x1b[?2026h", "\x1b[>31u"].map(|never| pty.count(never)), [0; 3]);
}

#[test]
fn a_key_times_out_if_the_terminal_drops_releases() {
    let mut pty = start("none");
    pty.send("\x1b[100u");
    pty.wait_until(|pty| pty.count("tru") > 0 && pty.emulator.screen().contains("d=false"));
}

#[test]
fn with_releases_a_key_is_held_until_focus_is_lost() {
    let mut pty = start("none");
    pty.wait_until(|pty| pty.emulator.reports_releases());
    pty.send("\x1b[97u\x1b[97;1:3u\x1b[100u");
    pty.run_for(Duration::from_secs(1));
    assert!(pty.emulator.screen().contains("d=true"), "with releases, a key never times out");
    pty.send("\x1b[O");
    pty.wait_for("d=false");
}

#[test]
fn keys_come_from_the_terminal_when_stdin_is_piped() {
    let mut pty = in_shell("echo junk | PROGRAM");
    pty.wait_for("ready");
    pty.send("a");
    pty.wait_for("d=false a");
}

#[test]
fn input_is_decoded_wherever_it_is_split() {
    let mut pty = start("none");
    // No terminal answers in the middle of a key.
    pty.link.answers = false;
    for piece in ["\x1b[", "A\x1b\x1b[<35;1", ";1M\x1b]11;rgb:ffff/ffff/ffff\x07\x1b"] {
        pty.send(piece);
        pty.run_for(MOMENT / 2);
    }
    pty.wait_for("light d=false up esc esc");
}

#[test]
fn a_game_runs_in_a_window_of_any_size() {
    for (cols, rows, shown) in [(0, 0, "ready 70x24"), (1, 1, "r"), (3000, 1200, "ready 2000x1000")] {
        let mut pty = Pty::spawn(&["COLUMNS=70", PROGRAM], cols, rows);
        pty.wait_until(|pty| pty.count(shown) > 0 && pty.count("\x1b[6n") > 0);
        pty.send("q");
        assert!(pty.finish().success());
    }
}

#[test]
fn a_game_keeps_its_state_through_many_resizes() {
    let mut pty = start("none");
    pty.send("k");
    (0..100).for_each(|step| pty.resize(30 + step % 70, 5 + step % 20));
    pty.wait_for("ready 59x24 dark d=false k");
}

#[test]
#[cfg(target_os = "linux")]
fn an_idle_program_does_no_work() {
    for fault in ["none", "inline-hang"] {
        let mut pty = start(fault);
        pty.wait_until(|pty| pty.emulator.reports_releases() || pty.count("hanging") > 0);
        pty.run_for(3 * MOMENT);
        let before = (pty.output.len(), pty.wakes());
        pty.run_for(3 * MOMENT);
        assert_eq!((pty.output.len(), pty.wakes()), before, "{fault}");
    }
}

#[test]
fn unacknowledged_frames_hold_up_drawing_but_not_keys() {
    let mut pty = Pty::spawn(&[PROGRAM, "flood"], 30, 4);
    pty.wait_until(|pty| pty.count("\x1b[6n") >= 30);
    let before = pty.count("\x1b[6n");
    pty.link.answers = false;
    pty.run_for(Duration::from_millis(1500));
    assert!(pty.count("\x1b[6n") - before < 45, "90 frames were on offer");
    assert_quits(&mut pty);
}

#[test]
fn a_host_that_declines_signal_handlers_has_nothing_to_restore() {
    let mut pty = start("inline-declined");
    pty.signal(Signal::KILL);
    pty.finish();
    assert!(pty.is_restored());
}

#[test]
fn indicatif_draws_bars_below_the_picture_and_prints_above_it() {
    const LINES: &str = "by a bar\nby all the bars\nby the picture\nby itself\n";
    let mut pty = start("inline-bars");
    pty.wait_for("ready\nbelow\nfirst 1/2\nsecond 1/2\nfooter");
    pty.send("\n");
    assert!(pty.finish().success() && pty.is_restored());
    assert_eq!(pty.emulator.transcript(), format!("{LINES}\nfirst 2/2\nready\nbelow"));
}

#[test]
fn a_save_that_is_on_its_way_is_written_however_the_game_ends() {
    for (fault, keys) in
        [("none", "q"), ("none", "\x03"), ("exit", "x"), ("panic", "x"), ("hang", "x\x03"), ("none", "")]
    {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("save.json");
        let slow_disk = std::fs::File::open(folder.path()).unwrap();
        slow_disk.lock().unwrap();
        let mut pty = Pty::spawn(&[PROGRAM, fault, path.to_str().unwrap()], 100, 24);
        pty.wait_for("ready");
        pty.send("s");
        pty.wait_for(" s");
        for key in keys.chars() {
            pty.send(&key.to_string());
            pty.run_for(MOMENT);
        }
        if keys.is_empty() {
            pty.signal(Signal::TERM);
        }
        pty.wait_until(|pty| !pty.emulator.is_full_screen());
        pty.run_for(MOMENT);
        slow_disk.unlock().unwrap();
        pty.finish();
        assert!(std::fs::read_to_string(&path).is_ok_and(|save| save.contains("kept")), "{fault} {keys:?}");
    }
}
