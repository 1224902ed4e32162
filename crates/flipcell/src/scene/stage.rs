//! The space that a scene is shown in, and how it meets a window of another size.

use std::str::FromStr;

use crate::color::{Color, Theme};
use crate::error::{Error, Result};
use crate::frame::Mode;
use crate::geom::{CELL_HEIGHT, Size, Vec2, vec2};
use crate::limits;
use crate::scene::{Scene, group};
use crate::shape::rect;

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
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Stage {
    /// In units, since a picture may be an odd number of pixels tall.
    extent: Option<Vec2>,
    scale: Scale,
    mode: Mode,
    ink: char,
    dark_background: Color,
    light_background: Color,
}

impl Default for Stage {
    fn default() -> Self {
        Self::window()
    }
}

impl Stage {
    /// The size that stands in for a window where there is none.
    pub const CLASSIC: Size = Size::new(80, 24);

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
            ink: '#',
            dark_background: Color::TRANSPARENT,
            light_background: Color::TRANSPARENT,
        }
    }

    /// Sets the size, in units.
    pub fn with_extent(self, units: impl Into<Vec2>) -> Self {
        Self { extent: Some(units.into()), ..self }
    }

    /// Sets how it is sized to the window.
    pub fn with_scale(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }

    /// Sets the mode.
    pub fn with_mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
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
        self.extent.map(Size::covering)
    }

    /// How it is sized to the window.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// Its mode.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Its background on the given theme.
    pub fn background(&self, theme: Theme) -> Color {
        theme.pick(self.dark_background, self.light_background)
    }

    pub(crate) fn ink(&self) -> char {
        self.ink
    }

    /// The same look, as large as the window.
    pub(crate) fn unsized_copy(self) -> Self {
        Self { extent: None, ..self }
    }

    /// The cells that it takes once it is scaled for `window`. That may be more than the window has.
    pub fn size_in(&self, window: Size) -> Size {
        self.extent.map_or(window, |extent| Size::covering(extent * self.factor(window)))
    }

    /// How much it is scaled for `window`.
    fn factor(&self, window: Size) -> f64 {
        let Some(extent) = self.extent else { return 1.0 };
        let room = window.units();
        let fitting = (room.x / extent.x.max(1.0)).min(room.y / extent.y.max(1.0));
        match self.scale {
            Scale::Exact(factor) => factor,
            Scale::Fit if fitting > 1.0 => fitting.floor(),
            Scale::Fit | Scale::Shrink => fitting.min(1.0),
        }
    }

    /// The top left corner in the window: centred on whole cells, or flush where it overflows.
    fn corner(&self, window: Size) -> Vec2 {
        let used = self.size_in(window);
        let margin = |room: u16, used: u16| f64::from(room.saturating_sub(used) / 2);
        vec2(margin(window.cols, used.cols), margin(window.rows, used.rows) * CELL_HEIGHT)
    }

    /// A scene of this stage as it lies in `window`: clipped, scaled and centred.
    pub(crate) fn place(&self, scene: Scene, window: Size) -> Scene {
        let Some(extent) = self.extent else { return scene };
        let factor = self.factor(window);
        let mut placed = group([scene]).scale(factor);
        // Where it fills the window, the window's edges do the clipping.
        if self.size_in(window) != window {
            placed = placed.mask(rect(extent.x * factor, extent.y * factor));
        }
        placed.at(self.corner(window))
    }

    /// The point of the stage that lies at a point of the window.
    pub(crate) fn unplace(&self, point: Vec2, window: Size) -> Vec2 {
        (point - self.corner(window)) / self.factor(window)
    }
}
