//! FIGlet fonts.

use figlet_rs::FIGlet;
use flipcell_core::encoding;
use flipcell_core::error::Result;

use crate::import::damaged;

const SIGNATURE: &str = "flf2a";
/// Every font starts with the printable characters of ASCII.
const ASCII_LETTERS: usize = 95;

pub fn read(bytes: &[u8]) -> Result<FIGlet> {
    let decoded = encoding::decode(bytes);
    // The FIGfont standard's own encoding is Latin-1. Newer fonts are Unicode.
    let text = if decoded.is_malformed { encoding_rs::mem::decode_latin1(bytes) } else { decoded.text };
    let text = with_ascii_hardblank(encoding::without_mark(&text));
    // The library trusts the header's counts, so they are held against the file first.
    if lines_promised(&text).is_none_or(|promised| text.lines().count() < promised) {
        return Err(damaged("FIGlet font", "it lacks its header or some letters"));
    }
    FIGlet::from_content(&text).map_err(|cause| damaged("FIGlet font", &cause))
}

pub fn has(font: &FIGlet, letter: char) -> bool {
    font.fonts.contains_key(&letter.into())
}

/// The rows of some letters that the font has.
///
/// The library copies all that it has for each letter. So a long line is drawn in pieces, each after the last letters
/// of the one before, and joined where the two agree.
pub fn figure(font: &FIGlet, letters: &[char]) -> Vec<String> {
    const PIECE: usize = 64;
    const OVERLAP: usize = 16;
    let is_right_to_left = font.header_line.print_direction == Some(1);
    let in_reading_order = |row: Vec<char>| if is_right_to_left { row.into_iter().rev().collect() } else { row };
    let draw = |letters: &[char]| -> Vec<Vec<char>> {
        let drawn = font.convert(&String::from_iter(letters)).map(|figure| figure.to_string()).unwrap_or_default();
        drawn.lines().map(|row| in_reading_order(row.chars().collect())).collect()
    };

    let mut rows = draw(&letters[..letters.len().min(PIECE)]);
    for start in (PIECE..letters.len()).step_by(PIECE) {
        let overlap = draw(&letters[start - OVERLAP..start]);
        let piece = draw(&letters[start - OVERLAP..letters.len().min(start + PIECE)]);
        for ((row, overlap), piece) in rows.iter_mut().zip(overlap).zip(piece) {
            let seam = overlap.len() / 2;
            row.truncate(row.len().saturating_sub(overlap.len() - seam));
            row.extend(piece.into_iter().skip(seam));
        }
    }
    rows.into_iter().map(|row| String::from_iter(in_reading_order(row))).collect()
}

/// The library takes the hardblank, which follows the signature, to be one byte long.
fn with_ascii_hardblank(text: &str) -> String {
    const DELETE: &str = "\x7f";
    let hardblank = text.get(SIGNATURE.len()..).and_then(|rest| rest.chars().next());
    match hardblank {
        Some(hardblank) if !hardblank.is_ascii() => text.replace(hardblank, DELETE),
        _ => text.to_owned(),
    }
}

/// The fewest lines that a font with this header has, if it has a header.
fn lines_promised(text: &str) -> Option<usize> {
    let header: Vec<&str> = text.lines().next()?.split_whitespace().collect();
    let [signature, height, _baseline, _max_length, _old_layout, comment_lines, ..] = header[..] else {
        return None;
    };
    let height = usize::from(height.parse::<u16>().ok()?);
    let comment_lines = usize::from(comment_lines.parse::<u16>().ok()?);
    let is_sound = signature.starts_with(SIGNATURE) && signature.is_ascii() && height > 0;
    is_sound.then_some(1 + comment_lines + ASCII_LETTERS * height)
}
