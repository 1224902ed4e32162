//! Warns once of damage in an image, whether that is found as it opens, as it plays, or by a look through all of it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use flipcell_core::animation::{Origin, Warning};
use flipcell_core::error::Error;

use super::stored_image::StoredImage;

pub fn message(frame: usize, error: &Error) -> String {
    format!("part of frame {frame} is missing: {error}")
}

/// What is known of the frames of an image that is decoded on demand.
pub struct DamageLog {
    file: PathBuf,
    is_accounted_for: Vec<AtomicBool>,
    has_warned: AtomicBool,
}

impl DamageLog {
    /// Starts one, and lets `origin` look through the rest of the image whenever all its warnings are wanted.
    pub fn start(stored_image: &Arc<StoredImage>, file: PathBuf, origin: &Origin) -> Arc<Self> {
        let is_accounted_for =
            (0..stored_image.patches.len()).map(|frame| stored_image.is_cut_at(frame).into()).collect();
        let log = Arc::new(Self { file, is_accounted_for, has_warned: false.into() });
        let inspected = log.clone();
        let stored_image = stored_image.clone();
        origin.add_inspection(Box::new(move |origin| inspected.inspect(&stored_image, origin)));
        log
    }

    /// Notes that a frame has been decoded, and how that went.
    pub fn note(&self, frame: usize, error: Option<&Error>, origin: &Origin) {
        let is_new = !self.is_accounted_for[frame].swap(true, Ordering::Relaxed);
        if let Some(error) = error.filter(|_| is_new)
            && !self.has_warned.swap(true, Ordering::Relaxed)
        {
            origin.add_warning(Warning {
                diagnostic: None,
                file: Some(self.file.clone()),
                message: message(frame, error),
            });
        }
    }

    fn inspect(&self, stored_image: &StoredImage, origin: &Origin) {
        for (frame, patch) in stored_image.patches.iter().enumerate() {
            if !self.has_warned.load(Ordering::Relaxed) && !self.is_accounted_for[frame].load(Ordering::Relaxed) {
                self.note(frame, (patch.decode)(&mut |_, _| {}).err().as_ref(), origin);
            }
        }
    }
}
