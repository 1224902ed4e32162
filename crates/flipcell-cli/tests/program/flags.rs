//! Every flag, on every kind of input, either acts or is refused by name.

use crate::desk::{Desk, REPLAYS};

const SCENE: &str = r##"
version = 1
stage.size = [12, 3]
vars.word = "hi"
palette.ink = { dark = "#fedcba", light = "#123456" }
draw = [
  { text = "{word}", color = "ink" },
  { circle = 2, fill = "#d2691e", at = { keys = [[0, [3, 4]], [0.4, [9, 3]]] } },
]
"##;
const CHARACTER: &str = r##"
version = 1
character.pet = { sheet = "pet", state.idle = {} }
[sheet.pet]
ink = { a = "#d2691e" }
pixels = ["a...\n.a..\naaaa\na..a", ".a..\n.a..\naaaa\na..a", "...a\n..a.\naaaa\n.aa."]
clip.idle = "0-2"
"##;
const CAST: &str = "{\"version\": 2, \"width\": 9, \"height\": 2}\n[0, \"o\", \"\\u001b[38;5;166mone\"]\n[0.5, \"o\", \" two\"]\n[0.7, \"o\", \"!\"]\n";
const ATLAS: &str = r#"{"meta": {"image": "still.png"}, "frames": [
    {"frame": {"x": 0, "y": 0, "w": 90, "h": 48}, "duration": 70}, {"frame": {"x": 6, "y": 0, "w": 90, "h": 48}}]}"#;
const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="48" tileheight="48">
    <tileset firstgid="1" tilewidth="48" tileheight="48" tilecount="2" columns="2"><image source="still.png"/></tileset>
    <layer name="a" width="2" height="1"><data encoding="csv">1,2</data></layer></map>"#;

const INPUTS: [&str; 11] = [
    "scene.toml",
    "character.toml",
    "demo:mimic",
    "still.png",
    "moving.gif",
    "frames",
    "atlas.json",
    "map.tmx",
    "text.txt",
    "a.cast",
    "run.replay",
];

/// Each flag with a value, and what it is held against. `--once` changes nothing that plays once already.
const FLAGS_OF_SOURCES: [(&str, &str); 11] = [
    ("--clip 0", "--clip 1"),
    ("--grid 6x6", ""),
    ("--transparent #d2691e", ""),
    ("--width 2", ""),
    ("--idle-limit 0.1s", ""),
    ("--level 1", ""),
    ("--speed 2", ""),
    ("--reverse", ""),
    ("--once", "--loop"),
    ("--scale 2", ""),
    ("--set word=ho", ""),
];
const FLAGS_OF_EXPORTS: [(&str, &str); 10] = [
    ("--fps 4", ""),
    ("--from 0.1s", ""),
    ("--to 0.15s", ""),
    ("--size 60x20", ""),
    ("--cell 2x4", ""),
    ("--background light", ""),
    ("--mode braille", ""),
    ("--graphics on", ""),
    ("--color 16", ""),
    ("--dither --color 16", "--color 16"),
];

fn desk_with_inputs() -> Desk {
    let desk = Desk::new();
    let text = "\x1b[38;2;210;105;30mone\x0ctwo\x0cthree";
    let files = [("scene.toml", SCENE), ("character.toml", CHARACTER), ("a.cast", CAST), ("atlas.json", ATLAS)];
    for (name, contents) in files.into_iter().chain([("map.tmx", MAP), ("text.txt", text)]) {
        desk.write(name, contents);
    }
    desk.ok("for to in still.png moving.gif; do flipcell export scene.toml --background transparent -o $to; done");
    desk.ok(&format!("flipcell extract character.toml -o frames; head -n 8 {REPLAYS}/jetpack-v2.replay >run.replay"));
    desk
}

