//! kitty's Unicode placeholders: characters that tmux keeps like any others, and on which the terminal shows an image.

use std::ops::RangeInclusive;

use super::image_cursor::ImageCursor;
use super::patches::cover;
use super::put;
use crate::frame::{Area, Raster};

const PLACEHOLDER: &str = "\u{10eeee}";
/// An image has at most this many rows and columns.
pub(super) const LONGEST_SIDE: i32 = 64;
/// The first of the combining marks by which the protocol counts from 0.
const NUMERALS: [RangeInclusive<char>; 21] = [
    '\u{305}'..='\u{305}',
    '\u{30d}'..='\u{30e}',
    '\u{310}'..='\u{310}',
    '\u{312}'..='\u{312}',
    '\u{33d}'..='\u{33f}',
    '\u{346}'..='\u{346}',
    '\u{34a}'..='\u{34c}',
    '\u{350}'..='\u{352}',
    '\u{357}'..='\u{357}',
    '\u{35b}'..='\u{35b}',
    '\u{363}'..='\u{36f}',
    '\u{483}'..='\u{487}',
    '\u{592}'..='\u{595}',
    '\u{597}'..='\u{599}',
    '\u{59c}'..='\u{5a1}',
    '\u{5a8}'..='\u{5a9}',
    '\u{5ab}'..='\u{5ac}',
    '\u{5af}'..='\u{5af}',
    '\u{5c4}'..='\u{5c4}',
    '\u{610}'..='\u{617}',
    '\u{657}'..='\u{65b}',
];

fn numeral(number: i32) -> char {
    NUMERALS.into_iter().flatten().nth(number as usize).unwrap_or_default()
}

/// Writes the placeholders of an image, whose id is their colour, on those of its cells that have no glyph.
pub(super) fn write(id: u32, cells: Area, raster: &Raster, image_cursor: &mut ImageCursor<'_>) {
    let [_, r, g, b] = id.to_be_bytes();
    put(image_cursor.out, format_args!("\x1b[38;2;{r};{g};{b}m"));
    for patch in cover(raster, cells, &[cells]) {
        for row in patch.rows() {
            image_cursor.go_to(patch.left, row);
            // One without marks follows on from the one to its left.
            put(
                image_cursor.out,
                format_args!("{PLACEHOLDER}{}{}", numeral(row - cells.top), numeral(patch.left - cells.left)),
            );
            image_cursor.out.extend_from_slice(PLACEHOLDER.repeat(patch.width() - 1).as_bytes());
            image_cursor.forget_column();
        }
    }
    image_cursor.out.extend_from_slice(b"\x1b[m");
}
