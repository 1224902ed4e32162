//! Runs every peer on every workload and prints Markdown tables. See README.md.

use std::{env, fs, path::Path, process::ExitCode};

use peerbench::{Peer, Row, SIZES, measure, peers, workloads};

const HEADER: &str = "| workload | peer | fill µs | encode µs | best µs | bytes | replay µs | wrong frames |
|---|---|--:|--:|--:|--:|--:|--:|";

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let mut peers = Vec::from(peers::BUILT_IN.map(|(name, new)| (name, Peer::BuiltIn(new))));
    let (mut chosen, mut recorded) = (Vec::new(), Vec::new());
    for arg in &args {
        match arg.split_once('=') {
            Some((name, program)) => peers.push((name, Peer::External(program))),
            None if workloads::NAMES.contains(&arg.as_str()) => chosen.push(arg.as_str()),
            None if arg.ends_with(".dump") => recorded.push(Path::new(arg)),
            None => {
                let names = workloads::NAMES;
                eprintln!("usage: peerbench [WORKLOAD | FILE.dump]... [NAME=PROGRAM]...\nworkloads: {names:?}");
                return ExitCode::from(2);
            }
        }
    }
    if chosen.is_empty() && recorded.is_empty() {
        chosen.extend(workloads::NAMES);
    }

    let scratch = env::temp_dir().join(format!("peerbench-{}", std::process::id()));
    fs::create_dir(&scratch).unwrap();
    let mut wrong = 0;
    for (w, h) in SIZES.into_iter().filter(|_| !chosen.is_empty()) {
        let [narrow, wide] = [8, 16].map(|cell| peerbench::floor(w * h * cell));
        println!("\n### {w}x{h}\n\nFloor (memcmp + memcpy): {narrow:.2} µs at 8 bytes a cell, {wide:.2} µs at 16.\n");
        println!("{HEADER}");
        for name in &chosen {
            wrong += compare(name, &workloads::generate(name, w, h), &peers, &scratch);
        }
    }
    for path in recorded {
        println!("\n### {}\n\n{HEADER}", path.display());
        wrong += compare(&path.file_stem().unwrap().to_string_lossy(), &measure::load(path), &peers, &scratch);
    }
    fs::remove_dir_all(&scratch).unwrap();
    ExitCode::from(u8::from(wrong > 0))
}

/// Prints one row a peer and returns the number of wrong frames.
fn compare(workload: &str, load: &workloads::Workload, peers: &[(&str, Peer)], scratch: &Path) -> usize {
    let rows = peerbench::compare(load, peers, scratch);
    for ((peer, _), Row { fill, encode, best, bytes, replay, wrong }) in peers.iter().zip(&rows) {
        println!("| {workload} | {peer} | {fill:.1} | {encode:.2} | {best:.2} | {bytes:.0} | {replay:.1} | {wrong} |");
    }
    rows.iter().map(|row| row.wrong).sum()
}
