//! Plain sprite sheets.

use std::str::FromStr;

use crate::animation::Sheet;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::sprite::Sprite;

/// How a plain sheet is cut into frames, row by row. Empty frames at the end are dropped. It parses from `16x16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    pub(super) fn cut(self, sheet: &Sheet) -> Result<Sheet> {
        let Self { width, height, margin, spacing } = self;
        let image = match sheet.frames() {
            [image] if !image.is_text() => image,
            _ => return Err(Error::invalid("a grid cuts up one still image, and this is not one; leave the grid out")),
        };
        let starts = |side: u32, frame: u32| {
            let last = side.checked_sub(frame).filter(|_| frame > 0);
            last.into_iter().flat_map(move |last| (margin..=last).step_by(frame.saturating_add(spacing) as usize))
        };
        let (lefts, tops) = (starts(image.width(), width), starts(image.height(), height));
        let count = lefts.clone().count() as u64 * tops.clone().count() as u64;
        if count == 0 {
            let sheet = format!("{}x{}", image.width(), image.height());
            return Err(Error::invalid(format!(
                "no frame of {width}x{height} fits in its {sheet} pixels; check the grid"
            )));
        }
        super::check_frames(width.into(), height.into(), count)?;

        let corners = tops.flat_map(|top| lefts.clone().map(move |left| (left, top)));
        let frame = |(left, top): (u32, u32)| Sprite::from_fn(width, height, |x, y| image.pixel(left + x, top + y));
        let mut frames: Vec<Sprite> = corners.map(frame).collect();
        let empty = Sprite::from_fn(width, height, |_, _| Color::TRANSPARENT);
        frames.truncate(frames.iter().rposition(|frame| *frame != empty).unwrap_or(0) + 1);
        Ok(Sheet::new(frames))
    }
}

impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let side = |side: &str| side.trim().parse().ok().filter(|&pixels| pixels > 0);
        let grid =
            text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(Self::new(side(width)?, side(height)?)));
        grid.ok_or_else(|| {
            Error::invalid(format!("{text:?} is not a grid; write one frame's size in pixels, as in 16x16"))
        })
    }
}
