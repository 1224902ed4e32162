//! The samples and glyphs of a picture in progress, and the rules by which they cover each other.

use std::ops::Range;

use super::blend::Blender;
use super::grid::SampleGrid;
use crate::color::{Color, FAINTEST, OPAQUE, Shades, Theme};
use crate::frame::cell::FILLER;
use crate::frame::glyph::{TAIL, WIDE};
use crate::frame::{Area, Bitmap};
use crate::frame::{Cell, Mode, Packed, Style};
use crate::geom::{CELL_HEIGHT, Vec2, vec2};
use crate::scene::Viewport;
use crate::sprite::HOLE;

/// Below this opacity a glyph does not replace another, so that a cross-fade switches half way.
const HALF_OPAQUE: u8 = 128;
/// The samples of a cell in the finest modes.
pub(super) const MOST_SAMPLES: usize = 8;

/// A glyph that has taken a cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PlacedGlyph {
    /// [`HOLE`] if there is none.
    pub cell: Packed,
    /// The samples that opaque pixels have covered since.
    covered: u8,
}

/// Neighbours in a row that take one colour.
#[derive(Clone, Debug)]
pub(super) struct Span {
    /// Counted from the left of the area that is being drawn.
    pub columns: Range<usize>,
    pub color: Color,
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
    blender: Blender,
    /// The background, which is opaque or wholly transparent, as every sample of a mode is.
    pub paper: Color,
    /// What stands for the text colour on that.
    ink_on_paper: Color,
    pub cols: usize,
    /// Samples in a row.
    pub width: usize,
    pub samples: Bitmap,
    pub slots: Vec<PlacedGlyph>,
    /// For each row of samples, whether its row of cells has had a glyph. The others take the fast paths.
    pub lettered: Vec<bool>,
    /// Whether any has.
    has_glyphs: bool,
}

/// What had been drawn on a surface at some moment.
#[derive(Clone, Debug, Default)]
pub(super) struct Snapshot {
    samples: Bitmap,
    drawn: Area,
    lettered: Vec<bool>,
    /// Those of the rows that are lettered.
    slots: Vec<PlacedGlyph>,
}

/// The slots of each row of cells that has had a glyph.
fn lettered_slots(lettered: &[bool], grid: SampleGrid, cols: usize) -> impl Iterator<Item = Range<usize>> {
    let rows = lettered.iter().step_by(grid.down.max(1)).enumerate();
    rows.filter(|&(_, &is_lettered)| is_lettered).map(move |(row, _)| row * cols..(row + 1) * cols)
}

impl Surface {
    /// Makes ready for a picture in every way but [clearing](Self::clear).
    pub fn prepare(&mut self, viewport: &Viewport, grid: SampleGrid, shades: Shades) {
        let size = viewport.window;
        let stage = &viewport.stage;
        if self.cols != usize::from(size.cols) || self.slots.len() != size.area() || self.grid != grid {
            self.slots.clear();
            self.slots.resize(size.area(), PlacedGlyph::default());
            self.lettered.clear();
            self.lettered.resize(usize::from(size.rows) * grid.down, false);
        }
        self.mode = stage.mode();
        self.grid = grid;
        self.is_fine = viewport.medium.in_pixels;
        self.density = vec2(grid.across as f64, grid.down as f64 / CELL_HEIGHT);
        let (across, down) = stage.mode().grid();
        self.stroke = vec2(grid.across as f64 / across as f64, grid.down as f64 / down as f64);
        self.blender = Blender { shades, keeps_translucency: self.is_fine };
        self.paper = self.over(stage.background(shades.theme), Color::TRANSPARENT);
        self.ink_on_paper = self.ink_over(Color::DEFAULT, self.paper);
        self.cols = size.cols.into();
        self.width = self.cols * grid.across;
    }

    pub fn clear(&mut self) {
        self.drawn = Area::default();
        self.clear_glyphs();
        if self.grid.is_of_pixels {
            self.samples.reset_shared(self.width, self.lettered.len(), self.paper);
        } else {
            self.samples.reset_unshared(self.width, self.lettered.len(), self.paper);
        }
    }

    fn clear_glyphs(&mut self) {
        for slots in lettered_slots(&self.lettered, self.grid, self.cols) {
            self.slots[slots].fill(PlacedGlyph::default());
        }
        self.lettered.fill(false);
        self.has_glyphs = false;
    }

