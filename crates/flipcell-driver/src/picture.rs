//! A picture among other output: its cells, and any pixels beneath them.

use flipcell_core::encode::Encoder;
use flipcell_core::encode::pixels::{CursorMoves, Dialect, Images};
use flipcell_core::frame::{Frame, Raster};

use super::HAS_PIXELS;
use super::sequences::{self as seq, put};
use super::settings::PixelProtocol;

/// The way to a picture that began at the cursor, once that has been saved.
pub(super) const AT_SAVED_CURSOR: CursorMoves<'static> = CursorMoves::Inline { home: seq::RESTORE_CURSOR };

#[derive(Debug)]
pub(super) struct InlinePicture {
    pub frame: Frame,
    /// They are in its top left corner.
    pixels: Option<(Raster, Dialect)>,
}

impl InlinePicture {
    pub fn of_cells(frame: Frame) -> Self {
        Self { frame, pixels: None }
    }

    /// With other cells above the same pixels.
    pub fn with_frame(self, frame: Frame) -> Self {
        Self { frame, ..self }
    }

    pub fn of_pixels(raster: &Raster, pixel_protocol: PixelProtocol) -> Self {
        Self {
            frame: pixel_protocol.dialect.text_of(raster, AT_SAVED_CURSOR),
            pixels: Some((raster.clone(), pixel_protocol.dialect)),
        }
    }

    #[inline]
    pub fn pixels(&self) -> Option<&(Raster, Dialect)> {
        self.pixels.as_ref().filter(|_| HAS_PIXELS)
    }

    #[inline]
    pub fn dialect(&self) -> Option<Dialect> {
        self.pixels().map(|&(_, dialect)| dialect)
    }

    /// Its rows, and those that its images need below them.
    pub fn rows_needed(&self) -> u16 {
        self.frame.size().rows + self.dialect().map_or(0, Dialect::spare_rows)
    }

    /// Appends it for good, from the start of an empty line, and leaves the cursor below it.
    pub fn write_for_good(&self, mut encoder: Encoder, out: &mut Vec<u8>) {
        let Some((raster, dialect)) = self.pixels() else { return encoder.encode_lines(&self.frame, out) };
        put(out, &seq::make_room(self.rows_needed() - 1));
        put(out, seq::NO_WRAP.on);
        encoder.relative().encode_relative(&self.frame, out);
        put(out, seq::SAVE_CURSOR);
        Images::new(*dialect).leave_behind(raster, &self.frame, AT_SAVED_CURSOR, out);
        put(out, seq::NO_WRAP.off);
        put(out, &seq::down(self.frame.size().rows));
    }
}
