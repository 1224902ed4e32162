//! The whole path from a scene to bytes, its growth, and exporting.

use std::time::Instant;

use flipcell::export::{Export, Format};
use flipcell::scenefile::SceneFile;
use flipcell::{Size, secs};

use crate::crowd::crowd;
use crate::drawing::{FRAMES, Movement, Things, WINDOW, with_flipcell, with_ratatui};
use crate::maps::scrolling;
use crate::{Finding, path};

/// It has ten times the cells of `WINDOW`, and the same shape.
const LARGE_WINDOW: Size = Size::new(632, 190);

pub fn measure(findings: &mut Vec<Finding>) {
    findings.push(against_ratatui("100 shapes", 100, Things::Shapes, Movement::All));
    findings.push(against_ratatui("1,000 sprites", 1000, Things::Sprites, Movement::All));
    findings.push(against_ratatui("1,000 sprites of which a tenth move", 1000, Things::Sprites, Movement::Tenth));

    let shapes_in = |window| with_flipcell(100, Things::Shapes, Movement::All, window);
    let [few, many] = race([&mut shapes_in(WINDOW), &mut shapes_in(LARGE_WINDOW)]);
    findings.push(growth("10x the cells", many / few));

    let [few, many] = race([&mut crowd(1000), &mut crowd(10_000)]);
    findings.push(growth("10x the entities", many / few));
    let tick = many * 1e3 / f64::from(FRAMES);
    let what = "10,000 colliding sprites: tick, contacts, render";
    findings.push(Finding::new(what, format!("{tick:.1} ms")));

    let [small, large] = race([&mut scrolling(100), &mut scrolling(1000)]);
    let micros = large * 1e6 / f64::from(FRAMES);
    let measured = format!("{:.2}x the time ({micros:.0} µs a frame)", large / small);
    findings.push(Finding::new("A map of 1,000x1,000 against one of 100x100", measured));

    findings.push(gif_export());
}

fn against_ratatui(what: &str, count: u32, things: Things, movement: Movement) -> Finding {
    let [ours, theirs] =
        race([&mut with_flipcell(count, things, movement, WINDOW), &mut with_ratatui(count, things, movement)]);
    let faster = theirs / ours;
    let micros = ours * 1e6 / f64::from(FRAMES);
    let what = format!("Scene to bytes against ratatui's Canvas, {what}");
    Finding::new(what, format!("{faster:.1}x faster ({micros:.0} µs a frame)"))
}

fn growth(what: &str, ratio: f64) -> Finding {
    Finding::new(what, format!("{ratio:.1}x the time"))
}

fn gif_export() -> Finding {
    const SECONDS: f64 = 10.0;
    let show = SceneFile::open(path("crates/flipcell-demos/scenes/showcase.toml")).unwrap().show();
    let mut export = || Export::new(&show).to(secs(SECONDS)).write(Format::Gif, std::io::sink()).unwrap();
    let [took] = race([&mut export]);
    let speed = SECONDS / took;
    Finding::new("10 s of `demo:showcase` to GIF, 30 fps", format!("{speed:.0}x real time"))
}

/// The median seconds that each takes. They take turns, so that a noisy moment does not land on one only.
pub fn race<const N: usize>(mut runners: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..peerbench::RUNS {
        for (run, own) in runners.iter_mut().zip(&mut times) {
            let start = Instant::now();
            run();
            own.push(start.elapsed().as_secs_f64());
        }
    }
    times.map(|own| peerbench::median(own.into_iter()))
}
