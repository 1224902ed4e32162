//! Cells without colour, and cells without Unicode.

use super::cell::PIXELS;
use super::{Cell, Mode};
use crate::color::Color;

/// The cell in the terminal's own colours. Text stays text; pixels other than `paper` become ink by their lightness.
pub(crate) fn without_color(cell: Cell, paper: Color) -> Cell {
    let plain = |glyph: u32| Cell::from_glyph(glyph & !PIXELS, Color::DEFAULT, Color::DEFAULT);
    if cell.glyph() & PIXELS == 0 {
        return plain(cell.glyph());
    }
    let ink = |color: Color| (color != paper).then(|| color.lightness());
    let (fg, bg) = (ink(cell.fg()), ink(cell.bg()).filter(|_| cell.bg() != Color::DEFAULT));
    let glyph = match Mode::pattern(cell.char()) {
        None => match fg.unwrap_or(1.0) {
            0.44.. => cell.char(),
            0.33.. => '+',
            0.22.. => ':',
            _ => '.',
        },
        Some((_, 0)) => bg.map_or(' ', shade),
        Some((mode, mask)) => match (fg, bg) {
            (_, None) => cell.char(),
            (None, _) => mode.glyph(!mask & mode.full()),
            (Some(fg), Some(bg)) if (fg - bg).abs() < 0.3 => shade((fg + bg) / 2.0),
            (Some(fg), Some(bg)) => mode.glyph(if fg > bg { mask } else { !mask & mode.full() }),
        },
    };
    plain(super::glyph::from_char(glyph))
}

fn shade(lightness: f32) -> char {
    match lightness {
        0.6.. => '█',
        0.45.. => '▓',
        0.3.. => '▒',
        _ => '░',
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
        '─' | '━' | '═' | '–' | '—' => '-',
        '│' | '┃' | '║' => '|',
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
