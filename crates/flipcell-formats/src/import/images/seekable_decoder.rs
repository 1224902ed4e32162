//! Makes any frame of a long animation, from the one before it or from a checkpoint.
//!
//! On the way back to a frame, checkpoints are left at half the distance, three quarters, and so on. So playing
//! backwards takes few patches a frame, with only a handful of screens in memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use flipcell_core::animation::Origin;
use flipcell_core::color::Color;
use flipcell_core::error::Result;
use flipcell_core::sprite::Image;

use super::compositor::Compositor;
use super::damage::DamageLog;
use super::stored_image::StoredImage;

const CHECKPOINT_BYTES: u64 = 64 << 20;
const MOST_CHECKPOINTS: u64 = 12;
/// Starting on a patch takes about as long as decoding this many pixels.
const PATCH_OVERHEAD: u64 = 16 * 1024;
/// In plain playing, checkpoints are this many screens of work apart, since they may never be needed.
const SCREENS_APART: u64 = 64;

pub struct SeekableDecoder {
    stored_image: Arc<StoredImage>,
    screen: Compositor,
    damage: Arc<DamageLog>,
    origin: Origin,
    shown: usize,
    /// For each frame, the latest at or before it that starts afresh.
    fresh_starts: Vec<usize>,
    /// For each frame, the work of all those before it, in pixels.
    work_before: Vec<u64>,
    /// The screen as it is just before a frame is painted.
    checkpoints: BTreeMap<usize, Vec<Color>>,
}

impl SeekableDecoder {
    /// # Errors
    /// If nothing of the first frame can be shown.
    pub fn start(stored_image: Arc<StoredImage>, damage: Arc<DamageLog>, origin: Origin) -> Result<Self> {
        let mut screen = Compositor::new(stored_image.clone());
        match screen.paint(0) {
            Err(found) if !found.shows_something => return Err(found.error),
            painted => damage.note(0, painted.err().map(|found| found.error).as_ref(), &origin),
        }
        let mut fresh_starts = Vec::new();
        let mut work_before = vec![0];
        for (index, patch) in stored_image.patches.iter().enumerate() {
            fresh_starts.push(if stored_image.starts_afresh(index) { index } else { fresh_starts[index - 1] });
            work_before.push(work_before[index] + patch.region.area() as u64 + PATCH_OVERHEAD);
        }
        Ok(Self {
            stored_image,
            screen,
            damage,
            origin,
            shown: 0,
            fresh_starts,
            work_before,
            checkpoints: BTreeMap::new(),
        })
    }

    /// The most memory that a decoder of this image takes: its screen, a patch or what that covers, and its checkpoints.
    pub fn most_bytes(stored_image: &StoredImage) -> u64 {
        stored_image.frame_bytes() * (2 + slots(stored_image))
    }

    pub fn show(&mut self, wanted: usize) -> Arc<Image> {
        if wanted != self.shown {
            let screen_work = self.stored_image.whole().area() as u64;
            let least_work = if wanted == self.shown + 1 { screen_work * SCREENS_APART } else { screen_work };
            for index in self.make_ready_for(wanted)..=wanted {
                self.screen.dispose();
                let work_saved = self.work(self.latest_start(index), index);
                if work_saved >= least_work.max(self.work(index, wanted)) {
                    self.leave_checkpoint(index, wanted);
                }
                // What can be decoded of a damaged patch is shown, as in a browser.
                let error = self.screen.paint(index).err().map(|found| found.error);
                self.damage.note(index, error.as_ref(), &self.origin);
            }
            self.shown = wanted;
        }
        self.screen.image.clone()
    }

    /// Brings the screen to the best place from which to reach a frame, and gives the first frame to paint.
    fn make_ready_for(&mut self, wanted: usize) -> usize {
        let start = self.latest_start(wanted);
        if (start..=wanted).contains(&(self.shown + 1)) {
            return self.shown + 1;
        }
        self.screen.reset(self.checkpoints.get(&start).map_or(&[], Vec::as_slice));
        start
    }

    /// The latest frame, up to this one, that can be painted without any before it.
    fn latest_start(&self, index: usize) -> usize {
        let checkpoint = self.checkpoints.range(..=index).next_back().map_or(0, |(&frame, _)| frame);
        checkpoint.max(self.fresh_starts[index])
    }

    fn work(&self, from: usize, to: usize) -> u64 {
        self.work_before[from].abs_diff(self.work_before[to])
    }

    fn leave_checkpoint(&mut self, index: usize, wanted: usize) {
        let slots = slots(&self.stored_image) as usize;
        if slots == 0 {
            return;
        }
        let is_full = self.checkpoints.len() >= slots;
        let spare = self.least_useful(wanted).filter(|_| is_full).and_then(|frame| self.checkpoints.remove(&frame));
        let mut pixels = spare.unwrap_or_default();
        self.screen.image.pixels().clone_into(&mut pixels);
        self.checkpoints.insert(index, pixels);
    }

    /// The last checkpoint, if it is ahead. Otherwise the one that saves the least for how far back it is.
    fn least_useful(&self, wanted: usize) -> Option<usize> {
        let worth = |frame: usize| {
            let saved = self.work(self.latest_start(frame - 1), frame);
            saved as f64 / self.work(frame, wanted + 1) as f64
        };
        let frames = self.checkpoints.keys().copied();
        let ahead = frames.clone().next_back().filter(|&last| last > wanted);
        ahead.or_else(|| frames.min_by(|&one, &other| worth(one).total_cmp(&worth(other))))
    }
}

fn slots(stored_image: &StoredImage) -> u64 {
    (CHECKPOINT_BYTES / stored_image.frame_bytes().max(1)).min(MOST_CHECKPOINTS)
}
