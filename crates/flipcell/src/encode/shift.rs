//! Lets the terminal move parts of a row sideways, by deleting and inserting characters.
//!
//! Costs here are rough counts of bytes. A wrong guess only wastes a few: whatever a shift leaves wrong is repainted.

use super::pen::{Bytes, Pen};
use super::row::{STALE, differs, next_difference};
use crate::frame::Packed;
use crate::frame::glyph::{DOUBTFUL, TAIL};

/// The furthest that anything is looked for, in cells.
const REACH: isize = 24;
/// Setting one colour.
const COLOR: i32 = 15;
/// What a shift costs, with a margin for the terminal's own work, if it runs to the end of the row.
const OVERHEAD: i32 = 26;
/// What it costs more to end it sooner.
const CLOSING: i32 = 22;
/// A stretch that would be spoiled by this much ends a shift.
const DIP: i32 = 50;
/// For how many frames a row's last shift is worth trying.
const MEMORY: u8 = 8;

/// Searching for motion that is not there is the main cost, so each failure doubles the wait before the next try.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Backoff {
    wait: u8,
    length: u8,
}

impl Backoff {
    pub fn is_due(&mut self) -> bool {
        self.wait = self.wait.saturating_sub(1);
        self.wait == 0
    }

    pub fn searched(&mut self, found: bool) {
        self.length = if found { 0 } else { (self.length * 2).clamp(1, 16) };
        self.wait = self.length;
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Habit {
    /// How far to the right the row's cells last came from.
    distance: isize,
    frames_left: u8,
    backoff: Backoff,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shifter {
    rows: Vec<Habit>,
    /// The distance of the last row that shifted in this frame.
    above: isize,
}

impl Shifter {
    /// `hint` is a distance that is worth trying first, or 0.
    pub fn begin_frame(&mut self, rows: usize, hint: isize) {
        self.rows.resize(rows, Habit::default());
        self.above = hint;
    }

    pub fn shift(&mut self, row: u32, shown: &mut [Packed], next: &[Packed], pen: &mut Pen, out: &mut Bytes<'_>) {
        let habit = &mut self.rows[row as usize];
        habit.frames_left = habit.frames_left.saturating_sub(1);
        let own = if habit.frames_left > 0 { habit.distance } else { 0 };
        let above = if self.above == own { 0 } else { self.above };
        let mut attempt = |shown: &mut [Packed], distance: isize| {
            let moved = distance != 0 && shift_by(distance, row, shown, next, pen, out);
            moved.then_some(distance)
        };
        let mut moved = attempt(shown, own).or_else(|| attempt(shown, above));
        // Even a row that has moved is searched now and then, since part of it may have another speed.
        if habit.backoff.is_due() {
            let mut found = None;
            for quarter in 0..4 {
                let distance =
                    search(shown, next, next.len() * quarter / 4).filter(|&distance| ![own, above].contains(&distance));
                found = distance.and_then(|distance| attempt(shown, distance)).or(found);
            }
            habit.backoff.searched(found.is_some());
            moved = moved.or(found);
        }
        self.above = moved.unwrap_or(0);
        if let Some(distance) = moved {
            (habit.distance, habit.frames_left) = (distance, MEMORY);
        }
    }
}

/// How many of the cells around `col` would be right if they came from `distance` further on in `source`.
/// It is 0 unless the first three would be, which rules out most guesses at once.
#[inline]
pub(super) fn likeness(source: &[Packed], next: &[Packed], col: usize, distance: isize) -> usize {
    let matches = |col: &usize| {
        source.get(col.wrapping_add_signed(distance)).zip(next.get(*col)).is_some_and(|(a, b)| !differs(a, b))
    };
    if (col..col + 3).all(|col| matches(&col)) { (col.saturating_sub(6)..col + 14).filter(matches).count() } else { 0 }
}

/// 1, -1, 2, -2 and so on.
pub(super) fn outwards(reach: isize) -> impl DoubleEndedIterator<Item = isize> + Clone {
    (0..2 * reach).map(|step| if step % 2 == 0 { step / 2 + 1 } else { -(step / 2) - 1 })
}

/// The likeliest distance from which the first changed cell after `from` has come.
fn search(shown: &[Packed], next: &[Packed], from: usize) -> Option<isize> {
    let col = Some(next_difference(shown, next, from)).filter(|&col| col <= from + next.len() / 4)?;
    let scored = outwards(REACH).rev().map(|distance| (likeness(shown, next, col, distance), distance));
    scored.max_by_key(|&(likeness, _)| likeness).filter(|&(likeness, _)| likeness >= 8).map(|(_, distance)| distance)
}

/// What repainting a cell takes, judged by its neighbour.
#[inline]
fn weight(cells: &[Packed], col: usize) -> i32 {
    let (cell, before) = (cells[col], cells[col.saturating_sub(1)]);
    let is_blank = |cell: Packed| crate::Cell(cell).is_blank();
    let recolours = i32::from(cell[1] != before[1] && !is_blank(cell)) + i32::from(cell[2] != before[2]);
    let glyph = if cell[0] & 0xff_ffff < 0x80 { 1 } else { 3 };
    glyph + recolours * COLOR + if differs(&cell, &before) { 3 } else { 0 }
}

/// Shifts every stretch of the row in which that pays, and says whether there was one.
fn shift_by(
    distance: isize,
    row: u32,
    shown: &mut [Packed],
    next: &[Packed],
    pen: &mut Pen,
    out: &mut Bytes<'_>,
) -> bool {
    let (cols, width) = (next.len(), distance.unsigned_abs());
    if width >= cols {
        return false;
    }
    // In these terms, `next[to + i]` comes from `shown[from + i]`.
    let (from, to, count) = if distance > 0 { (width, 0, cols - width) } else { (0, width, cols - width) };
    let (mut start, mut has_moved) = (0, false);
    loop {
        let (source, target, old) = (&shown[from..][..count], &next[to..][..count], &shown[to..][..count]);
        start = next_difference(old, target, start);
        if start >= count {
            return has_moved;
        } else if differs(&source[start], &target[start]) {
            start += 1;
            continue;
        }
        let (end, gain, seen) = stretch(source, target, old, start);
        // The start of a row is the cheapest place to move to.
        let first = if distance > 0 && !has_moved && next_difference(source, target, 0) >= start { 0 } else { start };
        let cuts = [first, first + width, end, end + width];
        let is_safe = || {
            let cuts_cleanly = cuts.iter().all(|&col| shown.get(col).is_none_or(|cell| cell[0] & TAIL == 0));
            cuts_cleanly && shown.iter().fold(0, |flags, cell| flags | cell[0]) & DOUBTFUL == 0
        };
        if gain <= OVERHEAD + width as i32 + if end < count { CLOSING } else { 0 } || !is_safe() {
            start = seen;
            continue;
        }
        // Deleting comes first, so that inserting pushes nothing off the end of the row.
        let (deleted, inserted) = if distance > 0 { (first, end) } else { (end, first) };
        for (col, action) in [(deleted, b'P'), (inserted, b'@')].into_iter().filter(|&(col, _)| col < count) {
            pen.move_to(col as u32, row, out);
            out.csi(width as u32, action);
        }
        shown.copy_within(from + first..from + end, to + first);
        // Terminals differ in which background the new cells get.
        shown[inserted..inserted + width].fill(STALE);
        (start, has_moved) = ((end + width).min(count), true);
    }
}

/// The best end for a shift that starts at `start`, the least that it saves, and how far was looked.
fn stretch(source: &[Packed], target: &[Packed], old: &[Packed], start: usize) -> (usize, i32, usize) {
    let (mut col, mut score, mut best) = (start, 0, (start, 0));
    while col < target.len() && score > best.1 - DIP.min(best.1 + 1) {
        let end = next_difference(source, target, col);
        // Counting stops once the answer is certain, so a long run costs only its comparison.
        while score <= best.1.max(OVERHEAD + CLOSING + REACH as i32) {
            col = next_difference(&old[..end], &target[..end], col);
            if col >= end {
                break;
            }
            score += weight(target, col);
            col += 1;
        }
        if score > best.1 || (end == target.len() && score + CLOSING > best.1) {
            best = (end, score);
        }
        if end < target.len() && !differs(&old[end], &target[end]) {
            score -= weight(target, end);
        }
        col = end + 1;
    }
    (best.0, best.1, col.min(target.len()))
}
