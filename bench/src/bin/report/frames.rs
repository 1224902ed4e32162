//! What a frame costs a game in Python or JavaScript, beside their other terminal libraries and beside Rust.

use std::fs;
use std::time::{Duration, Instant};

use flipcell_testkit::Pty;

use crate::hosts::FOLDER;
use crate::{Finding, path, run};

const COLS: u16 = 200;
const ROWS: u16 = 60;
const PYTHON: &str = "venv/bin/python frames.py";
const NODE: &str = "node frames.mjs";
const RUST: &str = "../release/frames";
/// The slowest peer draws a few frames a second.
const LONGEST_RUN: Duration = Duration::from_secs(600);

pub struct Run {
    /// Of all its threads.
    pub cpu_ms_per_frame: f64,
    fps: f64,
    /// The colours of the last frame, as an emulator shows it.
    picture: Vec<String>,
}

pub fn measure(findings: &mut Vec<Finding>) {
    assert!(run("cargo build --quiet --release --manifest-path bench/Cargo.toml --bin frames"));
    let in_rust = play(RUST, "flipcell");
    findings
        .push(Finding::new("Rust: 40 balls over a sky", format!("{:.2} ms of CPU a frame", in_rust.cpu_ms_per_frame)));
    let hosts = [("Python", PYTHON, &["blessed", "asciimatics", "Rich"][..]), ("Node", NODE, &["terminal-kit", "Ink"])];
    for (host, program, peers) in hosts {
        let ours = play(program, "flipcell");
        let mut measured = format!("{:.2} ms of CPU a frame", ours.cpu_ms_per_frame);
        for peer in peers {
            let theirs = play(program, peer);
            assert!(theirs.picture == ours.picture, "{peer} has drawn another picture");
            let ratio = theirs.cpu_ms_per_frame / ours.cpu_ms_per_frame;
            measured += &format!("; {peer} {:.1} ms ({ratio:.1}x)", theirs.cpu_ms_per_frame);
        }
        findings.push(Finding::new(format!("{host}: 40 balls over a sky"), measured));

        let sprites = play(program, "sprites");
        let measured = format!("{:.0} fps, and {:.1} ms of CPU a frame", sprites.fps, sprites.cpu_ms_per_frame);
        findings.push(Finding::new(format!("{host}: 2,000 sprites on one core"), measured));

        let pixels = play(program, "pixels");
        let in_rust = play(RUST, "pixels");
        assert!(pixels.picture == in_rust.picture, "{host} has drawn other pixels");
        let ratio = pixels.cpu_ms_per_frame / in_rust.cpu_ms_per_frame;
        let measured = format!("{:.2} ms of CPU a frame, which is {ratio:.2}x Rust's", pixels.cpu_ms_per_frame);
        findings.push(Finding::new(format!("{host}: a whole window from a buffer"), measured));
    }
}

pub fn play(program: &str, way: &str) -> Run {
    let result = path(&format!("{FOLDER}/result.txt"));
    _ = fs::remove_file(&result);
    let line = format!("cd {}; exec taskset -c 0 {program} {way}", path(FOLDER));
    let mut pty = Pty::spawn(&["sh", "-c", &line], COLS, ROWS);
    let start = Instant::now();
    while !fs::read_to_string(&result).is_ok_and(|text| text.ends_with('\n')) {
        assert!(!pty.has_ended() && start.elapsed() < LONGEST_RUN, "{line}:\n{}", pty.emulator.screen());
        pty.run_for(Duration::from_millis(200));
        pty.output.clear();
    }
    pty.run_for(Duration::from_secs(1));
    let figures = fs::read_to_string(&result).unwrap();
    let (cpu, fps) = figures.trim().split_once(' ').unwrap();
    Run { cpu_ms_per_frame: cpu.parse().unwrap(), fps: fps.parse().unwrap(), picture: pty.emulator.looks() }
}
