//! The samples and glyphs of a picture in progress, and the rules by which they cover each other.

use std::ops::Range;

use crate::color::{Color, Theme};
use crate::frame::Packed;
use crate::frame::{Cell, Mode};
use crate::geom::CELL_HEIGHT;
use crate::geom::{Size, Vec2, vec2};
use crate::scene::Stage;
use crate::sprite::HOLE;

/// Below this opacity a pixel leaves the terminal's own background alone, rather than guess at its colour.
const FAINTEST: u8 = 24;

/// A half-open box of samples.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }
}

/// The opacity and tint that scenes pass down to their colours.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Wash {
    opacity: f32,
    tint: Color,
}

impl Wash {
    pub const NONE: Self = Self { opacity: 1.0, tint: Color::TRANSPARENT };

    pub fn faded(self, opacity: f64) -> Self {
        Self { opacity: self.opacity * opacity as f32, ..self }
    }

    /// Adds a tint that lies under the ones so far.
    pub fn tinted(self, inner: Color) -> Self {
        let (above, below) = (f64::from(self.tint.alpha()) / 255.0, f64::from(inner.alpha()) / 255.0);
        let both = above + below * (1.0 - above);
        let opaque = |color: Color| Color::hex(color.resolved(Theme::Dark).0);
        Self { tint: opaque(inner).mix(opaque(self.tint), above / both).faded(both), ..self }
    }

    #[inline]
    pub fn apply(self, color: Color, theme: Theme) -> Color {
        if self == Self::NONE || color == Color::TRANSPARENT {
            return color;
        }
        let [r, g, b] = self.tint.over(color.resolved(theme), self.tint.alpha()).channels();
        Color::rgba(r, g, b, (f32::from(color.alpha()) * self.opacity + 0.5) as u8)
    }
}

/// A glyph that has taken a cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    /// [`HOLE`] if there is none.
    pub cell: Packed,
    /// The samples that opaque pixels have covered since.
    covered: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Surface {
    pub mode: Mode,
    /// Samples to a unit, along each axis.
    pub density: Vec2,
    pub theme: Theme,
    /// The background, which is opaque or wholly transparent, as every sample is.
    pub paper: Color,
    pub cols: usize,
    /// Samples in a row.
    pub width: usize,
    pub samples: Vec<Color>,
    pub slots: Vec<Slot>,
    /// For each row of samples, whether its row of cells has had a glyph. The others take the fast paths.
    pub lettered: Vec<bool>,
}

impl Surface {
    pub fn clear(&mut self, size: Size, stage: &Stage, theme: Theme) {
        if self.slots.len() == size.area() && self.cols == usize::from(size.cols) {
            let rows = self.slots.chunks_exact_mut(self.cols.max(1));
            let lettered = self.lettered.iter().step_by(self.mode.grid().1);
            rows.zip(lettered).filter(|row| *row.1).for_each(|(row, _)| row.fill(Slot::default()));
        } else {
            self.slots.clear();
            self.slots.resize(size.area(), Slot::default());
        }
        let (across, down) = stage.mode().grid();
        (self.mode, self.theme, self.cols) = (stage.mode(), theme, size.cols.into());
        self.paper = self.over(stage.background(theme), Color::TRANSPARENT);
        (self.width, self.density) = (self.cols * across, vec2(across as f64, down as f64 / CELL_HEIGHT));
        self.samples.clear();
        self.samples.resize(size.area() * across * down, self.paper);
        self.lettered.clear();
        self.lettered.resize(usize::from(size.rows) * down, false);
    }

    pub fn area(&self) -> Area {
        Area { left: 0, top: 0, right: self.width as i32, bottom: self.lettered.len() as i32 }
    }

    /// `color` laid over a sample.
    #[inline]
    fn over(&self, color: Color, beneath: Color) -> Color {
        match color.alpha() {
            255 => color,
            0 => beneath,
            1..FAINTEST if beneath == Color::TRANSPARENT => beneath,
            alpha => color.over(self.solid(beneath), alpha),
        }
    }

    /// A sample as RGB.
    #[inline]
    pub fn solid(&self, sample: Color) -> Color {
        if sample == Color::TRANSPARENT { self.theme.backdrop() } else { sample.resolved(self.theme) }
    }

    #[inline]
    pub fn blend(&mut self, x: usize, y: usize, color: Color) {
        let index = y * self.width + x;
        self.samples[index] = self.over(color, self.samples[index]);
        if self.lettered[y] {
            self.cover_glyph(x, y, color);
        }
    }

    #[inline]
    pub fn blend_span(&mut self, y: usize, span: Range<usize>, color: Color) {
        if color.alpha() == 255 && !self.lettered[y] {
            let span = &mut self.samples[y * self.width..][span];
            // Whole blocks, the last overlapping, spare a loop over the odd samples, whose count is never predicted.
            match span.last_chunk_mut::<4>() {
                Some(last) => {
                    *last = [color; 4];
                    span.as_chunks_mut().0.fill([color; 4]);
                }
                None => span.fill(color),
            }
        } else if !self.lettered[y] && color.is_rgb() && self.is_all_rgb(y, span.clone()) {
            // With no case to tell apart, this compiles to vector instructions.
            self.samples[y * self.width..][span]
                .iter_mut()
                .for_each(|sample| *sample = color.over(*sample, color.alpha()));
        } else {
            span.for_each(|x| self.blend(x, y, color));
        }
    }

