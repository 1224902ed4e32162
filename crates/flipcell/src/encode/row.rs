//! Repaints the cells of one row that differ.

use super::pen::{Bytes, Pen, UNKNOWN};
use crate::frame::Packed;
use crate::frame::glyph::{DOUBTFUL, TAIL, WIDE};
use crate::{Cell, Color, Style};

/// Stands for a cell whose content on the terminal is not known. No frame holds it, so it is always repainted.
pub(super) const STALE: Packed = [0; 3];

/// The longest gap that is cheaper to write over than to jump.
const SHORT_GAP: usize = 3;

/// How many cells past its own a cluster may spill into on a terminal that draws its parts side by side.
const WIDEST_SPILL: usize = 8;

#[inline(always)]
pub(super) fn differs(a: &Packed, b: &Packed) -> bool {
    (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) != 0
}

/// The first column from `col` at which the rows differ, or their length.
#[inline(always)]
pub(super) fn next_difference(shown: &[Packed], next: &[Packed], mut col: usize) -> usize {
    const BLOCK: usize = 8;
    // Changes come in runs, so the very next cell is the likeliest.
    if col < next.len() && differs(&shown[col], &next[col]) {
        return col;
    }
    while let (Some(a), Some(b)) = (shown.get(col..col + BLOCK), next.get(col..col + BLOCK)) {
        // Folding without a branch compiles to a few vector instructions.
        if a.as_flattened().iter().zip(b.as_flattened()).fold(0, |all, (a, b)| all | (a ^ b)) != 0 {
            break;
        }
        col += BLOCK;
    }
    while col < next.len() && !differs(&shown[col], &next[col]) {
        col += 1;
    }
    col
}

/// Makes the terminal's `row`, which holds `shown`, hold `next`.
pub(super) fn repaint(row: u32, shown: &mut [Packed], next: &[Packed], state: &mut Pen, bytes: &mut Bytes<'_>) {
    // Working on copies keeps both in registers.
    let (mut pen, mut out) = (*state, Bytes { buffer: &mut *bytes.buffer, len: bytes.len });
    let shown = &mut shown[..next.len()];
    let mut col = next_difference(shown, next, 0);
    while col < next.len() {
        let cell = Cell(next[col]);
        if (cell.glyph() | shown[col][0]) & (WIDE | TAIL | DOUBTFUL) != 0 {
            let (mut pen_copy, mut out_copy) = (pen, Bytes { buffer: &mut *out.buffer, len: out.len });
            col = write_odd(row, col, shown, next, &mut pen_copy, &mut out_copy);
            (pen, out.len) = (pen_copy, out_copy.len);
        } else {
            if (pen.col, pen.row) != (col as u32, row) {
                let gap = next.get(pen.col as usize..col).filter(|gap| pen.row == row && gap.len() <= SHORT_GAP);
                match gap.filter(|gap| gap.iter().all(|&cell| pen.writes_cheaply(Cell(cell)))) {
                    Some(gap) => gap.iter().for_each(|cell| out.put(&[cell[0] as u8])),
                    None => pen.move_to(col as u32, row, &mut out),
                }
            }
            pen.write(cell, &mut out);
            shown[col] = cell.0;
            col += 1;
            // After the last column, terminals disagree about where the cursor is.
            pen.col = if col < next.len() { col as u32 } else { UNKNOWN };
        }
        col = next_difference(shown, next, col);
    }
    (*state, bytes.len) = (pen, out.len);
}

/// Writes a cell that is, or replaces, part of a wide or doubtful glyph. Returns the column after it.
#[cold]
fn write_odd(row: u32, col: usize, shown: &mut [Packed], next: &[Packed], pen: &mut Pen, out: &mut Bytes<'_>) -> usize {
    let col = col - usize::from(Cell(next[col]).width() == 0);
    let (cell, old) = (Cell(next[col]), Cell(shown[col]));
    let (end, doubtful) = (col + cell.width(), cell.glyph() & DOUBTFUL != 0);
    pen.move_to(col as u32, row, out);
    if doubtful {
        // A terminal that draws it narrower than we think would leave what was there.
        pen.set(pen.fg, cell.bg(), Style::PLAIN, out);
        (col..end).for_each(|_| out.put(b" "));
        pen.col = UNKNOWN;
        pen.move_to(col as u32, row, out);
    }
    pen.write(cell, out);
    pen.col = if doubtful || end == next.len() { UNKNOWN } else { end as u32 };

    let may_spill = |cell: Cell| cell.glyph() & DOUBTFUL != 0 && char::from_u32(cell.code()).is_none();
    let cut_in_half = Cell(shown[end - 1]).width() == 2;
    let spoiled = if may_spill(cell) || may_spill(old) { WIDEST_SPILL } else { cut_in_half.into() };
    shown[end..].iter_mut().take(spoiled).for_each(|cell| *cell = STALE);
    shown[col..end].copy_from_slice(&next[col..end]);
    end
}

/// Writes a row as a line of text, without moving the cursor and without its trailing blanks.
pub(super) fn write_line(cells: &[Packed], pen: &mut Pen, out: &mut Bytes<'_>) {
    let is_empty = |cell: &Packed| Cell(*cell).is_blank() && Cell(*cell).bg() == Color::DEFAULT;
    let end = cells.iter().rposition(|cell| !is_empty(cell)).map_or(0, |last| last + 1);
    cells[..end].iter().map(|&cell| Cell(cell)).filter(|cell| cell.width() > 0).for_each(|cell| pen.write(cell, out));
    pen.reset(out);
}
