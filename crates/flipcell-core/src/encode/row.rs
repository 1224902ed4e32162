//! Repaints the cells of one row that differ.

use super::bytes::OutputBuffer;
use super::diff::Diff;
use super::pen::{Pen, UNKNOWN};
use crate::color::Color;
use crate::frame::glyph::{DOUBTFUL, TAIL, WIDE};
use crate::frame::{Cell, Packed, Style};

/// Stands for a cell whose content on the terminal is not known. No frame holds it, so it is always repainted.
pub(super) const STALE: Packed = [0; 3];

/// The longest gap that is cheaper to write over than to jump.
const SHORT_GAP: usize = 3;

/// How many cells past its own a cluster may spill into on a terminal that draws its parts side by side.
const WIDEST_SPILL: usize = 8;

/// One row of the terminal.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// What it shows.
    pub cells: Vec<Packed>,
    /// Where that is not what the next frame has.
    pub wrong: Diff,
    /// It may hold a glyph of doubtful width.
    pub has_doubt: bool,
}

impl Row {
    pub fn blank(cols: usize) -> Self {
        Self { cells: vec![Cell::BLANK.0; cols], wrong: Diff::default(), has_doubt: false }
    }

    /// Whether it showed what it was last compared with.
    pub fn is_right(&self) -> bool {
        self.wrong.count == 0
    }

    #[inline]
    pub fn compare(&mut self, next: &[Packed]) {
        // A row that stood still usually does again, and nothing finds that out faster than `memcmp`.
        if !self.is_right() || self.cells != next {
            self.wrong.compare(&self.cells, next, 0);
        }
    }

    /// Makes it show `next`, which it has been compared with, from `col` on and in order. `row` is its number.
    pub fn repaint(
        &mut self,
        row: u32,
        mut col: usize,
        next: &[Packed],
        state: &mut Pen,
        bytes: &mut OutputBuffer<'_>,
    ) {
        while let Some(unusual) = self.repaint_usual(row, col, next, state, bytes) {
            col = self.write_unusual(row, unusual, next, state, bytes);
        }
        bytes.make_room();
    }

    /// Repaints from `col` up to the first cell that is wide, doubtful or in another style, and returns that.
    #[inline(always)]
    fn repaint_usual(
        &mut self,
        row: u32,
        mut col: usize,
        next: &[Packed],
        state: &mut Pen,
        bytes: &mut OutputBuffer<'_>,
    ) -> Option<usize> {
        // Working on copies keeps both in registers.
        let mut pen = *state;
        let mut out = OutputBuffer { buffer: &mut *bytes.buffer, len: bytes.len, sink: &mut *bytes.sink };
        let shown = &mut self.cells[..next.len()];
        let unusual = loop {
            let Some(at) = self.wrong.first(col) else { break None };
            let cell = Cell(next[at]);
            if is_unusual(shown[at], cell.0) || cell.style() != pen.style {
                break Some(at);
            }
            if pen.col != at as u32 || pen.row != row {
                reach(at, row, next, &mut pen, &mut out);
            }
            pen.write_in(pen.style, cell, &mut out);
            shown[at] = cell.0;
            col = at + 1;
            // After the last column, terminals disagree about where the cursor is.
            pen.col = if col < next.len() { col as u32 } else { UNKNOWN };
        };
        *state = pen;
        bytes.len = out.len;
        unusual
    }

    /// Writes any cell, even one that is or replaces part of a wide or doubtful glyph. Returns the column after it.
    #[inline(never)]
    fn write_unusual(
        &mut self,
        row: u32,
        col: usize,
        next: &[Packed],
        pen: &mut Pen,
        out: &mut OutputBuffer<'_>,
    ) -> usize {
        // A wide glyph is written from its first cell.
        let col = if Cell(next[col]).width() == 0 { col - 1 } else { col };
        let cell = Cell(next[col]);
        let end = col + cell.width();
        pen.move_to(col as u32, row, out);
        if cell.is_doubtful() {
            // A terminal that draws it narrower than we think would leave what was there.
            pen.set(pen.fg, cell.bg(), Style::PLAIN, out);
            for _ in col..end {
                out.put(b" ");
            }
            pen.forget_column();
            pen.move_to(col as u32, row, out);
            self.has_doubt = true;
        }
        pen.write(cell, out);
        pen.col = if cell.is_doubtful() || end == next.len() { UNKNOWN } else { end as u32 };

        let cuts_glyph_in_half = Cell(self.cells[end - 1]).width() == 2;
        let spills = may_spill(cell) || may_spill(Cell(self.cells[col]));
        let damage = if spills { WIDEST_SPILL } else { usize::from(cuts_glyph_in_half) };
        let spoiled = end..next.len().min(end + damage);
        self.cells[spoiled.clone()].fill(STALE);
        self.wrong.insert(spoiled);
        self.cells[col..end].copy_from_slice(&next[col..end]);
        end
    }
}

/// Whether writing one cell over another may touch its neighbours.
#[inline(always)]
pub(super) fn is_unusual(old: Packed, new: Packed) -> bool {
    (Cell(old).glyph() | Cell(new).glyph()) & (WIDE | TAIL | DOUBTFUL) != 0
}

/// Brings the cursor to a cell, by writing the cells on the way if that is shorter than a move.
/// The caller keeps track of the column.
#[inline(always)]
pub(super) fn reach(col: usize, row: u32, next: &[Packed], pen: &mut Pen, out: &mut OutputBuffer<'_>) {
    if let Some(gap) = next.get(pen.col as usize..col)
        && pen.row == row
        && gap.len() <= SHORT_GAP
        && gap.iter().all(|&cell| pen.writes_cheaply(Cell(cell)))
    {
        for &cell in gap {
            out.put(&[Cell(cell).code() as u8]);
        }
    } else {
        pen.move_to(col as u32, row, out);
    }
}

/// Whether it is a cluster whose parts a terminal may draw side by side.
fn may_spill(cell: Cell) -> bool {
    let is_cluster = char::from_u32(cell.code()).is_none();
    cell.is_doubtful() && is_cluster
}

/// Writes a row as a line of text, without moving the cursor and without its trailing blanks.
pub(super) fn write_line(cells: &[Packed], pen: &mut Pen, out: &mut OutputBuffer<'_>) {
    let is_empty = |cell: Cell| cell.is_blank() && cell.bg() == Color::DEFAULT;
    let end = cells.iter().rposition(|&cell| !is_empty(Cell(cell))).map_or(0, |last| last + 1);
    for &cell in &cells[..end] {
        if Cell(cell).width() > 0 {
            pen.write(Cell(cell), out);
        }
    }
    pen.reset(out);
}
