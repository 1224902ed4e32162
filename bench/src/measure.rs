//! One timed pass of one peer over a workload.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::peers::Constructor;
use crate::workloads::{Cell, Workload};

/// The nanoseconds that one frame took.
pub struct FrameTime {
    pub fill: u64,
    pub encode: u64,
}

#[derive(Default)]
pub struct Pass {
    pub times: Vec<FrameTime>,
    /// The bytes of each frame.
    pub output: Vec<Vec<u8>>,
}

pub fn in_process(new: Constructor, load: &Workload) -> Pass {
    let mut peer = new(load.width, load.height);
    let mut pass = Pass::default();
    let mut bytes = Vec::new();
    for grid in &load.frames {
        bytes.clear();
        let start = Instant::now();
        peer.fill(grid);
        let filled = Instant::now();
        peer.encode(&mut bytes);
        let encode = filled.elapsed().as_nanos() as u64;
        let fill = (filled - start).as_nanos() as u64;
        pass.times.push(FrameTime { fill, encode });
        pass.output.push(bytes.clone());
    }
    pass
}

/// Writes the workload for external peers, in the format the README gives.
pub fn dump(load: &Workload, path: &Path) {
    let mut words = vec![load.width as u32, load.height as u32, load.frames.len() as u32];
    for cell in load.frames.iter().flatten() {
        words.extend([cell.ch as u32, cell.fg, cell.bg]);
    }
    let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_ne_bytes).collect();
    fs::write(path, bytes).unwrap();
}

/// Reads a workload back from that format.
pub fn load(path: &Path) -> Workload {
    let bytes = fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let (words, _) = bytes.as_chunks();
    let words: Vec<u32> = words.iter().map(|&word| u32::from_ne_bytes(word)).collect();
    let (header, body) = words.split_first_chunk().expect("a workload has a header");
    let [width, height, frame_count] = header.map(|word| word as usize);
    assert_eq!(body.len(), frame_count * width * height * 3, "a workload has whole frames");

    let (cells, _) = body.as_chunks();
    let cells: Vec<Cell> = cells.iter().map(|&[ch, fg, bg]| Cell { ch: char::from_u32(ch).unwrap(), fg, bg }).collect();
    let frames = cells.chunks(width * height).map(<[Cell]>::to_vec).collect();
    Workload { width, height, frames }
}

/// Runs `program DUMP SINK`. Timed passes use /dev/null as the sink, so their output is empty.
pub fn external(program: &str, dump: &Path, sink: &Path) -> Pass {
    let run = Command::new(program).args([dump, sink]).output().unwrap_or_else(|error| panic!("{program}: {error}"));
    assert!(run.status.success(), "{program}: {}", String::from_utf8_lossy(&run.stderr));
    let numbers: Vec<u64> = String::from_utf8_lossy(&run.stdout).split_whitespace().flat_map(str::parse).collect();
    let (lines, _) = numbers.as_chunks();
    let bytes = fs::read(sink).unwrap();

    let mut pass = Pass::default();
    let mut start = 0;
    for &[fill, encode, bytes_so_far] in lines {
        let end = bytes.len().min(bytes_so_far as usize);
        pass.times.push(FrameTime { fill, encode });
        pass.output.push(bytes[start..end].to_vec());
        start = end;
    }
    pass
}

/// Microseconds to compare two equal, cache-warm buffers and copy one onto the other.
pub fn floor(bytes: usize) -> f64 {
    const ROUNDS: u32 = 1000;
    let next = vec![1u8; bytes];
    let mut shown = next.clone();
    let start = Instant::now();
    for _ in 0..ROUNDS {
        black_box(black_box(&next) == black_box(&shown));
        shown.copy_from_slice(&next);
    }
    start.elapsed().as_secs_f64() * 1e6 / f64::from(ROUNDS)
}
