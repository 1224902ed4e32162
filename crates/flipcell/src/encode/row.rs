//! Repaints the cells of one row that differ.

use super::diff::Diff;
use super::pen::{Bytes, Pen, UNKNOWN};
use crate::color::Color;
use crate::frame::Packed;
use crate::frame::glyph::{DOUBTFUL, TAIL, WIDE};
use crate::frame::{Cell, Style};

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

    #[inline]
    pub fn compare(&mut self, next: &[Packed]) {
        // A row that stood still usually does again, and nothing finds that out faster than `memcmp`.
        if self.wrong.cost > 0 || self.cells != next {
            self.wrong.compare(&self.cells, next, 0);
        }
    }

    /// Makes it show `next`, which it has been compared with. `row` is its number.
    pub fn repaint(&mut self, row: u32, next: &[Packed], state: &mut Pen, bytes: &mut Bytes<'_>) {
        let mut col = 0;
        while let Some(unusual) = self.repaint_usual(row, col, next, state, bytes) {
            col = self.write_unusual(row, unusual, next, state, bytes);
        }
    }

    /// Repaints from `col` up to the first cell that is wide, doubtful or in another style, and returns that.
    #[inline(always)]
    fn repaint_usual(
        &mut self,
        row: u32,
        mut col: usize,
        next: &[Packed],
        state: &mut Pen,
        bytes: &mut Bytes<'_>,
    ) -> Option<usize> {
        // Working on copies keeps both in registers.
        let (mut pen, mut out) = (*state, Bytes { buffer: &mut *bytes.buffer, len: bytes.len });
        let shown = &mut self.cells[..next.len()];
        let unusual = loop {
            let Some(at) = self.wrong.first(col) else { break None };
            let cell = Cell(next[at]);
            if (cell.glyph() | shown[at][0]) & (WIDE | TAIL | DOUBTFUL) != 0 || cell.style() != pen.style {
                break Some(at);
            }
            if (pen.col, pen.row) != (at as u32, row) {
                let gap = next.get(pen.col as usize..at).filter(|gap| pen.row == row && gap.len() <= SHORT_GAP);
                match gap.filter(|gap| gap.iter().all(|&cell| pen.writes_cheaply(Cell(cell)))) {
                    Some(gap) => gap.iter().for_each(|cell| out.put(&[cell[0] as u8])),
                    None => pen.move_to(at as u32, row, &mut out),
                }
            }
            pen.write_in(pen.style, cell, &mut out);
            (shown[at], col) = (cell.0, at + 1);
            // After the last column, terminals disagree about where the cursor is.
            pen.col = if col < next.len() { col as u32 } else { UNKNOWN };
        };
        (*state, bytes.len) = (pen, out.len);
        unusual
    }

    /// Writes any cell, even one that is or replaces part of a wide or doubtful glyph. Returns the column after it.
    #[inline(never)]
    fn write_unusual(&mut self, row: u32, col: usize, next: &[Packed], pen: &mut Pen, out: &mut Bytes<'_>) -> usize {
        let col = col - usize::from(Cell(next[col]).width() == 0);
        let (cell, old) = (Cell(next[col]), Cell(self.cells[col]));
        let (end, doubtful) = (col + cell.width(), cell.glyph() & DOUBTFUL != 0);
        pen.move_to(col as u32, row, out);
        if doubtful {
            // A terminal that draws it narrower than we think would leave what was there.
            pen.set(pen.fg, cell.bg(), Style::PLAIN, out);
            (col..end).for_each(|_| out.put(b" "));
            (pen.col, self.has_doubt) = (UNKNOWN, true);
            pen.move_to(col as u32, row, out);
        }
        pen.write(cell, out);
        pen.col = if doubtful || end == next.len() { UNKNOWN } else { end as u32 };

        let may_spill = |cell: Cell| cell.glyph() & DOUBTFUL != 0 && char::from_u32(cell.code()).is_none();
        let cut_in_half = Cell(self.cells[end - 1]).width() == 2;
        let reach = if may_spill(cell) || may_spill(old) { WIDEST_SPILL } else { cut_in_half.into() };
        let spoiled = end..next.len().min(end + reach);
        self.cells[spoiled.clone()].fill(STALE);
        self.wrong.insert(spoiled);
        self.cells[col..end].copy_from_slice(&next[col..end]);
        end
    }
}

/// Writes a row as a line of text, without moving the cursor and without its trailing blanks.
pub(super) fn write_line(cells: &[Packed], pen: &mut Pen, out: &mut Bytes<'_>) {
    let is_empty = |cell: &Packed| Cell(*cell).is_blank() && Cell(*cell).bg() == Color::DEFAULT;
    let end = cells.iter().rposition(|cell| !is_empty(cell)).map_or(0, |last| last + 1);
    cells[..end].iter().map(|&cell| Cell(cell)).filter(|cell| cell.width() > 0).for_each(|cell| pen.write(cell, out));
    pen.reset(out);
}
