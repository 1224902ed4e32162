//! Plain sprite sheets.

use std::str::FromStr;

use flipcell_core::animation::Sheet;
use flipcell_core::color::Color;
use flipcell_core::error::{Error, Result};
use flipcell_core::sprite::Sprite;

use super::{BYTES_PER_PIXEL, Reading};

/// More frames than this, with a side shorter than that, are seldom meant.
const MOST_TINY_FRAMES: usize = 64;
const LEAST_USUAL_SIDE: u32 = 8;

/// How a plain sheet is cut into frames, row by row. Empty frames at the end are dropped. It parses from `16x16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[must_use]
pub struct Grid {
    width: u32,
    height: u32,
    margin: u32,
    spacing: u32,
}

impl Grid {
    /// Frames of this many pixels, edge to edge.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, margin: 0, spacing: 0 }
    }

    /// Sets the pixels around all the frames.
    pub fn with_margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// Sets the pixels between frames.
    pub fn with_spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }

    pub(super) fn cut(self, sheet: &Sheet, reading: &Reading<'_>) -> Result<Sheet> {
        let Self { width, height, .. } = self;
        let image = match sheet.frames() {
            [image] if !image.is_text() => image,
            _ => return Err(Error::invalid("--grid cuts up one still image, and this is not one; leave the grid out")),
        };
        let lefts = self.starts(image.width(), width);
        let tops = self.starts(image.height(), height);
        let count = lefts.len() as u64 * tops.len() as u64;
        if count == 0 {
            let size = format!("{}x{}", image.width(), image.height());
            let message = format!("no frame of {width}x{height} fits in its {size} pixels; check the grid");
            return Err(Error::invalid(message));
        }
        super::check_frames(width.into(), height.into(), count)?;
        reading.hold(u64::from(width) * u64::from(height) * count * BYTES_PER_PIXEL)?;

        let mut frames = Vec::new();
        for &top in &tops {
            for &left in &lefts {
                frames.push(Sprite::from_fn(width, height, |x, y| image.pixel(left + x, top + y)));
            }
        }
        let empty = Sprite::from_fn(width, height, |_, _| Color::TRANSPARENT);
        let last_drawn = frames.iter().rposition(|frame| *frame != empty).unwrap_or(0);
        frames.truncate(last_drawn + 1);
        let mut cut = Sheet::new(frames);
        cut.warnings = sheet.warnings.clone();
        cut.warnings.extend(self.doubt(image, &lefts, &tops));
        Ok(cut)
    }

    /// What to say if it does not look like this image's grid.
    fn doubt(self, image: &Sprite, lefts: &[u32], tops: &[u32]) -> Option<String> {
        let Self { width, height, .. } = self;
        let across = image.width();
        let down = image.height();
        let is_tiny = width.min(height) < LEAST_USUAL_SIDE && lefts.len() * tops.len() > MOST_TINY_FRAMES;
        if is_tiny && across.is_multiple_of(width) && down.is_multiple_of(height) {
            let meant = format!("{}x{}", across / width, down / height);
            return Some(format!("a grid is one frame's size in pixels; for {width} frames by {height}, say {meant}"));
        }
        let right = lefts.last()? + width;
        let bottom = tops.last()? + height;
        let blank = image.pixel(across - 1, down - 1);
        let is_drawn_on = |y: u32| (if y < bottom { right } else { 0 }..across).any(|x| image.pixel(x, y) != blank);
        (0..down)
            .any(is_drawn_on)
            .then(|| format!("frames of {width}x{height} leave out some of its {across}x{down} pixels; check the grid"))
    }

    /// Where the frames start along one side of the image.
    fn starts(self, image_side: u32, frame_side: u32) -> Vec<u32> {
        if frame_side == 0 || frame_side > image_side {
            return Vec::new();
        }
        let step = frame_side.saturating_add(self.spacing);
        (self.margin..=image_side - frame_side).step_by(step as usize).collect()
    }
}

impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let pixels = |side: &str| side.trim().parse().ok().filter(|&pixels| pixels > 0);
        if let Some((width, height)) = text.split_once(['x', 'X', '×'])
            && let Some(width) = pixels(width)
            && let Some(height) = pixels(height)
        {
            return Ok(Self::new(width, height));
        }
        Err(Error::invalid(format!("{text:?} is not a grid; write one frame's size in pixels, as in 16x16")))
    }
}
