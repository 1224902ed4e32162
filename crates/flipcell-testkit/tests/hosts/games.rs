//! Games in Python and JavaScript: the same frames as Rust's, and a learner's mistakes.

use std::time::Duration;

use flipcell_testkit::{Pty, Signal};

use super::{FOLDER, ended, start};

const RUST: &str = env!("CARGO_BIN_EXE_same_game");
const SAME_GAMES: [&str; 3] =
    ["python/bin/python same_game.py", "node same_game.mjs", "node_modules/.bin/bun same_game.mjs"];
const PYTHON: &str = "python/bin/python mistakes.py";
const SCRIPTS: [&str; 2] = ["node mistakes.mjs", "node_modules/.bin/bun mistakes.mjs"];
const MISTAKES: [&str; 3] = [PYTHON, SCRIPTS[0], SCRIPTS[1]];
const CTRL_C: &str = "\x03";

fn output_of(host: &str, words: &str) -> String {
    let line = format!("cd {FOLDER}; {host} {words}");
    let output = std::process::Command::new("sh").args(["-c", &line]).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_same_keys_give_the_same_frames_in_a_session() {
    let expected = output_of(RUST, "session");
    assert!(expected.contains("Paused") && expected.contains("1 coins"), "{expected}");
    for host in SAME_GAMES {
        assert_eq!(output_of(host, "session"), expected, "{host}");
    }
}

#[test]
fn the_same_keys_give_the_same_screens_on_a_terminal() {
    let screens_of = |host: &str| {
        let mut pty = start(host, "HOST play");
        pty.wait_for("turn 0");
        let mut screens = Vec::new();
        for (turn, key) in ["d", "d", "\x1b[C", " ", "d", "d", "a"].iter().enumerate() {
            pty.send(key);
            pty.wait_for(&format!("turn {}", turn + 1));
            pty.run_for(Duration::from_millis(60));
            screens.push(pty.emulator.looks());
        }
        pty.send("q");
        assert!(pty.finish().success() && pty.is_restored(), "{host}");
        screens
    };
    let expected = screens_of(RUST);
    assert!(expected[0] != expected[1]);
    for host in SAME_GAMES {
        assert!(screens_of(host) == expected, "{host}");
    }
}

/// A game that is under way. The shell then tells how it ended, and whether anything was left for it to read.
fn playing(host: &str, mistake: &str) -> Pty {
    let mut pty = start(host, &format!("trap : INT; HOST {mistake}; echo status $?; read left; echo \"left=$left.\""));
    pty.wait_for("playing");
    pty
}

#[track_caller]
fn assert_ends_with(mut pty: Pty, words: &[&str]) {
    pty.wait_for("status");
    pty.send("\n");
    pty.wait_for("left=.");
    pty.finish();
    let transcript = pty.emulator.printed_lines().join("\n");
    assert!(pty.is_restored(), "{transcript}");
    let mut rest = &transcript[..];
    for word in words {
        let (_, after) = rest.split_once(word).unwrap_or_else(|| panic!("no {word:?} in its place:\n{transcript}"));
        rest = after;
    }
}

#[test]
fn an_exception_shows_the_users_own_line_after_the_terminal_is_restored() {
    for host in MISTAKES {
        for place in ["tick", "render"] {
            let mut pty = playing(host, place);
            pty.send("x");
            // The hosts differ in whether the line comes before the message.
            pty.wait_for("mistakes.");
            assert_ends_with(pty, &["printed first", &format!("a slip in {place}"), "status 1"]);
        }
    }
}

#[test]
fn an_exception_in_a_shows_function_ends_its_playing() {
    for host in MISTAKES {
        let mut pty = playing(host, "show");
        pty.wait_for("mistakes.");
        assert_ends_with(pty, &["a slip in a frame", "status 1"]);
    }
}

#[test]
fn an_exception_in_a_mascots_function_is_not_lost() {
    for host in MISTAKES {
        assert_ends_with(playing(host, "inline"), &["a slip in a frame", "status 1"]);
    }
}

#[test]
fn what_is_printed_is_kept_off_the_screen_and_shown_afterwards() {
    for host in MISTAKES {
        let mut pty = playing(host, "none");
        pty.run_for(Duration::from_millis(200));
        assert_eq!(pty.count("printed first") + pty.count("warned next"), 0, "{host}");
        pty.send("q");
        assert_ends_with(pty, &["printed first", "warned next", "the game is over", "status 0"]);
    }
}

#[test]
fn ctrl_c_is_an_ordinary_interrupt() {
    for host in MISTAKES {
        let mut pty = playing(host, "none");
        pty.send(CTRL_C);
        let traceback = if host == PYTHON { "KeyboardInterrupt" } else { "" };
        assert_ends_with(pty, &["printed first", traceback, "status 130"]);
    }
}

#[test]
fn a_program_that_handles_ctrl_c_goes_on() {
    for host in MISTAKES {
        let mut pty = playing(host, "handled");
        pty.send(CTRL_C);
        assert_ends_with(pty, &["it was interrupted", "the game is over", "status 0"]);
    }
}

#[test]
fn ctrl_c_ends_an_endless_loop() {
    for host in MISTAKES {
        let mut pty = playing(host, "loop");
        pty.send("x");
        pty.run_for(Duration::from_millis(200));
        pty.send(CTRL_C);
        assert_ends_with(pty, &["printed first", if host == PYTHON { "KeyboardInterrupt" } else { "endless loop" }]);
    }
}

#[test]
fn a_tick_may_end_the_process() {
    for host in MISTAKES {
        let mut pty = playing(host, "exit");
        pty.send("x");
        assert_ends_with(pty, &["printed first", "status 3"]);
    }
}

#[test]
fn an_exception_in_a_timer_is_shown_after_the_terminal_is_restored() {
    for host in SCRIPTS {
        let mut pty = playing(host, "timer");
        pty.send("x");
        assert_ends_with(pty, &["printed first", "a slip in a timer", "status 1"]);
    }
}

#[test]
fn a_signal_restores_the_terminal() {
    for host in MISTAKES {
        let mut pty = start(host, "exec HOST none");
        pty.wait_for("playing");
        pty.signal(Signal::TERM);
        assert!(!pty.finish().success() && pty.is_restored(), "{host}");
    }
}

#[test]
fn a_game_goes_on_after_ctrl_z() {
    for host in MISTAKES {
        let mut pty =
            start(host, "HOST none; echo stopped; read go; fg; echo status $?; read left; echo \"left=$left.\"");
        pty.wait_for("playing");
        pty.send("\x1a");
        pty.wait_for("stopped");
        assert!(pty.emulator.is_clean(), "{host}");
        pty.send("\n");
        pty.wait_for("playing");
        pty.send("q");
        assert_ends_with(pty, &["the game is over", "status 0"]);
    }
}

#[test]
fn a_game_follows_the_windows_size() {
    for host in MISTAKES {
        let mut pty = start(host, "exec HOST none");
        pty.wait_for("playing in 60x24");
        pty.resize(40, 10);
        pty.wait_for("playing in 40x10");
    }
}

#[test]
fn a_game_on_a_pipe_says_that_it_needs_a_terminal() {
    for host in MISTAKES {
        let lines = ended(host, "HOST none | cat").emulator.printed_lines().join("\n");
        assert!(lines.contains("this needs a terminal"), "{lines}");
    }
}

#[test]
fn a_save_is_there_for_the_next_run_in_any_language() {
    let folder = tempfile::tempdir().unwrap();
    for (runs, host) in MISTAKES.iter().enumerate() {
        let mut pty = playing(&format!("XDG_DATA_HOME={} {host}", folder.path().display()), "save");
        pty.send("xq");
        assert_ends_with(pty, &[&format!("run {}", runs + 1), "status 0"]);
    }
}

#[test]
fn a_save_is_kept_when_its_tick_ends_the_process() {
    for host in MISTAKES {
        let folder = tempfile::tempdir().unwrap();
        let mut pty = playing(&format!("XDG_DATA_HOME={} {host}", folder.path().display()), "save-and-exit");
        pty.send("x");
        assert_ends_with(pty, &["status 3"]);
        assert!(std::fs::read_to_string(folder.path().join("mistakes/save.json")).unwrap().contains("runs"), "{host}");
    }
}

#[test]
fn a_game_that_cannot_start_leaves_the_last_replay_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("last.replay");
    std::fs::write(&file, "the best run").unwrap();
    for host in MISTAKES {
        ended(host, &format!("HOST record {} | cat", file.display()));
        assert_eq!(std::fs::read_to_string(&file).unwrap(), "the best run", "{host}");
    }
}

