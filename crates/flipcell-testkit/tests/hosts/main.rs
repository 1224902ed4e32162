//! The installed packages for Node, Bun and Python, held against Rust on a real pty.
#![cfg(unix)]

mod games;

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use flipcell_testkit::{Pty, Signal, can_put_keys_back};

/// Where `.ci/run` has installed them.
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/hosts");
const RUST: &str = env!("CARGO_BIN_EXE_scripted");
const NODE: &str = "node scripted.mjs";
const BUN: &str = "node_modules/.bin/bun scripted.mjs";
const PYTHON: &str = "python/bin/python scripted.py";
const OTHERS: [&str; 3] = [NODE, BUN, PYTHON];
const HAPPY: &str = "pet.toml 'send success' 'message ready'";

/// `HOST` in the line stands for the program. The shell has job control.
fn start(host: &str, line: &str) -> Pty {
    Pty::spawn(&["sh", "-mc", &format!("cd {FOLDER}; {}", line.replace("HOST", host))], 60, 24)
}

fn ended(host: &str, line: &str) -> Pty {
    let mut pty = start(host, line);
    pty.finish();
    assert!(pty.is_restored(), "{host}: {line}");
    pty
}

/// A half block may be sent either way up, whichever was cheaper after the frame before.
fn glyphs(pty: &Pty) -> String {
    pty.emulator.transcript().replace('▀', "▄")
}

#[track_caller]
fn assert_all_alike(line: &str, words: &[&str]) {
    let rust = ended(RUST, line);
    let screen = rust.emulator.transcript();
    assert!(words.iter().all(|word| screen.contains(word)), "{screen}");
    for host in OTHERS {
        let other = ended(host, line);
        assert_eq!(glyphs(&other), glyphs(&rust), "{host}: {line}");
        assert!(other.emulator.looks() == rust.emulator.looks(), "{host} has other colours: {line}");
    }
}

#[test]
fn events_variables_and_text_give_the_same_screen() {
    let steps = "'print one' 'sleep 0.2' 'console two 漢字' 'write thr' 'sleep 0.1' 'write ee' 'write \n' 'log four'";
    assert_all_alike(
        &format!("HOST {HAPPY} {steps} 'footer below'"),
        &["one\ntwo 漢字\nthree\nfour\n", "▄", "ready", "below"],
    );
    assert_all_alike("HOST agent.toml 'set mood happy' 'set say All done'", &["All done", "╭"]);
    assert_all_alike(&format!("HOST {HAPPY} --effect wait"), &["▄", "ready"]);
    assert_all_alike(&format!("HOST {HAPPY} 'sleep 0.2' 'shell echo mine' 'print last' clear"), &["mine\nlast"]);
    assert_all_alike(&format!("HOST {HAPPY} 'sleep 0.2' exit; echo status $?"), &["ready", "\nstatus 3"]);
}

#[test]
fn node_does_not_take_its_own_watchdog_for_a_child() {
    let screen = ended("node waited.mjs", "HOST").emulator.transcript();
    assert!(screen.contains("\n0 looks"), "{screen}");
}

#[test]
fn a_banner_that_has_stepped_aside_is_still_left_whole() {
    let screen = ended("node waited.mjs", "HOST child").emulator.transcript();
    assert!(screen.contains("hello world"), "{screen}");
}

#[test]
fn they_are_as_polite() {
    for wish in ["CI=1", "NO_COLOR=1", "TERM=dumb", "LC_ALL=C", "FLIPCELL_THEME=light", "FLIPCELL_COLOR=16"] {
        assert_all_alike(&format!("{wish} HOST {HAPPY} 'print one'"), &["one"]);
    }
    assert_all_alike(&format!("HOST {HAPPY} 'print one' | cat -v; echo end"), &["one\nend"]);
    assert_all_alike(&format!("HOST {HAPPY} 'sleep 0.3' 'print one' & wait; echo end"), &["one\nend"]);
}

#[test]
fn a_reply_to_their_question_never_reaches_the_shell() {
    for host in OTHERS {
        let mut pty = start(host, &format!("HOST {HAPPY} --asks; echo over; read left; echo \"left=$left.\""));
        pty.wait_for("over");
        pty.send("\n");
        pty.wait_for("left=.");
        assert_eq!(pty.count("\x1b]11;?"), usize::from(can_put_keys_back()), "{host}");
    }
}

