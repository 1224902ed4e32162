//! Measures everything that docs/performance.md reports, and prints it as Markdown. See README.md.

mod builds;
mod chart;
mod crowd;
mod drawing;
mod effects;
mod encoder;
mod frames;
mod hosts;
mod live;
mod long_gif;
mod maps;
mod paths;
mod pixels;
mod plasma;
mod portable;
mod scenes;
mod wrong_frames;

use std::path::PathBuf;
use std::process::{Command, ExitCode};

const USUAL_SOAK_MINUTES: u64 = 30;

/// The parts that `summary` stands for, and those that `quick` does.
const SUMMARY: [&str; 6] = ["scenes", "paths", "effects", "encoder", "node", "builds"];
const QUICK: [&str; 4] = ["scenes", "paths", "effects", "encoder"];

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    Full,
    /// Fewer frames and fewer passes.
    Quick,
}

impl Effort {
    fn pick<T>(self, full: T, quick: T) -> T {
        if self == Self::Full { full } else { quick }
    }
}

/// One line of the table.
pub struct Finding {
    what: String,
    measured: String,
}

impl Finding {
    fn new(what: impl Into<String>, measured: impl Into<String>) -> Self {
        Self { what: what.into(), measured: measured.into() }
    }
}

/// A path from the root of the repository.
fn path(from_root: &str) -> String {
    PathBuf::from_iter([env!("CARGO_MANIFEST_DIR"), "..", from_root]).display().to_string()
}

/// Runs a command line in the root of the repository, and says whether it worked.
fn run(line: &str) -> bool {
    let words: Vec<&str> = line.split(' ').collect();
    let (program, arguments) = words.split_first().unwrap();
    let status = Command::new(program).args(arguments).current_dir(path("")).status();
    status.is_ok_and(|status| status.success())
}

fn main() -> ExitCode {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    let is_named = |part: &str| chosen.iter().any(|name| name == part);
    let effort = if is_named("quick") { Effort::Quick } else { Effort::Full };
    let commit = chosen.iter().find_map(|word| word.strip_prefix("against=")).unwrap_or(paths::USUAL_COMMIT);
    let names_no_part = chosen.iter().all(|word| word == "quick" || word.starts_with("against="));
    let is_usual = |part: &str| names_no_part && (effort == Effort::Full || QUICK.contains(&part));
    let wants = |part: &str| is_named(part) || is_usual(part) || (is_named("summary") && SUMMARY.contains(&part));
    let mut findings = Vec::new();
    let mut wrong = 0;
    // This is first because starting a program takes longer once the workloads have filled our memory.
    let mut live = Vec::new();
    if wants("live") {
        live::measure(&mut live);
    }
    if wants("node") || wants("python") || wants("frames") {
        hosts::install_for_node();
    }
    if wants("python") || wants("frames") {
        hosts::install_for_python();
    }
    if wants("frames") {
        frames::measure(&mut live);
    }
    if wants("node") {
        hosts::measure_node(&mut live);
    }
    if wants("python") {
        hosts::measure_python(&mut live);
    }
    if wants("long") {
        long_gif::measure(&mut live);
    }
    if wants("pixels") {
        pixels::measure(&mut live);
    }
    if wants("effects") {
        effects::measure(effort, &mut live);
    }
    if wants("plasma") {
        plasma::measure(&mut live);
    }
    if wants("encoder") {
        wrong += encoder::measure(effort, &mut findings);
    }
    if wants("portable") {
        findings.push(portable::measure());
    }
    if wants("scenes") {
        scenes::measure(&mut findings);
    }
    if wants("paths") {
        wrong += paths::measure(commit, effort);
    }
    if wants("encoder") || wants("paths") {
        findings.push(Finding::new("Wrong frames", wrong.to_string()));
    }
    if wants("builds") {
        builds::measure(commit, &mut findings);
    }
    findings.append(&mut live);
    if is_named("soak") {
        let minutes = chosen.iter().find_map(|word| word.parse().ok());
        findings.push(live::soak(minutes.unwrap_or(USUAL_SOAK_MINUTES)));
    }

    println!("\n| What | Measured |\n|---|---|");
    for Finding { what, measured } in findings {
        println!("| {what} | {measured} |");
    }
    if wrong == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