#[test]
fn a_game_that_saves_with_no_name_is_told_so() {
    for host in MISTAKES {
        let mut pty = playing(host, "nameless");
        pty.send("x");
        assert_ends_with(pty, &["this game has nowhere to save", "status 1"]);
    }
}

#[test]
fn a_run_that_is_recorded_plays_again() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("last.replay");
    for host in MISTAKES {
        let mut pty = playing(host, &format!("record {}", file.display()));
        pty.send("abc");
        pty.run_for(Duration::from_millis(100));
        pty.send("q");
        pty.wait_for("status 0");
        let total =
            pty.emulator.printed_lines().into_iter().find(|line| line.starts_with("total 0.")).unwrap_or_else(|| {
                panic!("{}", pty.emulator.transcript());
            });
        assert!(
            ended(host, &format!("HOST replay {}", file.display())).emulator.transcript().contains(&total),
            "{host}"
        );
    }
}

#[test]
fn the_starters_and_the_examples_play_until_they_are_ended() {
    let folder = tempfile::tempdir().unwrap();
    let programs = [
        ("game.py", "Score 0"),
        ("game.mjs", "Score 0"),
        ("shapes.py", "################"),
        ("fire.py", "▄"),
        ("snake.py", "Play"),
        ("chest.py", "asleep"),
        ("donut.mjs", "%%%"),
        ("jetpack.mjs", "Hold Space"),
    ];
    for (file, sign) in programs {
        let host = if file.ends_with(".py") { "python/bin/python" } else { "node" };
        let line = format!("XDG_DATA_HOME={} exec HOST examples/{file}", folder.path().display());
        let mut pty = Pty::spawn(&["sh", "-c", &format!("cd {FOLDER}; {}", line.replace("HOST", host))], 80, 24);
        pty.wait_for(sign);
        pty.send("\r");
        pty.run_for(Duration::from_millis(300));
        pty.send(" \x1b[A");
        pty.run_for(Duration::from_millis(1500));
        assert!(pty.emulator.is_full_screen(), "{file}: {}", pty.emulator.transcript());
        pty.send(CTRL_C);
        pty.finish();
        assert!(pty.is_restored(), "{file}");
    }
}

#[test]
fn asking_for_a_line_in_a_game_is_an_error_and_not_a_hang() {
    let mut pty = playing(PYTHON, "input");
    pty.send("x");
    assert_ends_with(pty, &["input() cannot be used", "status 1"]);
}
