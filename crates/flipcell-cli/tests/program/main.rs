//! The program, as a user runs it.
#![cfg(unix)]

mod desk;
mod files;
mod flags;
mod fx;
mod inline;
mod kit;
mod safety;
mod spin;
mod web;

use std::path::PathBuf;
use std::time::Duration;

use desk::{CTRL_C, Desk, assert_ends_well};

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

#[test]
fn every_command_has_an_example_that_works() {
    let desk = Desk::new();
    // Building for the browser needs a second target, so `.ci/run` tries that.
    for command in commands(&desk).into_iter().filter(|command| command != "web") {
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
        // The tutorial's reader brings a sprite sheet.
        desk.ok("flipcell export demo:mimic --cell 2x4 --size 16x8 -o hero.png");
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
    desk.ok("flipcell export demo:mimic --clip idle -o m.gif; head -c 20 m.gif >cut.gif; flipcell new a");
    for (line, status, message) in [
        ("info nowhere.png", 1, "nowhere.png: no such file"),
        ("play cut.gif", 1, "cut.gif: the GIF is cut short"),
        ("play demo:mimic --clip wlak", 1, "choose from hide, idle, walk"),
        ("export m.gif -o ./m.gif", 1, "would be overwritten"),
        ("export m.gif -o m.avi", 1, "choose from gif, apng"),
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
        let facts = format!(r#""game":"{game}","rules":2,"seed":5,"score":0,"outcome":"unfinished""#);
        assert!(desk.ok("flipcell info run --json").contains(&facts));
    }
}

#[test]
fn info_plays_a_replay_of_any_rules_through_and_refuses_a_false_one() {
    let desk = Desk::new();
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/../flipcell-games/tests/stored");
    for (game, rules) in [("jetpack", 1), ("jetpack", 2), ("dungeon", 1), ("dungeon", 2)] {
        let facts = desk.ok(&format!("flipcell info {stored}/{game}-v{rules}.replay"));
        assert!(
            facts.starts_with(&format!("game    {game}\nrules   {rules}\n")) && facts.contains("outcome won"),
            "{facts}"
        );
    }
    let refusal =
        desk.ok(&format!("sed 's/^seed .*/seed 999/' {stored}/dungeon-v2.replay >run; ! flipcell info run 2>&1"));
    assert!(refusal.contains("run: ") && refusal.contains("diverge"), "{refusal}");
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