    fn is_all_rgb(&self, y: usize, span: Range<usize>) -> bool {
        self.samples[y * self.width..][span].iter().fold(true, |all, sample| all & sample.is_rgb())
    }

    /// Draws a row of pixels from `x`. `crisp` says that none is translucent.
    #[inline]
    pub fn blend_row(&mut self, x: usize, y: usize, pixels: &[Color], crisp: bool) {
        if crisp && !self.lettered[y] {
            // Choosing, rather than branching, lets the compiler use vector instructions.
            for (sample, &pixel) in self.samples[y * self.width + x..][..pixels.len()].iter_mut().zip(pixels) {
                *sample = if pixel == Color::TRANSPARENT { *sample } else { pixel };
            }
        } else {
            pixels.iter().enumerate().for_each(|(i, &pixel)| self.blend(x + i, y, pixel));
        }
    }

    /// Opaque pixels remove a glyph once they cover half its cell; translucent ones tint it.
    fn cover_glyph(&mut self, x: usize, y: usize, color: Color) {
        let (across, down) = self.mode.grid();
        let index = y / down * self.cols + x / across;
        let Slot { cell, covered } = self.slots[index];
        if cell == HOLE || color == Color::TRANSPARENT {
            return;
        }
        if color.alpha() == 255 {
            let covered = covered | 1 << (y % down * across + x % across);
            self.slots[index].covered = covered;
            if covered.count_ones() as usize * 2 >= across * down {
                self.remove_glyph(index);
            }
        } else if (x % across, y % down) == (0, down / 2) {
            // One sample speaks for the cell, so that a veil tints a glyph once in every mode.
            self.slots[index].cell = [cell[0], self.over(color, Color(cell[1])).0, self.over(color, Color(cell[2])).0];
        }
    }

    fn remove_glyph(&mut self, index: usize) {
        let both = match Cell(self.slots[index].cell).width() {
            0 => index - 1..index + 1,
            width => index..index + width,
        };
        self.slots[both].fill(Slot::default());
    }

    /// Gives a cell, or two, to a glyph whose colours may be translucent.
    pub fn put_glyph(&mut self, col: usize, row: usize, cell: Cell) {
        let index = row * self.cols + col;
        let old = Some(self.slots[index].cell).filter(|&old| old != HOLE);
        if cell.fg().alpha().max(cell.bg().alpha()) < if old.is_some() { 128 } else { FAINTEST } {
            return;
        }
        // A background cannot be the terminal's text colour, so that one is given as RGB.
        let solid_ink = |color: Color| if color == Color::DEFAULT { self.theme.text() } else { color };
        let own = if cell.bg() == Color::DEFAULT { Color::TRANSPARENT } else { cell.bg() };
        let bg = solid_ink(self.over(own, old.map_or_else(|| self.average(col, row), |old| Color(old[2]))));
        // The terminal's text colour suits its own background, and would be lost on one of the other kind.
        let is_lost = cell.fg() == Color::DEFAULT && bg.is_rgb() && Theme::of(bg) != self.theme;
        let cell = Cell([cell.glyph(), if is_lost { Theme::of(bg).text() } else { self.over(cell.fg(), bg) }.0, bg.0]);
        (index..index + cell.width()).for_each(|index| self.remove_glyph(index));
        self.slots[index].cell = cell.0;
        if cell.width() == 2 {
            self.slots[index + 1].cell = cell.tail().0;
        }
        let (across, down) = self.mode.grid();
        self.lettered[row * down..][..down].fill(true);
        if own != Color::TRANSPARENT {
            // The background stays behind if pixels later remove the glyph.
            for y in row * down..(row + 1) * down {
                self.samples[y * self.width + col * across..][..across * cell.width()].fill(bg);
            }
        }
    }

    /// A cell's samples in reading order; only the first `across * down` count.
    #[inline]
    pub fn cell_samples(&self, col: usize, row: usize) -> ([Color; 8], usize) {
        let (across, down) = self.mode.grid();
        let mut samples = [Color::TRANSPARENT; 8];
        for y in 0..down {
            for x in 0..across {
                samples[y * across + x] = self.samples[(row * down + y) * self.width + col * across + x];
            }
        }
        (samples, across * down)
    }

    fn average(&self, col: usize, row: usize) -> Color {
        let (samples, count) = self.cell_samples(col, row);
        self.mean(&samples[..count], u8::MAX)
    }

    /// The mean of the samples in `mask`. If they are all alike it is exactly theirs, whatever kind it is.
    pub fn mean(&self, samples: &[Color], mask: u8) -> Color {
        let chosen = || samples.iter().enumerate().filter(|(i, _)| mask >> i & 1 == 1).map(|(_, &sample)| sample);
        let first = chosen().next().unwrap_or(Color::TRANSPARENT);
        if chosen().all(|sample| sample == first) {
            return first;
        }
        let (mut sum, count) = ([0; 3], chosen().count() as u32);
        for channels in chosen().map(|sample| self.solid(sample).channels()) {
            (0..3).for_each(|i| sum[i] += u32::from(channels[i]));
        }
        let [r, g, b] = sum.map(|total| ((total + count / 2) / count) as u8);
        Color::rgb(r, g, b)
    }
}
