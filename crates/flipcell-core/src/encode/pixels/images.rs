//! The pixels of a picture as a terminal has them, in any protocol. Its text is the cell encoder's.

use std::fmt;

use super::damage::Damage;
use super::dialect::{Dialect, Protocol};
use super::image_cursor::{CursorMoves, ImageCursor};
use super::patches::cover;
use super::png::Packer;
use super::sixel::{Sixel, pieces_of};
use super::uploads::Uploads;
use super::{STRING_TERMINATOR, iterm, put, sixel_in_tmux};
use crate::frame::{Area, Frame, Raster};

pub struct Images {
    pub dialect: Dialect,
    damage: Damage,
    /// The text that the images were last sent beside.
    text: Option<Frame>,
    uploads: Uploads,
    packer: Packer,
    sixel: Sixel,
}

impl Images {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            damage: Damage::default(),
            text: None,
            uploads: Uploads::new(dialect),
            packer: Packer::default(),
            sixel: Sixel::default(),
        }
    }

    /// Someone else may clear the screen without our knowing.
    pub fn distrust(&mut self) {
        self.uploads.is_in_doubt = true;
    }

    /// If not, what is there must be erased and [freed](Self::free) first.
    pub fn can_update_to(&self, raster: &Raster) -> bool {
        self.damage.can_update_to(raster)
    }

    /// Appends the images, once `text` has been written with the raster's own in its top left corner.
    pub fn encode(&mut self, raster: &Raster, text: &Frame, way: CursorMoves<'_>, out: &mut Vec<u8>) {
        self.damage.compare(raster, self.dialect.protocol != Protocol::Kitty);
        let rewritten = if self.dialect.has_layers() { Vec::new() } else { self.rewritten_rows(text) };
        let mut image_cursor = ImageCursor::new(way, out);
        if self.dialect.protocol == Protocol::Kitty {
            self.uploads.update(raster, &self.damage, &rewritten, &mut self.packer, &mut image_cursor);
            return image_cursor.finish();
        }
        let Damage { extent, changed, uncovered, .. } = &self.damage;
        let mut wanted = [&changed[..], &rewritten].concat();
        // tmux drops an image whose cells are written on, and keeps only the latest few.
        let is_mostly_changed = changed.len() * 2 > self.damage.tiles().len();
        if is_mostly_changed || (self.dialect.is_in_tmux && !wanted.is_empty()) {
            wanted = vec![*extent];
        }
        let room = extent.intersection(self.dialect.room(raster, way));
        // All the erasing comes first, since in tmux it drops every image on its rows.
        if self.dialect.protocol == Protocol::Iterm || self.dialect.backdrop.is_none() {
            for patch in cover(raster, room, uncovered) {
                erase(patch, &mut image_cursor);
            }
        }
        let patches = cover(raster, room, &wanted);
        if self.dialect.is_in_tmux {
            sixel_in_tmux::send(&mut self.sixel, self.dialect, raster, &self.damage.image, &patches, &mut image_cursor);
        } else {
            for patch in patches {
                self.send_patch(raster, patch, &mut image_cursor);
            }
        }
        image_cursor.finish();
    }

    /// The rows that the cell encoder may have written spaces on, or erased.
    fn rewritten_rows(&mut self, text: &Frame) -> Vec<Area> {
        let before = self.text.replace(text.clone()).filter(|before| before.size() == text.size());
        let mut old_rows = before.iter().flat_map(Frame::rows);
        let changed = (0..).zip(text.rows()).filter(|&(_, row)| old_rows.next() != Some(row));
        let extent = self.damage.extent;
        changed
            .filter(|(top, _)| extent.rows().contains(top))
            .map(|(top, _)| Area { top, bottom: top + 1, ..extent })
            .collect()
    }

    fn send_patch(&mut self, raster: &Raster, patch: Area, image_cursor: &mut ImageCursor<'_>) {
        if self.dialect.protocol == Protocol::Iterm {
            image_cursor.go_to(patch.left, patch.top);
            iterm::write(&self.packer.pack_cells(&self.damage.image, patch, raster), patch, image_cursor.out);
            return image_cursor.forget_position();
        }
        for part in pieces_of(patch, raster.cell) {
            let area = raster.cell.pixels_of(part);
            self.sixel.load(&self.damage.image, area, area.height(), self.dialect.registers.into(), &raster.shades);
            image_cursor.go_to(part.left, part.top);
            self.sixel.write(self.dialect.backdrop, image_cursor.out);
            image_cursor.forget_position();
        }
    }

    /// Appends a picture that is to stay after we have gone, where there is none.
    pub fn leave_behind(mut self, raster: &Raster, text: &Frame, way: CursorMoves<'_>, out: &mut Vec<u8>) {
        if self.dialect.protocol != Protocol::Kitty {
            return self.encode(raster, text, way, out);
        }
        let mut image_cursor = ImageCursor::new(way, out);
        self.damage.compare(raster, false);
        self.uploads.leave_behind(raster, &self.damage.image, &mut self.packer, &mut image_cursor);
        image_cursor.finish();
    }

    /// Appends what must go with erasing the picture's cells, for all of it to be gone.
    pub fn write_lift(&self, out: &mut Vec<u8>) {
        self.uploads.write_lift(out);
    }

    /// The picture has been lifted, and its cells erased.
    pub fn note_lifted(&mut self) {
        self.uploads.note_lifted();
        self.text = None;
    }

    /// Appends what frees all that the terminal holds, and starts again from an empty screen.
    pub fn free(&mut self, out: &mut Vec<u8>) {
        self.uploads.free(out);
        self.damage.forget();
        self.text = None;
    }

    pub fn write_undo(&self, keeps_picture: bool, out: &mut Vec<u8>) {
        // It ends an image that was cut short, and otherwise does nothing.
        out.extend_from_slice(STRING_TERMINATOR.as_bytes());
        self.uploads.write_undo(keeps_picture, out);
    }
}

/// Erases old pixels, which would show through new ones that are transparent.
fn erase(cells: Area, image_cursor: &mut ImageCursor<'_>) {
    for row in cells.rows() {
        image_cursor.go_to(cells.left, row);
        put(image_cursor.out, format_args!("\x1b[{}X", cells.width()));
    }
}

impl fmt::Debug for Images {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Images").field("dialect", &self.dialect).finish_non_exhaustive()
    }
}
