//! Text in a scene.

use crate::sprite::styled;
use crate::{Color, Scene, Sprite, Style, Vec2};

/// Lines of text, not yet placed. It converts into a [`Scene`].
///
/// Text keeps its size whatever transforms it, and each glyph takes the cell that holds its top left corner.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Text {
    content: String,
    color: Color,
    background: Color,
    style: Style,
    align: f64,
}

/// Text in the terminal's own colour. Newlines and tabs work; other control characters become U+FFFD.
///
/// ```
/// use flipcell::prelude::*;
///
/// let title = text("hello").color(Color::YELLOW).bold().centered().at(cell(5, 1));
/// assert_eq!(Stage::new(10, 2).render(title).to_string(), "\n   hello\n");
/// ```
pub fn text(content: impl Into<String>) -> Text {
    let content = content.into();
    Text { content, color: Color::DEFAULT, background: Color::TRANSPARENT, style: Style::PLAIN, align: 0.0 }
}

impl Text {
    /// Sets the colour of the glyphs.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets the background. Without one, a glyph stands on the average of what is beneath it.
    pub fn background(self, background: Color) -> Self {
        Self { background, ..self }
    }

    /// Adds attributes.
    pub fn style(self, style: Style) -> Self {
        Self { style: self.style | style, ..self }
    }

    /// Makes it bold.
    pub fn bold(self) -> Self {
        self.style(Style::BOLD)
    }

    /// Centres each line on the position.
    pub fn centered(self) -> Self {
        Self { align: 0.5, ..self }
    }

    /// Ends each line at the position.
    pub fn right_aligned(self) -> Self {
        Self { align: 1.0, ..self }
    }

    /// The columns of its longest line.
    pub fn width(&self) -> u32 {
        self.to_sprite().width()
    }

    /// The text as a scene at `position`, in units; [`cell`](crate::cell) gives those of a cell.
    pub fn at(self, position: impl Into<Vec2>) -> Scene {
        Scene::from(self).at(position)
    }

    fn to_sprite(&self) -> Sprite {
        Sprite::from_lines(&self.content, self.align, |glyph| styled(glyph, self.color, self.background, self.style))
    }
}

impl From<Text> for Scene {
    fn from(text: Text) -> Self {
        let sprite = text.to_sprite();
        let before = (f64::from(sprite.width()) * text.align).floor();
        if text.align > 0.0 { sprite.with_pivot((before, 0.0)) } else { sprite }.into()
    }
}
