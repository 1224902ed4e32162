//! Art that has no pixels of its own, such as an SVG, and is drawn at the size that is shown.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Extent, Image};
use crate::limits;

/// So many sizes are kept, since a picture is usually drawn at one or two, many times.
const MOST_KEPT: usize = 3;

type Draw = dyn Fn(usize, usize) -> Image + Send + Sync;

pub(super) struct ScalableArt {
    /// Its size where nothing scales it.
    pub extent: Extent,
    /// A larger image would take too long to draw.
    most_pixels: u64,
    /// All that it can leave half changed is a cache.
    draw: AssertUnwindSafe<Box<Draw>>,
    /// The latest is last.
    kept: Mutex<Vec<Arc<Image>>>,
}

impl ScalableArt {
    pub fn new(extent: Extent, most_pixels: u64, draw: Box<Draw>) -> Self {
        Self { extent, most_pixels, draw: AssertUnwindSafe(draw), kept: Mutex::default() }
    }

    /// Its image at this size or, if that is too large, the largest of that shape.
    pub fn image_for(&self, width: usize, height: usize) -> Arc<Image> {
        let area_factor = (self.most_pixels as f64 / (width as f64 * height as f64)).sqrt();
        let side_factor = limits::IMAGE_SIDE as f64 / width.max(height) as f64;
        let factor = area_factor.min(side_factor).min(1.0);
        let [width, height] = [width, height].map(|side| ((side as f64 * factor) as usize).max(1));

        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let image = match kept.iter().position(|image| (image.width, image.height) == (width, height)) {
            Some(index) => kept.remove(index),
            None => Arc::new((self.draw.0)(width, height)),
        };
        if kept.len() == MOST_KEPT {
            kept.remove(0);
        }
        kept.push(Arc::clone(&image));
        image
    }
}
