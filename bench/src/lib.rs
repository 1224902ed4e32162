//! Runs peers on a workload, side by side.

pub mod measure;
pub mod peers;
mod replay;
pub mod workloads;

use std::path::Path;

const RUNS: usize = 7;
pub const SIZES: [(usize, usize); 2] = [(80, 24), (200, 60)];

pub enum Peer<'a> {
    BuiltIn(peers::Constructor),
    External(&'a str),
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

/// Microseconds to compare and copy this many bytes.
pub fn floor(bytes: usize) -> f64 {
    median((0..RUNS).map(|_| measure::floor(bytes)))
}

/// One row for each peer.
pub fn compare(load: &workloads::Workload, peers: &[(&str, Peer)], scratch: &Path) -> Vec<Row> {
    assert_eq!(load.frames.len(), workloads::FRAMES, "the number of frames in a workload");
    let dump = scratch.join("workload");
    measure::dump(load, &dump);
    let pass = |peer: &Peer, sink: &Path| match peer {
        Peer::BuiltIn(new) => measure::in_process(*new, load),
        Peer::External(program) => measure::external(program, &dump, sink),
    };
    let outputs: Vec<_> = peers.iter().map(|(_, peer)| pass(peer, &scratch.join("output")).1).collect();

    // The peers take turns, so that a noisy moment does not land on one of them only.
    let mut samples = vec![Vec::new(); peers.len()];
    for i in (0..RUNS).flat_map(|_| 0..peers.len()) {
        samples[i].push((pass(&peers[i].1, Path::new("/dev/null")).0, replay::time(load, &outputs[i])));
    }

    let mut rows = Vec::new();
    for (output, runs) in outputs.into_iter().zip(samples) {
        let [fill, encode] = [0, 1].map(|i| median(runs.iter().map(|run| per_frame(|f| run.0[f][i]))) / 1e3);
        let best = per_frame(|f| runs.iter().map(|run| run.0[f][1]).min().unwrap()) / 1e3;
        let bytes = per_frame(|f| output[f].len() as u64);
        let replay = median(runs.iter().map(|run| run.1));
        let wrong = replay::wrong_frames(load, &output);

        rows.push(Row { fill, encode, best, bytes, replay, wrong });
    }
    rows
}

/// The mean over every frame but the first, which paints the whole screen.
fn per_frame(value: impl Fn(usize) -> u64) -> f64 {
    (1..workloads::FRAMES).map(value).sum::<u64>() as f64 / (workloads::FRAMES - 1) as f64
}

pub fn median(samples: impl Iterator<Item = f64>) -> f64 {
    let mut sorted: Vec<f64> = samples.collect();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}
