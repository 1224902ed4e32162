//! `flipcell spin`.

use std::os::unix::process::ExitStatusExt;
use std::time::{Duration, Instant};

use flipcell_testkit::{Signal, can_put_keys_back};

use crate::desk::{Desk, assert_ends_well};

#[test]
fn off_a_terminal_the_commands_result_passes_through() {
    let outcome = Desk::new().run("flipcell spin demo:mimic -- sh -c 'printf a; printf b >&2; exit 7'");
    assert_eq!(outcome.status, 7);
    assert_eq!(outcome.stdout, "a");
    assert_eq!(outcome.stderr, "b");
}

#[test]
fn a_missing_command_exits_with_127() {
    assert_eq!(Desk::new().run("flipcell spin demo:mimic -- no-such-command").status, 127);
}

#[test]
fn an_interactive_command_runs_as_it_would_without_spin() {
    let desk = Desk::new();
    let asks = r#"test -t 1 && seq 3000; printf "Name: "; read n; printf "hi $n"; exit 4"#;
    let mut pty = desk.pty(&format!("flipcell spin demo:spinner -- sh -c '{asks}'"));
    pty.wait_for("Name:");
    pty.send("Ada\n");
    assert_eq!(pty.finish().code(), Some(4));
    assert!(pty.is_restored());
    let numbers: String = (1..=3000).map(|n| format!("{n}\n")).collect();
    assert_eq!(pty.emulator.transcript(), numbers + "Name: Ada\nhi Ada");
}

#[test]
fn a_signal_ends_it_with_the_terminal_restored() {
    let desk = Desk::new();
    let mut pty = desk.pty("exec flipcell spin demo:mimic -- sh -c 'echo waiting; exec sleep 60'");
    pty.wait_for("waiting");
    pty.signal(Signal::TERM);
    assert_eq!(pty.finish().signal(), Some(Signal::TERM.as_raw()));
    assert!(pty.is_restored());
}

#[test]
fn a_prompt_on_the_tty_is_answered_above_the_picture() {
    let desk = Desk::new();
    let mut pty = desk
        .pty("flipcell spin demo:mimic -- sh -c 'sleep .2; printf \"Sure? \" >/dev/tty; read x </dev/tty; echo $x'");
    pty.wait_for("Sure?");
    pty.send("yes, quite");
    pty.run_for(Duration::from_millis(400));
    assert!(pty.emulator.screen().starts_with("Sure? yes, quite\n"));
    assert!(pty.emulator.screen().contains('▀'));
    pty.send("\n");
    assert!(pty.finish().success());
    assert!(pty.emulator.transcript().starts_with("Sure? yes, quite\nyes, quite\n"));
}

#[test]
fn the_command_can_move_the_cursor_to_redraw_lines() {
    let desk = Desk::new();
    let redraws =
        r#"printf "a\nb\nc\n"; sleep .2; printf "\033[3AA\n"; sleep .2; printf "\033[2B9%%\r"; sleep .2; echo"#;
    let mut pty = desk.pty(&format!("flipcell spin demo:spinner -- sh -c '{redraws}'"));
    assert_ends_well(&mut pty);
    assert_eq!(pty.emulator.transcript(), "A\nb\nc\n9%");
}

/// macOS takes a pty away from everyone when its session's leader ends.
#[cfg(target_os = "linux")]
#[test]
fn output_from_a_child_that_outlives_the_command_is_shown() {
    let desk = Desk::new();
    let mut pty = desk.pty("flipcell spin demo:spinner -- sh -c 'sleep .6; echo go; (sleep 1; echo late) &'; read x");
    pty.wait_for("late");
    assert_eq!(pty.emulator.transcript(), "go\nlate");
}

#[test]
fn a_pager_gets_single_keys() {
    let desk = Desk::new();
    let mut pty = desk.pty(
        "flipcell spin demo:spinner -- sh -c 'echo more; sleep .2; stty -icanon <&2; dd bs=1 count=1 <&2 2>/dev/null'",
    );
    pty.wait_for("more");
    pty.send("q");
    assert_ends_well(&mut pty);
}

#[test]
fn a_signal_ends_it_while_output_is_blocked() {
    let desk = Desk::new();
    let mut pty = desk.pty("exec flipcell spin demo:spinner -- yes");
    pty.wait_for("y\ny");
    std::thread::sleep(Duration::from_millis(500));
    pty.signal(Signal::TERM);
    // Reading its output would unblock it, so this waits without.
    let deadline = Instant::now() + Duration::from_secs(30);
    while !pty.has_ended() {
        assert!(Instant::now() < deadline, "it ignored the signal");
        std::thread::sleep(Duration::from_millis(50));
    }
    assert_eq!(pty.finish().signal(), Some(Signal::TERM.as_raw()));
}

#[test]
fn an_ignored_signal_stays_ignored_in_the_command() {
    let desk = Desk::new();
    let mut pty = desk.pty("trap '' INT; exec flipcell spin demo:spinner -- sh -c 'kill -INT $$; echo ignored'");
    assert!(pty.finish().success());
    assert_eq!(pty.emulator.screen(), "ignored");
}

