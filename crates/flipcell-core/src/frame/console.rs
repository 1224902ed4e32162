//! Cells as the Linux console can show them.
//!
//! It has eight colours and one intensity, which applies to the ink alone (`csi_m` in drivers/tty/vt/vt.c). Asking
//! for bright text turns bold on and leaves it on, and asking for a bright background gives the normal one. Spelling
//! brightness as bold lets the encoder keep track of it like any other attribute.

use super::{Cell, Style};
use crate::color::{Color, FIRST_BRIGHT, FIRST_FIXED};

/// A cell of the 16 colours in the eight normal ones, and bold where its ink is bright.
#[cold]
pub(super) fn fitted(cell: Cell) -> Cell {
    let cell = with_bright_pixels_as_ink(cell);
    let mut style = cell.style();
    let (ink, paper) = if style.contains(Style::REVERSE) { (cell.bg(), cell.fg()) } else { (cell.fg(), cell.bg()) };
    let would_vanish = is_bright(paper) && normal(paper) == ink;
    if is_bright(ink) || would_vanish {
        style = style | Style::BOLD;
    }
    if style.contains(Style::BOLD) {
        // Whichever of the two was sent last would win.
        style = style.without(Style::DIM);
    }
    cell.with_colors(normal(cell.fg()), normal(cell.bg())).with_style(style)
}

/// Pixels can keep a bright colour by drawing it as the glyph, rather than behind it.
fn with_bright_pixels_as_ink(cell: Cell) -> Cell {
    if !cell.is_pixels() || !is_bright(cell.bg()) {
        return cell;
    }
    let can_be_paper = cell.fg() != Color::DEFAULT && !is_bright(cell.fg());
    match cell.char() {
        ' ' => cell.with_char('█').with_colors(cell.bg(), Color::DEFAULT),
        '▀' if can_be_paper => cell.with_char('▄').with_colors(cell.bg(), cell.fg()),
        '▄' if can_be_paper => cell.with_char('▀').with_colors(cell.bg(), cell.fg()),
        _ => cell,
    }
}

fn is_bright(color: Color) -> bool {
    normal(color) != color
}

fn normal(color: Color) -> Color {
    match color.palette_index() {
        Some(index @ FIRST_BRIGHT..FIRST_FIXED) => Color::palette(index - FIRST_BRIGHT),
        _ => color,
    }
}
