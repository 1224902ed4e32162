//! Runs peers on a workload, side by side.

mod games;
pub mod measure;
pub mod peers;
mod replay;
pub mod workloads;

use std::path::Path;

use measure::{FrameTime, Pass};
use workloads::Workload;

/// How many times everything is timed. It is odd, so that there is a middle one.
pub const RUNS: usize = 7;
/// Columns and rows: the classic terminal, and a large one.
pub const SIZES: [(usize, usize); 2] = [(80, 24), (200, 60)];

const NANOS_PER_MICRO: f64 = 1e3;

pub struct Peer<'a> {
    pub name: &'a str,
    pub runner: Runner<'a>,
}

pub enum Runner<'a> {
    BuiltIn(peers::Constructor),
    /// The path of a program.
    External(&'a str),
}

impl Peer<'_> {
    fn pass(&self, load: &Workload, dump: &Path, sink: &Path) -> Pass {
        match self.runner {
            Runner::BuiltIn(new) => measure::in_process(new, load),
            Runner::External(program) => measure::external(program, dump, sink),
        }
    }
}

/// One peer's means a frame. Times are in microseconds; the README explains each.
pub struct Row {
    pub fill: f64,
    pub encode: f64,
    pub best: f64,
    pub bytes: f64,
    pub replay: f64,
    pub wrong: usize,
}

/// All that has been measured of one peer.
struct Samples {
    output: Vec<Vec<u8>>,
    /// The times of every frame, for each run.
    runs: Vec<Vec<FrameTime>>,
    replays: Vec<f64>,
}

impl Samples {
    fn row(&self, load: &Workload) -> Row {
        let typical = |part: fn(&FrameTime) -> u64| {
            let means = self.runs.iter().map(|run| per_frame(load, |frame| part(&run[frame])));
            median(means) / NANOS_PER_MICRO
        };
        let fastest_encode = |frame: usize| self.runs.iter().map(|run| run[frame].encode).min().unwrap();
        Row {
            fill: typical(|time| time.fill),
            encode: typical(|time| time.encode),
            best: per_frame(load, fastest_encode) / NANOS_PER_MICRO,
            bytes: per_frame(load, |frame| self.output[frame].len() as u64),
            replay: median(self.replays.iter().copied()),
            wrong: replay::wrong_frames(load, &self.output),
        }
    }
}

/// Microseconds to compare and copy this many bytes.
pub fn floor(bytes: usize) -> f64 {
    median((0..RUNS).map(|_| measure::floor(bytes)))
}

/// One row for each peer.
pub fn compare(load: &Workload, peers: &[Peer], runs: usize, scratch: &Path) -> Vec<Row> {
    assert!(load.frames.len() > 1, "a workload has at least two frames");
    let dump = scratch.join("workload");
    measure::dump(load, &dump);

    let mut samples = Vec::new();
    for peer in peers {
        let output = peer.pass(load, &dump, &scratch.join("output")).output;
        samples.push(Samples { output, runs: Vec::new(), replays: Vec::new() });
    }
    // The peers take turns, so that a noisy moment does not land on one of them only.
    for _ in 0..runs {
        for (peer, own) in peers.iter().zip(&mut samples) {
            own.runs.push(peer.pass(load, &dump, Path::new("/dev/null")).times);
            own.replays.push(replay::time(load, &own.output));
        }
    }
    samples.iter().map(|own| own.row(load)).collect()
}

/// The mean over every frame but the first, which paints the whole screen.
fn per_frame(load: &Workload, value: impl Fn(usize) -> u64) -> f64 {
    let total: u64 = (1..load.frames.len()).map(value).sum();
    total as f64 / (load.frames.len() - 1) as f64
}

pub fn median(samples: impl Iterator<Item = f64>) -> f64 {
    let mut sorted: Vec<f64> = samples.collect();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    let sum_of_logs: f64 = ratios.iter().map(|ratio| ratio.ln()).sum();
    (sum_of_logs / ratios.len() as f64).exp()
}
