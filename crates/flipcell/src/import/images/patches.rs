//! Builds whole frames from the patches that animated formats store.

use crate::animation::{Playback, Sheet};
use crate::error::Result;
use crate::import::check_frames;
use crate::sprite::Sprite;
use crate::time::Time;

type Rgba = [u8; 4];

const CLEAR: Rgba = [0; 4];
/// The number of plays by which APNG and WebP mean no end.
pub const FOR_EVER: u32 = 0;

/// What happens to a patch's rectangle once its frame has been shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Disposal {
    Keep,
    Clear,
    #[cfg_attr(not(any(feature = "gif", feature = "png")), allow(dead_code))]
    Restore,
}

pub struct Patch<'a> {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub rgba: &'a [u8],
    /// It is laid over what is there, rather than replacing it.
    pub blends: bool,
    pub disposal: Disposal,
    pub delay: Time,
}

pub struct Patches {
    width: u32,
    height: u32,
    pixels: Vec<Rgba>,
    frames: Vec<(Sprite, Time)>,
}

impl Patches {
    /// Room for `count` frames, if that is within the limits.
    pub fn new(width: u32, height: u32, count: u64) -> Result<Self> {
        check_frames(width.into(), height.into(), count.max(1))?;
        let pixels = vec![CLEAR; width as usize * height as usize];
        Ok(Self { width, height, pixels, frames: Vec::new() })
    }

    pub fn add(&mut self, patch: &Patch<'_>) -> Result<()> {
        let before = (patch.disposal == Disposal::Restore).then(|| self.pixels.clone());
        self.change_pixels(patch, |old, new| if patch.blends { over(new, old) } else { new });
        let frame = Sprite::from_rgba(self.width, self.height, self.pixels.as_flattened())?;
        self.frames.push((frame, patch.delay));
        if let Some(before) = before {
            self.pixels = before;
        } else if patch.disposal == Disposal::Clear {
            self.change_pixels(patch, |_, _| CLEAR);
        }
        Ok(())
    }

    /// `change` is given each pixel under the patch, and the patch's own. What is off the picture is left out.
    fn change_pixels(&mut self, patch: &Patch<'_>, change: impl Fn(Rgba, Rgba) -> Rgba) {
        let (patch_pixels, _) = patch.rgba.as_chunks();
        let patch_rows = patch_pixels.chunks_exact(patch.width.max(1) as usize);
        let rows = self.pixels.chunks_exact_mut(self.width.max(1) as usize).skip(patch.top as usize);
        for (row, patch_row) in rows.zip(patch_rows) {
            for (old, &new) in row.iter_mut().skip(patch.left as usize).zip(patch_row) {
                *old = change(*old, new);
            }
        }
    }

    pub fn finish(self, plays: u32) -> Sheet {
        let playback = if plays == FOR_EVER { Playback::LOOP } else { Playback::LOOP.times(plays) };
        Sheet::timed(self.frames).with_playback(playback)
    }
}

/// Porter and Duff's "over", rounded, for colours that are not premultiplied.
fn over(top: Rgba, bottom: Rgba) -> Rgba {
    let [.., top_alpha] = top;
    let [.., bottom_alpha] = bottom;
    match top_alpha {
        0 => bottom,
        255 => top,
        _ => {
            let top_weight = u32::from(top_alpha) * 255;
            let bottom_weight = u32::from(bottom_alpha) * u32::from(255 - top_alpha);
            let total = top_weight + bottom_weight;
            let mix = |channel: usize| {
                let sum = u32::from(top[channel]) * top_weight + u32::from(bottom[channel]) * bottom_weight;
                ((sum + total / 2) / total) as u8
            };
            [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8]
        }
    }
}