#[test]
fn bursts_of_output_leave_no_piece_of_the_picture() {
    let desk = Desk::new();
    let bursts = "for i in $(seq 40); do echo line$i >/dev/tty; echo out$i; sleep .01; done";
    let mut pty = desk.pty(&format!("flipcell spin demo:mimic --clip walk -- sh -c '{bursts}'"));
    assert_ends_well(&mut pty);
    let expected: String = (1..=40).map(|n| format!("line{n}\nout{n}\n")).collect();
    assert_eq!(pty.emulator.transcript() + "\n", expected);
}

#[test]
fn the_picture_stays_beneath_a_bar_that_is_redrawn() {
    let desk = Desk::new();
    let bar = r#"printf "a 1%%\nb 1%%\r"; sleep .1; printf "\033[1A\033[2Ka 2%%\nb 2%%\r"; read x <p"#;
    let mut pty = desk.pty(&format!("mkfifo p; flipcell spin demo:spinner --message Busy -- sh -c '{bar}'"));
    pty.wait_until(|pty| pty.emulator.screen().starts_with("a 2%\nb 2%\n") && pty.emulator.screen().ends_with("Busy"));
    desk.ok("echo >p");
    assert_ends_well(&mut pty);
    assert_eq!(pty.emulator.transcript(), "a 2%\nb 2%");
}

#[test]
fn it_draws_on_standard_error_when_its_output_is_captured() {
    let desk = Desk::new();
    let mut pty = desk.pty("A=$(flipcell spin demo:spinner --message Busy -- sh -c 'read x; echo $x$x'); echo got $A.");
    pty.wait_for("Busy");
    pty.send("ab\n");
    assert_ends_well(&mut pty);
    assert_eq!(pty.emulator.transcript(), "ab\ngot abab.");
}

#[test]
fn a_password_is_not_echoed() {
    let desk = Desk::new();
    let asks =
        r#"stty -echo </dev/tty; printf "Password: " >/dev/tty; read p </dev/tty; stty echo </dev/tty; echo ${#p}"#;
    let mut pty = desk.pty(&format!("flipcell spin demo:spinner -- sh -c '{asks}'"));
    pty.wait_for("Password:");
    pty.send("secret\n");
    assert_ends_well(&mut pty);
    assert_eq!(pty.emulator.transcript(), "Password: 6");
}

/// Only /proc tells whether the command is reading.
#[cfg(target_os = "linux")]
#[test]
fn keys_that_the_command_does_not_read_are_left_for_the_shell() {
    let desk = Desk::new();
    let mut pty = desk.pty("flipcell spin demo:spinner -- sh -c 'echo go; sleep .6'; read x; echo left=$x.");
    pty.wait_for("go");
    pty.send("ls\n");
    pty.wait_for("left=ls.");
}

#[test]
fn it_is_suspended_and_resumed_together_with_the_command() {
    let desk = Desk::new();
    let job = "flipcell spin demo:spinner --message Busy -- sh -c 'echo go; read x; echo got $x'";
    let mut pty = desk.pty(&format!("set -m; {job}; echo stopped; read y; echo shell $y; fg >/dev/null"));
    pty.wait_for("go");
    pty.send("\x1a");
    pty.wait_for("stopped");
    assert!(pty.is_restored());
    pty.send("one\n");
    pty.wait_until(|pty| pty.emulator.screen().contains("shell one") && pty.emulator.screen().ends_with("Busy"));
    pty.send("two\n");
    assert_ends_well(&mut pty);
    assert!(pty.emulator.screen().ends_with("two\ngot two"), "{}", pty.emulator.screen());
}

#[test]
fn the_terminals_reply_never_reaches_the_command() {
    let desk = Desk::new();
    let mut pty = desk.pty("flipcell spin demo:spinner -- sh -c 'echo go; read x; echo \"[$x]\"'");
    pty.emulator.own_background = Some([255; 3]);
    pty.link.delay = Duration::from_millis(150);
    pty.wait_for("go");
    pty.send("\n");
    assert_ends_well(&mut pty);
    assert_eq!((pty.count("\x1b]11;?"), pty.emulator.transcript().as_str()), (can_put_keys_back().into(), "go\n\n[]"));
}

#[test]
fn a_paste_is_not_drawn_over() {
    let desk = Desk::new();
    let mut pty = desk.pty("flipcell spin demo:mimic --clip walk -- sh -c 'echo go; cat >/dev/null'");
    pty.wait_for("go");
    pty.wait_for("▀");
    let paste: String = (1..=30).map(|number| format!("{number}\n")).collect();
    pty.send(&paste);
    pty.run_for(Duration::from_millis(400));
    pty.send("\x04");
    assert_ends_well(&mut pty);
    assert_eq!(pty.emulator.transcript() + "\n", format!("go\n{paste}"));
}

#[test]
fn where_it_cannot_dock_the_picture_follows_the_text() {
    let desk = Desk::new();
    let mut pty = desk.pty("ZELLIJ=0 flipcell spin demo:spinner -m busy -- sh -c 'seq 40; read x'");
    pty.wait_until(|pty| pty.emulator.screen().contains("40\n") && pty.emulator.screen().ends_with("busy"));
    assert_eq!(pty.count("\x1b[1;"), 0, "a region was set");
    pty.send("\n");
    assert!(pty.finish().success());
    assert_eq!(pty.emulator.transcript().lines().filter(|line| line.parse::<u32>().is_ok()).count(), 40);
}