    /// Copies all that has been drawn.
    pub fn save(&self, snapshot: &mut Snapshot) {
        snapshot.samples.copy_from(&self.samples);
        snapshot.drawn = self.drawn;
        snapshot.lettered.clone_from(&self.lettered);
        snapshot.slots.clear();
        for slots in lettered_slots(&self.lettered, self.grid, self.cols) {
            snapshot.slots.extend_from_slice(&self.slots[slots]);
        }
    }

    /// Goes back to what was saved, when it had been prepared in the same way.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.clear_glyphs();
        self.samples.copy_from(&snapshot.samples);
        self.drawn = snapshot.drawn;
        self.lettered.clone_from(&snapshot.lettered);
        self.has_glyphs = !snapshot.slots.is_empty();
        let saved_rows = snapshot.slots.chunks_exact(self.cols.max(1));
        for (slots, saved) in lettered_slots(&self.lettered, self.grid, self.cols).zip(saved_rows) {
            self.slots[slots].copy_from_slice(saved);
        }
    }

    pub fn area(&self) -> Area {
        Area { left: 0, top: 0, right: self.width as i32, bottom: self.lettered.len() as i32 }
    }

    #[inline]
    fn over(&self, color: Color, beneath: Color) -> Color {
        self.blender.over(color, beneath)
    }

    /// A sample as RGB.
    #[inline]
    pub fn solid(&self, sample: Color) -> Color {
        self.blender.shades.flatten(sample)
    }

    #[inline]
    pub fn blend(&mut self, x: i32, y: i32, color: Color) {
        let area = Area::new(x..x + 1, y..y + 1);
        self.samples.change_all(area, |samples| self.blender.blend(&mut samples[0], color));
        self.cover_glyphs(area, |_, _| color);
    }

    #[inline(always)]
    pub fn fill(&mut self, area: Area, color: Color) {
        self.samples.change_all(
            area,
            #[inline(always)]
            |samples| self.blender.fill(samples, color),
        );
        self.cover_glyphs(area, |_, _| color);
    }

    /// Draws the same spans on each row of an area.
    pub fn fill_spans(&mut self, area: Area, spans: &[Span]) {
        self.samples.change_all(area, |samples| {
            for span in spans {
                self.blender.fill(&mut samples[span.columns.clone()], span.color);
            }
        });
        if self.has_glyphs_in(area) {
            for Span { columns, color } in spans {
                let columns = area.left + columns.start as i32..area.left + columns.end as i32;
                self.cover_probes(Area::new(columns, area.rows()), &|_, _| *color);
            }
        }
    }

    /// Draws the same pixels on each row of an area. `crisp` says that none is translucent.
    #[inline(always)]
    pub fn blend_rows(&mut self, area: Area, pixels: &[Color], crisp: bool) {
        self.samples.change_all(area, |samples| self.blender.cover(samples, pixels, crisp));
        self.cover_glyphs(area, |x, _| pixels[x]);
    }

    /// Fills an area with pixels whose rows are `stride` apart.
    #[inline]
    pub fn stamp(&mut self, area: Area, pixels: &[Color], stride: usize, crisp: bool) {
        self.samples.change_each(
            area,
            #[inline(always)]
            |y, samples| self.blender.cover(samples, &pixels[y * stride..][..samples.len()], crisp),
        );
        self.cover_glyphs(area, |x, y| pixels[y * stride + x]);
    }

    #[inline(always)]
    fn has_glyphs_in(&self, area: Area) -> bool {
        self.has_glyphs && self.lettered[area.row_indexes()].contains(&true)
    }

    /// Lets the glyphs above an area know what has been drawn on it. `color_at` counts from its corner.
    #[inline(always)]
    fn cover_glyphs(&mut self, area: Area, color_at: impl Fn(usize, usize) -> Color) {
        if self.has_glyphs_in(area) {
            self.cover_probes(area, &color_at);
        }
    }

    fn cover_probes(&mut self, area: Area, color_at: &dyn Fn(usize, usize) -> Color) {
        let grid = self.grid;
        let columns = area.column_indexes();
        let rows = area.row_indexes();
        for row in rows.start / grid.down..rows.end.div_ceil(grid.down) {
            for col in columns.start / grid.across..columns.end.div_ceil(grid.across) {
                let index = row * self.cols + col;
                if self.slots[index].cell == HOLE {
                    continue;
                }
                for (probe, [x, y]) in grid.probes_of(col, row).enumerate() {
                    if columns.contains(&x) && rows.contains(&y) {
                        self.cover_glyph(index, probe, color_at(x - columns.start, y - rows.start));
                    }
                }
            }
        }
    }

    /// Opaque pixels remove a glyph once they cover half its cell; translucent ones tint it.
    fn cover_glyph(&mut self, index: usize, probe: usize, color: Color) {
        let PlacedGlyph { cell, covered } = self.slots[index];
        if cell == HOLE || color == Color::TRANSPARENT {
            return;
        }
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
    #[inline(always)]
    pub fn put_glyph(&mut self, col: usize, row: usize, glyph: Cell) {
        let index = row * self.cols + col;
        let is_simple = glyph.fg().alpha() == OPAQUE
            && glyph.bg() == Color::TRANSPARENT
            && glyph.glyph() & (WIDE | TAIL | FILLER) == 0
            && !glyph.style().contains(Style::REVERSE);
        // Most glyphs are like that, and go where nothing has been drawn.
        if is_simple && self.is_bare(col, row) && self.lettered[row * self.grid.down] {
            let ink = if glyph.fg() == Color::DEFAULT { self.ink_on_paper } else { glyph.fg() };
            self.slots[index] = PlacedGlyph { cell: glyph.with_colors(ink, self.paper).0, covered: 0 };
        } else {
            self.put_any_glyph(col, row, glyph);
        }
    }

    fn put_any_glyph(&mut self, col: usize, row: usize, glyph: Cell) {
        let index = row * self.cols + col;
        let old = self.slots[index].cell;
        let faintest = if old == HOLE { FAINTEST } else { HALF_OPAQUE };
        if glyph.fg().alpha().max(glyph.bg().alpha()) < faintest {
            return;
        }
        let own_bg = if glyph.bg() == Color::DEFAULT { Color::TRANSPARENT } else { glyph.bg() };
        let beneath = match old {
            _ if own_bg.alpha() == OPAQUE => own_bg,
            HOLE => self.color_beneath(col, row, glyph),
            _ => Cell(old).bg(),
        };
        let bg = match self.over(own_bg, beneath) {
            // A background cannot be the terminal's text colour, so that one is given as RGB.
            Color::DEFAULT => self.blender.shades.text,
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
            self.has_glyphs = true;
        }
        let is_reversed = self.is_fine && cell.style().contains(Style::REVERSE);
        if own_bg != Color::TRANSPARENT || is_reversed {
            // The background stays behind if pixels later remove the glyph, and real pixels may be shown over the cell's.
            let bg = if is_reversed { cell.fg() } else { bg };
            let columns = (col * across) as i32..((col + cell.width()) * across) as i32;
            let rows = (row * down) as i32..((row + 1) * down) as i32;
            self.samples.change_all(Area::new(columns, rows), |samples| samples.fill(bg));
        }
    }

    /// Whether a cell is known to have no glyph and only paper.
    #[inline(always)]
    fn is_bare(&self, col: usize, row: usize) -> bool {
        self.samples.is_blank() && self.paper != Color::DEFAULT && self.slots[row * self.cols + col].cell == HOLE
    }

    /// The colour of a glyph on its background.
    #[inline]
    fn ink_over(&self, ink: Color, bg: Color) -> Color {
        // The terminal's text colour suits its own background, and would be lost on one of the other kind.
        let is_lost = ink == Color::DEFAULT && bg.is_rgb() && Theme::of(bg) != self.blender.shades.theme;
        if is_lost { Theme::of(bg).text() } else { self.over(ink, bg) }
    }

    /// The colour that a glyph's ink has over one sample.
    pub fn ink_at(&self, x: i32, y: i32, ink: Color) -> Color {
        self.ink_over(ink, self.samples.row(y as usize)[x as usize])
    }

    /// A cell's probes in reading order, and how many it has.
    #[inline]
    pub fn cell_samples(&self, col: usize, row: usize) -> ([Color; MOST_SAMPLES], usize) {
        let mut samples = [Color::TRANSPARENT; MOST_SAMPLES];
        let mut count = 0;
        for y in self.grid.probe_rows() {
            let line = &self.samples.row(row * self.grid.down + y)[col * self.grid.across..];
            for &x in self.grid.probe_cols() {
                samples[count] = line[x];
                count += 1;
            }
        }
        (samples, count)
    }

    /// The colour of what a glyph leaves in sight. For a half block that is the other half, or its letters would smudge.
    fn color_beneath(&self, col: usize, row: usize, glyph: Cell) -> Color {
        let (samples, count) = self.cell_samples(col, row);
        if samples[1..count].iter().all(|&sample| sample == samples[0]) {
            return self.over(samples[0], Color::TRANSPARENT);
        }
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
