//! From lines of text to the rows of an image.

use super::{HOLE, Image};
use crate::frame::glyph::{SPACE, TAIL, WIDE};
use crate::frame::styled::TAB_STOP;
use crate::frame::{self, Cell};
use crate::limits;

/// Lays out as many lines as the largest stage has rows. `align` is 0 for flush left and 1 for flush right.
///
/// `ink` is given each glyph with its column and row, in reading order. Where it gives no cell, there is a hole.
pub(crate) fn lay_out(text: &str, align: f64, mut ink: impl FnMut(u32, usize, usize) -> Option<Cell>) -> Image {
    let rows: Vec<Vec<u32>> = text.lines().take(limits::STAGE.rows.into()).map(columns_of).collect();
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut cells = vec![HOLE; width * rows.len()];
    for (y, row) in rows.iter().enumerate() {
        let indent = ((width - row.len()) as f64 * align) as usize;
        for (x, &glyph) in (indent..).zip(row) {
            if glyph != TAIL
                && let Some(cell) = ink(glyph, x, y)
            {
                cells[y * width + x] = cell.0;
            }
        }
    }
    Image::of_glyphs(width, rows.len(), cells)
}

/// The glyph in each column of a line, with tabs expanded.
fn columns_of(line: &str) -> Vec<u32> {
    let most_columns = limits::IMAGE_SIDE as usize;
    let mut columns = Vec::with_capacity(line.len());
    for (tabs_before, piece) in line.split('\t').enumerate() {
        if tabs_before > 0 {
            let next_stop = (columns.len() / TAB_STOP + 1) * TAB_STOP;
            columns.resize(next_stop, SPACE);
        }
        for glyph in frame::glyphs(piece).take(most_columns) {
            columns.push(glyph);
            if glyph & WIDE != 0 {
                columns.push(TAIL);
            }
        }
    }
    columns.truncate(most_columns);
    columns
}

/// The lines of `art`, without the blank ones around them or the indentation that they all share.
pub(crate) fn unindented(art: &str) -> Vec<&str> {
    let lines: Vec<&str> = art.trim_end().lines().map(str::trim_end).skip_while(|line| line.is_empty()).collect();
    let indent_of = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared = lines.iter().filter(|line| !line.is_empty()).map(indent_of).min().unwrap_or(0);
    lines.iter().map(|line| line.get(shared..).unwrap_or("")).collect()
}