#[test]
fn a_key_that_is_typed_before_the_reply_is_kept() {
    for host in OTHERS {
        let mut pty = start(host, &format!("HOST {HAPPY} --asks; read left; echo \"left=$left.\""));
        pty.link.answers = false;
        pty.wait_until(|pty| !pty.output.is_empty());
        pty.send(if pty.count("\x1b[c") > 0 { "ls\x1b[?62c" } else { "ls" });
        pty.wait_for("ready");
        pty.send(" -l\n");
        pty.wait_for("left=ls -l.");
    }
}

#[test]
fn the_window_is_given_back_after_kill() {
    for host in OTHERS {
        let mut pty = start(host, &format!("HOST {HAPPY} 'sleep 0.5' kill; echo over; sleep 60"));
        pty.wait_for("over");
        pty.wait_until(|pty| !pty.emulator.screen().contains("ready"));
        assert!(pty.count("ready") > 0 && pty.is_restored() && pty.emulator.scrolls_whole(), "{host}");
    }
}

#[test]
fn after_a_trap_in_the_engine_javascript_prints_on() {
    let host = "node --wasm-max-mem-pages=1000 --no-warnings scripted.mjs";
    let mut pty = ended(host, &format!("HOST {HAPPY} 'sleep 0.3' trap 'console one' 'print two' 'message no'"));
    assert_eq!(pty.emulator.transcript(), "one\ntwo");
    assert!(pty.emulator.scrolls_whole());
}

#[test]
fn they_pass_a_files_warnings_on() {
    for host in OTHERS {
        let line = "head -c 30000 ../../docs/pictures/showcase.gif >cut.gif; HOST cut.gif 'sleep 0.2' clear";
        assert!(ended(host, line).emulator.printed_lines().concat().contains("cut.gif: warning:"), "{host}");
    }
}

#[test]
fn they_draw_real_pixels() {
    for host in OTHERS {
        let line = format!("cd {FOLDER}; TERM=xterm-kitty {host} hills.png 'sleep 0.2'");
        let mut pty = Pty::spawn_with_pixels(&["sh", "-c", &line], 60, 24);
        assert!(pty.finish().success() && pty.is_restored() && pty.count("\x1b_G") > 0, "{host}");
    }
}

#[test]
fn typing_is_echoed_and_kept_for_whoever_reads_next() {
    for host in OTHERS {
        let mut pty =
            start(host, &format!("HOST {HAPPY} 'sleep 0.3' 'message now' 'sleep 1'; read left; echo \"left=$left.\""));
        pty.wait_for("now");
        pty.send("typed\n");
        pty.wait_for("left=typed.");
        assert_eq!(pty.count("typed"), 2, "{host}");
    }
}

