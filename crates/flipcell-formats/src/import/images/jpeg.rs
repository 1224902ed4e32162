//! JPEG.

use flipcell_core::error::{Error, Result};
use flipcell_core::limits;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::orientation::Orientation;
use super::stored_image::{StoredImage, give_rows};
use crate::import::{FileBytes, undecodable};

/// Each marker is this byte and then one of those below.
const MARKER: u8 = 0xff;
const STUFFING: u8 = 0x00;
const FIRST_RESTART: u8 = 0xd0;
const START_OF_IMAGE: u8 = 0xd8;
const END_OF_IMAGE: u8 = 0xd9;
/// More than a JPEG can state, so that it is our own limit that refuses a large one.
const ANY_SIDE: usize = 1 << 16;

pub fn read(bytes: &FileBytes) -> Result<StoredImage> {
    // Phones put a video, other images or notes after the end.
    let end = end_of_image(bytes);
    let length = end.unwrap_or(bytes.len());
    let mut headers = decoder(&bytes[..length]);
    headers.decode_headers().map_err(fault)?;
    let (width, height) = headers.dimensions().unwrap_or_default();
    let mut stored_image = StoredImage::new("JPEG", width, height, bytes)?;
    if headers.info().is_some_and(|info| info.sof.is_progressive()) {
        limits::check((width * height) as u64, limits::PROGRESSIVE_PIXELS, "pixels in a progressive JPEG")?;
    }
    if let Some(exif) = headers.exif() {
        stored_image.orientation = Orientation::of(exif);
    }
    if let Some(icc) = headers.icc_profile() {
        stored_image.set_profile(&icc);
    }
    // The decoder fills what is missing with grey, and says nothing.
    if end.is_none() {
        stored_image.warn_of_cut();
    }

    let bytes = bytes.clone();
    stored_image.with_still(Box::new(move |take| {
        let ended = [&bytes[..length], &[MARKER, END_OF_IMAGE]].concat();
        let samples = decoder(&ended).decode().map_err(fault)?;
        give_rows(&samples, width, samples.len() / (width * height).max(1), take);
        Ok(())
    }))
}

fn decoder(bytes: &[u8]) -> JpegDecoder<ZCursor<&[u8]>> {
    let options = DecoderOptions::default()
        .jpeg_set_out_colorspace(ColorSpace::RGB)
        .set_max_width(ANY_SIDE)
        .set_max_height(ANY_SIDE);
    JpegDecoder::new_with_options(ZCursor::new(bytes), options)
}

/// Where the first image ends, if it does. Segments are stepped over, since a thumbnail in one has an end of its own.
fn end_of_image(bytes: &[u8]) -> Option<usize> {
    let mut rest = bytes;
    loop {
        rest = match rest {
            [MARKER, END_OF_IMAGE, after @ ..] => return Some(bytes.len() - after.len()),
            [MARKER, STUFFING | FIRST_RESTART..=START_OF_IMAGE | MARKER, ..] => &rest[1..],
            [MARKER, _, segment @ ..] => segment.get(usize::from(u16::from_be_bytes(*segment.first_chunk()?))..)?,
            _ => rest.get(1..)?,
        };
    }
}

fn fault(error: DecodeErrors) -> Error {
    undecodable("JPEG", error)
}
