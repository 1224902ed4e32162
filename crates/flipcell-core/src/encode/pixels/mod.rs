//! From rasters to terminal bytes.

mod damage;
mod dialect;
mod image_cursor;
mod images;
mod iterm;
mod kitty;
mod patches;
mod placeholders;
pub mod png;
mod quantize;
mod runs;
mod sixel;
mod sixel_in_tmux;
mod uploads;

use std::fmt;
use std::io::Write;

use super::Encoder;
use crate::frame::Raster;
pub use dialect::{Dialect, Protocol};
pub use image_cursor::CursorMoves;
pub use images::Images;

/// Remembers the last [`Raster`], and appends the bytes that turn it into the next on a whole screen. It does no I/O.
///
/// Text goes as an [`Encoder`] sends it, and the same holds of the screen. Sixel and iTerm2's images would scroll it from
/// its bottom row, so that row gets one colour for each cell.
///
/// ```
/// use flipcell::prelude::*;
/// use flipcell::{Canvas, PixelEncoder};
///
/// let ball = circle(4.0).at((5, 5)).fill(Color::hex(0xffcc33));
/// let mut canvas = Canvas::new();
/// let raster = canvas.rasterize(&ball, &Stage::window(), Size::new(80, 24), 10, 20);
///
/// let mut bytes = Vec::new();
/// PixelEncoder::sixel().encode(raster, &mut bytes);
/// assert!(String::from_utf8_lossy(&bytes).contains("\x1bP"));
/// ```
#[derive(Debug)]
pub struct PixelEncoder {
    cells: Encoder,
    images: Images,
    pictures: Vec<u8>,
}

impl PixelEncoder {
    /// For kitty's graphics protocol. `seed` should be random, to keep its images apart from other programs'.
    pub fn kitty(seed: u32) -> Self {
        Self::new(Encoder::new(), Dialect { seed, ..Dialect::of(Protocol::Kitty) })
    }

    /// For sixel, with 256 colour registers.
    pub fn sixel() -> Self {
        Self::new(Encoder::new(), Dialect::of(Protocol::Sixel))
    }

    /// For iTerm2's inline images.
    pub fn iterm() -> Self {
        Self::new(Encoder::new(), Dialect::of(Protocol::Iterm))
    }

    #[doc(hidden)]
    pub fn new(cells: Encoder, dialect: Dialect) -> Self {
        // Terminals differ over what becomes of an image when its cells move.
        Self { cells: cells.with_shifts(false), images: Images::new(dialect), pictures: Vec::new() }
    }

    #[doc(hidden)]
    pub fn dialect(&self) -> Dialect {
        self.images.dialect
    }

    /// Appends the bytes that make the terminal show `raster`. If it does already, there are none.
    pub fn encode(&mut self, raster: &Raster, out: &mut Vec<u8>) {
        if self.cells.size != Some(raster.text.size()) || !self.images.can_update_to(raster) {
            // Clearing the screen frees kitty's uploads, so they cannot be counted on afterwards.
            self.images.free(out);
            self.cells.reset();
        }
        let text = self.dialect().text_of(raster, CursorMoves::Screen);
        self.cells.encode(&text, out);
        self.images.encode(raster, &text, CursorMoves::Screen, &mut self.pictures);
        if !self.pictures.is_empty() {
            self.cells.yield_cursor(out);
            out.append(&mut self.pictures);
        }
    }

    /// Forgets what the terminal shows, so that the next raster is painted whole.
    pub fn reset(&mut self) {
        self.cells.reset();
    }

    /// Appends what takes its images out of the terminal's memory, even after output that was cut short.
    pub fn undo(&self, out: &mut Vec<u8>) {
        self.images.write_undo(false, out);
    }
}

/// Appends formatted text.
fn put(out: &mut Vec<u8>, text: fmt::Arguments<'_>) {
    // Writing to memory cannot fail.
    _ = out.write_fmt(text);
}

/// Ends a DCS, an APC or an OSC.
const STRING_TERMINATOR: &str = "\x1b\\";
