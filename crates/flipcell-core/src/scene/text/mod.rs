//! Text in a scene.

mod fitting;
mod lines;
mod spans;

use crate::color::Color;
use crate::frame::cell::FILLER;
use crate::frame::glyph::SPACE;
use crate::frame::{self, Cell, Style};
use crate::geom::{Vec2, cell};
use crate::limits;
use crate::scene::paint::Ink;
use crate::scene::{Paint, Scene, Stop};
use crate::sprite::{self, Sprite, TextGlyph};
use fitting::Refit;
use spans::{Appearance, Span};

/// Keeps a share such as a third from falling just short of its glyph. A scene that has anything looping in it stops an
/// instant before its end, and must not lose its last glyph by that.
const SHARE_MARGIN: f64 = 1e-6;

/// Lines of text, not yet placed. It converts into a [`Scene`].
///
/// Text keeps its size whatever transforms it, and each glyph takes the cell that holds its top left corner.
///
/// `+` joins texts into one, in which each span keeps its own colours and style. What is set on the whole after that
/// applies where a span has none of its own.
///
/// ```
/// use flipcell::prelude::*;
///
/// let message = (text("The ") + text("red dragon").color(Color::RED) + " bites").wrapped(12);
/// assert_eq!((message.width(), message.height()), (12, 2));
///
/// let frame = Stage::new(12, 2).render(message);
/// assert_eq!(frame.to_string(), "The red\ndragon bites\n");
/// assert_eq!(frame.get(0, 1).unwrap().fg(), Color::RED);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Text {
    content: String,
    /// In order, and apart. What lies between them has only the appearance of the whole.
    spans: Vec<Span>,
    whole: Appearance,
    /// The share of its glyphs that is shown.
    revealed: f64,
    spaces: Spaces,
    /// The share of a line's spare room that comes before it.
    pub(super) align: f64,
    /// The stops of its paint, if that is a gradient across whatever width it has.
    gradient: Option<Vec<Stop>>,
    refit: Option<Refit>,
}

/// What a text's spaces do.
#[derive(Clone, Copy, Debug)]
enum Spaces {
    Solid,
    SeeThrough,
    /// They hide what is beneath, but not the finest pixels that are drawn later.
    Filler,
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
        spans: Vec::new(),
        whole: Appearance::default(),
        revealed: 1.0,
        spaces: Spaces::Solid,
        align: 0.0,
        gradient: None,
        refit: None,
    }
}

impl Text {
    /// Sets the colour of the glyphs. A gradient is measured from the top left corner.
    pub fn color(mut self, paint: impl Into<Paint>) -> Self {
        self.whole.paint = Some(paint.into());
        self.gradient = None;
        self
    }

    /// Shows only this share of its glyphs, from 0 to 1, as if it were being typed. Nothing moves as it grows.
    pub fn reveal(self, share: f64) -> Self {
        Self { revealed: share, ..self }
    }

    /// Sets the background. Without one, a glyph stands on the average of what is beneath it.
    pub fn background(mut self, background: Color) -> Self {
        self.whole.background = Some(background);
        self
    }

    /// Lets what is beneath show through its spaces, as text art does.
    pub fn see_through(self) -> Self {
        Self { spaces: Spaces::SeeThrough, ..self }
    }

    pub(super) fn with_filler_spaces(self) -> Self {
        Self { spaces: Spaces::Filler, ..self }
    }

    /// Adds attributes.
    pub fn style(mut self, style: Style) -> Self {
        self.whole.style = self.whole.style | style;
        self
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

    /// Its rows. A newline at its very end does not start one.
    pub fn height(&self) -> u32 {
        self.content.lines().take(limits::STAGE.rows.into()).count() as u32
    }

    /// Its characters, without their colours.
    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// The text as a scene at `position`, in units; [`cell`] gives those of a cell.
    pub fn at(self, position: impl Into<Vec2>) -> Scene {
        Scene::from(self).at(position)
    }

    /// The colour of the whole, unless that is a gradient.
    #[doc(hidden)]
    pub fn plain_color(&self) -> Option<Color> {
        match self.whole.paint {
            Some(Paint(Ink::Solid(color))) => Some(color),
            Some(_) => None,
            None => Some(Color::DEFAULT),
        }
    }

    pub(super) fn background_color(&self) -> Color {
        self.whole.background.unwrap_or(Color::TRANSPARENT)
    }

    /// How many of so many glyphs show at a share of the way through being typed.
    #[doc(hidden)]
    pub fn revealed_count(glyphs: usize, share: f64) -> usize {
        (glyphs as f64 * (share + SHARE_MARGIN)) as usize
    }

    fn revealed_glyphs(&self) -> usize {
        if self.revealed < 1.0 {
            Self::revealed_count(self.content.lines().flat_map(frame::glyphs).count(), self.revealed)
        } else {
            usize::MAX
        }
    }

    pub(crate) fn to_sprite(&self) -> Sprite {
        let mut glyphs_left = self.revealed_glyphs();
        let ink = |TextGlyph { glyph, col, row, offset }| {
            glyphs_left = glyphs_left.checked_sub(1)?;
            let glyph = match (glyph, self.spaces) {
                (SPACE, Spaces::SeeThrough) => return None,
                (SPACE, Spaces::Filler) => SPACE | FILLER,
                _ => glyph,
            };
            let own = self.span_at(offset).map_or(&self.whole, |span| &span.appearance);
            let paint = own.paint.as_ref().or(self.whole.paint.as_ref());
            let color = paint.map_or(Color::DEFAULT, |paint| paint.at(cell(col as f64 + 0.5, row as f64 + 0.5)));
            let background = own.background.unwrap_or(self.background_color());
            Some(Cell::from_parts(glyph, color, background).with_style(own.style | self.whole.style))
        };
        Sprite::writing(sprite::lay_out(&self.content, self.align, ink))
    }
}

impl From<&str> for Text {
    fn from(content: &str) -> Self {
        text(content)
    }
}

impl From<String> for Text {
    fn from(content: String) -> Self {
        text(content)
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
