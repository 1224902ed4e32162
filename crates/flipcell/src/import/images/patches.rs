//! Builds whole frames from the patches that animated formats store.

use crate::animation::{Playback, Sheet};
use crate::error::Result;
use crate::import::check_frames;
use crate::sprite::Sprite;
use crate::time::Time;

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
    pixels: Vec<[u8; 4]>,
    frames: Vec<(Sprite, Time)>,
}

impl Patches {
    /// Room for `count` frames, if that is within the limits.
    pub fn new(width: u32, height: u32, count: u64) -> Result<Self> {
        check_frames(width.into(), height.into(), count.max(1))?;
        Ok(Self { width, height, pixels: vec![[0; 4]; width as usize * height as usize], frames: Vec::new() })
    }

    pub fn add(&mut self, patch: &Patch<'_>) -> Result<()> {
        let before = (patch.disposal == Disposal::Restore).then(|| self.pixels.clone());
        self.each_pixel(patch, |old, new| if patch.blends { over(new, old) } else { new });
        self.frames.push((Sprite::from_rgba(self.width, self.height, self.pixels.as_flattened())?, patch.delay));
        if let Some(before) = before {
            self.pixels = before;
        } else if patch.disposal == Disposal::Clear {
            self.each_pixel(patch, |_, _| [0; 4]);
        }
        Ok(())
    }

    fn each_pixel(&mut self, patch: &Patch<'_>, change: impl Fn([u8; 4], [u8; 4]) -> [u8; 4]) {
        let rows = self.pixels.chunks_exact_mut(self.width.max(1) as usize).skip(patch.top as usize);
        for (row, new) in rows.zip(patch.rgba.as_chunks().0.chunks_exact(patch.width.max(1) as usize)) {
            row.iter_mut().skip(patch.left as usize).zip(new).for_each(|(old, &new)| *old = change(*old, new));
        }
    }

    /// `plays` of 0 means for ever.
    pub fn finish(self, plays: u32) -> Sheet {
        Sheet::timed(self.frames).with_playback(if plays == 0 { Playback::LOOP } else { Playback::LOOP.times(plays) })
    }
}

fn over(top: [u8; 4], bottom: [u8; 4]) -> [u8; 4] {
    match top[3] {
        0 => bottom,
        255 => top,
        alpha => {
            let (upper, lower) = (u32::from(alpha) * 255, u32::from(bottom[3]) * u32::from(255 - alpha));
            let total = upper + lower;
            let mix = |i: usize| ((u32::from(top[i]) * upper + u32::from(bottom[i]) * lower + total / 2) / total) as u8;
            [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8]
        }
    }
}
