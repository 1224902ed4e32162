//! The program, as a user runs it.
#![cfg(unix)]

mod banner;
mod desk;
mod files;
mod flags;
mod fx;
mod inline;
mod kit;
mod safety;
mod spin;
mod status;
mod web;

use std::path::PathBuf;
use std::time::Duration;

use desk::{CTRL_C, Desk, REPLAYS, assert_ends_well};
use flipcell_testkit::Pty;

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
        let (_, examples) = help.split_once("Example:\n").or_else(|| help.split_once("Examples:\n")).unwrap();
        for example in examples.trim().lines() {
            desk.try_out(example.trim());
        }
    }
}

#[test]
fn the_examples_in_the_manual_work() {
    let mut count = 0;
    for page in manual_pages() {
        let desk = Desk::new();
        // The tutorial's reader brings a sprite sheet, and a banner's a logo and a font.
        desk.ok("flipcell export demo:mimic --cell 2x4 --size 16x8 -o hero.png");
        desk.write("logo.svg", std::fs::read("../../docs/pictures/acme.svg").unwrap());
        desk.write("brand.ttf", notosans::BOLD_TTF);
        for line in code_blocks(&page, "sh").into_iter().flat_map(str::lines) {
            if line.starts_with("flipcell ") || line.contains("| flipcell ") {
                desk.try_out(line);
                count += 1;
            }
        }
        for scene in code_blocks(&page, "toml").into_iter().filter(|block| block.starts_with("version")) {
            desk.write("page.toml", scene);
            desk.ok("flipcell check page.toml");
        }
    }
    assert!(count > 10);
}

#[test]
fn every_flag_for_playing_and_exporting_has_a_row_in_the_manual() {
    let desk = Desk::new();
    let manual = manual_pages().concat();
    for command in ["play", "export", "new", "status"] {
        let help = desk.ok(&format!("flipcell {command} --help"));
        let flags = Vec::from_iter(help.split([' ', '\n', ',']).filter(|word| word.starts_with("--")));
        assert!(flags.len() > 5);
        for flag in flags.into_iter().filter(|&flag| flag != "--help") {
            assert!(manual.contains(&format!("`{flag}` |")), "{command} {flag}");
        }
    }
}

#[test]
fn off_a_terminal_a_game_says_that_it_needs_one() {
    Desk::new().complains("flipcell jetpack", 1, &["needs a terminal"]);
}

#[test]
fn off_a_terminal_play_prints_one_plain_frame() {
    let frame = Desk::new().ok("flipcell play demo:shapes");
    assert_eq!(frame.lines().count(), 24);
    assert!(frame.contains("####"));
    assert!(frame.chars().all(|c| "# \n".contains(c)));
}

#[test]
fn a_closed_pipe_is_not_reported_as_an_error() {
    Desk::new().ok("flipcell play demo:showcase --scale 20 | head -c 1 >/dev/null");
}

#[test]
fn output_is_ascii_in_the_c_locale() {
    assert!(Desk::new().ok("LC_ALL=C flipcell play demo:showcase").is_ascii());
}

#[test]
fn bad_input_exits_with_1_and_says_what_is_wrong() {
    let desk = Desk::new();
    desk.ok("flipcell export demo:mimic --clip idle -o m.gif; head -c 20 m.gif >cut.gif; flipcell new a");
    for (line, message) in [
        ("info nowhere.png", "nowhere.png: no such file"),
        ("play cut.gif", "cut.gif: the GIF is cut short"),
        ("play demo:mimic --clip wlak", "choose from hide, idle, walk"),
        ("export m.gif -o ./m.gif", "would be overwritten"),
        ("export m.gif -o m.avi", "choose from gif, apng"),
        ("new a.toml", "exists already"),
        ("new a.js", "with .py or .mjs"),
        ("new flipcell.py", "in place of the package"),
        ("new a.py --kind character", "this file is a game"),
        ("play demo:mimic --inline --events nowhere", "nowhere: no such file"),
    ] {
        desk.complains(&format!("flipcell {line}"), 1, &[message]);
    }
}

#[test]
fn bad_usage_exits_with_2() {
    Desk::new().complains("flipcell play demo:mimic --speed 0", 2, &["from 0.01"]);
}

#[test]
fn info_describes_a_characters_sheet() {
    let info: serde_json::Value = serde_json::from_str(&Desk::new().ok("flipcell info demo:mimic --json")).unwrap();
    assert_eq!(info["width"], 16);
    assert!(info["plays"].is_null());
    assert_eq!(info["clips"]["walk"]["frames"][0], 20);
}

#[test]
fn extract_writes_every_frame_of_a_character() {
    assert_eq!(Desk::new().ok("flipcell extract demo:mimic -o f; ls f | sed -n '1p;$p'"), "0000.png\n0059.png\n");
}

#[test]
fn every_demo_passes_check() {
    let report = Desk::new().ok("flipcell check $(flipcell demo --list | cut -d' ' -f1) 2>&1");
    assert!(report.lines().count() > 15 && report.lines().all(|line| line.ends_with(": ok")), "{report}");
    Desk::new().ok(&format!("flipcell check {}/starters/new-*.toml", env!("CARGO_MANIFEST_DIR")));
}

#[test]
fn every_backdrop_has_a_speed() {
    let desk = Desk::new();
    let names = desk.ok("flipcell demo --list | grep backdrop | cut -d' ' -f1");
    assert!(names.lines().count() >= 8);
    for name in names.lines() {
        let at = |options: &str| desk.ok(&format!("flipcell export {name} {options} -o a.ans; cat a.ans"));
        assert!(at("--set speed=0 --at 2s") == at("--set speed=0 --at 3s"), "{name} moves");
        assert!(at("--at 2s") != at("--at 3s"), "{name} stands still");
    }
}

