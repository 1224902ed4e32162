//! Lets the terminal move bands of rows up or down, by scrolling a region.
//!
//! Costs here are counts of the cells that would have to be written.

use std::mem::swap;

use super::bytes::{CSI, FinalByte, OutputBuffer};
use super::diff::{Diff, differs};
use super::pen::Pen;
use super::row::Row;
use super::search::{landmark, likeliest};
use crate::frame::{Cell, Packed};

/// The rows that are searched, as the most changed of so many parts of the frame.
const PARTS: usize = 5;
/// The order of those. The middle is the least likely to be a fixed bar.
const ORDER: [usize; PARTS] = [2, 4, 0, 3, 1];
/// A row with fewer wrong cells says too little.
const FEWEST_WRONG: u32 = 6;
/// A search looks this many times as far across as down.
const ASPECT: usize = 3;
/// How many cells must agree for a guess to be tried.
const CONVINCING: usize = 12;
/// What a scroll must save.
const WORTHWHILE: i64 = 16;
/// It must also save one part in this many of the whole frame.
const SHARE: i64 = 16;
/// What a sideways motion adds to a row's cost, for the shift.
const SHIFT_COST: i64 = 3;

/// How far down and right the cells come from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct ScrollOffset {
    down: isize,
    right: isize,
}

impl ScrollOffset {
    const NONE: Self = Self { down: 0, right: 0 };
}

/// The rows from `top` to `bottom`, which is one of them.
#[derive(Clone, Copy, Default)]
struct Band {
    top: isize,
    bottom: isize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scroller {
    /// The last motion that was found, which is tried before any search.
    last: ScrollOffset,
    /// For each row, where it would be wrong after the last motion that was tried on it.
    moved: Vec<Diff>,
}

impl Scroller {
    /// Scrolls whatever pays. Returns how far sideways the picture has moved, which is left to the shifter.
    pub fn scroll(&mut self, shown: &mut [Row], next: &[Packed], pen: &mut Pen, out: &mut OutputBuffer<'_>) -> isize {
        self.moved.resize_with(shown.len(), Diff::default);
        let mut grids = Grids { shown, next, moved: &mut self.moved };
        // A search looks at about one cell for each that is wrong, so its time follows that of painting them.
        let mut effort = grids.total_cost();
        let mut sideways = 0;
        let mut failed = None;
        for part in ORDER {
            let Some(row) = grids.most_changed(part) else { continue };
            let known = [ScrollOffset { down: 0, right: sideways }, self.last];
            let found = known.into_iter().find(|&motion| grids.explains(row, motion));
            let Some(motion) = found.or_else(|| grids.search(row, effort)) else {
                // One wide search is enough for a picture that has not moved as a whole.
                effort = effort.min(grids.total_cost() / 16);
                continue;
            };
            if motion.down == 0 || (failed != Some(motion) && grids.try_motion(motion, pen, out)) {
                if sideways == 0 {
                    sideways = motion.right;
                    self.last = motion;
                }
            } else {
                failed = Some(motion);
            }
        }
        sideways
    }
}

/// What the terminal shows, and what it should.
struct Grids<'a> {
    shown: &'a mut [Row],
    next: &'a [Packed],
    moved: &'a mut [Diff],
}

impl<'a> Grids<'a> {
    fn rows(&self) -> isize {
        self.shown.len() as isize
    }

    fn total_cost(&self) -> u32 {
        self.shown.iter().map(|row| row.wrong.count).sum()
    }

