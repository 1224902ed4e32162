//! A picture in real pixels, with the text that lies above them.

use std::fmt;

use super::{Area, Bitmap, Cell, Frame};
use crate::color::{Color, Shades};
use crate::geom::Size;
use crate::limits;

/// A cell's size in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSize {
    pub width: u16,
    pub height: u16,
}

impl CellSize {
    pub const LONGEST_SIDE: u16 = 256;

    /// `None` for a size that no cell has, such as the zeros of a terminal that does not say.
    pub fn new(width: u16, height: u16) -> Option<Self> {
        Some(Self::nearest(width, height)).filter(|cell| cell.width == width && cell.height == height)
    }

    pub fn nearest(width: u16, height: u16) -> Self {
        Self { width: width.clamp(1, Self::LONGEST_SIDE), height: height.clamp(1, Self::LONGEST_SIDE) }
    }

    /// The part of a window that a raster can have.
    pub fn limit(self, window: Size) -> Size {
        let cols = u64::from(window.cols).min(limits::IMAGE_SIDE / u64::from(self.width));
        let tallest = limits::IMAGE_SIDE.min(limits::RASTER_PIXELS / (cols * u64::from(self.width)).max(1));
        limits::frame(Size::new(cols as u16, window.rows.min((tallest / u64::from(self.height)) as u16)))
    }

    /// The pixels of some cells.
    pub fn pixels_of(self, cells: Area) -> Area {
        let width = i32::from(self.width);
        let height = i32::from(self.height);
        Area {
            left: cells.left * width,
            top: cells.top * height,
            right: cells.right * width,
            bottom: cells.bottom * height,
        }
    }

    /// The cells that hold some pixels, none of which is left of or above the first.
    pub fn cells_around(self, pixels: Area) -> Area {
        let width = i32::from(self.width);
        let height = i32::from(self.height);
        Area {
            left: pixels.left / width,
            top: pixels.top / height,
            right: (pixels.right + width - 1) / width,
            bottom: (pixels.bottom + height - 1) / height,
        }
    }
}

/// A picture in real pixels, with the text that lies above them. [`Canvas::rasterize`](crate::render::Canvas::rasterize) draws one.
#[derive(Clone)]
pub struct Raster {
    /// They may be translucent, or of the terminal's own colours.
    #[doc(hidden)]
    pub pixels: Bitmap,
    #[doc(hidden)]
    pub cell: CellSize,
    /// Each glyph has the colour beneath it as its background, and the other cells are blank paper.
    #[doc(hidden)]
    pub text: Frame,
    #[doc(hidden)]
    pub shades: Shades,
    /// The cells that shapes and sprites have been drawn on.
    pub(crate) drawn: Area,
    /// In how many frames the picture comes round again, if that is known.
    pub(crate) cycle: Option<u32>,
}

impl Raster {
    pub(crate) fn empty() -> Self {
        Self {
            pixels: Bitmap::default(),
            cell: CellSize::nearest(1, 1),
            text: Frame::new(0, 0),
            shades: Shades::default(),
            drawn: Area::default(),
            cycle: None,
        }
    }

    /// Its width in pixels.
    pub fn width(&self) -> u32 {
        u32::from(self.text.size().cols) * u32::from(self.cell.width)
    }

    /// Its height in pixels.
    pub fn height(&self) -> u32 {
        u32::from(self.text.size().rows) * u32::from(self.cell.height)
    }

    /// The RGBA colour of a pixel, without the glyph above it. Outside the picture it is transparent.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        if x >= self.width() || y >= self.height() {
            return Color::TRANSPARENT;
        }
        self.shades.resolve(self.pixels.row(y as usize)[x as usize])
    }

    /// Its text, with a blank in every cell that has none.
    pub fn text(&self) -> &Frame {
        &self.text
    }

    /// Whether a glyph has a cell. A space has none, since its background is among the pixels.
    pub(crate) fn has_glyph(&self, col: i32, row: i32) -> bool {
        !Cell(self.text.cells[row as usize * usize::from(self.text.size().cols) + col as usize]).is_blank()
    }
}

impl fmt::Debug for Raster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Raster {}x{}\n{}", self.width(), self.height(), self.text)
    }
}
