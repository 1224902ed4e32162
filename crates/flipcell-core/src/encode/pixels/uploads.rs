//! The images that a terminal holds for us under kitty's protocol, and which of them make the picture.
//!
//! A picture is one image while much of it changes, and a tile for each part while little does. The frames of a small
//! or short one are kept, so that each is sent once.

use super::damage::{Damage, cut_up};
use super::dialect::Dialect;
use super::image_cursor::ImageCursor;
use super::kitty::{Commands, ImagePlacement};
use super::placeholders;
use super::png::Packer;
use super::runs::RunImage;
use crate::frame::{Area, Raster};

/// A picture of up to this many pixels is taken for a mascot.
const SMALL: usize = 128 * 1024;
/// What is kept takes at most 64 MB, which is a fifth of what terminals allow.
const MOST_KEPT_PIXELS: usize = 16 << 20;
const MOST_KEPT: usize = 256;
/// Where an upload can be lost without our knowing, it is sent again after this many showings.
const MOST_REUSES_IN_DOUBT: u32 = 8;
/// It goes over to tiles once less than a third has changed for this many frames, and back when over half does.
const QUIET_FRAMES: u32 = 2;
/// Ids fit the 24 bits of a placeholder's colour. Each program takes a block of them, of which the last stays behind.
const IDS_IN_BLOCK: u32 = 2048;
const BLOCKS: u32 = (1 << 24) / IDS_IN_BLOCK;

struct Upload {
    id: u32,
    cells: Area,
    pixels: usize,
    /// Of its pixels, if it is to be kept.
    hash: Option<u64>,
    reuses: u32,
    placed: Option<ImagePlacement>,
}

pub(super) struct Uploads {
    commands: Commands,
    /// An image can be taken off the screen, and placed again later.
    can_keep: bool,
    first_id: u32,
    /// How many ids have ever been used.
    ids_used: u32,
    spare_ids: Vec<u32>,
    /// Those that make the picture.
    current: Vec<Upload>,
    /// The others, from the one that was shown longest ago.
    kept: Vec<Upload>,
    quiet_frames: u32,
    /// Someone else may clear the screen, or tmux drop what we send.
    pub is_in_doubt: bool,
}

