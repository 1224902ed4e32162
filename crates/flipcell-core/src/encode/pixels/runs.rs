//! An image as runs of one colour, in bands of rows that are alike. Enlarged art has as many as it had at its own size.

use std::ops::Range;

use crate::color::Color;
use crate::frame::{Area, Raster};
use crate::simd::vectorized;

/// The table of colours seen has a slot for each number of this many bits, which is four times as many as can be used.
const SLOT_BITS: u32 = 10;
/// Knuth's multiplier for hashing.
const SPREAD: u32 = 0x9e37_79b1;
/// The ends of runs are looked for among this many pixels at once.
const CHUNK: usize = u32::BITS as usize;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Run {
    pub color: Color,
    /// The column after its last.
    pub end: u16,
    /// Its place in the palette, once there is one.
    pub entry: u8,
}

pub(super) struct Band {
    runs: Range<usize>,
    pub rows: Range<usize>,
}

#[derive(Default)]
pub(super) struct RunImage {
    pub width: usize,
    pub runs: Vec<Run>,
    /// No two neighbours are alike.
    pub bands: Vec<Band>,
    pub palette: Vec<Color>,
}

impl RunImage {
    pub fn height(&self) -> usize {
        self.bands.last().map_or(0, |band| band.rows.end)
    }

    pub fn runs_of(&self, band: &Band) -> &[Run] {
        &self.runs[band.runs.clone()]
    }

    /// The bands that have any of some rows.
    pub fn bands_in(&self, rows: Range<usize>) -> &[Band] {
        let first = self.bands.partition_point(|band| band.rows.end <= rows.start);
        let count = self.bands[first..].partition_point(|band| band.rows.start < rows.end);
        &self.bands[first..][..count]
    }

    pub fn load(&mut self, pixels: &[Color], width: usize) {
        self.clear(width);
        for row in pixels.chunks_exact(width) {
            self.add_rows(1, |runs| find_runs(row, 0, runs));
        }
    }

    /// Takes the pixels of some of a raster's cells, with its paper all around them.
    pub fn load_raster(&mut self, raster: &Raster, cells: Area) {
        let area = raster.cell.pixels_of(cells);
        let width = raster.width() as usize;
        let columns = area.column_indexes();
        let paper_to = |end: usize| Run { color: raster.text.paper, end: end as u16, entry: 0 };
        self.clear(width);
        self.add_rows(area.top as usize, |runs| runs.push(paper_to(width)));
        for (rows, row) in raster.pixels.bands(area.row_indexes()) {
            self.add_rows(rows.len(), |runs| {
                runs.extend((columns.start > 0).then(|| paper_to(columns.start)));
                find_runs(&row[..columns.end], columns.start, runs);
                runs.extend((columns.end < width).then(|| paper_to(width)));
            });
        }
        self.add_rows(raster.height() as usize - area.bottom as usize, |runs| runs.push(paper_to(width)));
    }

    /// Becomes a part of another image, squeezed to `height` by leaving out rows that are evenly spread.
    pub fn crop_from(&mut self, whole: &Self, area: Area, height: usize) {
        let left = area.left as u16;
        let right = area.right as u16;
        let rows = area.row_indexes();
        let squeezed = |y: usize| (y.clamp(rows.start, rows.end) - rows.start) * height / rows.len();
        self.clear(area.width());
        for band in whole.bands_in(rows.clone()) {
            let all = whole.runs_of(band);
            let first = all.partition_point(|run| run.end <= left);
            let last = all.partition_point(|run| run.end < right);
            self.add_rows(squeezed(band.rows.end) - squeezed(band.rows.start), |runs| {
                runs.extend(all[first..=last].iter().map(|run| Run { end: run.end.min(right) - left, ..*run }));
            });
        }
    }

    fn clear(&mut self, width: usize) {
        self.width = width;
        self.runs.clear();
        self.bands.clear();
    }

    /// Adds so many rows, each of which has the runs that `add_runs` adds.
    #[inline]
    fn add_rows(&mut self, count: usize, add_runs: impl FnOnce(&mut Vec<Run>)) {
        if count == 0 {
            return;
        }
        let top = self.height();
        let start = self.runs.len();
        add_runs(&mut self.runs);
        match self.bands.last_mut() {
            Some(band) if self.runs[band.runs.clone()] == self.runs[start..] => {
                band.rows.end += count;
                self.runs.truncate(start);
            }
            _ => self.bands.push(Band { runs: start..self.runs.len(), rows: top..top + count }),
        }
    }

    /// A number that another image is most unlikely to have.
    pub fn hash(&self) -> u64 {
        /// 2^64 divided by the golden ratio.
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        let runs = self.runs.iter().map(|run| u64::from(run.color.0) << u16::BITS | u64::from(run.end));
        let numbers = runs.chain(self.bands.iter().map(|band| band.rows.end as u64));
        numbers.fold(1, |hash, number| (hash ^ number).wrapping_mul(SPREAD).rotate_left(29))
    }

    /// Makes an exact palette, and says whether `most` entries were enough for that. `most` is at most 256.
    pub fn make_palette(&mut self, most: usize) -> bool {
        self.palette.clear();
        let mut slots = [None; 1 << SLOT_BITS];
        for run in &mut self.runs {
            let Some(entry) = entry_of(run.color, &mut slots, &mut self.palette, most) else { return false };
            run.entry = entry;
        }
        true
    }
}

/// Adds the runs of a row, from the column `first` on.
fn find_runs(row: &[Color], first: usize, runs: &mut Vec<Run>) {
    let mut add_run_to = |last: usize| runs.push(Run { color: row[last], end: last as u16 + 1, entry: 0 });
    let mut x = first;
    vectorized(
        #[inline(always)]
        || {
            while let Some(pixels) = row[x..].first_chunk::<{ CHUNK + 1 }>() {
                // A bit for each pixel that the next one is unlike. This compiles to vector instructions.
                let mut lasts = 0;
                for at in 0..CHUNK {
                    lasts |= u32::from(pixels[at] != pixels[at + 1]) << at;
                }
                while lasts != 0 {
                    add_run_to(x + lasts.trailing_zeros() as usize);
                    lasts &= lasts - 1;
                }
                x += CHUNK;
            }
        },
    );
    (x..row.len()).filter(|&x| row.get(x + 1) != Some(&row[x])).for_each(add_run_to);
}

/// The stretches of two rows in which neither changes, each as the column after it and the two runs.
pub(super) fn side_by_side<'a>(mut one: &'a [Run], mut other: &'a [Run]) -> impl Iterator<Item = (u16, Run, Run)> {
    std::iter::from_fn(move || {
        let own = *one.first()?;
        let beside = *other.first()?;
        let end = own.end.min(beside.end);
        one = &one[usize::from(own.end == end)..];
        other = &other[usize::from(beside.end == end)..];
        Some((end, own, beside))
    })
}

type Slots = [Option<u8>; 1 << SLOT_BITS];

#[inline]
fn entry_of(color: Color, slots: &mut Slots, palette: &mut Vec<Color>, most: usize) -> Option<u8> {
    let mut slot = (color.0.wrapping_mul(SPREAD) >> (u32::BITS - SLOT_BITS)) as usize;
    loop {
        match slots[slot] {
            Some(entry) if palette[usize::from(entry)] == color => return Some(entry),
            Some(_) => slot = (slot + 1) % slots.len(),
            None if palette.len() == most => return None,
            None => {
                slots[slot] = Some(palette.len() as u8);
                palette.push(color);
            }
        }
    }
}
