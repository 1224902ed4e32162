//! Where the time of a whole frame goes, in real games, a tile map and an effect, beside another commit.

use std::path::Path;
use std::process::Command;

use peerbench::median;

use crate::{Effort, path, run, wrong_frames};

/// The latest release.
pub const USUAL_COMMIT: &str = "b073625";
/// Each is a process of its own, and 300 frames.
const RUNS: usize = 5;
const QUICK_RUNS: usize = 1;
/// Frames in cells take so little time that a noisy moment can spoil a whole run.
const MORE_RUNS_IN_CELLS: usize = 5;
const NANOS_PER_MICRO: f64 = 1e3;
const MEDIA: [&str; 3] = ["cells", "kitty", "sixel"];
const SCENES: [(&str, &str); 5] = [
    ("jetpack", "Jetpack"),
    ("dungeon", "The dungeon"),
    ("foxrun", "Fox Run"),
    ("map", "A tile map"),
    ("decrypt", "`decrypt` over a window of text"),
];

/// The means for a frame. Times are in microseconds.
struct Cost {
    drawing: f64,
    encoding: f64,
    bytes: f64,
}

/// Prints a row for each scene in each medium, and returns the number of wrong frames.
pub fn measure(commit: &str, effort: Effort) -> usize {
    let mut wrong = 0;
    let programs = [build("bench/costs"), build(&unpack(commit))];
    println!("\n| At 200x60 | In | Draw µs | Encode µs | Bytes | Faster than {commit} | Fewer bytes |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for (scene, name) in SCENES {
        for medium in MEDIA {
            // The two take turns, so that a noisy moment does not land on one of them only.
            let runs = effort.pick(RUNS, QUICK_RUNS) * if medium == "cells" { MORE_RUNS_IN_CELLS } else { 1 };
            let turns = (0..runs).map(|_| programs.each_ref().map(|program| cost_of(program, scene, medium)));
            let turns: Vec<[Cost; 2]> = turns.collect();
            let drawing = median(turns.iter().map(|[ours, _]| ours.drawing));
            let encoding = median(turns.iter().map(|[ours, _]| ours.encoding));
            let faster = median(turns.iter().map(|[ours, theirs]| theirs.time() / ours.time()));
            let [ours, theirs] = &turns[0];
            let fewer = theirs.bytes / ours.bytes;
            println!(
                "| {name} | {medium} | {drawing:.0} | {encoding:.0} | {} | {faster:.2}x | {fewer:.2}x |",
                ours.bytes
            );
            wrong += wrong_frames::count(scene, medium, effort);
        }
    }
    wrong
}

impl Cost {
    fn time(&self) -> f64 {
        self.drawing + self.encoding
    }
}

/// Puts a commit's library under `bench/target`, with today's `bench/costs` beside it. Gives the folder of that.
fn unpack(commit: &str) -> String {
    let found = Command::new("git").args(["rev-parse", "--short", commit]).current_dir(path("")).output().unwrap();
    assert!(found.status.success(), "there is no commit {commit}; a shallow clone needs `git fetch --unshallow`");
    let hash = String::from_utf8(found.stdout).unwrap();
    let root = format!("bench/target/commits/{}", hash.trim());
    let costs = format!("{root}/bench/costs");
    if !Path::new(&path(&costs)).exists() {
        assert!(run(&format!("mkdir -p {root}")));
        assert!(run(&format!("git archive --output {root}/commit.tar {commit} Cargo.toml README.md crates")));
        assert!(run(&format!("tar -xf {root}/commit.tar -C {root}")));
    }
    assert!(run(&format!("mkdir -p {costs}")));
    assert!(run(&format!("cp -Rpu bench/costs/Cargo.toml bench/costs/Cargo.lock bench/costs/src {costs}")));
    costs
}

/// Gives the path of the program.
fn build(project: &str) -> String {
    let command =
        format!("cargo build --quiet --release --manifest-path {project}/Cargo.toml --target-dir {project}/target");
    assert!(run(&command), "{project} does not build");
    path(&format!("{project}/target/release/framecosts"))
}

fn cost_of(program: &str, scene: &str, medium: &str) -> Cost {
    let output = Command::new(program).args([scene, medium]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let line = String::from_utf8(output.stdout).unwrap();
    let numbers: Vec<f64> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    Cost { drawing: numbers[0] / NANOS_PER_MICRO, encoding: numbers[1] / NANOS_PER_MICRO, bytes: numbers[2] }
}
