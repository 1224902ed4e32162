//! Lets the terminal move bands of rows up or down, by scrolling a region.

use super::pen::{Bytes, Pen, UNKNOWN};
use super::row::next_difference;
use super::shift::{Backoff, likeness, outwards};
use crate::Cell;
use crate::frame::Packed;

/// The furthest that anything is looked for: in rows, and sideways at the same time.
const REACH: (isize, isize) = (12, 6);
/// What a scroll must save, counted in the glyphs and colours that it spares.
const WORTHWHILE: i64 = 40;
/// How many bands can move at speeds of their own.
const BANDS: usize = 3;

/// How far down and right the cells come from.
type Motion = (isize, isize);

#[derive(Clone, Debug, Default)]
pub(super) struct Scroller {
    /// What each band last did, and for how many more frames that is worth trying.
    habits: [(Motion, u8); BANDS],
    backoff: Backoff,
}

struct Grids<'a> {
    shown: &'a mut [Packed],
    next: &'a [Packed],
    cols: usize,
}

impl Scroller {
    /// Scrolls whatever pays. Returns how far sideways that has also moved, which is left to the shifter.
    pub fn scroll(
        &mut self,
        shown: &mut [Packed],
        next: &[Packed],
        cols: usize,
        pen: &mut Pen,
        out: &mut Bytes<'_>,
    ) -> isize {
        let (mut grids, mut sideways) = (Grids { shown, next, cols }, 0);
        let mut attempt = |grids: &mut Grids<'_>, motion: Motion| {
            let band = grids.best_band(motion).inspect(|&band| grids.scroll(band, motion.0, pen, out));
            sideways = band.map_or(sideways, |_| motion.1);
            band.is_some()
        };
        for (motion, frames_left) in self.habits.iter_mut().filter(|habit| habit.1 > 0) {
            *frames_left = if attempt(&mut grids, *motion) { 8 } else { *frames_left - 1 };
        }
        if self.backoff.is_due() {
            let (rows, mut found, mut tried) = (next.len() / cols, false, None);
            for sixth in [3, 1, 5, 2, 4] {
                let motion = grids.search(rows * sixth / 6).filter(|&motion| tried.replace(motion) != Some(motion));
                if let Some(motion) = motion.filter(|&motion| attempt(&mut grids, motion)) {
                    self.habits.sort_by_key(|habit| habit.1);
                    (self.habits[0], found) = ((motion, 8), true);
                }
            }
            self.backoff.searched(found);
        }
        sideways
    }
}

/// The glyphs and colours that differ. Counting plain words compiles to vector instructions.
fn differences(source: &[Packed], next: &[Packed], sideways: isize) -> i64 {
    let skipped = sideways.unsigned_abs().min(next.len());
    let (source, next) = if sideways >= 0 { (&source[skipped..], next) } else { (source, &next[skipped..]) };
    let words = source.as_flattened().iter().zip(next.as_flattened());
    i64::from(words.map(|(a, b)| u32::from(a != b)).sum::<u32>()) + 4 * skipped as i64
}

impl Grids<'_> {
    fn rows(&self) -> isize {
        (self.next.len() / self.cols) as isize
    }

    fn old(&self, row: isize) -> &[Packed] {
        &self.shown[row as usize * self.cols..][..self.cols]
    }

    fn wanted(&self, row: isize) -> &[Packed] {
        &self.next[row as usize * self.cols..][..self.cols]
    }

    /// The likeliest motion of a changed cell in this row, unless moving only sideways explains it as well.
    fn search(&self, row: usize) -> Option<Motion> {
        let (row, next) = (row as isize, self.wanted(row as isize));
        let changed = |from: usize| Some(next_difference(self.old(row), next, from)).filter(|&col| col < self.cols);
        let col = changed(self.cols / 3).or_else(|| changed(0))?;
        let downs = [0].into_iter().chain(outwards(REACH.0)).filter(|down| (0..self.rows()).contains(&(row + down)));
        let mut best = (9, (0, 0));
        for down in downs {
            for right in [0].into_iter().chain(outwards(REACH.1)) {
                let likeness = likeness(self.old(row + down), next, col, right);
                best = if likeness > best.0 { (likeness, (down, right)) } else { best };
            }
        }
        Some(best.1).filter(|motion| motion.0 != 0)
    }

    /// The first and last row of the region whose scrolling saves most, if that is enough.
    fn best_band(&self, (down, right): Motion) -> Option<(isize, isize)> {
        let staying = |row: isize| {
            let still = differences(self.old(row), self.wanted(row), 0);
            if right == 0 { still } else { still.min(differences(self.old(row), self.wanted(row), right)) }
        };
        let (mut run, mut best) = ((0, 0), (0, 0, 0));
        for row in (-down).max(0)..self.rows() - down.max(0) {
            let saved = staying(row) - differences(self.old(row + down), self.wanted(row), right);
            run = if run.0 > 0 { (run.0 + saved, run.1) } else { (saved, row) };
            best = if run.0 > best.0 { (run.0, run.1, row) } else { best };
        }
        let (saved, first, last) = Some(best).filter(|best| best.0 > WORTHWHILE)?;
        let exposed = if down > 0 { last + 1..last + 1 + down } else { first + down..first };
        let from_blank = |row: isize| {
            self.wanted(row).iter().flat_map(|cell| cell.iter().zip(Cell::BLANK.0)).filter(|(a, b)| **a != *b).count()
        };
        // Colours that run along a row are set once, so a fresh row costs less than its count suggests.
        let lost: i64 = exposed.map(|row| (from_blank(row) as i64 / 2 - staying(row)).max(0)).sum();
        (saved - lost > WORTHWHILE).then_some((first + down.min(0), last + down.max(0)))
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

        let region = &mut self.shown[top as usize * self.cols..(bottom as usize + 1) * self.cols];
        let (gone, kept) = (down.unsigned_abs() * self.cols, region.len() - down.unsigned_abs() * self.cols);
        let (from, to, fresh) = if down > 0 { (gone, 0, kept) } else { (0, gone, 0) };
        region.copy_within(from..from + kept, to);
        region[fresh..fresh + gone].fill(Cell::BLANK.0);
    }
}
