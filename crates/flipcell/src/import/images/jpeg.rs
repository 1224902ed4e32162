//! JPEG, turned upright as its Exif data asks.

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::animation::{Playback, Sheet};
use crate::color::Color;
use crate::error::Result;
use crate::import::{check_frames, damaged, undecodable};
use crate::sprite::Sprite;

const START_OF_SCAN: [u8; 2] = [0xff, 0xda];
const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
/// More than a JPEG can state, so that it is our own limit that refuses a large one.
const ANY_SIDE: usize = 1 << 16;

pub fn read(bytes: &[u8]) -> Result<Sheet> {
    let fault = |error| undecodable("JPEG", error);
    let options = DecoderOptions::default()
        .jpeg_set_out_colorspace(ColorSpace::RGB)
        .set_max_width(ANY_SIDE)
        .set_max_height(ANY_SIDE);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(fault)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check_frames(width as u64, height as u64, 1)?;
    // The decoder fills a cut file with grey and says nothing.
    let last = |marker: [u8; 2]| bytes.windows(2).rposition(|pair| pair == marker);
    if last(END_OF_IMAGE) < last(START_OF_SCAN) {
        return Err(damaged("JPEG", "its end is missing"));
    }

    let samples = decoder.decode().map_err(fault)?;
    let channels = samples.len() / (width * height).max(1);
    let pixel = |x: u32, y: u32| {
        let start = (y as usize * width + x as usize) * channels;
        match samples[start..start + channels] {
            [r, g, b, ..] => Color::rgb(r, g, b),
            [grey, ..] => Color::rgb(grey, grey, grey),
            [] => Color::TRANSPARENT,
        }
    };
    let orientation = decoder.exif().and_then(|exif| orientation(exif)).unwrap_or(TOP_LEFT);
    let sprite = upright(width as u32, height as u32, orientation, pixel);
    Ok(Sheet::new([sprite]).with_playback(Playback::ONCE))
}

// Exif's orientations, each named for the sides on which the stored first row and first column belong.
const TOP_LEFT: usize = 1;
const TOP_RIGHT: usize = 2;
const BOTTOM_RIGHT: usize = 3;
const BOTTOM_LEFT: usize = 4;
const LEFT_TOP: usize = 5;
const RIGHT_TOP: usize = 6;
const RIGHT_BOTTOM: usize = 7;
const LEFT_BOTTOM: usize = 8;

/// `width`, `height` and `pixel` are those of the image as it is stored.
fn upright(width: u32, height: u32, orientation: usize, pixel: impl Fn(u32, u32) -> Color) -> Sprite {
    let flips_x = matches!(orientation, TOP_RIGHT | BOTTOM_RIGHT | RIGHT_BOTTOM | LEFT_BOTTOM);
    let flips_y = matches!(orientation, BOTTOM_RIGHT | BOTTOM_LEFT | RIGHT_TOP | RIGHT_BOTTOM);
    let flipped = |x: u32, y: u32| {
        let x = if flips_x { width - 1 - x } else { x };
        let y = if flips_y { height - 1 - y } else { y };
        pixel(x, y)
    };
    if matches!(orientation, LEFT_TOP | RIGHT_TOP | RIGHT_BOTTOM | LEFT_BOTTOM) {
        Sprite::from_fn(height, width, |x, y| flipped(y, x))
    } else {
        Sprite::from_fn(width, height, flipped)
    }
}

/// Exif data is a TIFF structure, and the orientation is an entry of its first image file directory (IFD).
fn orientation(exif: &[u8]) -> Option<usize> {
    const SHORT: usize = 2;
    const LONG: usize = 4;
    const FIRST_IFD_OFFSET: usize = 4;
    const ENTRY_BYTES: usize = 12;
    const VALUE_OFFSET: usize = 8;
    const ORIENTATION_TAG: usize = 0x0112;

    let is_big_endian = exif.starts_with(b"MM");
    let number = |offset: usize, length: usize| {
        let bytes = exif.get(offset..)?.get(..length)?.iter();
        let append = |sum, &byte| sum << 8 | usize::from(byte);
        Some(if is_big_endian { bytes.fold(0, append) } else { bytes.rev().fold(0, append) })
    };
    let directory = number(FIRST_IFD_OFFSET, LONG)?;
    let count = number(directory, SHORT)?;
    let mut entries = (0..count).map(|index| directory + SHORT + index * ENTRY_BYTES);
    let entry = entries.find(|&entry| number(entry, SHORT) == Some(ORIENTATION_TAG))?;
    number(entry + VALUE_OFFSET, SHORT)
}
