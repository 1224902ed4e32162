//! Runs every peer on every workload and prints Markdown tables. See README.md.

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use peerbench::workloads::{self, Workload};
use peerbench::{Peer, Row, Runner, SIZES, measure, peers};

const HEADER: &str = "| workload | peer | fill µs | encode µs | best µs | bytes | replay µs | wrong frames |
|---|---|--:|--:|--:|--:|--:|--:|";

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let mut peers = Vec::from(peers::BUILT_IN);
    let mut chosen = Vec::new();
    let mut recorded = Vec::new();
    for arg in &args {
        if let Some((name, program)) = arg.split_once('=') {
            peers.push(Peer { name, runner: Runner::External(program) });
        } else if workloads::NAMES.contains(&arg.as_str()) {
            chosen.push(arg.as_str());
        } else if arg.ends_with(".dump") {
            recorded.push(Path::new(arg));
        } else {
            let names = workloads::NAMES;
            eprintln!("usage: peerbench [WORKLOAD | FILE.dump]... [NAME=PROGRAM]...\nworkloads: {names:?}");
            return ExitCode::from(2);
        }
    }
    if chosen.is_empty() && recorded.is_empty() {
        chosen.extend(workloads::NAMES);
    }

    let scratch = env::temp_dir().join(format!("peerbench-{}", std::process::id()));
    fs::create_dir(&scratch).unwrap();
    let mut wrong = 0;
    if !chosen.is_empty() {
        for (width, height) in SIZES {
            print_heading(width, height);
            for name in &chosen {
                wrong += compare(name, &workloads::generate(name, width, height), &peers, &scratch);
            }
        }
    }
    for path in recorded {
        println!("\n### {}\n\n{HEADER}", path.display());
        let name = path.file_stem().unwrap().to_string_lossy();
        wrong += compare(&name, &measure::load(path), &peers, &scratch);
    }
    fs::remove_dir_all(&scratch).unwrap();
    if wrong == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn print_heading(width: usize, height: usize) {
    let narrow = peerbench::floor(width * height * 8);
    let wide = peerbench::floor(width * height * 16);
    println!("\n### {width}x{height}\n");
    println!("Floor (memcmp + memcpy): {narrow:.2} µs at 8 bytes a cell, {wide:.2} µs at 16.\n");
    println!("{HEADER}");
}

/// Prints one row a peer and returns the number of wrong frames.
fn compare(workload: &str, load: &Workload, peers: &[Peer], scratch: &Path) -> usize {
    let rows = peerbench::compare(load, peers, peerbench::RUNS, scratch);
    for (Peer { name, .. }, row) in peers.iter().zip(&rows) {
        let Row { fill, encode, best, bytes, replay, wrong } = row;
        println!("| {workload} | {name} | {fill:.1} | {encode:.2} | {best:.2} | {bytes:.0} | {replay:.1} | {wrong} |");
    }
    rows.iter().map(|row| row.wrong).sum()
}
