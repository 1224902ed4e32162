//! The pixels of one glyph in its style.

use flipcell_core::frame::{Cell, Style};
use flipcell_core::render::geometry;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::font::Letter;
use super::style::ExportStyle;

/// Which pixels of a glyph are ink, row by row, for both its cells if it is wide.
pub struct Mask {
    pub ink: Vec<bool>,
    pub width: usize,
    /// No font has the whole glyph, so this is a part of it, or a box.
    pub is_missing: bool,
}

impl Mask {
    pub fn of(cell: Cell, style: &ExportStyle) -> Self {
        let pen = GlyphStyle {
            width: style.cell_width * cell.width().max(1),
            height: style.cell_height,
            stroke: geometry::stroke(style.cell_width),
            style: cell.style(),
        };
        if let Some(is_ink) = geometry::ink(cell.char(), pen.width, pen.height) {
            pen.mask(&is_ink)
        } else if let Some((letter, is_whole)) = pen.letter(cell) {
            Self { is_missing: !is_whole, ..pen.mask(&|x, y| pen.is_on_letter(&letter, x, y)) }
        } else {
            Self { is_missing: true, ..pen.mask(&|x, y| pen.is_on_box(x, y)) }
        }
    }
}

/// The size in pixels and the style that a glyph is drawn in.
struct GlyphStyle {
    width: usize,
    height: usize,
    stroke: usize,
    style: Style,
}

impl GlyphStyle {
    fn mask(&self, is_ink: &dyn Fn(usize, usize) -> bool) -> Mask {
        let mut ink = Vec::with_capacity(self.width * self.height);
        for y in 0..self.height {
            let is_ruled = self.is_ruled(y);
            ink.extend((0..self.width).map(|x| is_ruled || is_ink(x, y)));
        }
        Mask { ink, width: self.width, is_missing: false }
    }

    /// The letter with all that it can be given of its marks, and whether that is all of them.
    fn letter(&self, cell: Cell) -> Option<(Letter, bool)> {
        const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];
        let glyph = cell.to_string();
        let mut parts = glyph.nfc().filter(|part| !VARIATION_SELECTORS.contains(part));
        let mut letter = Letter::new(parts.next()?, self.width, self.height)?;
        // Flags, and emoji that are joined, have no picture of their own.
        let is_whole = parts.all(|part| is_combining_mark(part) && letter.add_mark(part).is_some());
        Some((letter, is_whole))
    }

    /// Italic moves the lower half a stroke to the left, and bold draws again a stroke to the right.
    fn is_on_letter(&self, letter: &Letter, mut x: usize, y: usize) -> bool {
        if self.style.contains(Style::ITALIC) && y > self.height / 2 {
            x += self.stroke;
        }
        let is_bold = self.style.contains(Style::BOLD);
        letter.is_ink(x, y) || (is_bold && x >= self.stroke && letter.is_ink(x - self.stroke, y))
    }

    fn is_on_box(&self, x: usize, y: usize) -> bool {
        let is_inside = |margin: usize| {
            let vertical_margin = margin + 2 * self.stroke;
            x >= margin && x + margin < self.width && y >= vertical_margin && y + vertical_margin < self.height
        };
        is_inside(self.stroke) && !is_inside(2 * self.stroke)
    }

    fn is_ruled(&self, y: usize) -> bool {
        let line = y / self.stroke;
        let is_underline = line + 2 == self.height / self.stroke;
        let is_middle = line == self.height / 2 / self.stroke;
        (is_underline && self.style.contains(Style::UNDERLINE)) || (is_middle && self.style.contains(Style::STRIKE))
    }
}
