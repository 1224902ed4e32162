//! Real pixels as frames whose cells are one pixel each, so that every writer of pictures takes them as they are.

use flipcell_core::color::{Color, OPAQUE};
use flipcell_core::frame::glyph::SPACE;
use flipcell_core::frame::{Cell, Frame, Packed, Raster};
use flipcell_core::geom::Size;

use super::cell_rasterizer::{CellRasterizer, MissingGlyphs};
use super::style::ExportStyle;

/// A GIF's pixel is there or not, so one that is fainter than this is not.
const FAINTEST: u8 = 128;

pub struct RasterAsFrame {
    /// It has the look of the raster's cells.
    cell_rasterizer: CellRasterizer,
    frame: Frame,
}

impl RasterAsFrame {
    /// `size` is in pixels.
    pub fn new(style: ExportStyle, size: Size, missing: &MissingGlyphs) -> Self {
        Self { cell_rasterizer: CellRasterizer::new(style, missing), frame: Frame::unlimited(size) }
    }

    pub fn of(&mut self, raster: &Raster) -> &Frame {
        let is_transparent = self.cell_rasterizer.style.transparent;
        let width = usize::from(self.frame.size().cols);
        for (cells, pixels) in self.frame.cells.chunks_exact_mut(width).zip(raster.pixels.rows()) {
            for (cell, &pixel) in cells.iter_mut().zip(pixels) {
                *cell =
                    tessera(if is_transparent { raster.shades.resolve(pixel) } else { raster.shades.flatten(pixel) });
            }
        }
        let cols = usize::from(raster.text.size().cols);
        for (index, glyph) in raster.text.cells().enumerate().filter(|(_, cell)| cell.width() > 0 && !cell.is_blank()) {
            self.print(glyph, index % cols, index / cols);
        }
        &self.frame
    }

    fn print(&mut self, glyph: Cell, col: usize, row: usize) {
        let style = self.cell_rasterizer.style;
        let ink = tessera(style.colors(glyph).ink);
        let width = usize::from(self.frame.size().cols);
        let mask = self.cell_rasterizer.mask(glyph);
        let lines = self.frame.cells.chunks_exact_mut(width).skip(row * style.cell_height);
        for (line, mask_line) in lines.zip(mask.ink.chunks_exact(mask.width)) {
            for (cell, _) in line.iter_mut().skip(col * style.cell_width).zip(mask_line).filter(|&(_, &is_ink)| is_ink)
            {
                *cell = ink;
            }
        }
    }
}

/// Unlike a terminal's cells, these may be translucent.
fn tessera(color: Color) -> Packed {
    Cell::from_parts(SPACE, Color::DEFAULT, if color == Color::TRANSPARENT { Color::DEFAULT } else { color }).0
}

/// A colour for a format without translucency.
pub fn all_or_nothing(color: Color) -> Color {
    match color.alpha() {
        OPAQUE => color,
        FAINTEST.. => Color::hex(color.0),
        _ => Color::TRANSPARENT,
    }
}
