//! Real programs on a real pty.

use std::time::{Duration, Instant};

use flipcell::Rng;
use flipcell_testkit::{Link, Pty};

use crate::{Finding, finding, path, run};

const SLOW: Link = Link { bytes_per_second: 30_000.0, delay: Duration::from_millis(60), answers: true };

pub fn measure(findings: &mut Vec<Finding>) {
    assert!(run("cargo build --quiet --release -p flipcell-cli"));
    game(findings);
    slow_link(findings);
    mascot(findings);
    gif(findings);
}

fn flipcell(arguments: &str, cols: u16, rows: u16) -> Pty {
    let program = path("target/release/flipcell");
    Pty::spawn(&[program.as_str()].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>(), cols, rows)
}

/// A game under way, with the shield up so that it lasts.
fn jetpack(cols: u16, rows: u16, link: Link) -> Pty {
    let mut pty = flipcell("jetpack --seed 1", cols, rows);
    pty.link = link;
    pty.wait_for("Enter starts");
    pty.send("\r");
    pty.wait_for("Score");
    pty.send(" ");
    pty
}

/// The percentage of a core that it uses for a while, while `keys` are typed twice a second.
fn load(pty: &mut Pty, seconds: u32, keys: &str) -> f64 {
    let (start, before) = (Instant::now(), pty.cpu_time());
    for _ in 0..2 * seconds {
        pty.send(keys);
        pty.run_for(Duration::from_millis(500));
    }
    100.0 * (pty.cpu_time() - before).div_duration_f64(start.elapsed())
}

fn p95(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() * 95 / 100].as_secs_f64() * 1e3
}

fn game(findings: &mut Vec<Finding>) {
    let mut large = jetpack(200, 60, Link::DIRECT);
    let mut readings = Vec::new();
    for _ in 0..9 {
        load(&mut large, 1, "w");
        readings.extend(
            large
                .emulator
                .screen()
                .split("/60 fps")
                .next()
                .and_then(|line| line.rsplit(' ').next()?.parse::<f64>().ok()),
        );
    }
    let fps = readings[1..].iter().sum::<f64>() / (readings.len() - 1) as f64;
    findings.push(finding("Jetpack at 200x60, by its own meter", format!("{fps:.1} of 60 fps"), "59.5", fps >= 59.5));
    drop(large);

    let mut small = jetpack(80, 24, Link::DIRECT);
    let cpu = load(&mut small, 6, "w");
    findings.push(finding("Jetpack at 80x24", format!("{cpu:.1}% of a core"), "5%", cpu < 5.0));
    let mut rng = Rng::new(1);
    let toggle = |press: u32| {
        small.run_for(Duration::from_secs_f64(rng.float(0.01..0.04)));
        let start = Instant::now();
        small.send("p");
        small.wait_until(|pty| pty.emulator.screen().contains("Paused") == press.is_multiple_of(2));
        start.elapsed()
    };
    let delay = p95((0..100).map(toggle).collect());
    findings.push(finding(
        "A key reaching the output, 95th percentile",
        format!("{delay:.1} ms"),
        "20 ms",
        delay <= 20.0,
    ));
}

fn slow_link(findings: &mut Vec<Finding>) {
    let mut game = jetpack(80, 24, SLOW);
    game.arrivals.clear();
    load(&mut game, 8, "w");
    let age = p95(game.arrivals.iter().map(|&(written, arrived)| arrived - written).collect());
    let oldest = p95(game.arrivals.windows(2).map(|pair| pair[1].1 - pair[0].0).collect());
    findings.push(finding(
        "Jetpack's picture at 30 KB/s and 120 ms, 95th percentile",
        format!("{age:.0} ms old when it shows, {oldest:.0} ms when it is replaced"),
        "300 ms",
        age < 300.0,
    ));

    let (mut show, start) = (flipcell("play demo:showcase --once", 80, 24), Instant::now());
    show.link = SLOW;
    show.finish();
    let took = start.elapsed().as_secs_f64();
    findings.push(finding("The 10 s `demo:showcase` on that link", format!("{took:.2} s"), "10.5 s", took < 10.5));
}

