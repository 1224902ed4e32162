//! One timed pass of one peer over a workload.

use crate::peers::Constructor;
use crate::workloads::{Cell, Workload};
use std::{fs, hint::black_box, path::Path, process::Command, time::Instant};

/// The nanoseconds of each frame: `[fill, encode]`.
pub type Times = Vec<[u64; 2]>;
/// The bytes of each frame.
pub type Output = Vec<Vec<u8>>;

pub fn in_process(new: Constructor, load: &Workload) -> (Times, Output) {
    let mut peer = new(load.width, load.height);
    let (mut bytes, mut nanos, mut output) = (Vec::new(), Vec::new(), Vec::new());
    for grid in &load.frames {
        bytes.clear();
        let start = Instant::now();
        peer.fill(grid);
        let filled = Instant::now();
        peer.encode(&mut bytes);
        nanos.push([filled - start, filled.elapsed()].map(|d| d.as_nanos() as u64));
        output.push(bytes.clone());
    }
    (nanos, output)
}

/// Writes the workload for external peers, in the format the README gives.
pub fn dump(load: &Workload, path: &Path) {
    let header = [load.width, load.height, load.frames.len()].map(|n| n as u32);
    let cells = load.frames.iter().flatten().flat_map(|c| [c.ch as u32, c.fg, c.bg]);
    fs::write(path, header.into_iter().chain(cells).flat_map(u32::to_ne_bytes).collect::<Vec<_>>()).unwrap();
}

/// Reads a workload back from that format.
pub fn load(path: &Path) -> Workload {
    let bytes = fs::read(path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    let words: Vec<u32> = bytes.as_chunks::<4>().0.iter().map(|&word| u32::from_ne_bytes(word)).collect();
    let (width, height) = (words[0] as usize, words[1] as usize);
    assert_eq!(words.len(), 3 + words[2] as usize * width * height * 3, "a workload has whole frames");
    let cell = |&[ch, fg, bg]: &[u32; 3]| Cell { ch: char::from_u32(ch).unwrap(), fg, bg };
    let frames = words[3..].as_chunks::<3>().0.chunks(width * height).map(|grid| grid.iter().map(cell).collect());
    Workload { width, height, frames: frames.collect() }
}

/// Runs `program DUMP SINK`. Timed passes use /dev/null as the sink, so their output is empty.
pub fn external(program: &str, dump: &Path, sink: &Path) -> (Times, Output) {
    let run = Command::new(program).args([dump, sink]).output().unwrap_or_else(|e| panic!("{program}: {e}"));
    assert!(run.status.success(), "{program}: {}", String::from_utf8_lossy(&run.stderr));
    let numbers: Vec<u64> = String::from_utf8_lossy(&run.stdout).split_whitespace().flat_map(str::parse).collect();
    let (frames, bytes, mut start) = (numbers.as_chunks::<3>().0, fs::read(sink).unwrap(), 0);
    let output = frames.iter().map(|&[_, _, end]| {
        let end = bytes.len().min(end as usize);
        bytes[std::mem::replace(&mut start, end)..end].to_vec()
    });
    (frames.iter().map(|f| [f[0], f[1]]).collect(), output.collect())
}

/// Microseconds to compare two equal, cache-warm buffers and copy one onto the other.
pub fn floor(bytes: usize) -> f64 {
    let (next, mut shown) = (vec![1u8; bytes], vec![1u8; bytes]);
    let start = Instant::now();
    for _ in 0..1000 {
        black_box(black_box(&next) == black_box(&shown));
        shown.copy_from_slice(&next);
    }
    start.elapsed().as_secs_f64() * 1e3
}
