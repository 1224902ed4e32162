//! `flipcell play --inline`, and its events.

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use flipcell::Color;
use flipcell_testkit::{Pty, Signal, can_put_keys_back};

use crate::desk::{CTRL_C, Desk, assert_ends_well};

const GAUGE: &str = r##"
version = 1
stage.size = [12, 1]
palette.ink = { dark = "#ffffff", light = "#000000" }
vars = { name = "none", done = 0 }
draw = [{ text = "{name} {done}%", color = "ink" }]
"##;

fn desk_with_gauge() -> Desk {
    let desk = Desk::new();
    desk.write("gauge.toml", GAUGE);
    desk
}

#[test]
fn the_deploy_demo_drives_a_mascot_from_a_shell_script() {
    let desk = Desk::new();
    let mut pty = desk.pty(&format!("sh {}/starters/deploy.sh", env!("CARGO_MANIFEST_DIR")));
    assert_ends_well(&mut pty);
    let transcript = pty.emulator.transcript();
    assert!(transcript.starts_with("alpha is up\nbeta is up\ngamma is up\n"), "{transcript}");
    assert!(transcript.contains("Deployed"), "{transcript}");
    assert!(transcript.ends_with(['▀', '▄']), "{transcript}");
}

#[test]
fn an_unknown_event_is_skipped_with_a_warning() {
    let desk = Desk::new();
    let outcome = desk.run("mkfifo p; printf 'dance\\nprint hi' >p & flipcell play demo:mimic --inline --events p");
    assert_eq!(outcome.status, 0);
    assert_eq!(outcome.stdout, "hi\n");
    assert!(outcome.stderr.contains("unknown event \"dance\""), "{outcome:?}");
}

#[test]
fn a_hang_up_ends_it_even_if_the_signal_is_ignored() {
    let desk = Desk::new();
    let mut pty = desk.pty("trap '' HUP; exec flipcell play demo:showcase --inline");
    pty.wait_for("▀");
    pty.hang_up();
    assert!(pty.finish().success());
}

#[test]
fn a_background_job_draws_nothing() {
    let desk = Desk::new();
    let mut pty = desk.pty("set -m; flipcell play demo:showcase --inline --once --speed 20 & wait");
    assert!(pty.finish().success());
    assert_eq!(pty.count("\x1b"), 0);
}

#[test]
fn a_signal_restores_the_terminal_while_output_is_blocked() {
    let desk = Desk::new();
    let mut pty = desk.pty("exec flipcell play demo:showcase --inline --speed 9");
    pty.wait_for("▀");
    std::thread::sleep(Duration::from_millis(1500));
    pty.signal(Signal::TERM);
    std::thread::sleep(Duration::from_millis(1000));
    pty.finish();
    assert!(pty.is_restored());
}

#[test]
fn a_flag_sets_a_variable() {
    assert_eq!(desk_with_gauge().ok("flipcell play gauge.toml --set name=a=b --set done=5"), "a=b 5%\n");
}

#[test]
fn info_lists_the_variables() {
    assert!(desk_with_gauge().ok("flipcell info gauge.toml").ends_with("var     done = 0\nvar     name = \"none\"\n"));
}

#[test]
fn an_unknown_variable_is_refused() {
    desk_with_gauge().complains("flipcell play gauge.toml --set don=5", 1, &["unknown variable \"don\""]);
}

#[test]
fn each_plain_or_json_line_is_obeyed_or_reported() {
    let desk = desk_with_gauge();
    let lines = r#"
set name two words
set done many
{"write": "no "}
{"write": "newline\n", "set": {"done": 9}, "message": "a\nb"}
{"write": 3}"#;
    desk.write("lines", lines);
    let mut pty = desk.pty("flipcell play gauge.toml --inline --events - <lines");
    assert_ends_well(&mut pty);
    let expected = [
        "flipcell: variable \"done\": \"many\" is not a number; write one such as 3 or 0.5",
        "no newline",
        "flipcell: \"write\" takes text in quotes",
        "two words 9% a",
        "             b",
    ];
    assert_eq!(pty.emulator.printed_lines(), expected);
}

#[test]
fn a_banner_without_events_is_skipped_to_its_still() {
    let desk = Desk::new();
    let mut still = desk.pty("flipcell play demo:banner --inline --motion off");
    assert_ends_well(&mut still);
    let mut skipped = desk.pty("true | flipcell play demo:banner --inline --events -");
    assert_ends_well(&mut skipped);
    assert!(still.emulator.screen().lines().count() > 3);
    assert_eq!(skipped.emulator.screen(), still.emulator.screen());
}

#[test]
fn ctrl_c_loses_no_line_from_a_sender_that_handles_it() {
    let desk = desk_with_gauge();
    let sender =
        "trap 'sleep .3; echo print saved; echo set name bye; exit' INT; echo print go; while sleep .05; do :; done";
    let mut pty = desk.pty(&format!("trap : INT; ({sender}) | flipcell play gauge.toml --inline --events -"));
    pty.wait_for("go");
    pty.send(CTRL_C);
    assert_ends_well(&mut pty);
    assert!(pty.emulator.screen().ends_with("saved\nbye 0%"), "{}", pty.emulator.screen());
}

