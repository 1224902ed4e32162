//! The colours that a cell has in a picture, where there is no terminal to choose them.

use crate::color::{Color, Theme};
use crate::frame::{Cell, Style};

/// How much of dim ink shows over its paper, out of 255.
const DIM_OPACITY: u8 = 150;

impl Cell {
    /// The RGB colours of its ink and paper, with reverse and dim applied. No paper means the terminal's own.
    pub(super) fn inks(self, theme: Theme) -> (Color, Option<Color>) {
        let paper = (self.bg() != Color::DEFAULT).then(|| self.bg().resolved(theme));
        let behind = paper.unwrap_or(theme.backdrop());
        let mut ink = self.fg().resolved(theme);
        if self.style().contains(Style::DIM) {
            ink = ink.over(behind, DIM_OPACITY);
        }
        if self.style().contains(Style::REVERSE) { (behind, Some(ink)) } else { (ink, paper) }
    }
}
