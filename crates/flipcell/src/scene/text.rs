//! Text in a scene.

use crate::color::Color;
use crate::frame;
use crate::frame::Style;
use crate::geom::{Vec2, cell};
use crate::scene::{Paint, Scene};
use crate::sprite::Sprite;
use crate::sprite::{HOLE, styled};

/// Lines of text, not yet placed. It converts into a [`Scene`].
///
/// Text keeps its size whatever transforms it, and each glyph takes the cell that holds its top left corner.
#[derive(Clone, Debug)]
#[must_use]
pub struct Text {
    content: String,
    paint: Paint,
    revealed: f64,
    see_through: bool,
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
    Text {
        content,
        paint: Color::DEFAULT.into(),
        revealed: 1.0,
        see_through: false,
        background: Color::TRANSPARENT,
        style: Style::PLAIN,
        align: 0.0,
    }
}

impl Text {
    /// Sets the colour of the glyphs. A gradient is measured from the top left corner.
    pub fn color(self, paint: impl Into<Paint>) -> Self {
        Self { paint: paint.into(), ..self }
    }

    /// Shows only this share of its glyphs, from 0 to 1, as if it were being typed. Nothing moves as it grows.
    pub fn reveal(self, share: f64) -> Self {
        Self { revealed: share, ..self }
    }

    /// Sets the background. Without one, a glyph stands on the average of what is beneath it.
    pub fn background(self, background: Color) -> Self {
        Self { background, ..self }
    }

    /// Lets what is beneath show through its spaces, as text art does.
    pub fn see_through(self) -> Self {
        Self { see_through: true, ..self }
    }

    /// Pads it with spaces into a solid box, `cols` wider and `rows` taller on each side. Align it first.
    pub fn padded(self, cols: u16, rows: u16) -> Self {
        let (width, margin) = (self.width() as usize, usize::from(cols));
        let blank = std::iter::repeat_n("", rows.into());
        let pad = |line: &str| {
            let spare = width - text(line).width() as usize;
            let before = (spare as f64 * self.align) as usize;
            format!("{}{line}{}\n", " ".repeat(margin + before), " ".repeat(margin + spare - before))
        };
        Self { content: blank.clone().chain(self.content.lines()).chain(blank).map(pad).collect(), ..self }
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

    /// The text as a scene at `position`, in units; [`cell`] gives those of a cell.
    pub fn at(self, position: impl Into<Vec2>) -> Scene {
        Scene::from(self).at(position)
    }

    fn to_sprite(&self) -> Sprite {
        let count = || self.content.lines().flat_map(frame::glyphs).count() as f64;
        let mut left = if self.revealed < 1.0 { (count() * self.revealed + 1e-9) as usize } else { usize::MAX };
        Sprite::from_lines(&self.content, self.align, |glyph, col, row| {
            let Some(rest) = left.checked_sub(1) else { return HOLE };
            left = rest;
            if self.see_through && glyph == u32::from(' ') {
                return HOLE;
            }
            styled(glyph, self.paint.at(cell(col as f64 + 0.5, row as f64 + 0.5)), self.background, self.style)
        })
    }
}

impl From<Text> for Scene {
    fn from(text: Text) -> Self {
        let sprite = text.to_sprite();
        let before = (f64::from(sprite.width()) * text.align).floor();
        if text.align > 0.0 { sprite.with_pivot((before, 0.0)) } else { sprite }.into()
    }
}