impl Uploads {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            commands: Commands { is_in_tmux: dialect.is_in_tmux },
            can_keep: !dialect.frees_lifted_images || dialect.is_in_tmux,
            first_id: (1 + dialect.seed % (BLOCKS - 1)) * IDS_IN_BLOCK,
            ids_used: 0,
            spare_ids: Vec::new(),
            current: Vec::new(),
            kept: Vec::new(),
            quiet_frames: 0,
            is_in_doubt: dialect.is_in_tmux,
        }
    }

    /// `rewritten` are rows on which text may have replaced placeholders.
    pub fn update(
        &mut self,
        raster: &Raster,
        damage: &Damage,
        rewritten: &[Area],
        packer: &mut Packer,
        image_cursor: &mut ImageCursor<'_>,
    ) {
        let touches = |areas: &[Area], cells: Area| areas.iter().any(|area| !area.intersection(cells).is_empty());
        let mut before = std::mem::take(&mut self.current);
        let is_still = damage.changed.is_empty() && !before.is_empty();
        let parts =
            if is_still { before.iter().map(|upload| upload.cells).collect() } else { self.parts(raster, damage) };
        if !is_still {
            self.make_room(image_cursor.out);
        }
        for cells in parts {
            let is_there = |upload: &Upload| self.can_keep || upload.placed == Some(ImagePlacement::new(cells, raster));
            let is_unchanged =
                |upload: &Upload| upload.cells == cells && !touches(&damage.changed, cells) && is_there(upload);
            let unchanged = before.iter().position(is_unchanged);
            let is_to_be_kept = unchanged.is_none() && self.can_keep && is_worth_keeping(raster);
            let hash = is_to_be_kept.then(|| packer.hash_cells(&damage.image, cells, raster));
            let known = unchanged.map(|index| before.swap_remove(index)).or_else(|| self.take_kept(hash?, cells));
            let mut upload = match known {
                Some(upload) => upload,
                None => {
                    self.upload(raster, cells, hash, &packer.pack_cells(&damage.image, cells, raster), image_cursor)
                }
            };
            if touches(rewritten, cells) {
                upload.placed = None;
            }
            self.place(&mut upload, raster, image_cursor);
            self.current.push(upload);
        }
        // The old go only once the new are there, so that no moment is blank.
        for upload in before {
            self.retire(upload, image_cursor.out);
        }
    }

    fn place(&self, upload: &mut Upload, raster: &Raster, image_cursor: &mut ImageCursor<'_>) {
        let spot = ImagePlacement::new(upload.cells, raster);
        let was = upload.placed.replace(spot);
        if was == Some(spot) {
            return;
        }
        if self.commands.is_in_tmux {
            return placeholders::write(upload.id, spot.cells, raster, image_cursor);
        }
        if was.is_some() {
            self.commands.lift(upload.id, image_cursor.out);
        }
        image_cursor.go_to(spot.cells.left, spot.cells.top);
        self.commands.place(upload.id, spot, image_cursor.out);
    }

    /// The cells of each image that is to make the picture.
    fn parts(&mut self, raster: &Raster, damage: &Damage) -> Vec<Area> {
        let tiles = damage.tiles();
        let most_changed = tiles.len() / if self.quiet_frames >= QUIET_FRAMES { 2 } else { 3 };
        let is_quiet = damage.changed.len() <= most_changed && !is_worth_keeping(raster);
        self.quiet_frames = if is_quiet { self.quiet_frames.saturating_add(1) } else { 0 };
        if self.quiet_frames >= QUIET_FRAMES {
            return tiles.into_iter().flat_map(|tile| self.whole(tile)).collect();
        }
        // Placeholders stay until they are written over, so the picture never shrinks from them.
        self.whole(if self.commands.is_in_tmux { damage.extent } else { raster.drawn })
    }

    fn whole(&self, cells: Area) -> Vec<Area> {
        let side = if self.commands.is_in_tmux { placeholders::LONGEST_SIDE } else { u16::MAX.into() };
        cut_up(cells, side, side)
    }

    fn take_kept(&mut self, hash: u64, cells: Area) -> Option<Upload> {
        let is_trusted = |upload: &Upload| !self.is_in_doubt || upload.reuses < MOST_REUSES_IN_DOUBT;
        let index =
            self.kept.iter().position(|kept| kept.hash == Some(hash) && kept.cells == cells && is_trusted(kept))?;
        let upload = self.kept.remove(index);
        Some(Upload { reuses: upload.reuses.saturating_add(1), ..upload })
    }

    fn upload(
        &mut self,
        raster: &Raster,
        cells: Area,
        hash: Option<u64>,
        png: &str,
        image_cursor: &mut ImageCursor<'_>,
    ) -> Upload {
        let id = self.spare_ids.pop().unwrap_or_else(|| {
            self.ids_used += 1;
            self.first_id + self.ids_used - 1
        });
        self.send(Some(id), raster, cells, png, image_cursor);
        let placed = (!self.commands.is_in_tmux).then(|| ImagePlacement::new(cells, raster));
        Upload { id, cells, pixels: pixels_in(raster, cells), hash, reuses: 0, placed }
    }

    fn send(&self, id: Option<u32>, raster: &Raster, cells: Area, png: &str, image_cursor: &mut ImageCursor<'_>) {
        image_cursor.go_to(cells.left, cells.top);
        self.commands.upload(id, png, ImagePlacement::new(cells, raster), image_cursor.out);
    }

    fn retire(&mut self, upload: Upload, out: &mut Vec<u8>) {
        // tmux may draw the new placeholders a moment after it has passed a command on, so there it goes a frame later.
        if upload.hash.is_none() && !self.commands.is_in_tmux {
            return self.release(&upload, out);
        }
        if upload.placed.is_some() {
            self.commands.lift(upload.id, out);
        }
        self.kept.push(Upload { placed: None, ..upload });
    }

    /// Frees what is not to be shown again, and the oldest of the rest if there is too much.
    fn make_room(&mut self, out: &mut Vec<u8>) {
        let mut count = self.kept.len();
        let mut pixels: usize = self.kept.iter().map(|upload| upload.pixels).sum();
        for upload in std::mem::take(&mut self.kept) {
            let is_spent = upload.hash.is_none() || (self.is_in_doubt && upload.reuses >= MOST_REUSES_IN_DOUBT);
            if is_spent || count > MOST_KEPT || pixels > MOST_KEPT_PIXELS {
                count -= 1;
                pixels -= upload.pixels;
                self.release(&upload, out);
            } else {
                self.kept.push(upload);
            }
        }
    }

    fn release(&mut self, upload: &Upload, out: &mut Vec<u8>) {
        self.commands.free(upload.id, out);
        self.spare_ids.push(upload.id);
    }

    /// Appends what takes the picture off the screen. Erasing text does not.
    pub fn write_lift(&self, out: &mut Vec<u8>) {
        for upload in self.current.iter().filter(|upload| upload.placed.is_some()) {
            self.commands.lift(upload.id, out);
        }
    }

    pub fn note_lifted(&mut self) {
        for upload in &mut self.current {
            upload.placed = None;
        }
    }

    pub fn free(&mut self, out: &mut Vec<u8>) {
        for upload in std::mem::take(&mut self.current).into_iter().chain(std::mem::take(&mut self.kept)) {
            self.release(&upload, out);
        }
        self.quiet_frames = 0;
    }

    /// Sends a picture that is to stay after we have gone.
    pub fn leave_behind(
        &mut self,
        raster: &Raster,
        image: &RunImage,
        packer: &mut Packer,
        image_cursor: &mut ImageCursor<'_>,
    ) {
        let ids = (self.first_id..self.first_id + IDS_IN_BLOCK).rev();
        for (cells, id) in self.whole(raster.drawn).into_iter().zip(ids) {
            let png = packer.pack_cells(image, cells, raster);
            self.send(self.commands.is_in_tmux.then_some(id), raster, cells, &png, image_cursor);
            if self.commands.is_in_tmux {
                placeholders::write(id, cells, raster, image_cursor);
            }
        }
    }

    /// It names every id that was ever used, since the output that freed one may have been thrown away.
    pub fn write_undo(&self, keeps_picture: bool, out: &mut Vec<u8>) {
        let stays =
            |id: u32| keeps_picture && self.current.iter().any(|upload| upload.id == id && upload.placed.is_some());
        for id in (self.first_id..self.first_id + self.ids_used).filter(|&id| !stays(id)) {
            self.commands.free(id, out);
        }
    }
}

fn pixels_in(raster: &Raster, cells: Area) -> usize {
    let pixels = raster.cell.pixels_of(cells);
    pixels.width() * pixels.height()
}

fn is_worth_keeping(raster: &Raster) -> bool {
    let pixels = pixels_in(raster, raster.drawn);
    pixels <= SMALL || raster.cycle.is_some_and(|frames| pixels.saturating_mul(frames as usize) <= MOST_KEPT_PIXELS)
}
