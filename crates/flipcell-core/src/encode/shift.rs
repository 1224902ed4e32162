//! Lets the terminal move parts of a row sideways, by deleting and inserting characters.
//!
//! Costs here are rough counts of bytes, in which the terminal's own work is counted as the bytes that it could read in
//! that time. A wrong guess only wastes a few: whatever a shift leaves wrong is repainted.

use std::mem::{swap, take};

use super::bytes::{FinalByte, OutputBuffer};
use super::diff::{Diff, differs};
use super::pen::Pen;
use super::row::{Row, STALE};
use super::search::{Guess, landmark, likeliest};
use crate::frame::{Cell, Packed};

/// The furthest that a row looks by itself, in cells. Faster motion is found for the whole frame.
const REACH: usize = 12;
/// How many cells must agree for a guess to be tried.
const CONVINCING: usize = 10;
/// At how many places along a row a search may look.
const SEARCHES_PER_ROW: usize = 4;
/// No shift pays unless it mends this many cells.
const FEWEST_MENDED: u32 = 3;
/// A row with this many wrong cells is always searched, since painting them takes longer.
const ALWAYS_SEARCHED: u32 = 24;
/// A failed search is forgotten by one part in this many, each frame.
const FORGETTING: u32 = 16;
/// How many distances one row can move by.
const MOST_SPEEDS: usize = 3;

/// A glyph that is not ASCII.
const LONG_GLYPH: i32 = 3;
/// Moving to a cell, unless it follows one of its colours that is being painted.
const MOVE: i32 = 6;
/// What a shift costs if it runs to the end of the row: a move, the command, and a move to what has come in.
const OVERHEAD: i32 = 14;
/// What it costs more to end it sooner.
const CLOSING: i32 = 8;
/// A terminal moves this many cells in the time that it takes to read a byte, going by alacritty.
const CELLS_PER_BYTE: usize = 6;
/// A stretch that would be spoiled by this much ends a shift.
const DIP: i32 = 30;
/// For how many frames a row's last shift is worth trying.
const MEMORY: u8 = 8;

#[derive(Clone, Copy, Debug, Default)]
struct Habit {
    /// How far to the right the row's cells last came from.
    distance: isize,
    frames_left: u8,
    /// With no more wrong cells than this, a search has lately found nothing. New motion brings more.
    futile: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shifter {
    habits: Vec<Habit>,
    choice: BestDistance,
}

impl Shifter {
    /// Shifts whatever pays. `hint` is a distance that is worth trying. Throughout, a distance of 0 stands for none.
    pub fn shift(
        &mut self,
        shown: &mut [Row],
        next: &[Packed],
        hint: isize,
        pen: &mut Pen,
        out: &mut OutputBuffer<'_>,
    ) {
        self.habits.resize(shown.len(), Habit::default());
        let cols = next.len() / shown.len();
        let mut above = 0;
        // Each search that fails puts the next one further off.
        let mut failures = 0;
        let mut next_search = 0;
        let rows = shown.iter_mut().zip(next.chunks_exact(cols));
        for (number, ((row, next), habit)) in (0..).zip(rows.zip(&mut self.habits)) {
            habit.frames_left = habit.frames_left.saturating_sub(1);
            habit.futile -= habit.futile.div_ceil(FORGETTING);
            let own = if habit.frames_left > 0 { habit.distance } else { 0 };
            let likely = [take(&mut above), own, hint];
            if row.wrong.count < FEWEST_MENDED || holds_doubt(row) {
                continue;
            }
            let mut has_searched = false;
            self.choice.tried.clear();
            for _ in 0..MOST_SPEEDS {
                let may_search = !has_searched && number >= next_search && row.wrong.count > habit.futile;
                has_searched |= self.choice.make(row, next, if above == 0 { &likely } else { &[] }, may_search);
                let distance = self.choice.distance;
                let shift = Shift { distance, number, next, moved: &self.choice.moved };
                if distance == 0 || !shift.try_on(row, pen, out) {
                    break;
                }
                if above == 0 {
                    above = distance;
                    habit.distance = distance;
                    habit.frames_left = MEMORY;
                }
            }
            if has_searched {
                habit.futile = (2 * row.wrong.count).min(ALWAYS_SEARCHED);
                failures = if above == 0 { failures + 1 } else { 0 };
                next_search = number + failures / 2;
            }
        }
    }
}

/// The best distance so far for one row.
#[derive(Clone, Debug, Default)]
struct BestDistance {
    distance: isize,
    /// How many wrong cells it would mend, and where the row would be wrong if all of it moved.
    mended: u32,
    moved: Diff,
    tried: Vec<isize>,
    scratch: Diff,
}

impl BestDistance {
    /// Chooses among the likely distances, and those of a search if need be. Says whether it has searched.
    fn make(&mut self, row: &Row, next: &[Packed], likely: &[isize], may_search: bool) -> bool {
        self.distance = 0;
        self.mended = FEWEST_MENDED - 1;
        if likely.iter().any(|&distance| self.consider(row, next, distance)) || !may_search {
            return false;
        }
        let mut from = 0;
        while let Some(col) = landmark(&row.wrong, next, from) {
            let Guess { distance, alike } = likeliest(&row.cells, next, col, REACH);
            if alike >= CONVINCING && self.consider(row, next, distance) {
                break;
            }
            from = col.max(from) + next.len().div_ceil(SEARCHES_PER_ROW);
        }
        true
    }

