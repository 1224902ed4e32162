//! The samples and glyphs of a picture in progress, and the rules by which they cover each other.

use std::ops::Range;

use super::grid::SampleGrid;
use crate::color::{Color, OPAQUE, Shades, Theme};
use crate::frame::Area;
use crate::frame::cell::FILLER;
use crate::frame::{Cell, Mode, Packed, Style};
use crate::geom::{CELL_HEIGHT, Size, Vec2, vec2};
use crate::scene::Viewport;
use crate::sprite::HOLE;

/// Below this opacity a pixel leaves the terminal's own background alone, rather than guess at its colour.
const FAINTEST: u8 = 24;
/// Below this opacity a glyph does not replace another, so that a cross-fade switches half way.
const HALF_OPAQUE: u8 = 128;
/// The samples of a cell in the finest modes.
pub(super) const MOST_SAMPLES: usize = 8;
/// The samples that one vector instruction stores.
const BLOCK: usize = 4;

/// A glyph that has taken a cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PlacedGlyph {
    /// [`HOLE`] if there is none.
    pub cell: Packed,
    /// The samples that opaque pixels have covered since.
    covered: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Surface {
    /// The stage's own.
    pub mode: Mode,
    pub grid: SampleGrid,
    /// Its samples are real pixels, which may be translucent.
    pub is_fine: bool,
    /// The size of a dot, and so the width of an outline, in samples.
    pub stroke: Vec2,
    /// The samples that shapes and sprites may have been drawn on.
    pub drawn: Area,
    /// Samples to a unit, along each axis.
    pub density: Vec2,
    shades: Shades,
    /// The background, which is opaque or wholly transparent, as every sample of a mode is.
    pub paper: Color,
    pub cols: usize,
    /// Samples in a row.
    pub width: usize,
    pub samples: Vec<Color>,
    pub slots: Vec<PlacedGlyph>,
    /// For each row of samples, whether its row of cells has had a glyph. The others take the fast paths.
    pub lettered: Vec<bool>,
}

impl Surface {
    /// Makes ready for a picture in every way but clearing the samples.
    pub fn prepare(&mut self, viewport: &Viewport, grid: SampleGrid, shades: Shades) {
        let size = viewport.window;
        let stage = &viewport.stage;
        self.clear_slots(size);
        self.mode = stage.mode();
        self.grid = grid;
        self.is_fine = viewport.medium.in_pixels;
        self.density = vec2(grid.across as f64, grid.down as f64 / CELL_HEIGHT);
        let (across, down) = stage.mode().grid();
        self.stroke = vec2(grid.across as f64 / across as f64, grid.down as f64 / down as f64);
        self.shades = shades;
        self.paper = self.over(stage.background(shades.theme), Color::TRANSPARENT);
        self.cols = size.cols.into();
        self.width = self.cols * grid.across;
        self.drawn = Area::default();
        self.lettered.clear();
        self.lettered.resize(usize::from(size.rows) * grid.down, false);
    }

    pub fn clear(&mut self) {
        self.samples.clear();
        self.samples.resize(self.width * self.lettered.len(), self.paper);
    }

    /// If the size is as it was, only the rows that had glyphs need clearing.
    fn clear_slots(&mut self, size: Size) {
        if self.slots.len() != size.area() || self.cols != usize::from(size.cols) {
            self.slots.clear();
            self.slots.resize(size.area(), PlacedGlyph::default());
            return;
        }
        let rows = self.slots.chunks_exact_mut(self.cols.max(1));
        for (row, &is_lettered) in rows.zip(self.lettered.iter().step_by(self.grid.down.max(1))) {
            if is_lettered {
                row.fill(PlacedGlyph::default());
            }
        }
    }

    pub fn area(&self) -> Area {
        Area { left: 0, top: 0, right: self.width as i32, bottom: self.lettered.len() as i32 }
    }

    /// `color` laid over a sample.
    #[inline]
    fn over(&self, color: Color, beneath: Color) -> Color {
        match color.alpha() {
            OPAQUE => color,
            0 => beneath,
            1..FAINTEST if beneath == Color::TRANSPARENT => beneath,
            alpha => color.over(self.solid(beneath), alpha),
        }
    }

    /// A sample as RGB.
    #[inline]
    pub fn solid(&self, sample: Color) -> Color {
        self.shades.flatten(sample)
    }

    #[inline]
    pub fn blend(&mut self, x: usize, y: usize, color: Color) {
        let index = y * self.width + x;
        let beneath = self.samples[index];
        let stays_translucent = self.is_fine && beneath.alpha() < OPAQUE && (1..OPAQUE).contains(&color.alpha());
        self.samples[index] = match beneath {
            Color::TRANSPARENT if stays_translucent => color,
            _ if stays_translucent => color.over_translucent(beneath),
            _ => self.over(color, beneath),
        };
        if self.lettered[y] {
            self.cover_glyph(x, y, color);
        }
    }

