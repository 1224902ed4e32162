//! Fits each cell's samples to a glyph and two colours.

use std::hint::select_unpredictable as select;

use super::surface::{MOST_SAMPLES, Surface};
use crate::color::{Color, Theme};
use crate::frame::cell::PIXELS;
use crate::frame::{Cell, Frame, Mode, Packed, glyph};
use crate::simd::vectorized;
use crate::sprite::HOLE;

/// The mask of the top sample of a half block.
const UPPER_HALF: u8 = 0b01;
/// A step this large in any channel is an edge, rather than part of a gradient.
const EDGE_STEP: u8 = 80;

pub(super) fn fit(surface: &Surface, mode: Mode, ink: char, frame: &mut Frame) {
    frame.paper = surface.paper;
    let down = surface.grid.down;
    let ink = if Cell::new(ink, Color::DEFAULT, Color::DEFAULT).width() == 1 { ink } else { '#' };
    for (row, cells) in frame.cells.chunks_exact_mut(surface.cols.max(1)).enumerate() {
        let samples = |y: usize| surface.samples.row(row * down + y);
        match mode {
            Mode::Ascii => fit_ascii(cells, samples(0), ink, surface.paper),
            Mode::Half => vectorized(
                #[inline(always)]
                || fit_halves(cells, samples(0), samples(1)),
            ),
            _ => {
                for (col, cell) in cells.iter_mut().enumerate() {
                    *cell = finer(surface, mode, col, row);
                }
            }
        }
        if surface.lettered[row * down] {
            overlay_glyphs(cells, surface, row);
        }
    }
}

/// Fits a photo's one sample to a cell, with the more ink the more that it stands out from the background.
pub(super) fn fit_ramp(surface: &Surface, theme: Theme, frame: &mut Frame) {
    const RAMP: [char; 10] = [' ', '.', ':', '-', '=', '+', '*', '#', '%', '@'];
    frame.paper = surface.paper;
    let theme = if surface.paper == Color::TRANSPARENT { theme } else { Theme::of(surface.paper) };
    for (row, cells) in frame.cells.chunks_exact_mut(surface.cols.max(1)).enumerate() {
        for (cell, &sample) in cells.iter_mut().zip(surface.samples.row(row)) {
            let lightness = surface.solid(sample).lightness();
            let ink = if sample == surface.paper { 0.0 } else { theme.pick(lightness, 1.0 - lightness) };
            let step = ((ink * RAMP.len() as f32) as usize).min(RAMP.len() - 1);
            *cell = Cell::new(RAMP[step], sample, surface.paper).canonical().0;
        }
        overlay_glyphs(cells, surface, row);
    }
}

#[inline]
fn fit_ascii(cells: &mut [Packed], samples: &[Color], ink: char, paper: Color) {
    for (cell, &sample) in cells.iter_mut().zip(samples) {
        *cell = pixels(if sample == paper { ' ' } else { ink }, sample, paper);
    }
}

#[inline(always)]
fn fit_halves(cells: &mut [Packed], upper: &[Color], lower: &[Color]) {
    // This does not stop early, so that it compiles to vector instructions.
    let has_text_color = |samples: &[Color]| samples.iter().fold(false, |any, &own| any | (own == Color::DEFAULT));
    let columns = cells.iter_mut().zip(upper.iter().zip(lower));
    if has_text_color(upper) || has_text_color(lower) {
        for (cell, (&top, &bottom)) in columns {
            *cell = two_colors(Mode::Half, UPPER_HALF, top, bottom);
        }
    } else {
        for (cell, (&top, &bottom)) in columns {
            *cell = half(top, bottom);
        }
    }
}

#[inline]
pub(super) fn overlay_glyphs(cells: &mut [Packed], surface: &Surface, row: usize) {
    for (cell, slot) in cells.iter_mut().zip(&surface.slots[row * surface.cols..]) {
        if slot.cell != HOLE {
            let glyph = Cell(slot.cell);
            *cell = Cell::from_glyph(glyph.glyph(), glyph.fg(), glyph.bg()).canonical().0;
        }
    }
}

#[inline]
fn pixels(glyph: char, fg: Color, bg: Color) -> Packed {
    Cell::from_glyph(glyph::from_char(glyph) | PIXELS, fg, bg).canonical().0
}

/// [`two_colors`] for half blocks in which neither sample is the text colour. It chooses rather than branches,
/// since edges come where no processor can predict them.
#[inline(always)]
fn half(top: Color, bottom: Color) -> Packed {
    let is_flat = top == bottom;
    let is_low = top == Color::TRANSPARENT;
    let block = select(is_low, '▄', '▀');
    let ink = select(is_low, bottom, top);

    let glyph = select(is_flat, ' ', block);
    let fg = select(is_flat, Color::DEFAULT, ink);
    let bg = select(is_low | (bottom == Color::TRANSPARENT), Color::DEFAULT, bottom);
    Cell::from_parts(u32::from(glyph) | PIXELS, fg, bg).0
}