    /// Takes a distance if it is the best so far. Says whether it is too good to look further.
    fn consider(&mut self, row: &Row, next: &[Packed], distance: isize) -> bool {
        if distance == 0 || distance.unsigned_abs() >= next.len() || self.tried.contains(&distance) {
            return false;
        }
        self.tried.push(distance);
        self.scratch.compare(&row.cells, next, distance);
        let mended = row.wrong.count_not_in(&self.scratch);
        if mended > self.mended {
            self.distance = distance;
            self.mended = mended;
            swap(&mut self.moved, &mut self.scratch);
        }
        let could_be_mended = row.wrong.count.saturating_sub(distance.unsigned_abs() as u32);
        self.distance == distance && mended >= could_be_mended - could_be_mended / 4
    }
}

/// A terminal that disagrees about a glyph's width would move other cells than we think.
fn holds_doubt(row: &mut Row) -> bool {
    row.has_doubt = row.has_doubt && row.cells.iter().any(|&cell| Cell(cell).is_doubtful());
    row.has_doubt
}

/// What repainting one of the `wrong` cells takes. It counts rather than branches, for speed.
#[inline]
fn weight(cells: &[Packed], wrong: &Diff, col: usize) -> i32 {
    let cell = Cell(cells[col]);
    let before = col.saturating_sub(1);
    let starts_run = !wrong.has(before) | differs(&cell.0, &cells[before]);
    let glyph = if cell.is_ascii() { 1 } else { LONG_GLYPH };
    glyph + i32::from(starts_run) * MOVE
}

/// One distance, tried on one row. Columns are those of `next`.
struct Shift<'a> {
    distance: isize,
    number: u32,
    next: &'a [Packed],
    moved: &'a Diff,
}

/// The best shift from some column on.
struct BestShift {
    end: usize,
    /// The least that it saves.
    gain: i32,
    /// The first column that was not looked at.
    unseen: usize,
}

impl Shift<'_> {
    /// Shifts every stretch of the row in which that pays, and says whether there was one.
    fn try_on(self, row: &mut Row, pen: &mut Pen, out: &mut OutputBuffer<'_>) -> bool {
        let width = self.distance.unsigned_abs();
        // Only the columns between these have a cell to come from.
        let least = if self.distance < 0 { width } else { 0 };
        let limit = self.next.len() - self.distance.max(0) as usize;

        let mut from = least;
        let mut has_moved = false;
        while let Some(start) = row.wrong.first_not_in(self.moved, from)
            && start < limit
        {
            let stretch = self.stretch(&row.wrong, start, limit);
            // The start of a row is the cheapest place to move to, if the shift spoils nothing on the way.
            let from_row_start = self.distance > 0 && !has_moved && self.moved.first(0).is_none_or(|col| col >= start);
            let left = if from_row_start { 0 } else { start - least };
            let right = stretch.end - least;

            let closing = if stretch.end < limit { CLOSING + self.work_at(right) } else { 0 };
            let pays = stretch.gain > OVERHEAD + width as i32 + self.work_at(left) + closing;
            let splits_glyph = |col: &usize| row.cells.get(*col).is_some_and(|&cell| Cell(cell).width() == 0);
            if pays && ![left, left + width, right, right + width].iter().any(splits_glyph) {
                self.apply(row, left, right, pen, out);
                from = stretch.end + width;
                has_moved = true;
                out.make_room();
            } else {
                from = stretch.unseen;
            }
        }
        has_moved
    }

    /// The terminal's time to delete or insert at a column, which moves all the cells after it.
    fn work_at(&self, col: usize) -> i32 {
        ((self.next.len() - col) / CELLS_PER_BYTE) as i32
    }

    /// Walks right from `start`, scoring for each cell that the shift would mend and against each that it would spoil.
    fn stretch(&self, wrong: &Diff, start: usize, limit: usize) -> BestShift {
        let pays_for_any_shift = OVERHEAD + CLOSING + self.distance.abs() as i32 + 2 * self.work_at(0);
        let mut col = start;
        let mut score = 0;
        let mut end = start;
        let mut gain = 0;
        while col < limit && score >= 0 && score > gain - DIP {
            let spoiled = self.moved.first_not_in(wrong, col).map_or(limit, |spoiled| spoiled.min(limit));
            // Counting stops once the answer is certain, so a long run costs only its comparison.
            while score <= gain.max(pays_for_any_shift)
                && let Some(mended) = wrong.first_not_in(self.moved, col)
                && mended < spoiled
            {
                score += weight(self.next, wrong, mended);
                col = mended + 1;
            }
            if score > gain || (spoiled == limit && score + CLOSING > gain) {
                end = spoiled;
                gain = score;
            }
            if spoiled < limit {
                score -= weight(self.next, self.moved, spoiled);
            }
            col = spoiled + 1;
        }
        BestShift { end, gain, unseen: col }
    }

    /// Deletes cells at one end of a stretch and inserts as many at the other.
    fn apply(&self, row: &mut Row, left: usize, right: usize, pen: &mut Pen, out: &mut OutputBuffer<'_>) {
        let shown = &mut row.cells;
        let width = self.distance.unsigned_abs();
        // Deleting comes first, so that inserting pushes nothing off the end of the row.
        let (deleted, inserted) = if self.distance > 0 { (left, right) } else { (right, left) };
        for (col, command) in [(deleted, FinalByte::DeleteCharacters), (inserted, FinalByte::InsertCharacters)] {
            if col + width < shown.len() {
                pen.move_to(col as u32, self.number, out);
                out.csi(width as u32, command);
            }
        }
        if self.distance > 0 {
            shown.copy_within(left + width..right + width, left);
        } else {
            shown.copy_within(left..right, left + width);
        }
        // Terminals differ in which background the new cells get.
        shown[inserted..inserted + width].fill(STALE);
        row.wrong.copy(self.moved, left..right + width);
        row.wrong.insert(inserted..inserted + width);
    }
}
