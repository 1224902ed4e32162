//! Lets the terminal move parts of a row sideways, by deleting and inserting characters.
//!
//! Costs here are rough counts of bytes. A wrong guess only wastes a few: whatever a shift leaves wrong is repainted.

use super::diff::{Diff, differs};
use super::pen::{Bytes, Pen};
use super::row::{Row, STALE};
use super::search::{Backoff, likeliest};
use crate::frame::Cell;
use crate::frame::Packed;
use crate::frame::glyph::{DOUBTFUL, TAIL};

/// The furthest that anything is looked for, in cells.
const REACH: usize = 24;
/// How many cells must agree for a guess to be tried.
const CONVINCING: usize = 10;
/// Setting one colour.
const COLOR: i32 = 15;
/// What a shift costs, with a margin for the terminal's own work, if it runs to the end of the row.
const OVERHEAD: i32 = 26;
/// What it costs more to end it sooner.
const CLOSING: i32 = 22;
/// A stretch that would be spoiled by this much ends a shift.
const DIP: i32 = 50;
/// For how many frames a row's last shift is worth trying, once it has come twice.
const MEMORY: u8 = 8;

#[derive(Clone, Copy, Debug, Default)]
struct Habit {
    /// How far to the right the row's cells last came from.
    distance: isize,
    frames_left: u8,
    backoff: Backoff,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shifter {
    habits: Vec<Habit>,
    /// The distance of the last row that shifted in this frame.
    above: isize,
    /// Where a row would be wrong if all of it moved.
    moved: Diff,
}

impl Shifter {
    /// `hint` is a distance that is worth trying first, or 0.
    pub fn begin_frame(&mut self, rows: usize, hint: isize) {
        self.habits.resize(rows, Habit::default());
        self.above = hint;
    }

    pub fn search_next_time(&mut self) {
        self.habits.iter_mut().for_each(|habit| habit.backoff = Backoff::default());
    }

    pub fn shift(&mut self, number: u32, row: &mut Row, next: &[Packed], pen: &mut Pen, out: &mut Bytes<'_>) {
        let habit = &mut self.habits[number as usize];
        habit.frames_left = habit.frames_left.saturating_sub(1);
        let own = if habit.frames_left > 0 { habit.distance } else { 0 };
        let above = Some(std::mem::take(&mut self.above)).filter(|&above| above != own).unwrap_or(0);
        let searches = habit.backoff.is_due();
        if (own == 0 && above == 0 && !searches) || holds_doubt(row) {
            return;
        }
        let mut attempt = |row: &mut Row, distance: isize| {
            let is_possible = (1..next.len()).contains(&distance.unsigned_abs());
            let shift = Shift { distance, number, next, moved: &mut self.moved };
            (is_possible && shift.try_on(row, pen, out)).then_some(distance)
        };
        let mut moved = attempt(row, own).or_else(|| attempt(row, above));
        // Even a row that has moved is searched now and then, since part of it may have another speed.
        if searches {
            let (before, mut found, mut tried, mut from) = (row.wrong.cost, None, own, 0);
            while let Some(col) = row.wrong.first(from).filter(|_| is_dear(row, next)) {
                let (alike, distance) = likeliest(&row.cells, next, col, REACH);
                if alike >= CONVINCING && ![own, above, tried].contains(&distance) {
                    (found, tried) = (attempt(row, distance).or(found), distance);
                }
                from = col + next.len().div_ceil(4);
            }
            habit.backoff.searched(before, row.wrong.cost);
            moved = moved.or(found);
        }
        if let Some(distance) = moved {
            let memory = if distance == habit.distance { MEMORY } else { 2 };
            (habit.distance, habit.frames_left, self.above) = (distance, memory, distance);
        }
    }
}

/// A terminal that disagrees about a glyph's width would move other cells than we think.
fn holds_doubt(row: &mut Row) -> bool {
    row.has_doubt = row.has_doubt && row.cells.iter().any(|cell| cell[0] & DOUBTFUL != 0);
    row.has_doubt
}

/// Whether repainting the row costs more than any shift.
fn is_dear(row: &Row, next: &[Packed]) -> bool {
    let mut total = 0;
    std::iter::successors(row.wrong.first(0), |col| row.wrong.first(col + 1)).any(|col| {
        total += weight(next, col);
        total > OVERHEAD + 1
    })
}

/// What repainting a cell takes, judged by its neighbour.
#[inline]
fn weight(cells: &[Packed], col: usize) -> i32 {
    let (cell, before) = (cells[col], cells[col.saturating_sub(1)]);
    let recolours = i32::from((cell[1] != before[1]) & !Cell(cell).is_blank()) + i32::from(cell[2] != before[2]);
    let glyph = if cell[0] & 0xff_ffff < 0x80 { 1 } else { 3 };
    glyph + recolours * COLOR + 3 * i32::from(differs(&cell, &before))
}

/// One distance, tried on one row. Columns are those of `next`.
struct Shift<'a> {
    distance: isize,
    number: u32,
    next: &'a [Packed],
    moved: &'a mut Diff,
}

