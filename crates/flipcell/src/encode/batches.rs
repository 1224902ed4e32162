//! Repaints a frame one pair of colours at a time.
//!
//! Setting a colour takes about 17 bytes, and moving the cursor about 5. A terminal's time follows the bytes. So where
//! few colours are spread over many places, as they are in sprites and tiles, it is the cursor that should jump.

use std::mem::swap;

use super::bytes::Bytes;
use super::pen::{Pen, UNKNOWN, is_half_block, other_half};
use super::row::{Row, is_unusual, reach};
use crate::color::Color;
use crate::frame::{Cell, Packed, Style};

/// What has been gathered is painted once there are this many batches or runs.
const MOST_BATCHES: usize = 255;
const MOST_RUNS: usize = 8192;
/// There are twice as many slots as batches, so that few share one.
const SLOT_BITS: u32 = 9;
/// With fewer runs than this to a batch, the jumps cost what the colours would.
const FEWEST_RUNS_EACH: usize = 2;
/// How many batches are looked through for one that has a colour in common with the pen.
const LOOK_AHEAD: usize = 32;
/// Stands for the text colour of blanks. No frame holds it.
const ANY: Color = Color::TRANSPARENT;

/// How the pen must be set.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Ink {
    fg: Color,
    bg: Color,
    style: Style,
}

impl Ink {
    /// The two ways round of a half block give the same.
    #[inline(always)]
    fn of(cell: Cell) -> Self {
        let mut ink = Self { fg: if cell.is_blank() { ANY } else { cell.fg() }, bg: cell.bg(), style: cell.style() };
        if is_reversible(cell) && ink.fg.0 < ink.bg.0 {
            swap(&mut ink.fg, &mut ink.bg);
        }
        ink
    }

    /// The ink that suits both, if there is one.
    #[inline(always)]
    fn shared_with(self, other: Self) -> Option<Self> {
        let suits = |ink: Self, blank: Self| {
            blank.fg == ANY && blank.bg == ink.bg && !ink.style.intersects(Style::SEEN_ON_SPACE)
        };
        if self == other || suits(self, other) { Some(self) } else { suits(other, self).then_some(other) }
    }

    #[inline(always)]
    fn slot(self) -> usize {
        // Fibonacci hashing: the top bits of a product with 2^64 over the golden ratio.
        let colors = u64::from(self.fg.0) << u32::BITS | u64::from(self.bg.0);
        (colors.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOT_BITS)) as usize
    }
}

/// Whether it looks the same as the other half block with the colours swapped.
#[inline(always)]
fn is_reversible(cell: Cell) -> bool {
    let has_own_colors = (cell.fg() != Color::DEFAULT) & (cell.bg() != Color::DEFAULT);
    is_half_block(cell.code()) & (cell.style() == Style::PLAIN) & has_own_colors
}

/// Neighbours in a row that share an ink.
#[derive(Clone, Copy, Debug)]
struct Run {
    row: u16,
    start: u16,
    end: u16,
    /// The next of its batch, unless it is the last.
    next: u16,
}

/// The runs of one ink, in reading order.
#[derive(Clone, Copy, Debug)]
struct Batch {
    ink: Ink,
    /// All its cells are [reversible](is_reversible).
    is_reversible: bool,
    first: u16,
    last: u16,
}

