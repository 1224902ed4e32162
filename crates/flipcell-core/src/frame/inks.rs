//! The colours that a cell has in a picture, where there is no terminal to choose them.

use super::{Cell, Style};
use crate::color::{Color, Shades};

/// How much of dim ink shows over its paper, out of 255.
const DIM_OPACITY: u8 = 150;

impl Cell {
    /// The RGB colours of its ink and paper, with reverse and dim applied. No paper means the terminal's own.
    #[doc(hidden)]
    pub fn inks(self, shades: Shades) -> (Color, Option<Color>) {
        let paper = (self.bg() != Color::DEFAULT).then(|| shades.resolve(self.bg()));
        let behind = paper.unwrap_or(shades.background);
        let mut ink = shades.resolve(self.fg());
        if self.style().contains(Style::DIM) {
            ink = ink.over(behind, DIM_OPACITY);
        }
        if self.style().contains(Style::REVERSE) { (behind, Some(ink)) } else { (ink, paper) }
    }
}
