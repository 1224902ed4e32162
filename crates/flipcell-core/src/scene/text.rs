//! Text in a scene.

use unicode_segmentation::UnicodeSegmentation;

use crate::color::Color;
use crate::frame::glyph::SPACE;
use crate::frame::{self, Cell, Style};
use crate::geom::{Vec2, cell};
use crate::limits;
use crate::scene::{Paint, Scene};
use crate::sprite::{self, Sprite};

/// Keeps a count of glyphs that is whole but for rounding from losing one.
const ROUNDING_MARGIN: f64 = 1e-9;

/// Lines of text, not yet placed. It converts into a [`Scene`].
///
/// Text keeps its size whatever transforms it, and each glyph takes the cell that holds its top left corner.
#[derive(Clone, Debug)]
#[must_use]
pub struct Text {
    content: String,
    paint: Paint,
    /// The share of its glyphs that is shown.
    revealed: f64,
    see_through: bool,
    pub(super) background: Color,
    style: Style,
    /// The share of a line's spare room that comes before it.
    pub(super) align: f64,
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
    Text {
        content: content.into(),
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
        let width = self.width() as usize;
        let margin = usize::from(cols);
        let blank_lines = std::iter::repeat_n("", rows.into());
        let mut content = String::new();
        for line in blank_lines.clone().chain(self.content.lines()).chain(blank_lines) {
            // Lines past the largest stage are not drawn or measured, so one of them may be wider.
            let spare = width.saturating_sub(text(line).width() as usize);
            let before = (spare as f64 * self.align) as usize;
            content += &" ".repeat(margin + before);
            content += line;
            content += &" ".repeat(margin + spare - before);
            content.push('\n');
        }
        Self { content, ..self }
    }

    /// Breaks its lines at spaces, so that none is wider than `cols`. A word that is wider is broken too.
    pub fn wrapped(self, cols: u16) -> Self {
        // A tab has no one width until its line is known.
        let content = textwrap::fill(&self.content.replace('\t', " "), usize::from(cols.max(1)));
        Self { content, ..self }
    }

    /// Keeps at most `rows` lines. If there were more, the last ends with an ellipsis, and is no wider for it.
    pub fn shortened(self, rows: u16) -> Self {
        let rows = usize::from(rows.max(1));
        if self.height() <= rows {
            return self;
        }
        let mut content = self.content.lines().take(rows).collect::<Vec<_>>().join("\n");
        let last_line = content.rsplit('\n').next().unwrap_or_default();
        if text(last_line).width() >= text(content.as_str()).width() {
            let last_glyph = last_line.graphemes(true).next_back().unwrap_or_default();
            content.truncate(content.len() - last_glyph.len());
        }
        Self { content: content + "…", ..self }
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

    pub(super) fn height(&self) -> usize {
        self.content.lines().take(limits::STAGE.rows.into()).count()
    }

    fn revealed_glyphs(&self) -> usize {
        if self.revealed < 1.0 {
            let count = self.content.lines().flat_map(frame::glyphs).count();
            (count as f64 * self.revealed + ROUNDING_MARGIN) as usize
        } else {
            usize::MAX
        }
    }

    pub(super) fn to_sprite(&self) -> Sprite {
        let mut glyphs_left = self.revealed_glyphs();
        let ink = |glyph: u32, col: usize, row: usize| {
            glyphs_left = glyphs_left.checked_sub(1)?;
            if self.see_through && glyph == SPACE {
                return None;
            }
            let color = self.paint.at(cell(col as f64 + 0.5, row as f64 + 0.5));
            Some(Cell::from_parts(glyph, color, self.background).with_style(self.style))
        };
        Sprite::writing(sprite::lay_out(&self.content, self.align, ink))
    }
}

impl From<Text> for Scene {
    fn from(text: Text) -> Self {
        let mut sprite = text.to_sprite();
        if text.align > 0.0 {
            let columns_before = (f64::from(sprite.width()) * text.align).floor();
            sprite = sprite.with_pivot((columns_before, 0.0));
        }
        sprite.into()
    }
}
