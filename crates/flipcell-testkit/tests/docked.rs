//! A docked mascot among other people's output and prompts, on a real pty.
#![cfg(unix)]

use flipcell_testkit::{Pty, Signal};

const PROGRAM: &str = env!("CARGO_BIN_EXE_scripted");
const PET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../flipcell/examples/pet.toml");

/// `MASCOT` in the line stands for a program that has docked one, and takes steps.
fn start(line: &str) -> Pty {
    let mascot = format!("{PROGRAM} {PET} 'message Busy' 'sleep 0.3'");
    Pty::spawn(&["sh", "-c", &line.replace("MASCOT", &mascot)], 60, 12)
}

#[test]
fn everyones_lines_arrive_whole() {
    let child = "for n in $(seq 30); do printf out; sleep .01; echo $n >/dev/tty; sleep .02; done";
    let mut pty = start(&format!("MASCOT 'console first' 'child {child}' 'console last' clear"));
    assert!(pty.finish().success() && pty.is_restored());
    let lines: String = (1..=30).map(|number| format!("out{number}\n")).collect();
    assert_eq!(pty.emulator.transcript(), format!("first\n{lines}last"));
}

#[test]
fn no_frame_lands_inside_a_colour_code_that_eprintln_writes_in_pieces() {
    // Each message asks for a frame just as the line begins.
    let steps: String = (1..=10).map(|number| format!("'message Step {number}' 'red line' 'sleep 0.02' ")).collect();
    let mut pty = start(&format!("MASCOT {steps} clear"));
    assert!(pty.finish().success());
    assert_eq!(pty.emulator.transcript(), ["line"; 10].join("\n"));
}

#[test]
fn a_program_that_keeps_stderr_locked_still_has_its_frames() {
    let mut pty = start("MASCOT lock 'message First' 'child read line' 'message Second' 'child read line' clear");
    for message in ["First", "Second"] {
        pty.wait_for(message);
        pty.send("\n");
    }
    assert!(pty.finish().success() && pty.is_restored());
}

#[test]
fn a_childs_prompt_shows_with_its_echo() {
    let mut pty = start("MASCOT 'child printf Name:; read name; echo hi $name' clear");
    pty.wait_for("Name:");
    pty.send("Ada");
    pty.wait_until(|pty| pty.emulator.screen().starts_with("Name:Ada\n") && pty.emulator.screen().contains("Busy"));
    pty.send("\n");
    pty.finish();
    assert_eq!(pty.emulator.transcript(), "Name:Ada\nhi Ada");
}

#[test]
fn a_child_that_takes_the_whole_screen_is_left_alone() {
    let editor = r#"stty -icanon; sleep .2; printf "\033[?1049h\033[H"; seq 11; head -c 1; printf "\033[?1049l""#;
    let mut pty = start(&format!("MASCOT 'console before' 'child {editor}; stty icanon' 'message Back' 'sleep 60'"));
    pty.wait_for("11");
    pty.run_for(std::time::Duration::from_millis(500));
    assert_eq!(pty.emulator.screen(), "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11");
    pty.send("q");
    pty.wait_for("Back");
}

#[test]
fn the_terminals_modes_stay_the_programs() {
    let mut pty = start("MASCOT 'child stty -icanon -echo'; stty -a");
    pty.finish();
    let words = pty.emulator.transcript();
    assert!(words.contains("-icanon") && words.contains("-echo "), "{words}");
}

#[test]
fn the_window_is_given_back_after_exec() {
    let mut pty = start("exec MASCOT 'exec echo other; sleep 60'");
    pty.wait_until(|pty| pty.emulator.screen() == "other");
    assert!(pty.is_restored() && pty.emulator.scrolls_whole());
}

#[test]
fn the_window_is_given_back_after_kill() {
    let mut pty = start("MASCOT 'child kill -KILL $PPID'; echo over; sleep 60");
    pty.wait_for("over");
    pty.wait_until(|pty| !pty.emulator.screen().contains("Busy"));
    assert!(pty.is_restored() && pty.emulator.scrolls_whole());
}

#[test]
fn a_signal_leaves_the_picture_under_the_text() {
    let mut pty = start("exec MASCOT 'console text' 'sleep 60'");
    pty.wait_for("text");
    pty.signal(Signal::TERM);
    pty.finish();
    assert_eq!(pty.emulator.screen().lines().count(), 4, "{}", pty.emulator.screen());
    assert!(pty.emulator.scrolls_whole());
}

#[test]
fn a_second_mascot_is_told_why_it_cannot_move() {
    for second in [format!("second {PET}"), format!("child {PROGRAM} {PET}")] {
        let mut pty = start(&format!("MASCOT '{second}' 'sleep 0.2' clear"));
        assert!(pty.finish().success());
        let lines = pty.emulator.printed_lines();
        assert!(lines.len() == 4 && lines[0].contains("in use by another"), "{lines:#?}");
    }
}
