//! The protocols, and what differs between the terminals that speak them.

use super::image_cursor::CursorMoves;
use crate::color::{Color, OPAQUE};
use crate::frame::{Area, Cell, Frame, Raster, Style};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    Kitty,
    Sixel,
    Iterm,
}

/// A protocol, as one terminal speaks it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dialect {
    pub protocol: Protocol,
    pub is_in_tmux: bool,
    /// Under kitty's protocol, an image that has been taken off the screen is gone.
    pub frees_lifted_images: bool,
    /// Sixel's colours.
    pub registers: u16,
    /// Its background, if a sixel image can put that back by itself. Erasing old pixels first would flicker in xterm,
    /// which has no synchronized output.
    pub backdrop: Option<Color>,
    pub seed: u32,
}

impl Dialect {
    pub const MOST_REGISTERS: u16 = 256;

    pub fn of(protocol: Protocol) -> Self {
        Self {
            protocol,
            is_in_tmux: false,
            frees_lifted_images: false,
            registers: Self::MOST_REGISTERS,
            backdrop: None,
            seed: 0,
        }
    }

    /// The rows that must be below an image, for it not to scroll the screen.
    pub fn spare_rows(self) -> u16 {
        (self.protocol != Protocol::Kitty).into()
    }

    /// Whether images and text lie in layers, rather than take cells from each other.
    pub(super) fn has_layers(self) -> bool {
        self.protocol == Protocol::Kitty && !self.is_in_tmux
    }

    /// The cells that images can be put on.
    pub(super) fn room(self, raster: &Raster, way: CursorMoves<'_>) -> Area {
        let size = raster.text.size();
        let spare_rows = if way == CursorMoves::Screen { self.spare_rows() } else { 0 };
        Area { left: 0, top: 0, right: size.cols.into(), bottom: i32::from(size.rows) - i32::from(spare_rows) }
    }

    /// The text to write before the images.
    pub fn text_of(self, raster: &Raster, way: CursorMoves<'_>) -> Frame {
        let mut text = raster.text.clone();
        let room = self.room(raster, way);
        let blank = Cell::new(' ', Color::DEFAULT, text.paper).0;
        for row in raster.drawn.rows() {
            let is_in_room = row < room.bottom;
            for col in raster.drawn.columns() {
                let place = &mut text.cells[row as usize * room.width() + col as usize];
                let cell = Cell(*place);
                let takes_cell = !cell.is_blank() && !self.has_layers();
                if (is_in_room && *place == blank) || takes_cell || cell.style().contains(Style::REVERSE) {
                    continue;
                }
                let x = (2 * col + 1) as u32 * u32::from(raster.cell.width) / 2;
                let y = (2 * row + 1) as u32 * u32::from(raster.cell.height) / 2;
                let middle = raster.pixel(x, y);
                // Under an image, a background that followed the pixels would only be written again as they move.
                let bg = if is_in_room { text.paper } else { middle };
                if middle.alpha() == OPAQUE {
                    *place = Cell::from_glyph(cell.glyph(), cell.fg(), bg).0;
                }
            }
        }
        text
    }
}