#[test]
fn ctrl_c_ends_it_while_the_sender_keeps_the_pipe_open() {
    let desk = desk_with_gauge();
    let mut pty =
        desk.pty("mkfifo p; (echo print go; exec sleep 60) >p & exec flipcell play gauge.toml --inline --events p");
    pty.wait_for("go");
    pty.send(CTRL_C);
    assert_eq!(pty.finish().signal(), Some(Signal::INT.as_raw()));
    assert!(pty.is_restored());
}

/// Plays the gauge on a light terminal that is slow to reply. The shell then shows what was left for it to read.
fn play_on_a_light_terminal(flag: &str) -> Pty {
    let desk = desk_with_gauge();
    let mut pty = desk.pty(&format!("flipcell play gauge.toml --inline {flag}; echo over; read x; echo \"[$x]\""));
    pty.emulator.own_background = Some([255, 250, 230]);
    pty.link.delay = Duration::from_millis(100);
    pty.wait_for("over");
    pty.send("\n");
    assert_ends_well(&mut pty);
    pty
}

#[test]
fn the_theme_is_asked_for_once_unless_it_is_chosen() {
    let unchosen = if can_put_keys_back() { ("", 1, 0x000000) } else { ("", 0, 0xffffff) };
    for (flag, questions, ink) in [unchosen, ("--theme dark", 0, 0xffffff)] {
        let pty = play_on_a_light_terminal(flag);
        assert_eq!(pty.count("\x1b]11;?"), questions);
        assert_eq!(pty.emulator.foreground(0, 0), Color::hex(ink));
    }
}

#[test]
fn the_terminals_reply_never_reaches_the_shell() {
    assert_eq!(play_on_a_light_terminal("").emulator.screen(), "none 0%\nover\n\n[]");
}

#[test]
fn the_theme_is_not_asked_for_while_typed_input_is_waiting() {
    let desk = desk_with_gauge();
    let mut pty = desk.pty("echo go; sleep .4; flipcell play gauge.toml --inline; read x; echo \"[$x]\"");
    pty.wait_for("go");
    pty.send("half a li");
    pty.wait_for("none");
    pty.send("ne\n");
    pty.wait_for("[half a line]");
    assert_eq!(pty.count("\x1b]11;?"), 0);
}

#[test]
fn it_plays_on_a_terminal_that_never_replies() {
    let desk = desk_with_gauge();
    let mut pty = desk.pty("flipcell play gauge.toml --inline");
    pty.link.answers = false;
    assert_ends_well(&mut pty);
    assert_eq!(pty.emulator.screen(), "none 0%");
}

#[test]
fn a_picture_in_pixels_is_removed_while_suspended() {
    let desk = Desk::new();
    let line =
        "set -m; TERM=xterm-kitty flipcell play demo:mimic --clip walk --inline --graphics on; read go; fg >/dev/null";
    let mut pty = Pty::spawn_with_pixels(&["sh", "-c", &desk.script(line)], 80, 24);
    pty.wait_until(|pty| pty.emulator.images_stored() > 2);
    pty.send("\x1a");
    pty.wait_until(|pty| pty.emulator.images_stored() == 0);
    pty.send("\n");
    pty.wait_until(|pty| pty.emulator.images_stored() > 2);
    pty.send(CTRL_C);
    pty.finish();
    assert_eq!(pty.emulator.images_stored(), 1);
    let rows = pty.emulator.transcript_with_images().lines().filter(|line| line.contains('%')).count();
    assert!((1..=8).contains(&rows), "{rows}");
}

#[test]
fn events_may_have_any_line_ends() {
    for end in ["\\n", "\\r\\n", "\\r"] {
        let line = format!("printf 'print a{end}wake{end}print b{end}' | flipcell play demo:mimic --inline --events -");
        assert_eq!(Desk::new().ok(&line), "a\nb\n", "{end}");
    }
}

#[test]
fn a_key_that_is_typed_before_the_reply_is_kept() {
    let desk = desk_with_gauge();
    let mut pty = desk.pty("flipcell play gauge.toml --inline; read x; echo \"[$x]\"");
    pty.link.answers = false;
    pty.wait_until(|pty| !pty.output.is_empty());
    pty.send("ls");
    if pty.count("\x1b[c") > 0 {
        pty.send("\x1b[?62c");
    }
    pty.wait_for("none");
    pty.send(" -l\n");
    pty.wait_for("[ls -l]");
}

#[test]
fn any_kind_of_space_may_follow_the_first_word_of_an_event_line() {
    let line = "printf 'print\u{a0}a\\nprint\\tb\\n' | flipcell play pet:cat --inline --events -";
    assert_eq!(Desk::new().ok(line), "a\nb\n");
}