    fn wanted(&self, row: isize) -> &'a [Packed] {
        let cols = self.shown[0].cells.len();
        &self.next[row as usize * cols..][..cols]
    }

    /// The row with the most wrong cells in one of the [`PARTS`], if they are enough.
    fn most_changed(&self, part: usize) -> Option<isize> {
        let rows = self.shown.len() * part / PARTS..self.shown.len() * (part + 1) / PARTS;
        let row = rows.max_by_key(|&row| self.shown[row].wrong.count)?;
        (self.shown[row].wrong.count >= FEWEST_WRONG).then_some(row as isize)
    }

    /// Whether a motion would leave little of a row to paint.
    fn explains(&mut self, row: isize, motion: ScrollOffset) -> bool {
        let has_source = motion != ScrollOffset::NONE && (0..self.rows()).contains(&(row + motion.down));
        has_source
            && 4 * (self.cost(row, motion) - motion.right.abs() as i64 - SHIFT_COST)
                < self.cost(row, ScrollOffset::NONE)
    }

    /// The motion that helps a row most, if any does much. It looks at about `effort` cells, the nearest rows first.
    fn search(&mut self, row: isize, effort: u32) -> Option<ScrollOffset> {
        let next = self.wanted(row);
        let wrong = &self.shown[row as usize].wrong;
        // A cell away from the edge has neighbours on both sides to be judged by.
        let col = landmark(wrong, next, next.len() / 2).or_else(|| landmark(wrong, next, 0))?;
        let reach = (effort as usize / (2 * ASPECT)).isqrt().max(1);

        let mut best = None;
        let mut least = self.cost(row, ScrollOffset::NONE) * 3 / 4;
        let mut most_alike = CONVINCING;
        let downs = (1..=reach as isize).flat_map(|down| [down, -down]);
        for down in std::iter::once(0).chain(downs) {
            let Some(source) = self.shown.get((row + down) as usize) else { continue };
            let guess = likeliest(&source.cells, next, col, reach * ASPECT);
            let motion = ScrollOffset { down, right: guess.distance };
            if guess.alike < most_alike {
                continue;
            }
            most_alike = guess.alike;
            let cost = self.cost(row, motion);
            if cost < least {
                best = Some(motion);
                least = cost;
                if self.explains(row, motion) {
                    break;
                }
            }
        }
        best
    }

    /// Scrolls the band that gains most by a motion, and says whether there was one.
    fn try_motion(&mut self, motion: ScrollOffset, pen: &mut Pen, out: &mut OutputBuffer<'_>) -> bool {
        let Some(band) = self.best_band(motion) else { return false };
        self.write_scroll(band, motion.down, pen, out);
        out.make_room();
        self.note_scroll(band, motion);
        true
    }

    /// The cost of a row after a motion.
    fn cost(&mut self, row: isize, motion: ScrollOffset) -> i64 {
        if motion == ScrollOffset::NONE {
            return self.shown[row as usize].wrong.count.into();
        }
        let source = &self.shown[(row + motion.down) as usize].cells;
        let next = self.wanted(row);
        let moved = &mut self.moved[row as usize];
        moved.compare(source, next, motion.right);
        i64::from(moved.count) + if motion.right == 0 { 0 } else { SHIFT_COST }
    }

    /// The cost of a row that does not scroll, though it may shift.
    fn staying(&mut self, row: isize, right: isize) -> i64 {
        self.cost(row, ScrollOffset::NONE).min(self.cost(row, ScrollOffset { down: 0, right }))
    }

    /// The region whose scrolling saves most, if that is enough.
    fn best_band(&mut self, motion: ScrollOffset) -> Option<Band> {
        let (Band { top, bottom }, saved) = self.best_run(motion);
        let enough = WORTHWHILE.max(i64::from(self.total_cost()) / SHARE);
        if saved <= enough {
            return None;
        }
        // The region also takes in the rows that the run comes from, which are left blank.
        let ScrollOffset { down, right } = motion;
        let exposed = if down > 0 { bottom + 1..bottom + 1 + down } else { top + down..top };
        let mut lost = 0;
        for row in exposed {
            lost += (fresh_cost(self.wanted(row)) - self.staying(row, right)).max(0);
        }
        (saved - lost > enough).then_some(Band { top: top + down.min(0), bottom: bottom + down.max(0) })
    }

    /// The run of rows that a motion helps most, and what it saves there. This is Kadane's algorithm.
    fn best_run(&mut self, motion: ScrollOffset) -> (Band, i64) {
        let mut best = Band::default();
        let mut most_saved = 0;
        let mut top = 0;
        let mut saved = 0;
        // Only these rows have a row to come from.
        for row in (-motion.down).max(0)..self.rows() - motion.down.max(0) {
            if saved <= 0 {
                // A run neither begins with a row that is right already, nor needs it looked at.
                if self.shown[row as usize].is_right() {
                    continue;
                }
                top = row;
                saved = 0;
            }
            saved += self.staying(row, motion.right) - self.cost(row, motion);
            if saved > most_saved {
                best = Band { top, bottom: row };
                most_saved = saved;
            }
        }
        (best, most_saved)
    }

    /// Has the terminal fill each row of a band from the one that is `down` further down.
    fn write_scroll(&self, band: Band, down: isize, pen: &mut Pen, out: &mut OutputBuffer<'_>) {
        const REVERSE_LINE_FEED: &[u8; 2] = b"\x1bM";
        const WHOLE_SCREEN_SCROLLS: &[u8; 3] = b"\x1b[r";

        // With its own background set, every terminal brings in the same blank rows.
        pen.reset(out);
        let is_part = band.top > 0 || band.bottom + 1 < self.rows();
        if is_part {
            out.put(CSI);
            out.number(band.top as u32 + 1);
            out.number(band.bottom as u32 + 1);
            out.finish(FinalByte::ScrollRegion);
            pen.forget_position();
        }
        if down < 0 {
            pen.move_to(0, band.top as u32, out);
            for _ in down..0 {
                out.put(REVERSE_LINE_FEED);
            }
        } else if pen.spares_scrollback {
            // iTerm2 saves the rows that a line feed pushes off the top, but not those that are deleted.
            pen.move_to(0, band.top as u32, out);
            out.csi(down as u32, FinalByte::DeleteLines);
        } else {
            pen.move_to(0, band.bottom as u32, out);
            for _ in 0..down {
                out.put(b"\n");
            }
        }
        if is_part {
            out.put(WHOLE_SCREEN_SCROLLS);
            pen.forget_position();
        }
    }

    /// Does the same to the record of what the terminal shows.
    fn note_scroll(&mut self, band: Band, motion: ScrollOffset) {
        let ScrollOffset { down, right } = motion;
        let region = &mut self.shown[band.top as usize..=band.bottom as usize];
        let count = down.unsigned_abs();
        let first_blank = if down > 0 {
            region.rotate_left(count);
            region.len() - count
        } else {
            region.rotate_right(count);
            0
        };
        for row in &mut region[first_blank..][..count] {
            row.cells.fill(Cell::BLANK.0);
        }
        for row in band.top..=band.bottom {
            let next = self.wanted(row);
            let shown = &mut self.shown[row as usize];
            if right == 0 && (band.top..=band.bottom).contains(&(row + down)) {
                // Choosing the band has made this very comparison.
                swap(&mut shown.wrong, &mut self.moved[row as usize]);
            } else {
                shown.wrong.compare(&shown.cells, next, 0);
            }
        }
    }
}

/// The cost of a row that has been left blank.
fn fresh_cost(cells: &[Packed]) -> i64 {
    cells.iter().filter(|&cell| differs(cell, &Cell::BLANK.0)).count() as i64 / 2
}
