//! From lines of text to the rows of an image.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::{HOLE, Image};
use crate::frame::Cell;
use crate::frame::glyph::{self, SPACE, TAIL, WIDE};
use crate::frame::styled::TAB_STOP;
use crate::limits;

/// A glyph in its place among lines of text.
#[derive(Clone, Copy)]
pub(crate) struct TextGlyph {
    pub glyph: u32,
    pub col: usize,
    pub row: usize,
    /// Where it begins in the text, in bytes.
    pub offset: usize,
}

/// Lays out as many lines as the largest stage has rows. `align` is 0 for flush left and 1 for flush right.
///
/// `ink` is given each glyph, in reading order. Where it gives no cell, there is a hole.
pub(crate) fn lay_out(text: &str, align: f64, mut ink: impl FnMut(TextGlyph) -> Option<Cell>) -> Image {
    let lines = line_ranges(text).take(limits::STAGE.rows.into());
    let rows: Vec<Vec<Column>> = lines.map(|line| columns_of(text, line)).collect();
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut cells = vec![HOLE; width * rows.len()];
    for (row, columns) in rows.iter().enumerate() {
        let indent = ((width - columns.len()) as f64 * align) as usize;
        for (col, &Column { glyph, offset }) in (indent..).zip(columns) {
            if glyph != TAIL
                && let Some(cell) = ink(TextGlyph { glyph, col, row, offset })
            {
                cells[row * width + col] = cell.0;
            }
        }
    }
    Image::of_glyphs(width, rows.len(), cells)
}

/// Where each of [`str::lines`] lies in the text.
pub(crate) fn line_ranges(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next_start = 0;
    text.split_inclusive('\n').map(move |with_ending| {
        let start = next_start;
        next_start += with_ending.len();
        start..start + with_ending.lines().next().map_or(0, str::len)
    })
}

#[derive(Clone, Copy)]
struct Column {
    glyph: u32,
    offset: usize,
}

/// The glyph in each column of a line, with tabs expanded.
fn columns_of(text: &str, line: Range<usize>) -> Vec<Column> {
    let most_columns = limits::IMAGE_SIDE as usize;
    let mut columns = Vec::with_capacity(line.len().min(most_columns));
    // Finding clusters is slow, and here each byte is one.
    if text[line.clone()].bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        let bytes = line.clone().zip(text[line].bytes()).take(most_columns);
        columns.extend(bytes.map(|(offset, byte)| Column { glyph: byte.into(), offset }));
        return columns;
    }
    for (within_line, cluster) in text[line.clone()].grapheme_indices(true) {
        if columns.len() >= most_columns {
            break;
        }
        let offset = line.start + within_line;
        if cluster == "\t" {
            let next_stop = (columns.len() / TAB_STOP + 1) * TAB_STOP;
            columns.resize(next_stop, Column { glyph: SPACE, offset });
            continue;
        }
        let glyph = glyph::from_cluster(cluster);
        columns.push(Column { glyph, offset });
        if glyph & WIDE != 0 {
            columns.push(Column { glyph: TAIL, offset });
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