    #[inline]
    pub fn blend_span(&mut self, y: usize, span: Range<usize>, color: Color) {
        if color.alpha() == OPAQUE && !self.lettered[y] {
            fill_by_blocks(&mut self.samples[y * self.width..][span], color);
        } else if !self.lettered[y] && color.is_rgb() && self.is_all_rgb(y, span.clone()) {
            // With no case to tell apart, this compiles to vector instructions.
            let alpha = color.alpha();
            for sample in &mut self.samples[y * self.width..][span] {
                *sample = color.over(*sample, alpha);
            }
        } else {
            for x in span {
                self.blend(x, y, color);
            }
        }
    }

    /// It does not stop early, so that it compiles to vector instructions.
    fn is_all_rgb(&self, y: usize, span: Range<usize>) -> bool {
        self.samples[y * self.width..][span].iter().fold(true, |all, sample| all & sample.is_opaque_rgb())
    }

    /// Draws a row of pixels from `x`. `crisp` says that none is translucent.
    #[inline(always)]
    pub fn blend_row(&mut self, x: usize, y: usize, pixels: &[Color], crisp: bool) {
        if crisp && !self.lettered[y] {
            cover_by_blocks(&mut self.samples[y * self.width + x..][..pixels.len()], pixels);
        } else {
            self.mix_row(x, y, pixels);
        }
    }

    /// The same for any pixels, and beneath any glyphs.
    fn mix_row(&mut self, x: usize, y: usize, pixels: &[Color]) {
        let span = x..x + pixels.len();
        if !Color::are_plain(pixels) || !self.is_all_rgb(y, span.clone()) {
            for (x, &pixel) in span.zip(pixels) {
                self.blend(x, y, pixel);
            }
            return;
        }
        for (sample, &pixel) in self.samples[y * self.width..][span.clone()].iter_mut().zip(pixels) {
            *sample = pixel.over(*sample, pixel.alpha());
        }
        if self.lettered[y] {
            for (x, &pixel) in span.zip(pixels) {
                self.cover_glyph(x, y, pixel);
            }
        }
    }

    /// Fills an area with pixels of which none is translucent, and whose rows are `stride` apart.
    #[inline]
    pub fn stamp(&mut self, area: Area, pixels: &[Color], stride: usize) {
        let width = area.width();
        for (y, row) in (area.top as usize..area.bottom as usize).zip(pixels.chunks(stride)) {
            self.blend_row(area.left as usize, y, &row[..width], true);
        }
    }

    /// Opaque pixels remove a glyph once they cover half its cell; translucent ones tint it.
    fn cover_glyph(&mut self, x: usize, y: usize, color: Color) {
        let index = y / self.grid.down * self.cols + x / self.grid.across;
        let PlacedGlyph { cell, covered } = self.slots[index];
        if cell == HOLE || color == Color::TRANSPARENT {
            return;
        }
        let Some(probe) = self.grid.probe_at(x, y) else { return };
        if color.alpha() == OPAQUE {
            let covered = covered | (1 << probe);
            self.slots[index].covered = covered;
            if covered.count_ones() as usize * 2 >= self.grid.probes() {
                self.remove_glyph(index);
            }
        } else if probe == self.grid.spokesman() {
            // One sample speaks for the cell, so that a veil tints a glyph once in every mode.
            let cell = Cell(cell);
            self.slots[index].cell = cell.with_colors(self.over(color, cell.fg()), self.over(color, cell.bg())).0;
        }
    }

    /// Removes the glyph that has this cell, from both its cells if it is wide.
    fn remove_glyph(&mut self, index: usize) {
        let cells = match Cell(self.slots[index].cell).width() {
            0 => index - 1..index + 1,
            width => index..index + width,
        };
        self.slots[cells].fill(PlacedGlyph::default());
    }

    /// Gives a cell, or two, to a glyph whose colours may be translucent.
    pub fn put_glyph(&mut self, col: usize, row: usize, glyph: Cell) {
        let index = row * self.cols + col;
        let old = self.slots[index].cell;
        let faintest = if old == HOLE { FAINTEST } else { HALF_OPAQUE };
        if glyph.fg().alpha().max(glyph.bg().alpha()) < faintest {
            return;
        }
        let own_bg = if glyph.bg() == Color::DEFAULT { Color::TRANSPARENT } else { glyph.bg() };
        let beneath = if old == HOLE { self.color_beneath(col, row, glyph) } else { Cell(old).bg() };
        let bg = match self.over(own_bg, beneath) {
            // A background cannot be the terminal's text colour, so that one is given as RGB.
            Color::DEFAULT => self.shades.text,
            other => other,
        };
        let cell = Cell::from_parts(glyph.glyph() & !FILLER, self.ink_over(glyph.fg(), bg), bg);

        for taken in index..index + cell.width() {
            if self.slots[taken].cell != HOLE {
                self.remove_glyph(taken);
            }
        }
        let covered = if glyph.glyph() & FILLER == 0 { 0 } else { u8::MAX };
        self.slots[index] = PlacedGlyph { cell: cell.0, covered };
        if cell.width() == 2 {
            self.slots[index + 1].cell = cell.tail().0;
        }
        let SampleGrid { across, down, .. } = self.grid;
        if !self.lettered[row * down] {
            self.lettered[row * down..][..down].fill(true);
        }
        let is_reversed = self.is_fine && cell.style().contains(Style::REVERSE);
        if own_bg != Color::TRANSPARENT || is_reversed {
            // The background stays behind if pixels later remove the glyph, and real pixels may be shown over the cell's.
            let bg = if is_reversed { cell.fg() } else { bg };
            for y in row * down..(row + 1) * down {
                self.samples[y * self.width + col * across..][..across * cell.width()].fill(bg);
            }
        }
    }

