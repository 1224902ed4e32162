//! The program, as a user runs it.
#![cfg(unix)]

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use flipcell_testkit::{Pty, Signal};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_flipcell");

const CTRL_C: &str = "\x03";

/// A folder to work in, with `flipcell` on the path.
struct Desk {
    folder: TempDir,
}

/// What a shell line did.
#[derive(Debug)]
struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap() }
    }

    fn script(&self, line: &str) -> String {
        let programs = Path::new(PROGRAM).parent().unwrap();
        format!("cd {}; PATH={}:$PATH; {line}", self.folder.path().display(), programs.display())
    }

    /// Runs a shell line off a terminal.
    fn run(&self, line: &str) -> Outcome {
        let output = Command::new("sh").args(["-c", &self.script(line)]).env("LC_ALL", "C.UTF-8").output().unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Runs a shell line that must succeed without a word of complaint, and gives its output.
    #[track_caller]
    fn ok(&self, line: &str) -> String {
        let outcome = self.run(line);
        assert_eq!(outcome.stderr, "", "{line}");
        assert_eq!(outcome.status, 0, "{line}");
        outcome.stdout
    }

    fn pty(&self, line: &str) -> Pty {
        Pty::spawn(&["sh", "-c", &self.script(line)], 80, 24)
    }

    /// Runs a shell line on a terminal, as a reader would. What takes the screen must draw on it, and is then quit.
    #[track_caller]
    fn try_out(&self, line: &str) {
        let has_drawn = |pty: &Pty| pty.emulator.is_full_screen() && !pty.emulator.screen().is_empty();
        let mut pty = self.pty(line);
        pty.wait_until(|pty| pty.has_ended() || has_drawn(pty));
        if has_drawn(&pty) {
            pty.send(CTRL_C);
        }
        assert!(pty.finish().success(), "{line}: {}", pty.emulator.transcript());
        assert!(pty.is_restored(), "{line}");
    }
}

/// Lets it end, which it must do with success, and with the terminal as it found it.
#[track_caller]
fn assert_ends_well(pty: &mut Pty) {
    assert!(pty.finish().success(), "{}", pty.emulator.transcript());
    assert!(pty.is_restored());
}

/// The names of the commands, as the help gives them.
fn commands(desk: &Desk) -> Vec<String> {
    let help = desk.ok("flipcell --help");
    let (_, list) = help.split_once("Commands:\n").unwrap();
    let mut names = Vec::new();
    for line in list.lines().take_while(|line| !line.is_empty()) {
        let is_continuation = line.starts_with("   ");
        let name = line.split_whitespace().next().unwrap();
        if !is_continuation && name != "help" {
            names.push(name.to_owned());
        }
    }
    names
}

fn manual_pages() -> Vec<String> {
    let docs = std::fs::read_dir("../../docs").unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.is_file()).chain([PathBuf::from("../../README.md")]);
    paths.map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

fn code_blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let opening = format!("```{language}\n");
    page.split(&opening).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

/// `.ci/promises.py` holds the record against the release's, so a blessing cannot hide a removal.
#[test]
fn the_flags_are_those_on_record() {
    let desk = Desk::new();
    let mut listing = String::new();
    for command in commands(&desk) {
        let help = desk.ok(&format!("COLUMNS=400 flipcell {command} -h"));
        for line in help.lines().map(str::trim).filter(|line| line.starts_with(['-', '<', '['])) {
            let flag = line.split("  ").next().unwrap();
            listing += &format!("{command} {flag}\n");
        }
    }
    let path = "tests/stored/flags.txt";
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(path, &listing).unwrap();
    }
    assert_eq!(listing, std::fs::read_to_string(path).unwrap(), "flags may be added, with BLESS=1, but never removed");
}

#[test]
fn every_command_has_an_example_that_works() {
    let desk = Desk::new();
    for command in commands(&desk) {
        let help = desk.ok(&format!("flipcell {command} --help"));
        let (_, example) = help.split_once("Example:\n").unwrap();
        desk.try_out(example.trim());
    }
}

#[test]
fn the_commands_in_the_manual_work() {
    let mut count = 0;
    for page in manual_pages() {
        let desk = Desk::new();
        for line in code_blocks(&page, "sh").into_iter().flat_map(str::lines) {
            if line.starts_with("flipcell ") || line.contains("| flipcell ") {
                desk.try_out(line);
                count += 1;
            }
        }
        for scene in code_blocks(&page, "toml").into_iter().filter(|block| block.starts_with("version")) {
            std::fs::write(desk.folder.path().join("page.toml"), scene).unwrap();
            desk.ok("flipcell check page.toml");
        }
    }
    assert!(count > 10);
}

#[test]
fn off_a_terminal_a_game_says_that_it_needs_one() {
    let outcome = Desk::new().run("flipcell jetpack");
    assert_eq!(outcome.status, 1);
    assert!(outcome.stderr.contains("needs a terminal"), "{outcome:?}");
}

