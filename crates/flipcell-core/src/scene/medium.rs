//! What a stage is shown in: characters or real pixels.

use crate::color::ColorDepth;
use crate::error::named;
use crate::frame::Mode;
use crate::frame::raster::CellSize;

/// Whether to draw in real pixels, and by which protocol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Graphics {
    /// Pixels where the terminal is known to have them, and half blocks would lose detail because the stage must shrink.
    #[default]
    Auto,
    /// Pixels wherever the terminal is known to have them.
    On,
    /// Characters.
    Off,
    /// kitty's graphics protocol.
    Kitty,
    /// DEC's sixel.
    Sixel,
    /// iTerm2's inline images.
    Iterm,
}

named!(Graphics, "graphics", {
    "auto" => Auto,
    "on" => On,
    "off" => Off,
    "kitty" => Kitty,
    "sixel" => Sixel,
    "iterm" | "iterm2" => Iterm,
});

/// What is known of the place where a stage is shown. The default knows nothing, and changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct Medium {
    pub cell: Option<CellSize>,
    /// It is drawn in pixels, of which a cell has as many as `cell` says.
    pub in_pixels: bool,
    /// The rows at the bottom of the window that pixels cannot be put on.
    pub spare_rows: u16,
    /// The mode for an imported picture that must shrink.
    pub finest: Mode,
    /// Only blocks keep their colours, so quadrants stand in for the finer modes.
    pub needs_blocks: bool,
    /// There is no colour, without which a sprite's ASCII art reads better than its pixels.
    pub is_colorless: bool,
    /// The colours to dither to.
    pub dither: Option<ColorDepth>,
}

impl Medium {
    /// Real pixels, in cells of this size.
    pub fn of_pixels(cell: CellSize) -> Self {
        Self { cell: Some(cell), in_pixels: true, ..Self::default() }
    }

    /// The same, for a window whose owner has kept the bottom row clear already.
    pub fn without_spare_rows(self) -> Self {
        Self { spare_rows: 0, ..self }
    }
}
