//! The program, as a user runs it.
#![cfg(unix)]

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use flipcell_testkit::{Pty, Signal};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_flipcell");

/// A folder to work in, with `flipcell` on the path.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn script(&self, line: &str) -> String {
        format!("cd {}; PATH={}:$PATH; {line}", self.0.path().display(), Path::new(PROGRAM).parent().unwrap().display())
    }

    /// The status, stdout and stderr of a shell line, off a terminal.
    fn run(&self, line: &str) -> (i32, String, String) {
        let output = Command::new("sh").args(["-c", &self.script(line)]).env("LC_ALL", "C.UTF-8").output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    #[track_caller]
    fn ok(&self, line: &str) -> String {
        let (status, out, errors) = self.run(line);
        assert_eq!((status, errors.as_str()), (0, ""), "{line}");
        out
    }

    fn pty(&self, line: &str) -> Pty {
        Pty::spawn(&["sh", "-c", &self.script(line)], 80, 24)
    }
}

fn commands(desk: &Desk) -> Vec<String> {
    let help = desk.ok("flipcell --help");
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    listed
        .filter(|line| !line.starts_with("   "))
        .map(|line| line.split_whitespace().next().unwrap().to_owned())
        .filter(|name| name != "help")
        .collect()
}

#[test]
fn the_flags_are_those_on_record() {
    let desk = Desk::new();
    let flags = |command: &String| {
        let help = desk.ok(&format!("COLUMNS=400 flipcell {command} -h"));
        let options = help.lines().map(str::trim).filter(|line| line.starts_with(['-', '<', '[']));
        options.map(|line| format!("{command} {}\n", line.split("  ").next().unwrap())).collect::<String>()
    };
    let (listing, path) = (commands(&desk).iter().map(flags).collect::<String>(), "tests/stored/flags.txt");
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
        let example = help.split("Example:\n").nth(1).unwrap().trim();
        let (status, _, errors) = desk.run(example);
        assert!(status == 0 || errors.contains("needs a terminal"), "{example}: {errors}");
    }
}

#[test]
fn the_commands_in_the_manual_work() {
    let docs =
        std::fs::read_dir("../../docs").unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let mut count = 0;
    for page in docs.chain(["../../README.md".into()]).map(|path| std::fs::read_to_string(path).unwrap()) {
        let desk = Desk::new();
        for line in page
            .split("```sh\n")
            .skip(1)
            .flat_map(|block| block.split("```").next().unwrap().lines())
            .filter(|line| line.starts_with("flipcell ") || line.contains("| flipcell "))
        {
            let (status, _, errors) = desk.run(line);
            assert!(status == 0 || errors.contains("needs a terminal"), "{line}: {errors}");
            count += 1;
        }
        for scene in page.split("```toml\nversion").skip(1).map(|block| block.split("```").next().unwrap()) {
            std::fs::write(desk.0.path().join("page.toml"), format!("version{scene}")).unwrap();
            desk.ok("flipcell check page.toml");
        }
    }
    assert!(count > 10);
}

#[test]
fn off_a_terminal_it_prints_one_plain_frame_and_minds_a_closed_pipe() {
    let desk = Desk::new();
    let frame = desk.ok("flipcell play demo:shapes");
    assert!(frame.lines().count() == 24 && frame.contains("####") && frame.chars().all(|c| "# \n".contains(c)));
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
        let (found, _, errors) = desk.run(&format!("flipcell {line}"));
        assert!(found == status && errors.contains(message), "{line}: {found} {errors}");
    }
}

#[test]
fn info_and_extract_give_a_characters_sheet_and_every_demo_checks() {
    let desk = Desk::new();
    let info: serde_json::Value = serde_json::from_str(&desk.ok("flipcell info demo:mimic --json")).unwrap();
    assert!(info["width"] == 16 && info["plays"].is_null() && info["clips"]["walk"]["frames"][0] == 20);
    assert_eq!(desk.ok("flipcell extract demo:mimic -o f; ls f | sed -n '1p;$p'"), "0000.png\n0059.png\n");
    desk.ok(&format!("flipcell check {}/demos/*.toml", env!("CARGO_MANIFEST_DIR")));
}

#[test]
fn a_show_ends_by_itself_a_still_stays_and_motion_can_be_turned_off() {
    let desk = Desk::new();
    let mut pty = desk.pty("flipcell play demo:shapes --speed 20");
    assert!(pty.finish().success() && pty.is_restored());
    let mut pty = desk.pty("flipcell export demo:mimic -o m.png; flipcell play m.png");
    pty.wait_for("▀");
    pty.run_for(Duration::from_millis(500));
    assert!(!pty.has_ended());
    pty.send("\x1b");
    assert!(pty.finish().success());
    for wish in ["FLIPCELL_MOTION=off", "CI=1", "TERM=dumb"] {
        let mut pty = desk.pty(&format!("{wish} flipcell play demo:showcase"));
        assert!(
            pty.finish().success() && pty.count("\x1b[?") == 0 && pty.emulator.screen().contains("terminal"),
            "{wish}"
        );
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
        pty.send("\x03");
        assert!(pty.finish().success() && pty.is_restored());
        assert!(desk.ok(&format!("flipcell {game} --replay run && flipcell export run -o run.gif")).contains(started));
    }
}