#[test]
fn off_a_terminal_it_prints_one_plain_frame_and_minds_a_closed_pipe() {
    let desk = Desk::new();
    let frame = desk.ok("flipcell play demo:shapes");
    assert_eq!(frame.lines().count(), 24);
    assert!(frame.contains("####"));
    assert!(frame.chars().all(|c| "# \n".contains(c)));
    desk.ok("flipcell play demo:showcase --scale 20 | head -c 1 >/dev/null");
    assert!(desk.ok("LC_ALL=C flipcell play demo:showcase").is_ascii());
}

#[test]
fn bad_input_is_status_1_with_the_file_and_the_way_out_and_bad_usage_is_2() {
    let desk = Desk::new();
    desk.ok("flipcell export demo:mimic --clip idle -o m.gif; head -c 900 m.gif >cut.gif; flipcell new a");
    for (line, status, message) in [
        ("info nowhere.png", 1, "nowhere.png: no such file"),
        ("play cut.gif", 1, "cut.gif: the GIF is cut short"),
        ("play demo:mimic --clip wlak", 1, "choose from hide, idle, walk"),
        ("export m.gif -o ./m.gif", 1, "would be overwritten"),
        ("export m.gif -o m.mp4", 1, "choose from gif, apng"),
        ("new a.toml", 1, "exists already"),
        ("play demo:mimic --inline --events nowhere", 1, "nowhere: no such file"),
        ("play m.gif --speed 0", 2, "from 0.01"),
    ] {
        let outcome = desk.run(&format!("flipcell {line}"));
        assert_eq!(outcome.status, status, "{line}: {outcome:?}");
        assert!(outcome.stderr.contains(message), "{line}: {outcome:?}");
    }
}

#[test]
fn info_and_extract_give_a_characters_sheet_and_every_demo_checks() {
    let desk = Desk::new();
    let info: serde_json::Value = serde_json::from_str(&desk.ok("flipcell info demo:mimic --json")).unwrap();
    assert_eq!(info["width"], 16);
    assert!(info["plays"].is_null());
    assert_eq!(info["clips"]["walk"]["frames"][0], 20);
    assert_eq!(desk.ok("flipcell extract demo:mimic -o f; ls f | sed -n '1p;$p'"), "0000.png\n0059.png\n");
    desk.ok(&format!("flipcell check {}/demos/*.toml", env!("CARGO_MANIFEST_DIR")));
}

#[test]
fn a_show_ends_by_itself_a_still_stays_and_motion_can_be_turned_off() {
    let desk = Desk::new();
    let mut pty = desk.pty("flipcell play demo:shapes --speed 20");
    assert_ends_well(&mut pty);
    let mut pty = desk.pty("flipcell export demo:mimic -o m.png; flipcell play m.png");
    pty.wait_for("▀");
    pty.run_for(Duration::from_millis(500));
    assert!(!pty.has_ended());
    pty.send("\x1b");
    assert!(pty.finish().success());
    for wish in ["FLIPCELL_MOTION=off", "CI=1", "TERM=dumb"] {
        let mut pty = desk.pty(&format!("{wish} flipcell play demo:showcase"));
        assert!(pty.finish().success(), "{wish}");
        assert_eq!(pty.count("\x1b[?"), 0, "{wish}");
        assert!(pty.emulator.screen().contains("terminal"), "{wish}");
    }
}

#[test]
fn tab_goes_round_a_characters_clips_and_back_and_its_export_moves() {
    let desk = Desk::new();
    let mut pty = desk.pty("flipcell play demo:mimic");
    pty.wait_for("[hidden]");
    pty.send("\t\t");
    pty.wait_for("idle  playing");
    pty.send("\t\t\t\t\t1");
    pty.wait_for("[idle]");
    assert!(desk.ok("flipcell export demo:mimic -o m.gif; flipcell info m.gif").contains("frames  60"));
}

#[test]
fn watch_follows_renames_and_assets_and_keeps_the_last_good_scene() {
    let desk = Desk::new();
    desk.ok("echo one >art.txt; echo \"version=1\nsheet.s.src='art.txt'\ndraw=[{sprite='s',cell=[9,9]}]\" >s.toml");
    let mut pty = desk.pty("flipcell play s.toml --watch");
    pty.wait_for("one");
    desk.ok("echo two >new; mv new art.txt");
    pty.wait_for("two");
    desk.ok("sed s/cell/cel/ s.toml >new; mv new s.toml");
    pty.wait_for("s.toml:3:19: unknown key");
    assert!(pty.emulator.screen().contains("two"));
    desk.ok("sed s/cel/cell/ s.toml >new; mv new s.toml");
    pty.wait_until(|pty| !pty.emulator.screen().contains("unknown"));
}

#[test]
fn a_recorded_game_replays_and_exports() {
    let desk = Desk::new();
    for (game, started) in [("jetpack", "Lives 3"), ("dungeon", "Health 40")] {
        let mut pty = desk.pty(&format!("flipcell {game} --seed 5 --record run"));
        pty.wait_for("Enter starts");
        pty.send("\r");
        pty.wait_for(started);
        pty.send(CTRL_C);
        assert_ends_well(&mut pty);
        assert!(desk.ok(&format!("flipcell {game} --replay run && flipcell export run -o run.gif")).contains(started));
    }
}

