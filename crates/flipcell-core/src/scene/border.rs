//! Boxes of line characters around text.

use super::{Scene, Text, group, text};
use crate::color::Color;
use crate::error::named;
use crate::geom::cell;

/// The look of a box around [text](Text::boxed).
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
    /// The box for text of this size, with spaces inside.
    fn art(self, cols: usize, rows: usize) -> String {
        let [top_left, top_right, bottom_left, bottom_right, across, down] = match self {
            Self::Round | Self::Bubble => ["╭", "╮", "╰", "╯", "─", "│"],
            Self::Square => ["┌", "┐", "└", "┘", "─", "│"],
            Self::Double => ["╔", "╗", "╚", "╝", "═", "║"],
        };
        let inner = cols + SIDE_COLS;
        let edge = across.repeat(inner);
        let gap = " ".repeat(inner);
        let mut art = format!("{top_left}{edge}{top_right}\n");
        for row in 0..rows {
            let left = if self == Self::Bubble && row == 0 { "┤" } else { down };
            art += &format!("{left}{gap}{down}\n");
        }
        art + &format!("{bottom_left}{edge}{bottom_right}")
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
        let lines = text(border.art(cols, self.height().max(1))).color(color).background(self.background);
        let tail = (border == Border::Bubble).then(|| text("─").color(color).at(cell(-1, 1)));
        let left = (self.align * (cols + 2 * SIDE_COLS) as f64).floor();
        let words = Scene::from(self.to_sprite()).at(cell(SIDE_COLS as f64, 1));
        group([group([lines.into(), tail.into(), words]).at(cell(-left, 0))])
    }
}
