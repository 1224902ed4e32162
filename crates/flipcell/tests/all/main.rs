//! The library, through its public API. One binary links once, which keeps the tests quick.

mod animations;
mod banners;
mod characters;
mod docked;
mod drivers;
mod effects;
mod encoder;
#[cfg(unix)]
mod examples;
mod export;
mod games;
mod hosts;
mod import;
mod inline;
mod inline_keeps;
mod kit;
mod pets;
mod pictures;
mod pixels;
mod playing;
mod reuse;
mod scene_files;
mod scene_motion;
mod serve;
mod variables;

use flipcell::driver::Settings;
use flipcell::export::{Export, Format};

fn xterm() -> Settings {
    Settings::new([("TERM", "xterm-256color")])
}

fn exported(export: Export<'_>, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    export.write(format, &mut bytes).unwrap();
    bytes
}

/// A property test's settings: quick, and the same every time.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
