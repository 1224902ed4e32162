//! Aseprite files, flattened as Aseprite would export them.

mod blend;
mod file;
mod paint;
mod parse;
mod reader;

use crate::animation::Sheet;
use crate::error::{Error, Result};
use crate::limits;
use crate::sprite::Sprite;
use file::Tag;
use paint::Painter;

/// Tags may overlap, so together they may hold more frames than the file does.
const MOST_TAGGED_FRAMES: u64 = limits::FRAMES * 10;

pub fn read(bytes: &[u8]) -> Result<Sheet> {
    let file = parse::parse(bytes)?;
    let mut painter = Painter::new(&file)?;
    let mut frames = Vec::new();
    for (number, frame) in (0..).zip(&file.frames) {
        let pixels = painter.paint(frame)?;
        let mut sprite = Sprite::from_rgba(file.width.into(), file.height.into(), pixels.as_flattened())?;
        if let Some(pivot) = file.pivot_at(number) {
            sprite = sprite.with_pivot(pivot);
        }
        frames.push((sprite, frame.delay));
    }
    add_tags(Sheet::timed(frames), &file.tags)
}

fn add_tags(mut sheet: Sheet, tags: &[Tag]) -> Result<Sheet> {
    // Aseprite keeps tags that reach past frames which have since been deleted.
    let last_frame = sheet.frames().len().saturating_sub(1);
    let frames_of = |tag: &Tag| usize::from(tag.from)..=last_frame.min(tag.to.into());
    let tags: Vec<&Tag> = tags.iter().filter(|tag| !frames_of(tag).is_empty()).collect();
    let tagged = tags.iter().map(|tag| u64::from(tag.to - tag.from)).sum();
    limits::check(tagged, MOST_TAGGED_FRAMES, "frames in tags")?;
    for tag in tags {
        let clip = sheet.select(frames_of(tag)).playback(tag.playback);
        sheet = sheet.with_clip(&tag.name, clip)?;
    }
    Ok(sheet)
}

fn damaged(cause: &str) -> Error {
    super::damaged("Aseprite file", cause)
}
