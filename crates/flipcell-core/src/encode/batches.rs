//! Repaints a frame one pair of colours at a time.
//!
//! Setting a colour takes about 17 bytes, and moving the cursor about 5. A terminal's time follows the bytes. So where
//! few colours are spread over many places, as they are in sprites and tiles, it is the cursor that should jump.

use std::mem::swap;

use super::bytes::OutputBuffer;
use super::pen::{Pen, UNKNOWN, is_half_block, other_half};
use super::row::{Row, is_unusual, reach};
use crate::color::Color;
use crate::frame::{Cell, Packed, Style};

/// What has been gathered is painted once there are this many batches or runs.
const MOST_BATCHES: usize = 512;
const MOST_RUNS: usize = 8192;
/// There are many more slots as batches, so that few share one.
const SLOT_BITS: u32 = 11;
/// With fewer runs than this to a batch, the jumps cost what the colours would.
const FEWEST_RUNS_EACH: usize = 2;
/// How many batches are looked through for one that has a colour in common with the pen.
const LOOK_AHEAD: usize = 32;
/// Stands for the text colour of blanks. No frame holds it.
const ANY: Color = Color::TRANSPARENT;

/// How the pen must be set.
#[derive(Clone, Copy, Debug, PartialEq)]
struct PenSetting {
    fg: Color,
    bg: Color,
    style: Style,
}

impl PenSetting {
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
struct CellRun {
    row: u16,
    start: u16,
    end: u16,
    /// The next of its batch, unless it is the last.
    next: u16,
}

/// The runs of one ink, in reading order.
#[derive(Clone, Copy, Debug)]
struct Batch {
    ink: PenSetting,
    /// All its cells are [reversible](is_reversible).
    is_reversible: bool,
    first: u16,
    last: u16,
}

impl Batch {
    /// Whether it has a colour in common with the pen.
    #[inline(always)]
    fn is_near(&self, pen: &Pen) -> bool {
        let PenSetting { fg, bg, .. } = self.ink;
        (fg == pen.fg) | (bg == pen.bg) | self.is_better_swapped(pen)
    }

    #[inline(always)]
    fn is_better_swapped(&self, pen: &Pen) -> bool {
        self.is_reversible & ((self.ink.bg == pen.fg) | (self.ink.fg == pen.bg))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Batches {
    runs: Vec<CellRun>,
    batches: Vec<Batch>,
    /// A hash table from an ink to its batch's place, counted from 1.
    slots: Box<[u16; 1 << SLOT_BITS]>,
}

impl Batches {
    pub fn new() -> Self {
        Self { runs: Vec::new(), batches: Vec::new(), slots: Box::new([0; _]) }
    }

    /// Makes `shown` show `next`, which it has been compared with.
    pub fn repaint(&mut self, shown: &mut [Row], next: &[Packed], pen: &mut Pen, out: &mut OutputBuffer<'_>) {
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
            let mut ink = PenSetting::of(Cell(next[start]));
            let mut is_all_reversible = is_reversible(Cell(next[start]));
            shown[start] = next[start];
            col = start + 1;
            while row.wrong.has(col)
                && !is_unusual(shown[col], next[col])
                && let Some(shared) = ink.shared_with(PenSetting::of(Cell(next[col])))
            {
                ink = shared;
                is_all_reversible &= is_reversible(Cell(next[col]));
                shown[col] = next[col];
                col += 1;
            }
            self.add(CellRun { row: number, start: start as u16, end: col as u16, next: 0 }, ink, is_all_reversible);
        }
        None
    }

    #[inline(always)]
    fn add(&mut self, run: CellRun, ink: PenSetting, is_reversible: bool) {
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
        self.slots[slot] = self.batches.len() as u16;
    }

    /// Paints all that has been gathered, and forgets it.
    fn paint(&mut self, next: &[Packed], cols: usize, state: &mut Pen, bytes: &mut OutputBuffer<'_>) {
        if self.batches.is_empty() {
            return;
        }
        // Working on copies keeps both in registers.
        let mut pen = *state;
        let out = &mut OutputBuffer { buffer: &mut *bytes.buffer, len: bytes.len, sink: &mut *bytes.sink };
        let colors_recur = self.colors_recur();
        for done in 0..self.batches.len() {
            let waiting = &mut self.batches[done..];
            if colors_recur && let Some(near) = waiting.iter().take(LOOK_AHEAD).position(|batch| batch.is_near(&pen)) {
                waiting.swap(0, near);
            }
            let batch = waiting[0];
            let mut place = batch.first;
            let mut ink = batch.ink;
            if batch.is_better_swapped(&pen) {
                swap(&mut ink.fg, &mut ink.bg);
            }
            if ink.fg == ANY {
                pen.set(pen.fg, ink.bg, pen.style_for_blank(), out);
            } else {
                pen.set(ink.fg, ink.bg, ink.style, out);
            }
            loop {
                let run = self.runs[usize::from(place)];
                let cells = &next[usize::from(run.row) * cols..][..cols];
                paint_run(run, cells, &mut pen, out);
                if place == batch.last {
                    break;
                }
                place = run.next;
            }
        }
        *state = pen;
        bytes.len = out.len;
        self.runs.clear();
        self.batches.clear();
        self.slots.fill(0);
    }
}

/// Writes a run of a row's `cells`, with a pen that has been set for it.
#[inline(always)]
fn paint_run(run: CellRun, cells: &[Packed], pen: &mut Pen, out: &mut OutputBuffer<'_>) {
    let start = usize::from(run.start);
    let end = usize::from(run.end);
    if pen.col != u32::from(run.start) || pen.row != u32::from(run.row) {
        reach(start, run.row.into(), cells, pen, out);
    }
    for &cell in &cells[start..end] {
        let cell = Cell(cell);
        out.glyph(if cell.bg() == pen.bg { cell.code() } else { other_half(cell.code()) });
    }
    // After the last column, terminals disagree about where the cursor is.
    pen.col = if end < cells.len() { run.end.into() } else { UNKNOWN };
    out.make_room();
}
