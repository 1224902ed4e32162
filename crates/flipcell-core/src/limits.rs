//! The largest inputs that flipcell accepts. Each is checked before memory is allocated for it.

use crate::error::{Error, ErrorKind, Result};
use crate::geom::Size;

/// Pixels along one side of an image.
pub const IMAGE_SIDE: u64 = 16_384;
/// Pixels of a still image.
pub const IMAGE_PIXELS: u64 = 200_000_000;
/// Pixels of a progressive JPEG, whose decoder holds it twice over.
pub const PROGRESSIVE_PIXELS: u64 = 100_000_000;
/// Pixels that the frames of an animated image may change in all, which bounds the time of a seek.
pub const ANIMATED_PIXELS: u64 = 1 << 35;
/// Bytes of a file, and of the memory that it and the files that it names may take once they are open.
pub const DECODED_BYTES: u64 = 1 << 30;
/// Frames in one file or export. An asciicast may have as many as fit in [`DECODED_BYTES`], which is about two million.
pub const FRAMES: u64 = 100_000;
/// Cells of a stage. Text art that is narrower may have as many in more rows, up to [`IMAGE_SIDE`].
pub const STAGE: Size = Size::new(2_000, 1_000);
/// Pixels of a [`Raster`](crate::frame::Raster), which is room for an 8K screen.
pub const RASTER_PIXELS: u64 = 36_000_000;
/// Pixels of a picture that is exported in real pixels, which is room for a 4K screen or a photo of 16 million.
pub const EXPORTED_PIXELS: u64 = 1 << 24;
/// Bytes of an SVG, once it is unpacked and its entities are put in.
pub const SVG_BYTES: u64 = 32 << 20;
/// Levels of nesting in an SVG, counting what each element refers to.
pub const SVG_DEPTH: u64 = 128;
/// Elements of an SVG, counting each every time that it is used.
pub const SVG_ELEMENTS: u64 = 200_000;
/// How many times over an SVG paints its whole area. A step of a filter counts as 30 times its own area.
pub const SVG_PASSES: u64 = 20_000;
/// Pixels of the images that are embedded in an SVG.
pub const SVG_IMAGE_PIXELS: u64 = 40_000_000;
/// Bytes of a font file.
pub const FONT_BYTES: u64 = 128 << 20;
/// Characters of one text that are drawn large in a TrueType font.
pub const TITLE_CHARACTERS: u64 = 2000;
/// Bytes of a scene file.
pub const SCENE_BYTES: u64 = 16 << 20;
/// Levels of nesting in a scene file, or in a formula.
pub const SCENE_DEPTH: u64 = 64;
/// Layouts of a scene file, for each of which it is read again.
pub const LAYOUTS: u64 = 16;
/// Nodes of a scene file, once every reuse and copy is expanded.
pub const SCENE_NODES: u64 = 1_000_000;
/// Cells of text and corners of a scene file, once every reuse and copy is expanded.
pub const SCENE_WORK: u64 = 32_000_000;
/// Numbers, names and signs of one formula, and its steps once the formulas that it names are put in.
pub const FORMULA_STEPS: u64 = 2000;
/// Steps that a scene file's formulas take for one frame, counting every copy and reuse. A paint that reads x or y takes
/// its steps for each square unit of the stage. Any other step is slower, and counts as ten.
pub const FORMULA_WORK: u64 = 100_000_000;
/// Numbers and words of a scene file that are read again for each copy, because one that cannot move, such as `fps`,
/// uses `i` or `n`.
#[doc(hidden)]
pub const VALUES_READ_AGAIN: u64 = 200_000;
/// Names that `let` has given, in any one place of a scene file.
pub const FORMULA_NAMES: u64 = 1000;
/// Points of one path, once its curves are cut into straight pieces.
pub const PATH_POINTS: u64 = 20_000;
/// Steps of one tune.
pub const NOTES: u64 = 4096;
/// Seconds of sound in one export.
pub const SOUND_SECONDS: u64 = 3600;
/// Cues of a show, and repeats of what gives them, that are looked at for one window of time.
pub const CUES: u64 = 1_000_000;
/// Squares of all the layers of a tile map.
pub const MAP_SQUARES: u64 = 1 << 26;
/// Squares that one search for a path looks at.
pub const SEARCHED_SQUARES: u64 = 1 << 20;
/// Bytes of a saved game.
pub const SAVE_BYTES: u64 = 16 << 20;

/// Refuses `value` if it is over `limit`; `what` is its plural unit.
#[doc(hidden)]
pub fn check(value: u64, limit: u64, what: &str) -> Result<()> {
    check_or(value, limit, what, "make it smaller")
}

/// [`check`], with another way out.
#[doc(hidden)]
pub fn check_or(value: u64, limit: u64, what: &str, advice: &str) -> Result<()> {
    if value <= limit {
        return Ok(());
    }
    let message = format!("{} {what} is over the limit of {}; {advice}", grouped(value), grouped(limit));
    Err(Error::new(ErrorKind::Limit, message))
}

/// Refuses a grid of cells that is larger than the largest stage.
#[doc(hidden)]
pub fn check_stage(cols: u64, rows: u64) -> Result<Size> {
    check(cols, STAGE.cols.into(), "columns")?;
    check(rows, STAGE.rows.into(), "rows")?;
    Ok(Size::new(cols as u16, rows as u16))
}

/// Refuses text art, or a frame for it, that is too large.
#[doc(hidden)]
pub fn check_art(cols: u64, rows: u64) -> Result<Size> {
    check(cols, STAGE.cols.into(), "columns")?;
    check(rows, IMAGE_SIDE, "rows")?;
    check(cols * rows, STAGE.area() as u64, "cells")?;
    Ok(Size::new(cols as u16, rows as u16))
}

/// The part of a size that a frame can have.
pub(crate) fn frame(size: Size) -> Size {
    let cols = size.cols.min(STAGE.cols);
    let most_rows = (STAGE.area() / usize::from(cols.max(1))).min(IMAGE_SIDE as usize);
    Size::new(cols, size.rows.min(most_rows as u16))
}

/// Refuses an image with a side that is too long.
#[doc(hidden)]
pub fn check_image(width: u64, height: u64) -> Result<()> {
    check(width.max(height), IMAGE_SIDE, "pixels a side")
}

/// The number with commas between its thousands.
fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}