    /// The colour of a glyph on its background.
    fn ink_over(&self, ink: Color, bg: Color) -> Color {
        // The terminal's text colour suits its own background, and would be lost on one of the other kind.
        let is_lost = ink == Color::DEFAULT && bg.is_rgb() && Theme::of(bg) != self.shades.theme;
        if is_lost { Theme::of(bg).text() } else { self.over(ink, bg) }
    }

    /// The colour that a glyph's ink has over one sample.
    pub fn ink_at(&self, x: i32, y: i32, ink: Color) -> Color {
        self.ink_over(ink, self.samples[y as usize * self.width + x as usize])
    }

    /// A cell's probes in reading order, and how many it has.
    #[inline]
    pub fn cell_samples(&self, col: usize, row: usize) -> ([Color; MOST_SAMPLES], usize) {
        let first = row * self.grid.down * self.width + col * self.grid.across;
        let mut samples = [Color::TRANSPARENT; MOST_SAMPLES];
        let mut count = 0;
        for y in self.grid.probe_rows() {
            for x in self.grid.probe_cols() {
                samples[count] = self.samples[first + y * self.width + x];
                count += 1;
            }
        }
        (samples, count)
    }

    /// The colour of what a glyph leaves in sight. For a half block that is the other half, or its letters would smudge.
    fn color_beneath(&self, col: usize, row: usize, glyph: Cell) -> Color {
        let (samples, count) = self.cell_samples(col, row);
        let (upper, lower) = samples[..count].split_at(count / 2);
        let in_sight = match char::from_u32(glyph.glyph()) {
            Some('▀') if self.grid.probe_rows().len() > 1 => lower,
            Some('▄') if self.grid.probe_rows().len() > 1 => upper,
            _ => &samples[..count],
        };
        self.over(self.mean(in_sight, u8::MAX), Color::TRANSPARENT)
    }

    /// The mean of the samples in `mask`. If they are all alike it is exactly theirs, whatever kind it is.
    pub fn mean(&self, samples: &[Color], mask: u8) -> Color {
        let is_chosen = |index: usize| (mask >> index) & 1 == 1;
        let chosen = || samples.iter().enumerate().filter(|&(index, _)| is_chosen(index)).map(|(_, &sample)| sample);
        let first = chosen().next().unwrap_or(Color::TRANSPARENT);
        if chosen().all(|sample| sample == first) {
            return first;
        }
        let mut sums = [0; 3];
        let mut count = 0;
        for sample in chosen() {
            for (sum, channel) in sums.iter_mut().zip(self.solid(sample).channels()) {
                *sum += u32::from(channel);
            }
            count += 1;
        }
        let [r, g, b] = sums.map(|sum| ((sum + count / 2) / count) as u8);
        Color::rgb(r, g, b)
    }
}

/// Whole blocks, the last overlapping, spare a loop over the odd samples, whose count is never predicted.
#[inline]
fn fill_by_blocks(samples: &mut [Color], color: Color) {
    if let Some(last) = samples.last_chunk_mut() {
        *last = [color; BLOCK];
        let (blocks, _) = samples.as_chunks_mut();
        blocks.fill([color; BLOCK]);
    } else {
        samples.fill(color);
    }
}

/// Copies the pixels that are not transparent, in the same way.
#[inline(always)]
fn cover_by_blocks(samples: &mut [Color], pixels: &[Color]) {
    // Choosing, rather than branching, lets the compiler use vector instructions.
    let cover = |sample: Color, pixel: Color| if pixel == Color::TRANSPARENT { sample } else { pixel };
    let cover_block = |block: &mut [Color; BLOCK], own: &[Color; BLOCK]| {
        let mut covered = *block;
        for (sample, &pixel) in covered.iter_mut().zip(own) {
            *sample = cover(*sample, pixel);
        }
        *block = covered;
    };
    let (blocks, rest) = samples.as_chunks_mut();
    let (own_blocks, own_rest) = pixels.as_chunks();
    for (block, own) in blocks.iter_mut().zip(own_blocks) {
        cover_block(block, own);
    }
    for (sample, &pixel) in rest.iter_mut().zip(own_rest) {
        *sample = cover(*sample, pixel);
    }
}
