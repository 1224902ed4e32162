//! Cells without colour, and cells without Unicode.

use super::{Cell, Mode, glyph};
use crate::color::Color;

/// Two colours nearer in lightness than this are shown as one shade, rather than as an edge.
const LEAST_CONTRAST: f32 = 0.3;

/// The cell in the terminal's own colours. Text stays text; pixels other than `paper` become ink by their lightness.
pub(crate) fn without_color(cell: Cell, paper: Color) -> Cell {
    let glyph = if cell.is_pixels() { glyph::from_char(as_ink(cell, paper)) } else { cell.glyph() };
    Cell::from_parts(glyph, Color::DEFAULT, Color::DEFAULT)
}

/// The character that stands for a cell of pixels.
fn as_ink(cell: Cell, paper: Color) -> char {
    // What is only paper has no lightness.
    let fg = (cell.fg() != paper).then(|| cell.fg().lightness());
    let bg = (cell.bg() != paper && cell.bg() != Color::DEFAULT).then(|| cell.bg().lightness());
    let Some((mode, mask)) = Mode::pattern(cell.char()) else {
        return ascii_shade(fg.unwrap_or(1.0), cell.char());
    };
    if mask == 0 {
        return bg.map_or(' ', shade);
    }
    match (fg, bg) {
        (_, None) => cell.char(),
        (Some(fg), Some(bg)) if (fg - bg).abs() < LEAST_CONTRAST => shade((fg + bg) / 2.0),
        (Some(fg), Some(bg)) if fg > bg => mode.glyph(mask),
        (_, Some(_)) => mode.glyph(mode.complement(mask)),
    }
}

fn shade(lightness: f32) -> char {
    match lightness {
        0.6.. => '█',
        0.45.. => '▓',
        0.3.. => '▒',
        _ => '░',
    }
}

/// The stage's own ink, or a fainter character for a dark colour.
fn ascii_shade(lightness: f32, ink: char) -> char {
    match lightness {
        0.44.. => ink,
        0.33.. => '+',
        0.22.. => ':',
        _ => '.',
    }
}

/// The cell with its glyph replaced by the ASCII character most like it. Wide glyphs become two cells.
pub(crate) fn without_unicode(cell: Cell) -> Cell {
    let like = match cell.char() {
        c if c.is_ascii() => c,
        '░' | '·' | '…' => '.',
        '▒' => ':',
        '▓' => '+',
        '▀' => '"',
        '▄' => ',',
        '─' | '–' | '—' => '-',
        '━' | '═' => '=',
        '│' | '┃' | '║' => '|',
        // The rest of Unicode's block Box Drawing is mostly corners and crossings.
        '\u{2500}'..='\u{257f}' => '+',
        '←' | '◀' => '<',
        '→' | '▶' => '>',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '•' | '●' | '♥' => '*',
        '×' => 'x',
        c if Mode::pattern(c).is_some() => '#',
        _ => '?',
    };
    Cell::new(like, cell.fg(), cell.bg()).with_style(cell.style())
}