#[test]
fn a_screensaver_ends_at_any_key() {
    for key in [" ", "x", "\r", "\x1b[A", "\x1bOP", "é"] {
        let desk = Desk::new();
        let mut pty = desk.pty("flipcell play demo:snow --any-key");
        pty.wait_for("▀");
        pty.send(key);
        assert_ends_well(&mut pty);
    }
}

#[test]
fn a_show_ends_by_itself() {
    let desk = Desk::new();
    let mut pty = desk.pty("flipcell play demo:shapes --speed 20");
    assert_ends_well(&mut pty);
}

#[test]
fn a_still_stays_until_it_is_quit() {
    let desk = Desk::new();
    let mut pty = desk.pty("flipcell export demo:mimic -o m.png; flipcell play m.png");
    pty.wait_for("▀");
    pty.run_for(Duration::from_millis(500));
    assert!(!pty.has_ended());
    pty.send("\x1b");
    assert!(pty.finish().success());
}

#[test]
fn with_motion_off_a_still_is_printed() {
    let desk = Desk::new();
    for wish in ["FLIPCELL_MOTION=off", "CI=1", "ACCESSIBLE=1", "TERM=dumb"] {
        let mut pty = desk.pty(&format!("{wish} flipcell play demo:showcase"));
        assert!(pty.finish().success(), "{wish}");
        assert_eq!(pty.count("\x1b[?"), 0, "{wish}");
        assert!(pty.emulator.screen().contains("terminal"), "{wish}");
    }
}

#[test]
fn tab_cycles_through_a_characters_clips() {
    let desk = Desk::new();
    let mut pty = desk.pty("flipcell play demo:mimic");
    pty.wait_for("[hidden]");
    pty.send("\t\t");
    pty.wait_for("idle  playing");
    pty.send("\t\t\t\t\t1");
    pty.wait_for("[idle]");
}

#[test]
fn the_export_of_a_character_is_animated() {
    assert!(Desk::new().ok("flipcell export demo:mimic -o m.gif; flipcell info m.gif").contains("frames  60"));
}

/// Watches `s.toml`, which shows the word "one" from `art.txt`.
fn watch(desk: &Desk) -> Pty {
    desk.ok("echo one >art.txt; echo \"version=1\nsheet.s.src='art.txt'\ndraw=[{sprite='s',cell=[9,9]}]\" >s.toml");
    let mut pty = desk.pty("flipcell play s.toml --watch");
    pty.wait_for("one");
    pty
}

#[test]
fn watch_reloads_an_asset_that_is_replaced_by_a_rename() {
    let desk = Desk::new();
    let mut pty = watch(&desk);
    desk.ok("echo two >new; mv new art.txt");
    pty.wait_for("two");
}

#[test]
fn watch_shows_an_error_over_the_last_good_scene_until_it_is_fixed() {
    let desk = Desk::new();
    let mut pty = watch(&desk);
    desk.ok("sed s/cell/cel/ s.toml >new; mv new s.toml");
    pty.wait_for("s.toml:3:19: unknown key");
    assert!(pty.emulator.screen().contains("one"));
    desk.ok("sed s/cel/cell/ s.toml >new; mv new s.toml");
    pty.wait_until(|pty| !pty.emulator.screen().contains("unknown"));
}

#[test]
fn a_recorded_game_is_read_back_by_every_command() {
    let desk = Desk::new();
    for (game, rules, started) in [("jetpack", 2, "Lives 3"), ("dungeon", 3, "Health 40")] {
        let mut pty = desk.pty(&format!("flipcell {game} --seed 5 --record run"));
        pty.wait_for("Enter starts");
        pty.send("\r");
        pty.wait_for(started);
        pty.send(CTRL_C);
        assert_ends_well(&mut pty);
        assert!(desk.ok(&format!("flipcell {game} --replay run && flipcell export run -o run.gif")).contains(started));
        let facts = format!(r#""game":"{game}","rules":{rules},"seed":5,"score":0,"outcome":"unfinished""#);
        assert!(desk.ok("flipcell info run --json").contains(&facts));
    }
}

#[test]
fn info_plays_a_replay_of_any_rules_to_its_end() {
    let desk = Desk::new();
    for (game, rules) in [("jetpack", 1), ("jetpack", 2), ("dungeon", 1), ("dungeon", 2), ("dungeon", 3)] {
        let facts = desk.ok(&format!("flipcell info {REPLAYS}/{game}-v{rules}.replay"));
        assert!(facts.starts_with(&format!("game    {game}\nrules   {rules}\n")), "{facts}");
        assert!(facts.contains("outcome won"), "{facts}");
    }
}

#[test]
fn info_refuses_a_replay_that_was_tampered_with() {
    let line = format!("sed 's/^seed .*/seed 999/' {REPLAYS}/dungeon-v2.replay >run; flipcell info run");
    Desk::new().complains(&line, 1, &["run: ", "diverge"]);
}

#[test]
fn doctor_reports_what_the_terminal_supports() {
    let desk = Desk::new();
    let mut pty = desk.pty("flipcell doctor");
    assert_ends_well(&mut pty);
    let report = pty.emulator.transcript();
    for word in ["yes (kitty)", "FLIPCELL_COLOR", "sextant", "braille"] {
        assert!(report.contains(word), "{report}");
    }
}

#[test]
fn the_demo_tour_ends_with_what_to_try_next() {
    let desk = Desk::new();
    let mut pty = desk.pty("flipcell demo");
    pty.wait_for("Esc quits");
    pty.send("++++");
    assert!(pty.finish().success());
    assert!(pty.emulator.screen().contains("Try next"));
}
