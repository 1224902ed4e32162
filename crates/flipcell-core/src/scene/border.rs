//! Boxes of line characters around text.

use super::{Scene, Text, group, text};
use crate::color::Color;
use crate::error::named;
use crate::geom::cell;

/// The look of a box around [text](Text::boxed), or of a [`Panel`](super::Panel).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Border {
    /// Round corners.
    Round,
    /// Square corners.
    Square,
    /// Double lines.
    Double,
    /// Round corners, and a tail that points to a speaker on its left.
    Bubble,
}

named!(Border, "box", { "round" => Round, "square" => Square, "double" => Double, "bubble" => Bubble });

/// A line and a space, on each side.
const SIDE_COLS: usize = 2;

impl Border {
    /// The box around so many columns and rows, with spaces inside.
    pub(super) fn draw(self, cols: usize, rows: usize, color: Color, background: Color) -> Scene {
        let [top_left, top_right, bottom_left, bottom_right, across, down] = match self {
            Self::Round | Self::Bubble => ["╭", "╮", "╰", "╯", "─", "│"],
            Self::Square => ["┌", "┐", "└", "┘", "─", "│"],
            Self::Double => ["╔", "╗", "╚", "╝", "═", "║"],
        };
        let edge = across.repeat(cols);
        let gap = " ".repeat(cols);
        let mut art = format!("{top_left}{edge}{top_right}\n");
        for row in 0..rows {
            let left = if self == Self::Bubble && row == 0 { "┤" } else { down };
            art += &format!("{left}{gap}{down}\n");
        }
        art += &format!("{bottom_left}{edge}{bottom_right}");
        let tail = (self == Self::Bubble).then(|| text("─").color(color).at(cell(-1, 1)));
        group([Scene::from(text(art).with_filler_spaces().color(color).background(background)), tail.into()])
    }
}

impl Text {
    /// The text in a box that fits it, which has the text's background. Wrap and align it first.
    ///
    /// ```
    /// use flipcell::{Border, prelude::*};
    ///
    /// let note = text("two short lines").wrapped(9).boxed(Border::Round, Color::GRAY);
    /// let expected = "╭───────────╮\n│ two short │\n│ lines     │\n╰───────────╯\n";
    /// assert_eq!(Stage::new(13, 4).render(note).to_string(), expected);
    /// ```
    pub fn boxed(self, border: Border, color: Color) -> Scene {
        let cols = self.width() as usize;
        let lines = border.draw(cols + SIDE_COLS, self.height().max(1) as usize, color, self.background_color());
        let left = (self.align * (cols + 2 * SIDE_COLS) as f64).floor();
        let words = Scene::from(self.to_sprite()).at(cell(SIDE_COLS as f64, 1));
        group([group([lines, words]).at(cell(-left, 0))])
    }
}