#[test]
fn a_shell_script_drives_a_mascot_and_an_unknown_event_is_skipped() {
    let desk = Desk::new();
    let mut pty = desk.pty(&format!("sh {}/demos/deploy.sh", env!("CARGO_MANIFEST_DIR")));
    assert!(pty.finish().success() && pty.is_restored());
    let transcript = pty.emulator.transcript();
    assert!(
        transcript.starts_with("alpha is up\nbeta is up\ngamma is up\n")
            && transcript.ends_with(['▀', '▄'])
            && transcript.contains("Deployed"),
        "{transcript}"
    );
    let (status, out, errors) =
        desk.run("mkfifo p; printf 'dance\\nprint hi' >p & flipcell play demo:mimic --inline --events p");
    assert!(status == 0 && out == "hi\n" && errors.contains("unknown event \"dance\""));
}

#[test]
fn spin_passes_output_prompts_statuses_and_signals_through() {
    let desk = Desk::new();
    assert_eq!(
        desk.run("flipcell spin demo:mimic -- sh -c 'printf a; printf b >&2; exit 7'"),
        (7, "a".into(), "b".into())
    );
    assert_eq!(desk.run("flipcell spin demo:mimic -- no-such-command").0, 127);

    let mut pty = desk.pty("flipcell spin demo:spinner -- sh -c 'test -t 1 && seq 3000; printf \"Name: \"; read n; printf \"hi $n\"; exit 4'");
    pty.wait_for("Name:");
    pty.send("Ada\n");
    assert!(pty.finish().code() == Some(4) && pty.is_restored());
    assert_eq!(
        pty.emulator.transcript(),
        (1..=3000).map(|n| format!("{n}\n")).collect::<String>() + "Name: Ada\nhi Ada"
    );

    let mut pty = desk.pty("exec flipcell spin demo:mimic -- sh -c 'echo waiting; exec sleep 60'");
    pty.wait_for("waiting");
    pty.signal(Signal::TERM);
    assert!(pty.finish().signal() == Some(Signal::TERM.as_raw()) && pty.is_restored());
}

#[test]
fn spin_keeps_prompts_on_the_tty_typing_redrawn_lines_and_late_output() {
    let desk = Desk::new();
    let mut pty = desk
        .pty("flipcell spin demo:mimic -- sh -c 'sleep .2; printf \"Sure? \" >/dev/tty; read x </dev/tty; echo $x'");
    pty.wait_for("Sure?");
    pty.send("yes, quite");
    pty.run_for(Duration::from_millis(400));
    assert!(pty.emulator.screen().starts_with("Sure? yes, quite\n") && pty.emulator.screen().contains('▀'));
    pty.send("\n");
    assert!(pty.finish().success() && pty.emulator.transcript().starts_with("Sure? yes, quite\nyes, quite\n"));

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
    assert!(pty.finish().success() && pty.is_restored());

    let mut pty = desk.pty("exec flipcell spin demo:spinner -- yes");
    pty.wait_for("y\ny");
    std::thread::sleep(Duration::from_millis(500));
    pty.signal(Signal::TERM);
    assert!((0..600).any(|_| (std::thread::sleep(Duration::from_millis(50)), pty.has_ended()).1));
    assert_eq!(pty.finish().signal(), Some(Signal::TERM.as_raw()));

    let mut pty = desk.pty("trap '' INT; exec flipcell spin demo:spinner -- sh -c 'kill -INT $$; echo ignored'");
    assert!(pty.finish().success() && pty.emulator.screen() == "ignored");
}

#[test]
fn inline_play_ends_on_a_hang_up_stays_out_of_the_background_and_restores_when_blocked() {
    let desk = Desk::new();
    let mut pty = desk.pty("trap '' HUP; exec flipcell play demo:showcase --inline");
    pty.wait_for("▀");
    pty.hang_up();
    assert!(pty.finish().success());

    let mut pty = desk.pty("set -m; flipcell play demo:showcase --inline --once --speed 20 & wait");
    assert!(pty.finish().success() && pty.count("\x1b") == 0);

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
    assert!(pty.finish().success() && pty.is_restored());
    assert!(
        ["yes (kitty)", "FLIPCELL_COLOR", "sextant", "braille"]
            .iter()
            .all(|word| pty.emulator.transcript().contains(word))
    );
    let mut pty = desk.pty("flipcell demo");
    pty.wait_for("q quits");
    pty.send("++++");
    assert!(pty.finish().success() && pty.emulator.screen().contains("Try next"));
}
