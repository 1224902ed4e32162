//! Aseprite files, flattened as Aseprite would export them.

mod blend;
mod file;
mod paint;
mod parse;
mod reader;

use std::sync::Arc;

use flipcell_core::animation::Sheet;
use flipcell_core::color::Color;
use flipcell_core::error::{Error, Result};
use flipcell_core::limits;
use flipcell_core::sprite::{Image, Sprite};

use super::frame_cache::{FRAME_CACHE_BYTES, FrameCache};
use super::{BYTES_PER_PIXEL, Reading, names};
use file::AsepriteTag;
use paint::LayerCompositor;

/// Tags may overlap, so together they may hold more frames than the file does.
const MOST_TAGGED_FRAMES: u64 = limits::FRAMES * 10;

pub fn read(bytes: &[u8], reading: &Reading<'_>) -> Result<Sheet> {
    let painter = Arc::new(LayerCompositor::new(parse::parse(bytes)?, reading)?);
    let file = &painter.file;
    let width = usize::from(file.width);
    let height = usize::from(file.height);
    let frame_bytes = (width * height) as u64 * BYTES_PER_PIXEL;
    let all_bytes = frame_bytes * file.frames.len() as u64;
    let is_held = reading.is_small(all_bytes) || file.frames.len() == 1;
    reading.hold(if is_held { all_bytes } else { bytes.len() as u64 + FRAME_CACHE_BYTES.max(2 * frame_bytes) })?;

    let frame_cache = FrameCache::default();
    let mut frames = Vec::new();
    for (number, frame) in file.frames.iter().enumerate() {
        let mut sprite = if is_held {
            Sprite::from(image(&painter, number)?)
        } else {
            let painter = painter.clone();
            // Damage that is found this late can only leave its frame blank.
            let make = move || Arc::new(image(&painter, number).unwrap_or_else(|_| Image::clear(width, height)));
            frame_cache.frame(width, height, make)
        };
        if let Some(pivot) = file.pivot_at(number as u32) {
            sprite = sprite.with_pivot(pivot);
        }
        frames.push((sprite, frame.delay));
    }
    add_tags(Sheet::timed(frames), &file.tags)
}

fn image(painter: &LayerCompositor, number: usize) -> Result<Image> {
    let pixels = painter.paint(number)?.into_iter().map(|[r, g, b, alpha]| Color::rgba(r, g, b, alpha)).collect();
    Ok(Image::of_pixels(painter.file.width.into(), painter.file.height.into(), pixels))
}

fn add_tags(sheet: Sheet, tags: &[AsepriteTag]) -> Result<Sheet> {
    // Aseprite keeps tags that reach past frames which have since been deleted.
    let last_frame = sheet.frames().len().saturating_sub(1);
    let frames_of = |tag: &AsepriteTag| usize::from(tag.from)..=last_frame.min(tag.to.into());
    let tags: Vec<&AsepriteTag> = tags.iter().filter(|tag| !frames_of(tag).is_empty()).collect();
    let tagged = tags.iter().map(|tag| u64::from(tag.to - tag.from)).sum();
    limits::check(tagged, MOST_TAGGED_FRAMES, "frames in tags")?;
    let clip_of = |tag: &AsepriteTag| (tag.name.clone(), sheet.select(frames_of(tag)).playback(tag.playback));
    let mut clips: Vec<_> = tags.into_iter().map(clip_of).collect();
    names::tell_apart(&mut clips);
    Ok(sheet.with_new_clips(clips))
}

fn damaged(cause: &str) -> Error {
    super::damaged("Aseprite file", cause)
}
