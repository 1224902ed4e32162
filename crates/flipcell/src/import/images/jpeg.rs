//! JPEG, turned upright as its Exif data asks.

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::animation::{Playback, Sheet};
use crate::color::Color;
use crate::error::Result;
use crate::import::{check_frames, damaged};
use crate::sprite::Sprite;

pub fn read(bytes: &[u8]) -> Result<Sheet> {
    let fault = |error| damaged("JPEG", error);
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_max_width(1 << 16).set_max_height(1 << 16));
    decoder.decode_headers().map_err(fault)?;
    let (width, height) = decoder.dimensions().map_or((0, 0), |(width, height)| (width as u32, height as u32));
    check_frames(width.into(), height.into(), 1)?;
    // The decoder fills a cut file with grey and says nothing.
    let last_marker = |marker: u8| bytes.windows(2).rposition(|pair| pair == [0xff, marker]);
    if last_marker(0xd9) < last_marker(0xda) {
        return Err(damaged("JPEG", "its end is missing"));
    }
    let pixels = decoder.decode().map_err(fault)?;
    let samples = pixels.len() / (width as usize * height as usize).max(1);
    let pixel = |x: u32, y: u32| match pixels[(y as usize * width as usize + x as usize) * samples..][..samples] {
        [r, g, b, ..] => Color::rgb(r, g, b),
        [grey, ..] => Color::rgb(grey, grey, grey),
        [] => Color::TRANSPARENT,
    };

    let turn = decoder.exif().and_then(|exif| orientation(exif)).unwrap_or(1);
    let (swaps, flips_x, flips_y) =
        (matches!(turn, 5..=8), matches!(turn, 2 | 3 | 7 | 8), matches!(turn, 3 | 4 | 6 | 7));
    let upright = Sprite::from_fn(if swaps { height } else { width }, if swaps { width } else { height }, |x, y| {
        let (x, y) = if swaps { (y, x) } else { (x, y) };
        pixel(if flips_x { width - 1 - x } else { x }, if flips_y { height - 1 - y } else { y })
    });
    Ok(Sheet::new([upright]).with_playback(Playback::ONCE))
}

/// Tag 0x112 of the first directory of a TIFF structure.
fn orientation(exif: &[u8]) -> Option<usize> {
    let number = |at: usize, length: usize| {
        let (bytes, append) =
            (exif.get(at..at.checked_add(length)?)?.iter(), |sum, &byte| sum << 8 | usize::from(byte));
        Some(if exif.starts_with(b"MM") { bytes.fold(0, append) } else { bytes.rev().fold(0, append) })
    };
    let directory = number(4, 4)?;
    let entry =
        (0..number(directory, 2)?).map(|i| directory + 2 + 12 * i).find(|&entry| number(entry, 2) == Some(0x112))?;
    number(entry + 8, 2)
}
