//! Rows of colours, in which a row that repeats the one above need not be kept.

use std::ops::Range;

use super::Area;
use crate::color::Color;

/// Enlarged art repeats each of its rows ten or twenty times. Here such rows are one band, which is drawn on, compared
/// and encoded once. A band is split where something is drawn on a part of it.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Bitmap {
    width: usize,
    height: usize,
    /// Every row has its place here, but only the first of each band is up to date.
    colors: Vec<Color>,
    /// For each row, the first of its band. It is empty if rows are not shared.
    band_tops: Vec<u32>,
    /// For the first row of each band, the row after its last.
    band_bottoms: Vec<u32>,
    /// Outside these columns, every row has this colour, even one that is out of date. So a split need not copy those.
    used: Range<usize>,
    paper: Color,
}

impl Bitmap {
    /// Starts again in one colour, as a single band.
    pub(crate) fn reset_shared(&mut self, width: usize, height: usize, paper: Color) {
        if !self.is_shared() || self.width != width || self.height != height || self.paper != paper {
            self.reset_unshared(width, height, paper);
        }
        self.band_tops.clear();
        self.band_tops.resize(height, 0);
        self.band_bottoms.resize(height, 0);
        if height > 0 {
            self.band_bottoms[0] = height as u32;
            self.colors[self.used.clone()].fill(paper);
        }
    }

    /// Starts again in one colour, with every row kept. That is quicker for rows that are short and seldom repeat.
    pub(crate) fn reset_unshared(&mut self, width: usize, height: usize, paper: Color) {
        self.width = width;
        self.height = height;
        self.paper = paper;
        self.used = 0..0;
        self.band_tops.clear();
        self.colors.clear();
        self.colors.resize(width * height, paper);
    }

    /// Becomes the same as another, in the memory that it has.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        if !other.is_shared() {
            self.width = other.width;
            self.height = other.height;
            self.paper = other.paper;
            self.used = other.used.clone();
            self.band_tops.clear();
            return self.colors.clone_from(&other.colors);
        }
        self.reset_shared(other.width, other.height, other.paper);
        self.note_used(other.used.clone());
        self.band_tops.clone_from(&other.band_tops);
        self.band_bottoms.clone_from(&other.band_bottoms);
        for (band, row) in other.bands(0..other.height) {
            self.colors[band.start * other.width..][self.used.clone()].copy_from_slice(&row[self.used.clone()]);
        }
    }

    #[inline]
    fn note_used(&mut self, columns: Range<usize>) {
        if self.used.is_empty() {
            self.used = columns;
        } else if !columns.is_empty() {
            self.used = self.used.start.min(columns.start)..self.used.end.max(columns.end);
        }
    }

    /// Whether it is known to be all of the colour that it started with.
    #[inline]
    pub(crate) fn is_blank(&self) -> bool {
        self.used.is_empty()
    }

    #[inline]
    fn is_shared(&self) -> bool {
        !self.band_tops.is_empty()
    }

    #[inline]
    pub fn row(&self, y: usize) -> &[Color] {
        let top = self.band_tops.get(y).map_or(y, |&top| top as usize);
        &self.colors[top * self.width..][..self.width]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Color]> + Clone {
        (0..self.height).map(|y| self.row(y))
    }

    /// The first row after `y` that may differ from it.
    #[inline]
    fn band_bottom(&self, y: usize) -> usize {
        self.band_tops.get(y).map_or(y + 1, |&top| self.band_bottoms[top as usize] as usize)
    }

    /// Each band that lies in some rows, cut to them, with its colours.
    pub(crate) fn bands(&self, rows: Range<usize>) -> impl Iterator<Item = (Range<usize>, &[Color])> {
        let mut top = rows.start;
        std::iter::from_fn(move || {
            let band = (top < rows.end).then(|| top..self.band_bottom(top).min(rows.end))?;
            top = band.end;
            Some((band.clone(), self.row(band.start)))
        })
    }

    /// Lets `change` have each row of an area, counted from its top, to change in its own way.
    #[inline(always)]
    pub(crate) fn change_each(&mut self, area: Area, mut change: impl FnMut(usize, &mut [Color])) {
        let rows = area.row_indexes();
        self.note_used(area.column_indexes());
        if self.is_shared() {
            // From the bottom, so that each split has only one row to move to its new band.
            self.split_at(rows.start);
            for y in (rows.start + 1..=rows.end).rev() {
                self.split_at(y);
            }
        }
        for (number, y) in rows.enumerate() {
            change(number, &mut self.colors[y * self.width..][area.column_indexes()]);
        }
    }

    /// Makes the same change to each row of an area, by making it once to each of their bands.
    #[inline(always)]
    pub(crate) fn change_all(&mut self, area: Area, mut change: impl FnMut(&mut [Color])) {
        let rows = area.row_indexes();
        self.note_used(area.column_indexes());
        if self.is_shared() {
            self.split_at(rows.start);
            self.split_at(rows.end);
        }
        let mut top = rows.start;
        while top < rows.end {
            change(&mut self.colors[top * self.width..][area.column_indexes()]);
            top = self.band_bottom(top);
        }
    }

    /// Sees to it that a band begins at a row, unless that is past the last.
    #[inline]
    fn split_at(&mut self, y: usize) {
        if let Some(&top) = self.band_tops.get(y).filter(|&&top| top as usize != y) {
            self.split_band(top as usize, y);
        }
    }

    #[inline(never)]
    fn split_band(&mut self, top: usize, y: usize) {
        let bottom = self.band_bottoms[top];
        self.band_bottoms[top] = y as u32;
        self.band_bottoms[y] = bottom;
        self.band_tops[y..bottom as usize].fill(y as u32);
        let Range { start, end } = self.used;
        self.colors.copy_within(top * self.width + start..top * self.width + end, y * self.width + start);
    }
}

#[test]
fn sharing_rows_changes_no_colour() {
    let mut rng = crate::rng::Rng::new(1);
    let mut shared = Bitmap::default();
    let mut copy = Bitmap::default();
    let mut plain = Bitmap::default();
    for round in 0..500 {
        // What is left of one picture must not show in the next, whether or not that has its size and paper.
        let width = 12 + round / 7 % 2;
        let paper = Color::hex(round as u32 / 5);
        shared.reset_shared(width, 12, paper);
        plain.reset_unshared(width, 12, paper);
        for _ in 0..rng.int(0..6) {
            let [left, top, width, height] = [(); 4].map(|()| rng.int(0..7));
            let area = Area::new(left..left + width, top..top + height);
            let added = rng.int(1..99) as u32;
            let is_by_row = rng.chance(0.3);
            for bitmap in [&mut shared, &mut plain] {
                if is_by_row {
                    bitmap.change_each(area, |y, row| row.iter_mut().for_each(|color| color.0 += added + y as u32));
                } else {
                    bitmap.change_all(area, |row| row.iter_mut().for_each(|color| color.0 += added));
                }
            }
        }
        copy.copy_from(&shared);
        assert!(shared.rows().eq(plain.rows()), "round {round}");
        assert!(copy.rows().eq(plain.rows()), "round {round}");
    }
}
