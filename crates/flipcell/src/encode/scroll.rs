//! Lets the terminal move bands of rows up or down, by scrolling a region.
//!
//! Costs here are counts of the glyphs and colours that would have to be written.

use super::bytes::{Bytes, CSI, Command};
use super::diff::Diff;
use super::pen::Pen;
use super::row::Row;
use super::search::{Backoff, likeliest};
use crate::frame::{Cell, Packed};

/// The furthest that anything is looked for, in rows.
const REACH: isize = 12;
/// And in columns, at the same time.
const SIDEWAYS_REACH: usize = 6;
/// The rows that are searched, in sixths of the way down. The middle is the least likely to be a fixed bar.
const SEARCHED_SIXTHS: [isize; 5] = [3, 1, 5, 2, 4];
/// How many cells must agree for a guess to be tried.
const CONVINCING: usize = 12;
/// What a scroll must save.
const WORTHWHILE: i64 = 40;
/// It must also save one part in this many of the whole frame, or trying it again costs more time than it is worth.
const SHARE: i64 = 16;
/// What each column of a sideways motion adds to a row's cost, for the shift and the cells that come in.
const COST_PER_COLUMN: i64 = 4;
/// How many bands can move at speeds of their own.
const BANDS: usize = 3;
/// For how many frames a motion is worth trying, once it has been found.
const FIRST_MEMORY: u8 = 4;
/// And once it has come again.
const MEMORY: u8 = 8;

/// How far down and right the cells come from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Motion {
    down: isize,
    right: isize,
}

impl Motion {
    const NONE: Self = Self { down: 0, right: 0 };
}

/// What a band last did.
#[derive(Clone, Copy, Debug, Default)]
struct Habit {
    motion: Motion,
    frames_left: u8,
}

/// The rows from `top` to `bottom`, which is one of them.
#[derive(Clone, Copy, Default)]
struct Band {
    top: isize,
    bottom: isize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scroller {
    habits: [Habit; BANDS],
    backoff: Backoff,
    scratch: Diff,
}

impl Scroller {
    pub fn search_next_time(&mut self) {
        self.backoff = Backoff::default();
    }

    /// Scrolls whatever pays. Returns how far sideways that has also moved, which is left to the shifter.
    pub fn scroll(&mut self, shown: &mut [Row], next: &[Packed], pen: &mut Pen, out: &mut Bytes<'_>) -> isize {
        let mut grids = Grids { shown, next, scratch: &mut self.scratch };
        let mut sideways = 0;
        for habit in self.habits.iter_mut().filter(|habit| habit.frames_left > 0) {
            if grids.try_motion(habit.motion, pen, out) {
                sideways = habit.motion.right;
                habit.frames_left = MEMORY;
            } else {
                habit.frames_left -= 1;
            }
        }
        if !self.backoff.is_due() {
            return sideways;
        }

        let cost_before = grids.total_cost();
        let mut last_tried = None;
        for sixths in SEARCHED_SIXTHS {
            let Some(motion) = grids.search(grids.rows() * sixths / 6) else { continue };
            if last_tried != Some(motion) && grids.try_motion(motion, pen, out) {
                sideways = motion.right;
                if let Some(weakest) = self.habits.iter_mut().min_by_key(|habit| habit.frames_left) {
                    *weakest = Habit { motion, frames_left: FIRST_MEMORY };
                }
            }
            last_tried = Some(motion);
        }
        self.backoff.searched(cost_before, grids.total_cost());
        sideways
    }
}

/// What the terminal shows, and what it should.
struct Grids<'a> {
    shown: &'a mut [Row],
    next: &'a [Packed],
    scratch: &'a mut Diff,
}

impl<'a> Grids<'a> {
    fn rows(&self) -> isize {
        self.shown.len() as isize
    }

    fn total_cost(&self) -> u32 {
        self.shown.iter().map(|row| row.wrong.cost).sum()
    }