/// The cell with `inside` on the samples of `mask` and `outside` on the rest.
fn two_colors(mode: Mode, mask: u8, inside: Color, outside: Color) -> Packed {
    // Only ink can be the terminal's text colour, and only the background can be its own background.
    match (inside, outside) {
        (Color::DEFAULT, Color::DEFAULT) => pixels('█', inside, Color::TRANSPARENT),
        _ if inside == outside => pixels(' ', inside, inside),
        (Color::TRANSPARENT, _) | (_, Color::DEFAULT) => pixels(mode.glyph(mode.complement(mask)), outside, inside),
        _ => pixels(mode.glyph(mask), inside, outside),
    }
}

/// A cell of a mode that has more samples than colours.
fn finer(surface: &Surface, mode: Mode, col: usize, row: usize) -> Packed {
    let (samples, count) = surface.cell_samples(col, row);
    let samples = &samples[..count];
    let unlike = |color: Color| mask_of(samples, |sample| sample != color);

    // Braille dots are small, so its ink is whatever has been drawn, and the stage shows between the dots.
    if mode == Mode::Braille {
        let drawn = unlike(surface.paper);
        if drawn != 0 && (drawn != mode.full() || is_smooth(surface, samples)) {
            return pixels(mode.glyph(drawn), surface.mean(samples, drawn), surface.paper);
        }
    }
    if let [first, rest @ ..] = samples
        && rest.iter().all(|sample| sample == first)
    {
        return two_colors(mode, 0, *first, *first);
    }
    // The terminal's own background cannot be mixed with a colour, so where it shows it is one side of the split.
    let opaque = unlike(Color::TRANSPARENT);
    let mask = if opaque == mode.full() { best_split(surface, samples) } else { opaque };
    two_colors(mode, mask, surface.mean(samples, mask), surface.mean(samples, !mask))
}

/// Whether the samples are all much alike, as they are inside a gradient.
fn is_smooth(surface: &Surface, samples: &[Color]) -> bool {
    let first = surface.solid(samples[0]).channels();
    samples.iter().all(|&sample| {
        let channels = surface.solid(sample).channels();
        channels.iter().zip(first).all(|(a, b)| a.abs_diff(b) < EDGE_STEP)
    })
}

fn mask_of(samples: &[Color], is_chosen: impl Fn(Color) -> bool) -> u8 {
    let mut mask = 0;
    for (index, &sample) in samples.iter().enumerate() {
        mask |= u8::from(is_chosen(sample)) << index;
    }
    mask
}

/// Splits the samples between the two that differ most, and returns the lighter side.
/// Ties go to the first pair in reading order, so that a still picture never shimmers.
fn best_split(surface: &Surface, samples: &[Color]) -> u8 {
    let mut looks = [Rgb::BLACK; MOST_SAMPLES];
    for (look, &sample) in looks.iter_mut().zip(samples) {
        *look = Rgb::of(surface.solid(sample));
    }
    let mut widest = -1;
    let mut ends = [0, 0];
    for a in 0..samples.len() {
        for b in (a + 1..samples.len()).filter(|&b| samples[b] != samples[a]) {
            let apart = looks[a].distance(looks[b]);
            if apart > widest {
                widest = apart;
                ends = [a, b];
            }
        }
    }
    let [mut light, mut dark] = ends;
    if looks[light].distance(Rgb::BLACK) < looks[dark].distance(Rgb::BLACK) {
        std::mem::swap(&mut light, &mut dark);
    }
    let mut mask = 0;
    for (index, (&sample, look)) in samples.iter().zip(looks).enumerate() {
        let is_light = sample == samples[light] || look.distance(looks[light]) < look.distance(looks[dark]);
        mask |= u8::from(is_light) << index;
    }
    mask
}

#[derive(Clone, Copy)]
struct Rgb {
    red: i32,
    green: i32,
    blue: i32,
}

impl Rgb {
    const BLACK: Self = Self { red: 0, green: 0, blue: 0 };

    fn of(color: Color) -> Self {
        let [red, green, blue] = color.channels().map(i32::from);
        Self { red, green, blue }
    }

    /// How unlike the two look, as a squared distance. The eye makes most of green, and least of blue.
    fn distance(self, other: Self) -> i32 {
        const RED_WEIGHT: i32 = 2;
        const GREEN_WEIGHT: i32 = 4;

        let red = (self.red - other.red).pow(2);
        let green = (self.green - other.green).pow(2);
        let blue = (self.blue - other.blue).pow(2);
        RED_WEIGHT * red + GREEN_WEIGHT * green + blue
    }
}
