//! Lets the terminal move parts of a row sideways, by deleting and inserting characters.
//!
//! Costs here are rough counts of bytes. A wrong guess only wastes a few: whatever a shift leaves wrong is repainted.

use std::mem::take;

use super::bytes::{Bytes, Command};
use super::diff::{Diff, differs};
use super::pen::Pen;
use super::row::{Row, STALE};
use super::search::{Backoff, Guess, likeliest};
use crate::frame::{Cell, Packed};

/// The furthest that anything is looked for, in cells.
const REACH: usize = 24;
/// How many cells must agree for a guess to be tried.
const CONVINCING: usize = 10;
/// At how many places along a row a search may look.
const SEARCHES_PER_ROW: usize = 4;
/// A glyph that is not ASCII.
const LONG_GLYPH: i32 = 3;
/// Moving to a cell, which is likely where it is unlike the one before.
const MOVE: i32 = 3;
/// Setting one colour.
const COLOR: i32 = 15;
/// What a shift costs, with a margin for the terminal's own work, if it runs to the end of the row.
const OVERHEAD: i32 = 26;
/// What it costs more to end it sooner.
const CLOSING: i32 = 22;
/// A saving that pays for any shift.
const AMPLE: i32 = OVERHEAD + CLOSING + REACH as i32;
/// A stretch that would be spoiled by this much ends a shift.
const DIP: i32 = 50;
/// For how many frames a row's last shift is worth trying.
const FIRST_MEMORY: u8 = 2;
/// The same, once it has come twice.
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
        for habit in &mut self.habits {
            habit.backoff = Backoff::default();
        }
    }

    /// Shifts whatever pays in the row with this number. Throughout, a distance of 0 stands for none.
    pub fn shift(&mut self, number: u32, row: &mut Row, next: &[Packed], pen: &mut Pen, out: &mut Bytes<'_>) {
        let habit = &mut self.habits[number as usize];
        habit.frames_left = habit.frames_left.saturating_sub(1);
        let own = if habit.frames_left > 0 { habit.distance } else { 0 };
        let mut above = take(&mut self.above);
        if above == own {
            above = 0;
        }
        let searches = habit.backoff.is_due();
        if (own == 0 && above == 0 && !searches) || holds_doubt(row) {
            return;
        }

        let mut attempt = |row: &mut Row, distance: isize| {
            let is_possible = (1..next.len()).contains(&distance.unsigned_abs());
            let shift = Shift { distance, number, next, moved: &mut self.moved };
            is_possible && shift.try_on(row, pen, out)
        };
        let mut moved = [own, above].into_iter().find(|&distance| attempt(row, distance));
        // Even a row that has moved is searched now and then, since part of it may have another speed.
        if searches {
            let cost_before = row.wrong.cost;
            let found = search(row, next, [own, above], attempt);
            habit.backoff.searched(cost_before, row.wrong.cost);
            moved = moved.or(found);
        }
        if let Some(distance) = moved {
            habit.frames_left = if distance == habit.distance { MEMORY } else { FIRST_MEMORY };
            habit.distance = distance;
            self.above = distance;
        }
    }
}

/// Guesses distances along the row and attempts those that have not been tried. Returns the last that worked.
fn search(
    row: &mut Row,
    next: &[Packed],
    tried: [isize; 2],
    mut attempt: impl FnMut(&mut Row, isize) -> bool,
) -> Option<isize> {
    let mut found = None;
    let mut last_tried = None;
    let mut from = 0;
    while let Some(col) = row.wrong.first(from)
        && is_dear(row, next)
    {
        let Guess { distance, alike } = likeliest(&row.cells, next, col, REACH);
        if alike >= CONVINCING && !tried.contains(&distance) && last_tried != Some(distance) {
            last_tried = Some(distance);
            if attempt(row, distance) {
                found = Some(distance);
            }
        }
        from = col + next.len().div_ceil(SEARCHES_PER_ROW);
    }
    found
}