impl Shift<'_> {
    /// Shifts every stretch of the row in which that pays, and says whether there was one.
    fn try_on(self, row: &mut Row, pen: &mut Pen, out: &mut Bytes<'_>) -> bool {
        self.moved.compare(&row.cells, self.next, self.distance);
        // Only these columns have a cell to come from.
        let (least, limit) = ((-self.distance).max(0) as usize, self.next.len() - self.distance.max(0) as usize);
        let (width, mut from, mut has_moved) = (self.distance.unsigned_abs(), least, false);
        while let Some(start) = row.wrong.first_not_in(self.moved, from).filter(|&start| start < limit) {
            let (end, gain, seen) = self.stretch(&row.wrong, start, limit);
            // The start of a row is the cheapest place to move to.
            let is_free = self.distance > 0 && !has_moved && self.moved.first(0).is_none_or(|col| col >= start);
            let (left, right) = (if is_free { 0 } else { start - least }, end - least);
            let is_clean = |col: &usize| row.cells.get(*col).is_none_or(|cell| cell[0] & TAIL == 0);
            let pays = gain > OVERHEAD + width as i32 + if end < limit { CLOSING } else { 0 };
            if pays && [left, left + width, right, right + width].iter().all(is_clean) {
                self.apply(&mut row.cells, left, right, pen, out);
                (from, has_moved) = (end + width, true);
            } else {
                from = seen;
            }
        }
        if has_moved {
            row.compare(self.next);
        }
        has_moved
    }

    /// The best end for a shift that starts at `start`, the least that it saves, and how far was looked.
    fn stretch(&self, wrong: &Diff, start: usize, limit: usize) -> (usize, i32, usize) {
        let (mut col, mut score, mut best) = (start, 0, (start, 0));
        while col < limit && score > best.1 - DIP.min(best.1 + 1) {
            let spoiled = self.moved.first_not_in(wrong, col).unwrap_or(limit);
            // Counting stops once the answer is certain, so a long run costs only its comparison.
            while score <= best.1.max(OVERHEAD + CLOSING + REACH as i32) {
                let Some(mended) = wrong.first_not_in(self.moved, col).filter(|&col| col < spoiled) else { break };
                (score, col) = (score + weight(self.next, mended), mended + 1);
            }
            if score > best.1 || (spoiled == limit && score + CLOSING > best.1) {
                best = (spoiled, score);
            }
            score -= if spoiled < limit { weight(self.next, spoiled) } else { 0 };
            col = spoiled + 1;
        }
        (best.0, best.1, col)
    }

    /// Deletes cells at one end of a stretch and inserts as many at the other.
    fn apply(&self, shown: &mut [Packed], left: usize, right: usize, pen: &mut Pen, out: &mut Bytes<'_>) {
        let width = self.distance.unsigned_abs();
        // Deleting comes first, so that inserting pushes nothing off the end of the row.
        let (deleted, inserted) = if self.distance > 0 { (left, right) } else { (right, left) };
        for (col, action) in [(deleted, b'P'), (inserted, b'@')] {
            if col + width < shown.len() {
                pen.move_to(col as u32, self.number, out);
                out.csi(width as u32, action);
            }
        }
        let (from, to) = if self.distance > 0 { (width, 0) } else { (0, width) };
        shown.copy_within(from + left..from + right, to + left);
        // Terminals differ in which background the new cells get.
        shown[inserted..inserted + width].fill(STALE);
    }
}
