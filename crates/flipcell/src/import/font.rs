//! FIGlet fonts.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use figlet_rs::FIGlet;

use super::damaged;
use crate::encoding;
use crate::error::Result;

const SIGNATURE: &str = "flf2a";
/// Every font starts with the printable characters of ASCII.
const ASCII_LETTERS: usize = 95;

/// A FIGlet font, which turns text into large titles made of text.
///
/// ```
/// let title = flipcell::import::Font::standard().render("Hi");
/// assert_eq!(title.lines().nth(2), Some("| |_| | |"));
/// ```
#[derive(Clone)]
pub struct Font(Option<Arc<FIGlet>>);

impl Font {
    /// The built-in font: FIGlet's `standard`, by Glenn Chappell and Ian Chai.
    pub fn standard() -> Self {
        Self(FIGlet::standard().ok().map(Arc::new))
    }

    /// Reads the contents of a `.flf` file.
    ///
    /// # Errors
    /// If it is damaged, or no FIGlet font.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let decoded = encoding::decode(bytes);
        // The FIGfont standard's own encoding is Latin-1. Newer fonts are Unicode.
        let text = if decoded.is_malformed { encoding_rs::mem::decode_latin1(bytes) } else { decoded.text };
        let text = with_ascii_hardblank(encoding::without_mark(&text));
        // The library trusts the header's counts, so they are held against the file first.
        if lines_promised(&text).is_none_or(|promised| text.lines().count() < promised) {
            return Err(damaged("FIGlet font", "it lacks its header or some letters"));
        }
        let font = FIGlet::from_content(&text).map_err(|cause| damaged("FIGlet font", &cause))?;
        Ok(Self(Some(Arc::new(font))))
    }

    /// Each line of `text` in large letters, flush left. Characters that the font lacks are left out.
    pub fn render(&self, text: &str) -> String {
        let Some(font) = &self.0 else {
            return String::new();
        };
        let figures: String = text.lines().map(|line| figure(font, line)).collect();
        let rows: Vec<&str> = figures.lines().map(str::trim_end).collect();
        let indent_of = |row: &&str| row.len() - row.trim_start_matches(' ').len();
        let indent = rows.iter().filter(|row| !row.is_empty()).map(indent_of).min().unwrap_or(0);

        let mut title = String::new();
        for row in rows {
            title += row.get(indent..).unwrap_or_default();
            title.push('\n');
        }
        title
    }

    /// The characters of `text` that it has no letter for, each once.
    #[allow(dead_code, reason = "the reader of scene files is optional")]
    pub(crate) fn lacking(&self, text: &str) -> BTreeSet<char> {
        text.chars().filter(|&c| !c.is_control() && self.0.as_ref().is_none_or(|font| !has(font, c))).collect()
    }
}

fn has(font: &FIGlet, letter: char) -> bool {
    font.fonts.contains_key(&letter.into())
}

/// One line of text in large letters.
///
/// The library copies all that it has for each letter. So a long line is drawn in pieces, each after the last letters
/// of the one before, and joined where the two agree.
fn figure(font: &FIGlet, line: &str) -> String {
    const PIECE: usize = 64;
    const OVERLAP: usize = 16;
    let letters: Vec<char> = line.chars().filter(|&letter| has(font, letter)).collect();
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
    rows.into_iter().flat_map(|row| in_reading_order(row).into_iter().chain(['\n'])).collect()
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

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").finish_non_exhaustive()
    }
}
