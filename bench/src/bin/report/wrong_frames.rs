//! Plays the bytes of whole frames into an emulator, and holds what that shows against what was drawn.

use std::collections::HashSet;

use flipcell::{Encoder, PixelEncoder, Raster};
use flipcell_testkit::Emulator;
use framecosts::scenes::{self, CELL_HEIGHT, CELL_WIDTH, FRAMES, Playing, WINDOW};

use crate::Effort;

/// Looking at every pixel of every frame would take minutes, so a few frames in a row are looked at, this often.
const STRETCH_EVERY: u32 = 50;
const QUICK_STRETCH_EVERY: u32 = 150;
const STRETCH: u32 = 5;
const SIXEL_COLORS: usize = 256;
/// Sixel has 101 levels to a channel.
const SIXEL_ROUNDING: u8 = 2;
/// A picture with more colours than sixel has must lose some. One of Jetpack's is then 17 levels out.
const SIXEL_QUANTIZING: u8 = 24;

pub fn count(scene: &str, medium: &str, effort: Effort) -> usize {
    let mut play = scenes::start(scene);
    let differences = match medium {
        "cells" => in_cells(&mut *play),
        _ => in_pixels(&mut *play, medium == "sixel", effort.pick(STRETCH_EVERY, QUICK_STRETCH_EVERY)),
    };
    if let Some(first) = differences.first() {
        eprintln!("{scene} in {medium}: {first}");
    }
    differences.len()
}

fn in_cells(play: &mut dyn Playing) -> Vec<String> {
    let mut encoder = Encoder::new();
    let mut terminal = Emulator::new(WINDOW.cols, WINDOW.rows);
    let mut differences = Vec::new();
    for _ in 0..FRAMES {
        play.step();
        let frame = play.frame();
        let mut bytes = Vec::new();
        encoder.encode(frame, &mut bytes);
        terminal.feed(&bytes);
        differences.extend(terminal.difference(frame));
    }
    differences
}

fn in_pixels(play: &mut dyn Playing, is_sixel: bool, every: u32) -> Vec<String> {
    // Sixel leaves the bottom row to characters.
    let rows = if is_sixel { WINDOW.rows - 1 } else { WINDOW.rows };
    let mut differences = Vec::new();
    for _ in 0..FRAMES / every {
        (STRETCH..every).for_each(|_| play.step());
        let mut encoder = if is_sixel { PixelEncoder::sixel() } else { PixelEncoder::kitty(1) };
        let mut terminal = Emulator::new(WINDOW.cols, WINDOW.rows);
        terminal.cell_size = (CELL_WIDTH.into(), CELL_HEIGHT.into());
        for _ in 0..STRETCH {
            play.step();
            let raster = play.raster();
            let mut bytes = Vec::new();
            encoder.encode(raster, &mut bytes);
            terminal.feed(&bytes);
            let tolerance = if is_sixel { sixel_tolerance(raster) } else { 0 };
            differences.extend(terminal.pixel_difference(raster, rows, tolerance));
        }
    }
    differences
}

fn sixel_tolerance(raster: &Raster) -> u8 {
    let mut colors = HashSet::new();
    for y in 0..raster.height() {
        let mut row = Vec::from_iter((0..raster.width()).map(|x| raster.pixel(x, y)));
        row.dedup();
        colors.extend(row);
    }
    if colors.len() <= SIXEL_COLORS { SIXEL_ROUNDING } else { SIXEL_QUANTIZING }
}
