//! The encoder with AVX2, beside itself as other processors run it.

use std::path::Path;

use peerbench::{Peer, RUNS, Runner, SIZES, compare, geometric_mean, workloads};

use crate::{Finding, path, run};

const BUILD: &str = "cargo build --quiet --release --manifest-path bench/Cargo.toml --bin driver";

pub fn measure() -> Finding {
    assert!(run(BUILD));
    assert!(run(&format!("env RUSTFLAGS=--cfg=flipcell_portable {BUILD} --target-dir bench/target/portable")));
    let programs = [path("bench/target/release/driver"), path("bench/target/portable/release/driver")];
    let peers = programs.each_ref().map(|program| Peer { name: "flipcell", runner: Runner::External(program) });

    let mut ratios = Vec::new();
    let (cols, rows) = SIZES[0];
    for name in workloads::NAMES {
        let results = compare(&workloads::generate(name, cols, rows), &peers, RUNS, Path::new(&path("bench/target")));
        ratios.push(results[1].encode / results[0].encode);
    }
    let most = ratios.iter().copied().fold(0.0, f64::max);
    let measured = format!("{:.2}x the time as a geometric mean, {most:.2}x at worst", geometric_mean(&ratios));
    Finding::new(format!("Encoding without AVX2, at {cols}x{rows}"), measured)
}
