//! Lets the terminal move bands of rows up or down, by scrolling a region.

use super::diff::Diff;
use super::pen::{Bytes, Pen, UNKNOWN};
use super::row::Row;
use super::search::{Backoff, likeliest};
use crate::frame::Cell;
use crate::frame::Packed;

/// The furthest that anything is looked for: in rows, and sideways at the same time.
const REACH: (isize, usize) = (12, 6);
/// How many cells must agree for a guess to be tried.
const CONVINCING: usize = 12;
/// What a scroll must save, counted in the glyphs and colours that it spares.
const WORTHWHILE: i64 = 40;
/// It must also save one part in this many of the whole frame, or trying it again costs more time than it is worth.
const SHARE: i64 = 16;
/// How many bands can move at speeds of their own.
const BANDS: usize = 3;

/// How far down and right the cells come from.
type Motion = (isize, isize);

#[derive(Clone, Debug, Default)]
pub(super) struct Scroller {
    /// What each band last did, and for how many more frames that is worth trying.
    habits: [(Motion, u8); BANDS],
    backoff: Backoff,
    scratch: Diff,
}

struct Grids<'a> {
    shown: &'a mut [Row],
    next: &'a [Packed],
    scratch: &'a mut Diff,
}

impl Scroller {
    pub fn search_next_time(&mut self) {
        self.backoff = Backoff::default();
    }

    /// Scrolls whatever pays. Returns how far sideways that has also moved, which is left to the shifter.
    pub fn scroll(&mut self, shown: &mut [Row], next: &[Packed], pen: &mut Pen, out: &mut Bytes<'_>) -> isize {
        let (mut grids, mut sideways) = (Grids { shown, next, scratch: &mut self.scratch }, 0);
        let mut attempt = |grids: &mut Grids<'_>, motion: Motion| {
            let band = grids.best_band(motion).inspect(|&band| grids.scroll(band, motion.0, pen, out));
            sideways = band.map_or(sideways, |_| motion.1);
            band.is_some()
        };
        for (motion, frames_left) in self.habits.iter_mut().filter(|habit| habit.1 > 0) {
            *frames_left = if attempt(&mut grids, *motion) { 8 } else { *frames_left - 1 };
        }
        if self.backoff.is_due() {
            let (before, mut tried) = (grids.total_cost(), None);
            for sixth in [3, 1, 5, 2, 4] {
                let motion = grids.search(grids.rows() * sixth / 6);
                let motion = motion.filter(|&motion| tried.replace(motion) != Some(motion));
                if let Some(motion) = motion.filter(|&motion| attempt(&mut grids, motion)) {
                    self.habits
                        .iter_mut()
                        .min_by_key(|habit| habit.1)
                        .into_iter()
                        .for_each(|weakest| *weakest = (motion, 4));
                }
            }
            self.backoff.searched(before, grids.total_cost());
        }
        sideways
    }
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
        let (wrong, next) = (&self.shown[row as usize].wrong, self.wanted(row));
        let col = wrong.first(next.len() / 3).or_else(|| wrong.first(0))?;
        let guess = |source: isize| {
            let (alike, right) = likeliest(&self.shown[source as usize].cells, next, col, REACH.1);
            (alike, -(source - row).abs(), (source - row, right))
        };
        let (alike, _, motion) = ((row - REACH.0).max(0)..(row + REACH.0 + 1).min(self.rows())).map(guess).max()?;
        (alike >= CONVINCING && motion.0 != 0).then_some(motion)
    }

    /// The glyphs and colours of a row that would be wrong after a motion.
    fn cost(&mut self, row: isize, (down, right): Motion) -> i64 {
        if (down, right) == (0, 0) {
            return self.shown[row as usize].wrong.cost.into();
        }
        self.scratch.compare(&self.shown[(row + down) as usize].cells, self.wanted(row), right);
        i64::from(self.scratch.cost) + 4 * right.abs() as i64
    }

    /// The cost of a row that does not scroll, though it may shift.
    fn staying(&mut self, row: isize, right: isize) -> i64 {
        self.cost(row, (0, 0)).min(self.cost(row, (0, right)))
    }

    /// The first and last row of the region whose scrolling saves most, if that is enough.
    fn best_band(&mut self, (down, right): Motion) -> Option<(isize, isize)> {
        let (mut run, mut best) = ((0, 0), (0, 0, 0));
        for row in (-down).max(0)..self.rows() - down.max(0) {
            // A band neither begins with a row that is right already, nor needs it looked at.
            if run.0 > 0 || self.cost(row, (0, 0)) > 0 {
                let saved = self.staying(row, right) - self.cost(row, (down, right));
                run = if run.0 > 0 { (run.0 + saved, run.1) } else { (saved, row) };
                best = if run.0 > best.0 { (run.0, run.1, row) } else { best };
            }
        }
        let enough = WORTHWHILE.max(i64::from(self.total_cost()) / SHARE);
        let (saved, first, last) = Some(best).filter(|best| best.0 > enough)?;
        let exposed = if down > 0 { last + 1..last + 1 + down } else { first + down..first };
        let lost: i64 = exposed.map(|row| (fresh_cost(self.wanted(row)) - self.staying(row, right)).max(0)).sum();
        (saved - lost > enough).then_some((first + down.min(0), last + down.max(0)))
    }

    fn scroll(&mut self, (top, bottom): (isize, isize), down: isize, pen: &mut Pen, out: &mut Bytes<'_>) {
        // With its own background set, every terminal brings in the same blank rows.
        pen.reset(out);
        let is_part = top > 0 || bottom + 1 < self.rows();
        if is_part {
            out.put(b"\x1b[");
            [top, bottom].into_iter().for_each(|row| out.number(row as u32 + 1));
            out.finish(b'r');
            (pen.col, pen.row) = (UNKNOWN, UNKNOWN);
        }
        pen.move_to(0, if down > 0 { bottom } else { top } as u32, out);
        (0..down.abs()).for_each(|_| if down > 0 { out.put(b"\n") } else { out.put(b"\x1bM") });
        if is_part {
            out.put(b"\x1b[r");
            (pen.col, pen.row) = (UNKNOWN, UNKNOWN);
        }

        let region = &mut self.shown[top as usize..=bottom as usize];
        let (gone, kept) = (down.unsigned_abs(), region.len() - down.unsigned_abs());
        region[if down > 0 { 0 } else { kept }..][..gone].iter_mut().for_each(|row| row.cells.fill(Cell::BLANK.0));
        region.rotate_left(if down > 0 { gone } else { kept });
        for row in top..=bottom {
            let next = self.wanted(row);
            self.shown[row as usize].compare(next);
        }
    }
}

/// Colours that run along a row are set once, so painting over a blank one costs less than its count suggests.
fn fresh_cost(cells: &[Packed]) -> i64 {
    let unlike_blank = |cell: &Packed| (0..3).map(|word| u32::from(cell[word] != Cell::BLANK.0[word])).sum::<u32>();
    i64::from(cells.iter().map(unlike_blank).sum::<u32>() / 2)
}