#[test]
fn a_shell_script_drives_a_mascot_and_an_unknown_event_is_skipped() {
    let desk = Desk::new();
    let mut pty = desk.pty(&format!("sh {}/demos/deploy.sh", env!("CARGO_MANIFEST_DIR")));
    assert_ends_well(&mut pty);
    let transcript = pty.emulator.transcript();
    assert!(transcript.starts_with("alpha is up\nbeta is up\ngamma is up\n"), "{transcript}");
    assert!(transcript.contains("Deployed"), "{transcript}");
    assert!(transcript.ends_with(['▀', '▄']), "{transcript}");

    let outcome = desk.run("mkfifo p; printf 'dance\\nprint hi' >p & flipcell play demo:mimic --inline --events p");
    assert_eq!(outcome.status, 0);
    assert_eq!(outcome.stdout, "hi\n");
    assert!(outcome.stderr.contains("unknown event \"dance\""), "{outcome:?}");
}

#[test]
fn spin_passes_output_prompts_statuses_and_signals_through() {
    let desk = Desk::new();
    let outcome = desk.run("flipcell spin demo:mimic -- sh -c 'printf a; printf b >&2; exit 7'");
    assert_eq!(outcome.status, 7);
    assert_eq!(outcome.stdout, "a");
    assert_eq!(outcome.stderr, "b");
    assert_eq!(desk.run("flipcell spin demo:mimic -- no-such-command").status, 127);

    let asks = r#"test -t 1 && seq 3000; printf "Name: "; read n; printf "hi $n"; exit 4"#;
    let mut pty = desk.pty(&format!("flipcell spin demo:spinner -- sh -c '{asks}'"));
    pty.wait_for("Name:");
    pty.send("Ada\n");
    assert_eq!(pty.finish().code(), Some(4));
    assert!(pty.is_restored());
    let numbers: String = (1..=3000).map(|n| format!("{n}\n")).collect();
    assert_eq!(pty.emulator.transcript(), numbers + "Name: Ada\nhi Ada");

    let mut pty = desk.pty("exec flipcell spin demo:mimic -- sh -c 'echo waiting; exec sleep 60'");
    pty.wait_for("waiting");
    pty.signal(Signal::TERM);
    assert_eq!(pty.finish().signal(), Some(Signal::TERM.as_raw()));
    assert!(pty.is_restored());
}

#[test]
fn spin_keeps_prompts_on_the_tty_typing_redrawn_lines_and_late_output() {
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

    let redraws =
        r#"printf "a\nb\nc\n"; sleep .2; printf "\033[3AA\n"; sleep .2; printf "\033[2B9%%\r"; sleep .2; echo"#;
    let mut pty = desk.pty(&format!("flipcell spin demo:spinner -- sh -c '{redraws}; (sleep 1; echo late) &'; read x"));
    pty.wait_for("late");
    assert_eq!(pty.emulator.transcript(), "A\nb\nc\n9%\nlate");
}

#[test]
fn spin_gives_a_pager_its_keys_and_ends_on_a_signal_while_blocked() {
    let desk = Desk::new();
    let mut pty = desk.pty(
        "flipcell spin demo:spinner -- sh -c 'echo more; sleep .2; stty -icanon <&2; dd bs=1 count=1 <&2 2>/dev/null'",
    );
    pty.wait_for("more");
    pty.send("q");
    assert_ends_well(&mut pty);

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

    let mut pty = desk.pty("trap '' INT; exec flipcell spin demo:spinner -- sh -c 'kill -INT $$; echo ignored'");
    assert!(pty.finish().success());
    assert_eq!(pty.emulator.screen(), "ignored");
}

#[test]
fn inline_play_ends_on_a_hang_up_stays_out_of_the_background_and_restores_when_blocked() {
    let desk = Desk::new();
    let mut pty = desk.pty("trap '' HUP; exec flipcell play demo:showcase --inline");
    pty.wait_for("▀");
    pty.hang_up();
    assert!(pty.finish().success());

    let mut pty = desk.pty("set -m; flipcell play demo:showcase --inline --once --speed 20 & wait");
    assert!(pty.finish().success());
    assert_eq!(pty.count("\x1b"), 0);

    let mut pty = desk.pty("exec flipcell play demo:showcase --inline --speed 9");
    pty.wait_for("▀");
    std::thread::sleep(Duration::from_millis(1500));
    pty.signal(Signal::TERM);
    std::thread::sleep(Duration::from_millis(1000));
    pty.finish();
    assert!(pty.is_restored());
}

#[test]
fn the_doctor_and_the_tour_run() {
    let desk = Desk::new();
    let mut pty = desk.pty("flipcell doctor");
    assert_ends_well(&mut pty);
    let report = pty.emulator.transcript();
    for word in ["yes (kitty)", "FLIPCELL_COLOR", "sextant", "braille"] {
        assert!(report.contains(word), "{report}");
    }
    let mut pty = desk.pty("flipcell demo");
    pty.wait_for("q quits");
    pty.send("++++");
    assert!(pty.finish().success());
    assert!(pty.emulator.screen().contains("Try next"));
}
