//! Lays an animation's patches on one image, upright and in sRGB.

use std::ops::Range;
use std::sync::Arc;

use flipcell_core::color::{Color, OPAQUE};
use flipcell_core::error::Error;
use flipcell_core::sprite::{Image, Region};

use super::orientation::Orientation;
use super::stored_image::{Disposal, Patch, Rgba, StoredImage};

pub struct Compositor {
    stored_image: Arc<StoredImage>,
    /// It is changed in place, unless a frame that was given out is still held.
    pub image: Arc<Image>,
    /// What is to be put back where the latest patch is, once its frame is over. Without pixels, it is cleared.
    undo: Option<(Region, Vec<Color>)>,
}

/// A patch that could not be decoded to its end.
pub struct DamagedPatch {
    pub error: Error,
    pub shows_something: bool,
}

impl StoredImage {
    /// Whether a frame, and so every later one, owes nothing to those before it.
    pub fn starts_afresh(&self, index: usize) -> bool {
        let patch = &self.patches[index];
        index == 0 || (!patch.blends && patch.disposal != Disposal::Restore && self.on_screen(patch) == self.whole())
    }

    fn on_screen(&self, patch: &Patch) -> Region {
        let within = |range: &Range<usize>, side: usize| range.start.min(side)..range.end.min(side);
        Region { cols: within(&patch.region.cols, self.width), rows: within(&patch.region.rows, self.height) }
    }
}

impl Compositor {
    pub fn new(stored_image: Arc<StoredImage>) -> Self {
        let (width, height) = stored_image.orientation.size(stored_image.width, stored_image.height);
        Self { stored_image, image: Arc::new(Image::clear(width, height)), undo: None }
    }

    /// Ends the latest frame.
    pub fn dispose(&mut self) {
        if let Some((region, pixels)) = self.undo.take() {
            self.put(&region, &pixels);
        }
    }

    /// Replaces everything. Without pixels, it clears.
    pub fn reset(&mut self, pixels: &[Color]) {
        self.undo = None;
        self.put(&self.image.whole(), pixels);
    }

    fn put(&mut self, region: &Region, source: &[Color]) {
        let width = self.image.width;
        let mut source_rows = source.chunks_exact(region.cols.len().max(1));
        Arc::make_mut(&mut self.image).repaint(region, |pixels| {
            for y in region.rows.clone() {
                let run = &mut pixels[y * width..][region.cols.clone()];
                match source_rows.next() {
                    Some(source) => run.copy_from_slice(source),
                    None => run.fill(Color::TRANSPARENT),
                }
            }
            // These pixels have been on it before.
            true
        });
    }

    /// Shows a frame, after the one before has been [disposed of](Self::dispose).
    pub fn paint(&mut self, index: usize) -> Result<(), DamagedPatch> {
        let stored_image = self.stored_image.clone();
        let patch = &stored_image.patches[index];
        if index > 0 && stored_image.starts_afresh(index) {
            self.reset(&[]);
        }
        let stored = stored_image.on_screen(patch);
        let upright = stored_image.orientation.region(&stored, stored_image.width, stored_image.height);
        let width = self.image.width;
        self.undo = match patch.disposal {
            Disposal::Keep => None,
            Disposal::Clear => Some((upright.clone(), Vec::new())),
            Disposal::Restore => {
                let runs = upright.rows.clone().map(|y| &self.image.pixels()[y * width..][upright.cols.clone()]);
                Some((upright.clone(), runs.collect::<Vec<_>>().concat()))
            }
        };

        let mut shows_something = false;
        let mut outcome = Ok(());
        Arc::make_mut(&mut self.image).repaint(&upright, |pixels| {
            let mut is_crisp = true;
            outcome = (patch.decode)(&mut |row_number, row| {
                let y = patch.region.rows.start + row_number;
                let Some(row) = row.get_mut(..stored.cols.len()).filter(|_| stored.rows.contains(&y)) else { return };
                #[cfg(feature = "icc")]
                if let Some(profile) = &stored_image.profile {
                    profile.apply(row);
                }
                shows_something = shows_something || row.iter().any(|&[.., alpha]| alpha > 0);
                let is_row_crisp = is_crisp_row(row);
                is_crisp &= is_row_crisp;
                if stored_image.orientation == Orientation::default() && is_row_crisp {
                    return lay_crisp(row, &mut pixels[y * width..][stored.cols.clone()], patch.blends);
                }
                for (x, &new) in stored.cols.clone().zip(&*row) {
                    let (x, y) = stored_image.orientation.place(x, y, stored_image.width, stored_image.height);
                    lay(new, &mut pixels[y * width + x], patch.blends);
                }
            });
            is_crisp
        });
        outcome.map_err(|error| DamagedPatch { error, shows_something })
    }
}

/// It works on whole words and does not stop early, so that it compiles to vector instructions.
fn is_crisp_row(row: &[Rgba]) -> bool {
    let opacities = row.iter().map(|&pixel| u32::from_le_bytes(pixel) >> 24);
    opacities.fold(true, |all, alpha| all & ((alpha == 0) | (alpha == u32::from(OPAQUE))))
}

/// [`lay`] for a row in which nothing is translucent. It chooses rather than branches, for the same reason.
fn lay_crisp(new: &[Rgba], old: &mut [Color], blends: bool) {
    const GREEN_AND_ALPHA: u32 = 0xff00_ff00;
    for (old, &new) in old.iter_mut().zip(new) {
        let word = u32::from_le_bytes(new);
        let color = Color((word & GREEN_AND_ALPHA) | (word & !GREEN_AND_ALPHA).rotate_left(16));
        let beneath = if blends { *old } else { Color::TRANSPARENT };
        *old = if color.is_rgb() { color } else { beneath };
    }
}

#[inline]
fn lay(new: Rgba, old: &mut Color, blends: bool) {
    let [r, g, b, alpha] = match new {
        [.., 0] if blends => return,
        [.., alpha] if blends && alpha < OPAQUE => over(new, old.to_rgba()),
        _ => new,
    };
    *old = Color::rgba(r, g, b, alpha);
}

/// Porter and Duff's "over", rounded, for colours that are not premultiplied. The top one is not clear.
fn over(top: Rgba, bottom: Rgba) -> Rgba {
    let [.., top_alpha] = top;
    let [.., bottom_alpha] = bottom;
    let top_weight = u32::from(top_alpha) * 255;
    let bottom_weight = u32::from(bottom_alpha) * u32::from(255 - top_alpha);
    let total = top_weight + bottom_weight;
    let mix = |channel: usize| {
        let sum = u32::from(top[channel]) * top_weight + u32::from(bottom[channel]) * bottom_weight;
        ((sum + total / 2) / total) as u8
    };
    [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8]
}
