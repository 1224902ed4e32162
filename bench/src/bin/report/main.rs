//! Measures everything that docs/performance.md reports, and prints it as Markdown. See README.md.

mod chart;
mod encoder;
mod live;
mod scenes;

use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::time::Instant;

/// One line of the table.
pub struct Finding {
    what: String,
    measured: String,
    goal: &'static str,
    is_met: bool,
}

fn finding(what: impl Into<String>, measured: String, goal: &'static str, is_met: bool) -> Finding {
    Finding { what: what.into(), measured, goal, is_met }
}

/// A path from the root of the repository.
fn path(from_root: &str) -> String {
    PathBuf::from_iter([env!("CARGO_MANIFEST_DIR"), "..", from_root]).display().to_string()
}

/// Runs a command line in the root of the repository, and says whether it worked.
fn run(line: &str) -> bool {
    let words: Vec<&str> = line.split(' ').collect();
    Command::new(words[0]).args(&words[1..]).current_dir(path("")).status().is_ok_and(|status| status.success())
}

/// The median seconds that each takes. They take turns, so that a noisy moment does not land on one only.
fn race<const N: usize>(mut runners: [&mut dyn FnMut(); N]) -> [f64; N] {
    let time = |run: &mut dyn FnMut()| {
        let start = Instant::now();
        run();
        start.elapsed().as_secs_f64()
    };
    let rounds: Vec<[f64; N]> = (0..7).map(|_| runners.each_mut().map(|run| time(*run))).collect();
    std::array::from_fn(|runner| peerbench::median(rounds.iter().map(|round| round[runner])))
}

fn main() -> ExitCode {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    let wants = |part: &str| chosen.is_empty() || chosen.iter().any(|name| name == part);
    let (mut findings, mut wrong) = (Vec::new(), 0);
    // This is first because starting a program takes longer once the workloads have filled our memory.
    let mut live = Vec::new();
    if wants("live") {
        live::measure(&mut live);
    }
    if wants("encoder") {
        wrong = encoder::measure(&mut findings);
    }
    if wants("scenes") {
        scenes::measure(&mut findings);
    }
    findings.append(&mut live);
    if chosen.iter().any(|name| name == "soak") {
        live::soak(&mut findings, chosen.iter().find_map(|word| word.parse().ok()).unwrap_or(30));
    }
    println!("\n| What | Measured | Goal | Met |\n|---|---|---|---|");
    for Finding { what, measured, goal, is_met } in findings {
        println!("| {what} | {measured} | {goal} | {} |", if is_met { "yes" } else { "**no**" });
    }
    ExitCode::from(u8::from(wrong > 0))
}