impl Batch {
    /// The ink that takes the fewest changes to the pen, and how many colours those are.
    #[inline(always)]
    fn ink_for(&self, pen: &Pen) -> (Ink, u8) {
        let Ink { fg, bg, .. } = self.ink;
        let changes = u8::from(fg != pen.fg && fg != ANY) + u8::from(bg != pen.bg);
        let changes_if_swapped = u8::from(bg != pen.fg) + u8::from(fg != pen.bg);
        if self.is_reversible && changes_if_swapped < changes {
            (Ink { fg: bg, bg: fg, ..self.ink }, changes_if_swapped)
        } else {
            (self.ink, changes)
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Batches {
    runs: Vec<Run>,
    batches: Vec<Batch>,
    /// A hash table from an ink to its batch's place, counted from 1.
    slots: [u8; 1 << SLOT_BITS],
}

impl Batches {
    pub fn new() -> Self {
        Self { runs: Vec::new(), batches: Vec::new(), slots: [0; _] }
    }

    /// Makes `shown` show `next`, which it has been compared with.
    pub fn repaint(&mut self, shown: &mut [Row], next: &[Packed], pen: &mut Pen, out: &mut Bytes<'_>) {
        let cols = next.len() / shown.len();
        let mut is_worthwhile = true;
        for (number, (row, cells)) in (0..).zip(shown.iter_mut().zip(next.chunks_exact(cols))) {
            let mut rest = row.wrong.first(0);
            while is_worthwhile && let Some(col) = rest {
                rest = self.gather(number, col, row, cells);
                if !self.is_full() {
                    break;
                }
                is_worthwhile = self.colors_recur();
                self.paint(next, cols, pen, out);
            }
            if let Some(col) = rest {
                row.repaint(number.into(), col, cells, pen, out);
            }
        }
        self.paint(next, cols, pen, out);
    }

    fn colors_recur(&self) -> bool {
        self.runs.len() >= FEWEST_RUNS_EACH * self.batches.len()
    }

    fn is_full(&self) -> bool {
        self.batches.len() == MOST_BATCHES || self.runs.len() == MOST_RUNS
    }

    /// Takes a row's wrong cells from `col` on. Returns where it stopped, if it is full or has met an unusual cell.
    #[inline(always)]
    fn gather(&mut self, number: u16, mut col: usize, row: &mut Row, next: &[Packed]) -> Option<usize> {
        let shown = &mut row.cells[..next.len()];
        while let Some(start) = row.wrong.first(col) {
            if self.is_full() || is_unusual(shown[start], next[start]) {
                return Some(start);
            }
            let mut ink = Ink::of(Cell(next[start]));
            let mut is_all_reversible = is_reversible(Cell(next[start]));
            shown[start] = next[start];
            col = start + 1;
            while row.wrong.has(col)
                && !is_unusual(shown[col], next[col])
                && let Some(shared) = ink.shared_with(Ink::of(Cell(next[col])))
            {
                ink = shared;
                is_all_reversible &= is_reversible(Cell(next[col]));
                shown[col] = next[col];
                col += 1;
            }
            self.add(Run { row: number, start: start as u16, end: col as u16, next: 0 }, ink, is_all_reversible);
        }
        None
    }

    #[inline(always)]
    fn add(&mut self, run: Run, ink: Ink, is_reversible: bool) {
        let place = self.runs.len() as u16;
        self.runs.push(run);
        let mut slot = ink.slot();
        while let Some(index) = self.slots[slot].checked_sub(1) {
            let batch = &mut self.batches[usize::from(index)];
            if batch.ink == ink {
                self.runs[usize::from(batch.last)].next = place;
                batch.last = place;
                batch.is_reversible &= is_reversible;
                return;
            }
            slot = (slot + 1) % self.slots.len();
        }
        self.batches.push(Batch { ink, is_reversible, first: place, last: place });
        self.slots[slot] = self.batches.len() as u8;
    }

    /// Paints all that has been gathered, and forgets it.
    fn paint(&mut self, next: &[Packed], cols: usize, state: &mut Pen, out: &mut Bytes<'_>) {
        let mut pen = *state;
        let colors_recur = self.colors_recur();
        for done in 0..self.batches.len() {
            let waiting = &mut self.batches[done..];
            if colors_recur {
                bring_cheapest_forward(waiting, &pen);
            }
            let batch = waiting[0];
            let mut place = batch.first;
            let (ink, _) = batch.ink_for(&pen);
            loop {
                let run = self.runs[usize::from(place)];
                let cells = &next[usize::from(run.row) * cols..][..cols];
                paint_run(run, ink, cells, &mut pen, out);
                if place == batch.last {
                    break;
                }
                place = run.next;
            }
        }
        *state = pen;
        self.runs.clear();
        self.batches.clear();
        self.slots.fill(0);
    }
}

#[inline(always)]
fn bring_cheapest_forward(waiting: &mut [Batch], pen: &Pen) {
    let mut cheapest = 0;
    let mut fewest = u8::MAX;
    for (index, batch) in waiting.iter().enumerate().take(LOOK_AHEAD) {
        let (_, changes) = batch.ink_for(pen);
        if changes < fewest {
            cheapest = index;
            fewest = changes;
        }
    }
    waiting.swap(0, cheapest);
}

#[inline(always)]
fn paint_run(run: Run, ink: Ink, cells: &[Packed], pen: &mut Pen, out: &mut Bytes<'_>) {
    let start = usize::from(run.start);
    let end = usize::from(run.end);
    if pen.col != u32::from(run.start) || pen.row != u32::from(run.row) {
        reach(start, run.row.into(), cells, pen, out);
    }
    if ink.fg == ANY {
        pen.set(pen.fg, ink.bg, pen.style_for_blank(), out);
    } else {
        pen.set(ink.fg, ink.bg, ink.style, out);
    }
    for &cell in &cells[start..end] {
        let cell = Cell(cell);
        out.glyph(if cell.bg() == ink.bg { cell.code() } else { other_half(cell.code()) });
    }
    // After the last column, terminals disagree about where the cursor is.
    pen.col = if end < cells.len() { run.end.into() } else { UNKNOWN };
    out.make_room();
}
