//! Frames that can each be made by themselves, of which only the latest are kept.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use flipcell_core::sprite::{Extent, Image, Sprite};

use super::BYTES_PER_PIXEL;

/// The most that a cache keeps, unless one frame is more.
pub const FRAME_CACHE_BYTES: u64 = 32 << 20;
/// Enough for every use of a sheet in one picture, and few enough to search.
const MOST_FRAMES: usize = 64;

#[derive(Clone, Default)]
pub struct FrameCache(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    /// With the number of each, and the latest last.
    images: VecDeque<(usize, Arc<Image>)>,
    numbers_given: usize,
}

impl FrameCache {
    /// A frame of pixels that `make` gives when it is needed.
    pub fn frame(&self, width: usize, height: usize, make: impl Fn() -> Arc<Image> + Send + Sync + 'static) -> Sprite {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.numbers_given += 1;
        let number = kept.numbers_given;
        let frame_cache = self.clone();
        Sprite::on_demand(Extent { width, height, is_text: false }, move || {
            frame_cache.0.lock().unwrap_or_else(PoisonError::into_inner).get(number, &make)
        })
    }
}

impl Kept {
    fn get(&mut self, wanted: usize, make: &dyn Fn() -> Arc<Image>) -> Arc<Image> {
        let place = self.images.iter().rposition(|&(number, _)| number == wanted);
        let image = place.and_then(|place| self.images.remove(place)).map_or_else(make, |(_, image)| image);
        self.images.push_back((wanted, image.clone()));
        while self.images.len() > MOST_FRAMES || (self.images.len() > 1 && self.bytes() > FRAME_CACHE_BYTES) {
            self.images.pop_front();
        }
        image
    }

    fn bytes(&self) -> u64 {
        self.images.iter().map(|(_, image)| image.pixels().len() as u64 * BYTES_PER_PIXEL).sum()
    }
}
