//! The space that a scene is shown in.

use std::str::FromStr;

use crate::color::{Color, Theme};
use crate::error::{Error, Result};
use crate::frame::Mode;
use crate::geom::{Size, Vec2};
use crate::limits;
use crate::scene::Graphics;

/// How a stage is sized to a window. It parses from a number or `fit`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Scale {
    /// Its own size, or smaller if the window is.
    #[default]
    Shrink,
    /// As large as fits. It grows by whole factors only, which keeps pixels crisp.
    Fit,
    /// Exactly this factor. What does not fit is cropped.
    Exact(f64),
}

impl FromStr for Scale {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let word = text.trim();
        if word.eq_ignore_ascii_case("fit") {
            return Ok(Self::Fit);
        }
        if word.eq_ignore_ascii_case("shrink") {
            return Ok(Self::Shrink);
        }
        match word.trim_end_matches('x').parse::<f64>() {
            Ok(factor) if factor.is_finite() && factor > 0.0 => Ok(Self::Exact(factor)),
            _ => Err(Error::invalid(format!("{text:?} is not a scale; write a number above 0, or fit"))),
        }
    }
}

// A size in text is that of a stage, and is held to a stage's limits.
impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let count = |side: &str| side.trim().parse::<u64>().ok().filter(|&count| count > 0);
        if let Some((cols, rows)) = text.split_once(['x', 'X', '×'])
            && let Some(cols) = count(cols)
            && let Some(rows) = count(rows)
        {
            return limits::check_stage(cols, rows);
        }
        Err(Error::invalid(format!("{text:?} is not a size; write two whole numbers above 0, as in 80x24")))
    }
}

/// A size, a mode and a background.
///
/// A stage with a size is centred in the window; [`Stage::window`] is the window itself, whatever its size.
///
/// ```
/// use flipcell::prelude::*;
///
/// let stage = Stage::new(6, 2).with_mode(Mode::Ascii);
/// let frame = stage.render(rect(4.0, 2.0).at((1, 2)).fill(Color::DEFAULT));
/// assert_eq!(frame.to_string(), "\n ####\n");
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Stage {
    /// In units, since a picture may be an odd number of pixels tall.
    pub(super) extent: Option<Vec2>,
    scale: Scale,
    mode: Mode,
    ink: char,
    dark_background: Color,
    light_background: Color,
    graphics: Graphics,
    pub(super) rows_kept_by_game: Option<u16>,
    /// If it shows an imported picture, the frames of that picture's longest cycle.
    #[doc(hidden)]
    pub picture_frames: Option<u32>,
}

/// What it has been told of its picture does not count.
impl PartialEq for Stage {
    fn eq(&self, other: &Self) -> bool {
        self.outer_extent() == other.outer_extent()
            && self.scale == other.scale
            && self.mode == other.mode
            && self.ink == other.ink
            && self.dark_background == other.dark_background
            && self.light_background == other.light_background
            && self.graphics == other.graphics
    }
}

impl Default for Stage {
    fn default() -> Self {
        Self::window()
    }
}

impl Stage {
    /// The size that stands in for a window where there is none.
    pub const CLASSIC: Size = Size::new(80, 24);

    pub(crate) const USUAL_INK: char = '#';

    /// A stage of `cols` by `rows` cells, which is `cols` by `2 * rows` units.
    pub fn new(cols: u16, rows: u16) -> Self {
        Self::window().with_extent(Size::new(cols, rows).min(limits::STAGE).units())
    }

    /// A stage that is always as large as the window.
    pub fn window() -> Self {
        Self {
            extent: None,
            scale: Scale::Shrink,
            mode: Mode::Half,
            ink: Self::USUAL_INK,
            dark_background: Color::TRANSPARENT,
            light_background: Color::TRANSPARENT,
            graphics: Graphics::Auto,
            rows_kept_by_game: None,
            picture_frames: None,
        }
    }

    /// Sets the size, in units.
    pub fn with_extent(self, units: impl Into<Vec2>) -> Self {
        Self { extent: Some(units.into()), rows_kept_by_game: None, ..self }
    }

    /// Sets how it is sized to the window.
    pub fn with_scale(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }

    /// Sets the mode.
    pub fn with_mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Sets whether it is drawn in real pixels. The user's own choice outranks this, and a protocol counts only on a
    /// terminal that is known to have it.
    pub fn with_graphics(self, graphics: Graphics) -> Self {
        Self { graphics, ..self }
    }

    /// Sets the character that [`Mode::Ascii`] draws with. It must be one column wide.
    pub fn with_ink(self, ink: char) -> Self {
        Self { ink, ..self }
    }

    /// Sets the background. Without one, the terminal's own shows.
    pub fn with_background(self, background: Color) -> Self {
        Self { dark_background: background, light_background: background, ..self }
    }

    /// Sets another background for a light [`Theme`].
    pub fn with_light_background(self, light: Color) -> Self {
        Self { light_background: light, ..self }
    }

    /// Its size in cells, unless it is the window.
    pub fn size(&self) -> Option<Size> {
        self.outer_extent().map(Size::covering)
    }

    /// How it is sized to the window.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// Its mode.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Whether it is drawn in real pixels.
    pub fn graphics(&self) -> Graphics {
        self.graphics
    }

    /// Its background on the given theme.
    pub fn background(&self, theme: Theme) -> Color {
        theme.pick(self.dark_background, self.light_background)
    }

    /// Its own size in units, or else the window's.
    #[doc(hidden)]
    pub fn extent_in(&self, window: Size) -> Vec2 {
        self.extent.unwrap_or(window.units())
    }

    pub(crate) fn ink(&self) -> char {
        self.ink
    }

    /// The same look for a game that places the stage itself, in all of the window but some rows at its bottom.
    #[doc(hidden)]
    pub fn placed_by_game(self, rows_kept: u16) -> Self {
        Self { rows_kept_by_game: Some(rows_kept), ..self }
    }

    /// Its size in units, unless it is the window or seems to be.
    pub(super) fn outer_extent(&self) -> Option<Vec2> {
        self.extent.filter(|_| self.rows_kept_by_game.is_none())
    }
}