    fn wanted(&self, row: isize) -> &'a [Packed] {
        let cols = self.shown[0].cells.len();
        &self.next[row as usize * cols..][..cols]
    }

    /// The likeliest motion of a changed cell in this row, unless moving only sideways explains it as well.
    fn search(&self, row: isize) -> Option<Motion> {
        let wrong = &self.shown[row as usize].wrong;
        let next = self.wanted(row);
        // A cell away from the edge has neighbours on both sides to be judged by.
        let col = wrong.first(next.len() / 3).or_else(|| wrong.first(0))?;

        let mut best = Motion::NONE;
        let mut most_alike = 0;
        for source in (row - REACH).max(0)..(row + REACH + 1).min(self.rows()) {
            let guess = likeliest(&self.shown[source as usize].cells, next, col, SIDEWAYS_REACH);
            let down = source - row;
            if guess.alike > most_alike || (guess.alike == most_alike && down.abs() <= best.down.abs()) {
                best = Motion { down, right: guess.distance };
                most_alike = guess.alike;
            }
        }
        (most_alike >= CONVINCING && best.down != 0).then_some(best)
    }

    /// Scrolls the band that gains most by a motion, and says whether there was one.
    fn try_motion(&mut self, motion: Motion, pen: &mut Pen, out: &mut Bytes<'_>) -> bool {
        let Some(band) = self.best_band(motion) else { return false };
        self.write_scroll(band, motion.down, pen, out);
        self.note_scroll(band, motion.down);
        true
    }

    /// The cost of a row after a motion.
    fn cost(&mut self, row: isize, motion: Motion) -> i64 {
        if motion == Motion::NONE {
            return self.shown[row as usize].wrong.cost.into();
        }
        let source = &self.shown[(row + motion.down) as usize].cells;
        self.scratch.compare(source, self.wanted(row), motion.right);
        i64::from(self.scratch.cost) + COST_PER_COLUMN * motion.right.abs() as i64
    }

    /// The cost of a row that does not scroll, though it may shift.
    fn staying(&mut self, row: isize, right: isize) -> i64 {
        self.cost(row, Motion::NONE).min(self.cost(row, Motion { down: 0, right }))
    }

    /// The region whose scrolling saves most, if that is enough.
    fn best_band(&mut self, motion: Motion) -> Option<Band> {
        let (Band { top, bottom }, saved) = self.best_run(motion);
        let enough = WORTHWHILE.max(i64::from(self.total_cost()) / SHARE);
        if saved <= enough {
            return None;
        }
        // The region also takes in the rows that the run comes from, which are left blank.
        let Motion { down, right } = motion;
        let exposed = if down > 0 { bottom + 1..bottom + 1 + down } else { top + down..top };
        let mut lost = 0;
        for row in exposed {
            lost += (fresh_cost(self.wanted(row)) - self.staying(row, right)).max(0);
        }
        (saved - lost > enough).then_some(Band { top: top + down.min(0), bottom: bottom + down.max(0) })
    }

    /// The run of rows that a motion helps most, and what it saves there. This is Kadane's algorithm.
    fn best_run(&mut self, motion: Motion) -> (Band, i64) {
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
    fn write_scroll(&self, band: Band, down: isize, pen: &mut Pen, out: &mut Bytes<'_>) {
        const REVERSE_LINE_FEED: &[u8; 2] = b"\x1bM";
        const WHOLE_SCREEN_SCROLLS: &[u8; 3] = b"\x1b[r";

        // With its own background set, every terminal brings in the same blank rows.
        pen.reset(out);
        let is_part = band.top > 0 || band.bottom + 1 < self.rows();
        if is_part {
            out.put(CSI);
            out.number(band.top as u32 + 1);
            out.number(band.bottom as u32 + 1);
            out.finish(Command::ScrollRegion);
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
            out.csi(down as u32, Command::DeleteLines);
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
    fn note_scroll(&mut self, band: Band, down: isize) {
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
            self.shown[row as usize].compare(next);
        }
    }
}

/// Colours that run along a row are set once, so painting over a blank one costs about half of what its count says.
fn fresh_cost(cells: &[Packed]) -> i64 {
    let mut unlike_blank = 0;
    for cell in cells {
        for (word, blank_word) in cell.iter().zip(&Cell::BLANK.0) {
            unlike_blank += u32::from(word != blank_word);
        }
    }
    i64::from(unlike_blank / 2)
}