/// The flags with which a command neither does anything else, nor says why not.
fn ignored(desk: &Desk, command: &str, flags: &[(&str, &str)]) -> Vec<String> {
    let run = |flag: &str| {
        let flag = flag.replace('#', "\\#");
        desk.run(&format!("rm -rf out*; {command} {flag} && find out* -type f 2>/dev/null | sort | xargs -r cksum"))
    };
    let plain = run("");
    if plain.status != 0 {
        assert!(
            plain.stderr.contains("no frames of its own"),
            "only extract may refuse an input: {command}: {plain:?}"
        );
        return Vec::new();
    }
    let mut ignored = Vec::new();
    for &(flag, other) in flags {
        let outcome = run(flag);
        let mut names = flag.split(' ').filter(|word| word.starts_with("--"));
        let is_refused = outcome.status == 1 && names.any(|name| outcome.stderr.contains(name));
        let acts = || outcome.stdout != if other.is_empty() { plain.stdout.clone() } else { run(other).stdout };
        if !(is_refused || (outcome.status == 0 && acts())) {
            ignored.push(format!("{command} {flag}: {}", outcome.stderr));
        }
    }
    ignored
}

#[track_caller]
fn assert_none_ignored(command: &str, flags: &[(&str, &str)]) {
    let desk = desk_with_inputs();
    let ignored = INPUTS.map(|input| ignored(&desk, &command.replace("FILE", input), flags)).concat();
    // A game paints over all of whatever is behind it.
    let is_covered = |line: &String| line.contains("run.replay") && line.contains("--background");
    assert!(ignored.iter().all(is_covered), "{}", ignored.join("\n"));
}

#[test]
fn export_heeds_the_flags_of_every_source() {
    assert_none_ignored("flipcell export FILE -o out.gif", &FLAGS_OF_SOURCES);
}

#[test]
fn export_heeds_its_own_flags_for_every_source() {
    assert_none_ignored("flipcell export FILE -o out.gif", &FLAGS_OF_EXPORTS);
}

#[test]
fn info_heeds_the_flags_of_every_source() {
    assert_none_ignored("flipcell info FILE", &FLAGS_OF_SOURCES);
}

#[test]
fn extract_heeds_the_flags_of_every_source() {
    assert_none_ignored("flipcell extract FILE -o out", &FLAGS_OF_SOURCES);
}

#[test]
fn export_heeds_its_flags_for_every_format() {
    let desk = desk_with_inputs();
    let flags = [&FLAGS_OF_EXPORTS[..], &[("--loop", "--once")]].concat();
    let endings = ["gif", "apng", "webp", "png", "svg", "html", "cast", "ans", "txt", "json", "wav"];
    let ignored = endings.map(|to| ignored(&desk, &format!("flipcell export scene.toml -o out.{to}"), &flags)).concat();
    assert!(ignored.is_empty(), "{}", ignored.join("\n"));
}

#[test]
fn a_replay_refuses_what_it_cannot_do_when_it_is_played() {
    let desk = desk_with_inputs();
    let others = ["--inline", "--watch", "--loop", "--motion off"];
    for flag in FLAGS_OF_SOURCES.map(|(flag, _)| flag).into_iter().filter(|&flag| flag != "--once").chain(others) {
        let name = flag.split(' ').next().unwrap();
        desk.complains(&format!("flipcell play run.replay {}", flag.replace('#', "\\#")), 1, &[name]);
    }
}

#[test]
fn fx_refuses_a_setting_that_its_effect_lacks() {
    Desk::new().complains("echo hi | flipcell fx wipe --seed 3", 1, &["--seed"]);
}

#[test]
fn text_frames_play_at_the_rate_that_is_asked_for() {
    let facts = desk_with_inputs().ok("flipcell export text.txt --fps 25 -o a.gif; flipcell info a.gif --json");
    assert!(facts.contains("\"durations_ms\":[40,40,40]"), "{facts}");
}

#[test]
fn a_character_keeps_its_states_under_any_playback() {
    let desk = Desk::new();
    for flag in ["--speed 2", "--loop", "--once", "--reverse"] {
        let outcome = desk.run(&format!("echo success | flipcell play demo:mimic {flag} --inline --events -"));
        assert_eq!(outcome.stderr, "", "{flag}");
    }
}

#[test]
fn a_character_baked_with_once_becomes_a_plain_animation() {
    let desk = Desk::new();
    let outcome = desk.run("flipcell export demo:mimic --once -o once.json && cat once.json");
    let baked: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(baked["states"]["main"]["plays"], 1);
    assert!(outcome.stderr.contains("it takes no events"), "{outcome:?}");
}
