//! The images of an inline picture, which outlast the erasing of its rows.

use flipcell_core::encode::pixels::{CursorMoves, Images};

use crate::modes::Undo;
use crate::picture::InlinePicture;

#[derive(Debug, Default)]
pub(super) struct HeldImages(Option<Images>);

impl HeldImages {
    /// Whether they can be changed into a picture's. If not, the old picture must be erased and they [freed](Self::free).
    pub fn suits(&self, picture: &InlinePicture) -> bool {
        match (&self.0, picture.pixels()) {
            (Some(images), Some((raster, dialect))) => images.dialect == *dialect && images.can_update_to(raster),
            (images, pixels) => images.is_none() && pixels.is_none(),
        }
    }

    /// Appends a picture's images, once its cells are written. `is_shared` says that others may clear the screen.
    pub fn paint(&mut self, picture: &InlinePicture, way: CursorMoves<'_>, is_shared: bool, out: &mut Vec<u8>) {
        let Some((raster, dialect)) = picture.pixels() else { return };
        let images = self.0.get_or_insert_with(|| Images::new(*dialect));
        if is_shared {
            images.distrust();
        }
        images.encode(raster, &picture.frame, way, out);
    }

    pub fn write_lift(&self, out: &mut Vec<u8>) {
        if let Some(images) = &self.0 {
            images.write_lift(out);
        }
    }

    pub fn note_lifted(&mut self) {
        if let Some(images) = &mut self.0 {
            images.note_lifted();
        }
    }

    pub fn free(&mut self, out: &mut Vec<u8>) {
        if let Some(mut images) = self.0.take() {
            images.free(out);
        }
    }

    /// How an undo begins.
    pub fn undo(&self, keeps_picture: bool) -> Undo {
        let mut undo = Undo::default();
        if let Some(images) = &self.0 {
            images.write_undo(keeps_picture, &mut undo.keeping);
            images.write_undo(false, &mut undo.erasing);
            undo.has_images = true;
        }
        undo
    }
}