/// A terminal that disagrees about a glyph's width would move other cells than we think.
fn holds_doubt(row: &mut Row) -> bool {
    row.has_doubt = row.has_doubt && row.cells.iter().any(|&cell| Cell(cell).is_doubtful());
    row.has_doubt
}

/// Whether repainting the row costs more than the cheapest shift, which is of one cell.
fn is_dear(row: &Row, next: &[Packed]) -> bool {
    let mut total = 0;
    let mut from = 0;
    while let Some(col) = row.wrong.first(from) {
        total += weight(next, col);
        if total > OVERHEAD + 1 {
            return true;
        }
        from = col + 1;
    }
    false
}

/// What repainting a cell takes, judged by its neighbour. It counts rather than branches, for speed.
#[inline]
fn weight(cells: &[Packed], col: usize) -> i32 {
    let cell = Cell(cells[col]);
    let before = Cell(cells[col.saturating_sub(1)]);
    let changes_fg = (cell.fg() != before.fg()) & !cell.is_blank();
    let changes_bg = cell.bg() != before.bg();
    let colors = i32::from(changes_fg) + i32::from(changes_bg);
    let glyph = if cell.is_ascii() { 1 } else { LONG_GLYPH };
    glyph + colors * COLOR + i32::from(differs(&cell.0, &before.0)) * MOVE
}

/// One distance, tried on one row. Columns are those of `next`.
struct Shift<'a> {
    distance: isize,
    number: u32,
    next: &'a [Packed],
    moved: &'a mut Diff,
}

/// The best shift from some column on.
struct Stretch {
    end: usize,
    /// The least that it saves.
    gain: i32,
    /// The first column that was not looked at.
    unseen: usize,
}

impl Shift<'_> {
    /// Shifts every stretch of the row in which that pays, and says whether there was one.
    fn try_on(self, row: &mut Row, pen: &mut Pen, out: &mut Bytes<'_>) -> bool {
        self.moved.compare(&row.cells, self.next, self.distance);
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

            let closing = if stretch.end < limit { CLOSING } else { 0 };
            let pays = stretch.gain > OVERHEAD + width as i32 + closing;
            let splits_glyph = |col: &usize| row.cells.get(*col).is_some_and(|&cell| Cell(cell).width() == 0);
            if pays && ![left, left + width, right, right + width].iter().any(splits_glyph) {
                self.apply(&mut row.cells, left, right, pen, out);
                from = stretch.end + width;
                has_moved = true;
            } else {
                from = stretch.unseen;
            }
        }
        if has_moved {
            row.compare(self.next);
        }
        has_moved
    }

    /// Walks right from `start`, scoring for each cell that the shift would mend and against each that it would spoil.
    fn stretch(&self, wrong: &Diff, start: usize, limit: usize) -> Stretch {
        let mut col = start;
        let mut score = 0;
        let mut end = start;
        let mut gain = 0;
        while col < limit && score >= 0 && score > gain - DIP {
            let spoiled = self.moved.first_not_in(wrong, col).unwrap_or(limit);
            // Counting stops once the answer is certain, so a long run costs only its comparison.
            while score <= gain.max(AMPLE)
                && let Some(mended) = wrong.first_not_in(self.moved, col)
                && mended < spoiled
            {
                score += weight(self.next, mended);
                col = mended + 1;
            }
            if score > gain || (spoiled == limit && score + CLOSING > gain) {
                end = spoiled;
                gain = score;
            }
            if spoiled < limit {
                score -= weight(self.next, spoiled);
            }
            col = spoiled + 1;
        }
        Stretch { end, gain, unseen: col }
    }

    /// Deletes cells at one end of a stretch and inserts as many at the other.
    fn apply(&self, shown: &mut [Packed], left: usize, right: usize, pen: &mut Pen, out: &mut Bytes<'_>) {
        let width = self.distance.unsigned_abs();
        // Deleting comes first, so that inserting pushes nothing off the end of the row.
        let (deleted, inserted) = if self.distance > 0 { (left, right) } else { (right, left) };
        for (col, command) in [(deleted, Command::DeleteCharacters), (inserted, Command::InsertCharacters)] {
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
    }
}