fn mascot(findings: &mut Vec<Finding>) {
    let mascot = embedder("scene_file", "release");
    let first_frame = |_| {
        let (start, mut pty) = (Instant::now(), Pty::spawn(&[&mascot], 80, 24));
        pty.wait_for("▀");
        start.elapsed().as_secs_f64() * 1e3
    };
    let first = peerbench::median((0..15).map(first_frame));
    findings.push(finding(
        "From starting a program to its mascot's first frame",
        format!("{first:.1} ms"),
        "10 ms",
        first < 10.0,
    ));
    let mut pty = Pty::spawn(&[&mascot], 80, 24);
    pty.run_for(Duration::from_millis(1500));
    let (before, cpu) = (pty.wakes(), load(&mut pty, 5, ""));
    let measured = format!("{cpu:.2}% of a core, {:.1} wakes a second", (pty.wakes() - before) as f64 / 5.0);
    findings.push(finding("An idling 8 fps mascot", measured, "0.3%", cpu < 0.3));
    for (what, name, profile) in [
        ("an Aseprite mascot", "aseprite", "release"),
        ("a mascot from a scene file", "scene_file", "release"),
        ("the same, with `opt-level = \"s\"` and LTO", "scene_file", "small"),
    ] {
        let size = |name: &str| std::fs::metadata(embedder(name, profile)).unwrap().len();
        let added = (size(name) - size("plain")) / 1000;
        findings.push(finding(
            format!("Size added to a stripped program: {what}"),
            format!("{added} KB"),
            "1,000 KB",
            added < 1000,
        ));
    }
}

/// Builds one of the programs of `embed` with only its own feature, and gives its path.
fn embedder(name: &str, profile: &str) -> String {
    let feature = if name == "plain" { "" } else { name };
    assert!(run(&format!(
        "cargo build -q --manifest-path bench/embed/Cargo.toml --profile {profile} --bin {name} --features={feature}"
    )));
    path(&format!("bench/embed/target/{profile}/{name}"))
}

fn gif(findings: &mut Vec<Finding>) {
    let (what, gif) = ("Playing a GIF against chafa, 80x24 half blocks", path("docs/pictures/showcase.gif"));
    if std::process::Command::new("chafa").arg("--version").output().is_err() {
        return findings.push(finding(what, "not measured: chafa is not installed".into(), "less of both", false));
    }
    let cost = |mut pty: Pty| {
        pty.run_for(Duration::from_secs(10));
        (pty.cpu_time().as_secs_f64(), pty.output.len() as f64)
    };
    let ours = cost(flipcell(&format!("play {gif}"), 80, 24));
    let theirs = cost(Pty::spawn(
        &["chafa", "-f", "symbols", "--symbols", "vhalf", "-c", "full", "-s", "80x24", "--threads", "1", &gif],
        80,
        25,
    ));
    let measured = format!("{:.1}x less CPU, {:.0}x fewer bytes", theirs.0 / ours.0, theirs.1 / ours.1);
    findings.push(finding(what, measured, "less of both", ours.0 < theirs.0 && ours.1 < theirs.1));
}

/// Plays Jetpack under random keys and resizes.
pub fn soak(findings: &mut Vec<Finding>, minutes: u64) {
    let (mut pty, mut rng, start, mut memory) =
        (jetpack(80, 24, Link::DIRECT), Rng::new(1), Instant::now(), Vec::new());
    while start.elapsed().as_secs() < minutes * 60 {
        pty.send(rng.pick(&["w", "w", "w", "a", "s", "q", " ", "b", "p", "p", "\r", "\x1b[A"]).unwrap());
        if rng.chance(0.02) {
            pty.resize(rng.int(60..220) as u16, rng.int(18..70) as u16);
        }
        pty.run_for(Duration::from_millis(50));
        (pty.output, pty.arrivals) = Default::default();
        memory.push(pty.memory());
    }
    pty.send("\x03");
    let is_clean = pty.finish().success() && pty.is_restored();
    let [early, late] =
        [1, 3].map(|quarter| *memory.chunks(memory.len().div_ceil(4)).nth(quarter).unwrap().iter().max().unwrap());
    let measured = format!(
        "{early} KiB in the second quarter, {late} KiB in the last; terminal {}",
        if is_clean { "clean" } else { "spoiled" }
    );
    findings.push(finding(
        format!("{minutes} minutes of Jetpack under random keys and resizes"),
        measured,
        "flat, clean",
        is_clean && late <= early * 11 / 10,
    ));
}
