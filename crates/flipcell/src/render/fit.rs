//! Fits each cell's samples to a glyph and two colours.

use std::hint::select_unpredictable as select;

use super::surface::Surface;
use crate::color::Color;
use crate::frame::cell::PIXELS;
use crate::frame::{Cell, Frame, Mode};
use crate::frame::{Packed, glyph};
use crate::sprite::HOLE;

pub(super) fn fit(surface: &Surface, ink: char, frame: &mut Frame) {
    frame.paper = surface.paper;
    let down = surface.mode.grid().1;
    let ink = if Cell::new(ink, Color::DEFAULT, Color::DEFAULT).width() == 1 { ink } else { '#' };
    for (row, cells) in frame.cells.chunks_exact_mut(surface.cols.max(1)).enumerate() {
        let samples = &surface.samples[row * down * surface.width..][..down * surface.width];
        match surface.mode {
            Mode::Ascii => {
                for (cell, &sample) in cells.iter_mut().zip(samples) {
                    *cell = pixels(if sample == surface.paper { ' ' } else { ink }, sample, surface.paper);
                }
            }
            Mode::Half => {
                let (upper, lower) = samples.split_at(surface.width);
                let cells = cells.iter_mut().zip(upper.iter().zip(lower));
                if samples.iter().fold(false, |any, &sample| any | (sample == Color::DEFAULT)) {
                    cells.for_each(|(cell, (&top, &bottom))| *cell = two_colors(Mode::Half, 0b01, top, bottom));
                } else {
                    cells.for_each(|(cell, (&top, &bottom))| *cell = half(top, bottom));
                }
            }
            _ => cells.iter_mut().enumerate().for_each(|(col, cell)| *cell = finer(surface, col, row)),
        }
        if surface.lettered[row * down] {
            let slots = cells.iter_mut().zip(&surface.slots[row * surface.cols..]);
            for (cell, slot) in slots.filter(|(_, slot)| slot.cell != HOLE) {
                *cell = Cell::from_glyph(slot.cell[0], Color(slot.cell[1]), Color(slot.cell[2])).canonical().0;
            }
        }
    }
}

#[inline]
fn pixels(glyph: char, fg: Color, bg: Color) -> Packed {
    Cell::from_glyph(glyph::from_char(glyph) | PIXELS, fg, bg).canonical().0
}

/// [`two_colors`] for half blocks in which neither sample is the text colour. It chooses rather than branches,
/// since edges come where no processor can predict them.
#[inline]
fn half(top: Color, bottom: Color) -> Packed {
    let (is_flat, is_low) = (top == bottom, top == Color::TRANSPARENT);
    let (glyph, ink) = (select(is_low, '▄' as u32, '▀' as u32), select(is_low, bottom.0, top.0));
    [
        select(is_flat, ' ' as u32, glyph) | PIXELS,
        select(is_flat, Color::DEFAULT.0, ink),
        select(is_low | (bottom == Color::TRANSPARENT), Color::DEFAULT.0, bottom.0),
    ]
}

/// The cell with `inside` on the samples of `mask` and `outside` on the rest.
fn two_colors(mode: Mode, mask: u8, inside: Color, outside: Color) -> Packed {
    // Only ink can be the terminal's text colour, and only the background can be its own background.
    match (inside, outside) {
        (Color::DEFAULT, Color::DEFAULT) => pixels('█', inside, Color::TRANSPARENT),
        _ if inside == outside => pixels(' ', inside, inside),
        (Color::TRANSPARENT, _) | (_, Color::DEFAULT) => pixels(mode.glyph(!mask & mode.full()), outside, inside),
        _ => pixels(mode.glyph(mask), inside, outside),
    }
}

fn finer(surface: &Surface, col: usize, row: usize) -> Packed {
    let (samples, count) = surface.cell_samples(col, row);
    let (samples, mode) = (&samples[..count], surface.mode);
    let unlike = |color: Color| mask_of(samples, |sample| sample != color);
    let drawn = unlike(surface.paper);
    // Braille dots are small, so its ink is whatever has been drawn, and the stage shows between the dots.
    if mode == Mode::Braille && drawn != 0 && (drawn != mode.full() || is_smooth(surface, samples)) {
        return pixels(mode.glyph(drawn), surface.mean(samples, drawn), surface.paper);
    }
    if unlike(samples[0]) == 0 {
        return two_colors(mode, 0, samples[0], samples[0]);
    }
    let mask = Some(unlike(Color::TRANSPARENT)).filter(|&mask| mask != mode.full());
    let mask = mask.unwrap_or_else(|| best_split(surface, samples));
    two_colors(mode, mask, surface.mean(samples, mask), surface.mean(samples, !mask))
}

/// Whether the samples are all much alike, as they are inside a gradient.
fn is_smooth(surface: &Surface, samples: &[Color]) -> bool {
    let first = surface.solid(samples[0]).channels();
    samples.iter().all(|&sample| surface.solid(sample).channels().iter().zip(first).all(|(a, b)| a.abs_diff(b) < 80))
}

fn mask_of(samples: &[Color], chosen: impl Fn(Color) -> bool) -> u8 {
    samples.iter().enumerate().fold(0, |mask, (i, &sample)| mask | u8::from(chosen(sample)) << i)
}

/// Splits the samples between the two that differ most, and returns the lighter side.
/// Ties go to the first pair in reading order, so that a still picture never shimmers.
fn best_split(surface: &Surface, samples: &[Color]) -> u8 {
    let rgb = |sample: Color| surface.solid(sample).channels().map(i32::from);
    let distance = |a: Color, b: Color| {
        let (a, b) = (rgb(a), rgb(b));
        2 * (a[0] - b[0]).pow(2) + 4 * (a[1] - b[1]).pow(2) + (a[2] - b[2]).pow(2)
    };
    let mut widest = (-1, samples[0], samples[0]);
    for (i, &a) in samples.iter().enumerate() {
        for &b in samples[i + 1..].iter().filter(|&&b| b != a) {
            let apart = distance(a, b);
            if apart > widest.0 {
                widest = (apart, a, b);
            }
        }
    }
    let (_, a, b) = widest;
    let (light, dark) = if distance(a, Color::hex(0)) >= distance(b, Color::hex(0)) { (a, b) } else { (b, a) };
    mask_of(samples, |sample| sample == light || distance(sample, light) < distance(sample, dark))
}