#[test]
fn a_signal_ends_them_as_it_would_have_with_the_terminal_restored() {
    for host in OTHERS {
        for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
            let mut pty = start(host, &format!("exec HOST {HAPPY} 'sleep 60'"));
            pty.wait_for("ready");
            pty.signal(signal);
            assert_eq!(pty.finish().signal(), Some(signal.as_raw()), "{host}");
            assert!(pty.is_restored(), "{host} {signal:?}");
            assert_eq!(pty.emulator.screen().contains("KeyboardInterrupt"), host == PYTHON && signal == Signal::INT);
        }
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_takes_it_again() {
    for host in OTHERS {
        let mut pty =
            start(host, &format!("HOST {HAPPY} 'sleep 2' 'message again'; echo stopped; read go; fg >/dev/null"));
        pty.wait_for("ready");
        pty.send("\x1a");
        pty.wait_for("stopped");
        assert!(pty.is_restored(), "{host}");
        pty.send("\n");
        assert!(pty.finish().success() && pty.is_restored(), "{host}");
        assert!(pty.emulator.screen().contains("again"), "{host}: {}", pty.emulator.screen());
    }
}

#[test]
fn an_exceptions_message_is_left_whole() {
    for host in OTHERS {
        let screen = ended(host, &format!("HOST {HAPPY} 'sleep 0.2' 'throw no good'")).emulator.transcript();
        assert!(screen.lines().any(|line| line.to_lowercase().ends_with("error: no good")), "{host}: {screen}");
    }
}

#[test]
fn javascript_loses_nothing_that_is_said_before_the_file_is_open() {
    let expected = ended(RUST, &format!("HOST {HAPPY} 'print one'")).emulator.transcript();
    for host in [NODE, BUN] {
        for ending in ["finish", "'sleep 0.5'"] {
            assert_eq!(
                ended(host, &format!("HOST {HAPPY} --hasty 'console one' {ending}")).emulator.transcript(),
                expected
            );
        }
        let screen =
            ended(host, "HOST nowhere.toml --hasty wait 'sleep 0.2' 'print on'; echo status $?").emulator.transcript();
        assert!(screen.contains("nowhere.toml: no such file") && screen.ends_with("on\nstatus 0"), "{screen}");
    }
}

#[test]
fn a_javascript_program_keeps_its_own_ctrl_c() {
    for host in [NODE, BUN] {
        let mut pty = start(host, &format!("exec HOST {HAPPY} handle 'sleep 1.5' 'message after'"));
        pty.wait_for("ready");
        pty.signal(Signal::INT);
        assert!(pty.finish().success() && pty.is_restored(), "{host}");
        let screen = pty.emulator.screen();
        assert!(screen.starts_with("handled\n") && screen.contains("after") && !screen.contains("ready"), "{screen}");
    }
}

#[test]
fn it_moves_while_python_keeps_its_lock() {
    let mut pty = start(PYTHON, "exec HOST pet.toml 'message ready' toil");
    pty.wait_for("ready");
    pty.run_for(Duration::from_millis(200));
    for _ in 0..3 {
        let before = pty.emulator.looks();
        pty.wait_until(|pty| pty.emulator.looks() != before);
    }
}

#[test]
fn pythons_logging_goes_above_however_it_was_set_up_or_where_it_is_redirected() {
    let steps = format!("{HAPPY} 'sleep 0.2' 'log one'");
    let expected = glyphs(&ended(RUST, &format!("HOST {steps}")));
    assert_eq!(glyphs(&ended(PYTHON, &format!("HOST {steps} --early-logging"))), expected);
    let screen = ended(PYTHON, &format!("HOST {steps} 2>log.txt; echo kept $(cat log.txt)")).emulator.transcript();
    assert!(screen.ends_with("kept one") && screen.matches("one").count() == 1, "{screen}");
}

#[test]
fn an_effect_that_is_cut_short_leaves_the_whole_picture() {
    let expected = ended(RUST, &format!("HOST {HAPPY}")).emulator.looks();
    for host in [RUST, NODE, PYTHON] {
        assert!(ended(host, &format!("HOST {HAPPY} --effect")).emulator.looks() == expected, "{host}");
    }
}

#[test]
fn pythons_input_and_forked_children_work_beside_it() {
    let mut pty = start(PYTHON, &format!("HOST {HAPPY} 'fork forked' 'ask Name? '"));
    pty.wait_for("Name?");
    pty.send("Ada\n");
    assert!(pty.finish().success() && pty.is_restored());
    let screen = pty.emulator.screen();
    assert!(screen.starts_with("forked -15\nName? Ada\ngot Ada\n") && screen.matches("ready").count() == 1, "{screen}");
}

#[test]
fn a_child_that_python_forks_during_a_frame_can_print() {
    let screen = ended(PYTHON, "HOST pet:cat --stderr 'fork-many 500'").emulator.screen();
    assert!(screen.starts_with("500 printed\n"), "{screen}");
}

#[test]
fn ink_and_rich_lay_it_out_beside_their_own_text() {
    let alone = ended(RUST, "HOST pet.toml 'send success'").emulator.screen();
    let expected = Vec::from_iter(alone.lines().enumerate().map(|(row, line)| match row {
        0 => format!("{line:9} beside"),
        _ => line.to_owned(),
    }));
    for host in ["node beside.mjs", "python/bin/python beside.py"] {
        assert_eq!(ended(host, "HOST").emulator.screen(), expected.join("\n"), "{host}");
    }
}

#[test]
fn the_player_in_go_ends_on_the_same_picture() {
    let line = "(sleep 0.5; echo success; sleep 0.3) | HOST pet.json";
    assert!(
        ended("./go-player", line).emulator.looks() == ended(RUST, "HOST pet.toml 'send success'").emulator.looks()
    );
}

/// `.ci/run` has taken them out of the manual and the packages' own pages, and has checked their types.
#[test]
fn the_snippets_in_the_manual_work() {
    let snippets =
        Vec::from_iter(std::fs::read_dir(format!("{FOLDER}/snippets")).unwrap().map(|file| file.unwrap().path()));
    assert!(snippets.len() > 6);
    for snippet in snippets {
        let host = match snippet.extension().unwrap().to_str().unwrap() {
            "mjs" => "node",
            "jsx" => "node_modules/.bin/bun",
            _ => "python/bin/python",
        };
        let mut pty = start(host, &format!("HOST {}", snippet.display()));
        // The manual's games and shows all end at this key.
        while !pty.has_ended() {
            pty.run_for(Duration::from_millis(300));
            if pty.emulator.is_full_screen() {
                pty.send("q");
            }
        }
        assert!(pty.finish().success() && pty.is_restored(), "{}", pty.emulator.transcript());
        assert!(!pty.output.is_empty(), "{}", snippet.display());
    }
}
