//! The encoder against five others.

use std::path::Path;

use peerbench::{Peer, RUNS, Row, Runner, SIZES, compare, geometric_mean, peers, workloads};

use crate::{Effort, Finding, chart, path, run};

const HEADER: &str = "| Workload | Size | Encode µs | Faster than | Bytes | Fewer than | Emulator µs | Faster than |
|---|---|--:|--:|--:|--:|--:|--:|";
/// The peers that `bench/peers` builds.
const PROGRAMS: [&str; 3] = ["ncurses", "notcurses", "opentui"];
/// The chart shows the workloads of this width.
const CHART_COLS: usize = 200;
const QUICK_FRAMES: usize = 60;
const QUICK_RUNS: usize = 3;

/// How flipcell compares with the best of its peers on one workload.
#[derive(Clone, Copy)]
pub struct Ratios {
    pub name: &'static str,
    cols: usize,
    /// How many times faster it encodes.
    pub faster: f64,
    /// How many times fewer bytes it writes.
    pub fewer: f64,
    /// How many times faster the emulator takes them.
    lighter: f64,
}

/// Prints a row for each workload, and returns the number of wrong frames.
pub fn measure(effort: Effort, findings: &mut Vec<Finding>) -> usize {
    assert!(run("bench/peers"), "the peers could not be built: see bench/README.md");
    let programs = PROGRAMS.map(|name| (name, path(&format!("bench/target/peers/{name}"))));
    let mut peers = vec![peers::FLIPCELL, peers::RATATUI, peers::TERMWIZ];
    peers.extend(programs.iter().map(|(name, program)| Peer { name, runner: Runner::External(program) }));

    println!("{HEADER}");
    let mut ratios = Vec::new();
    let mut wrong = 0;
    let mut over_floor = 0.0_f64;
    for (cols, rows) in SIZES {
        for name in workloads::NAMES {
            let mut load = workloads::generate(name, cols, rows);
            load.frames.truncate(effort.pick(workloads::FRAMES, QUICK_FRAMES));
            let results = compare(&load, &peers, effort.pick(RUNS, QUICK_RUNS), Path::new(&path("bench/target")));
            print!("| {name} | {cols}x{rows} ");
            let faster = print_figure(&peers, &results, |row| row.encode, 1);
            let fewer = print_figure(&peers, &results, |row| row.bytes, 0);
            let lighter = print_figure(&peers, &results, |row| row.replay, 1);
            println!("|");

            ratios.push(Ratios { name, cols, faster, fewer, lighter });
            wrong += results.iter().map(|row| row.wrong).sum::<usize>();
            if name == "static" {
                let floor = peerbench::floor(cols * rows * size_of::<flipcell::Cell>());
                over_floor = over_floor.max(results[0].encode / floor);
            }
        }
    }
    let charted: Vec<Ratios> = ratios.iter().copied().filter(|workload| workload.cols == CHART_COLS).collect();
    std::fs::write(path("bench/target/chart.toml"), chart::scene(&charted)).unwrap();

    findings.push(summary("Encoding, against the fastest peer", "faster", &ratios, |workload| workload.faster));
    findings.push(summary("Bytes, against the smallest peer", "fewer", &ratios, |workload| workload.fewer));
    findings.push(summary("The emulator's time, against the best peer", "less", &ratios, |workload| workload.lighter));
    findings.push(Finding::new("An unchanged frame", format!("{over_floor:.2}x the floor")));
    wrong
}

/// Prints our figure, which is the first, and how many times less it is than the best peer's. Returns that.
fn print_figure(peers: &[Peer], results: &[Row], figure: fn(&Row) -> f64, decimals: usize) -> f64 {
    let ours = figure(&results[0]);
    let theirs = peers.iter().map(|peer| peer.name).zip(results.iter().map(figure)).skip(1);
    let (peer, best) = theirs.min_by(|(_, a), (_, b)| a.total_cmp(b)).unwrap();
    // With no bytes to write or to take, all are level.
    if results[0].bytes == 0.0 && best < 0.1 {
        print!("| 0 | 1.00x ");
        return 1.0;
    }
    print!("| {ours:.decimals$} | {peer} {:.2}x ", best / ours);
    best / ours
}

fn summary(what: &str, better: &str, workloads: &[Ratios], ratio: fn(&Ratios) -> f64) -> Finding {
    let ratios: Vec<f64> = workloads.iter().map(ratio).collect();
    let worst = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    let mean = geometric_mean(&ratios);
    Finding::new(what, format!("{mean:.1}x {better} as a geometric mean, {worst:.2}x at worst"))
}
