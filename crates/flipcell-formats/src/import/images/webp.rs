//! WebP. Each frame of an animation is decoded as a still and composed here, so that clearing is exact.
//!
//! The names are those of the container's specification, RFC 9649.

use std::io::Cursor;
use std::ops::Range;

use flipcell_core::error::{Error, Result};
use flipcell_core::sprite::Region;
use flipcell_core::time::millis;
use image_webp::{DecodingError, WebPDecoder};

use super::orientation::Orientation;
use super::stored_image::{Disposal, Patch, StoredImage, TakeRow, give_rows};
use crate::import::{FileBytes, USUAL_DELAY, check_frames, undecodable};

// The header of every chunk, and of the file.
const FOURCC: Range<usize> = 0..4;
const CHUNK_SIZE: Range<usize> = 4..8;
const CHUNK_HEADER_BYTES: usize = 8;

// The VP8X chunk.
const VP8X_BYTES: usize = 10;
const ALPHA_FLAG: u8 = 0x10;
const CANVAS_WIDTH_MINUS_ONE: Range<usize> = 4..7;
const CANVAS_HEIGHT_MINUS_ONE: Range<usize> = 7..10;

// The ANIM chunk.
const ANIM_BYTES: usize = 6;
const LOOP_COUNT: Range<usize> = 4..6;

// An ANMF chunk, up to its image.
const ANMF_HEADER_BYTES: usize = 16;
const HALF_FRAME_X: Range<usize> = 0..3;
const HALF_FRAME_Y: Range<usize> = 3..6;
const FRAME_WIDTH_MINUS_ONE: Range<usize> = 6..9;
const FRAME_HEIGHT_MINUS_ONE: Range<usize> = 9..12;
const FRAME_DURATION: Range<usize> = 12..15;
const FRAME_FLAGS: usize = 15;
const DISPOSE_TO_BACKGROUND: u8 = 1;
const DO_NOT_BLEND: u8 = 2;

/// Browsers take a duration of up to this many milliseconds for none at all.
const TOO_BRIEF: usize = 10;

struct RiffChunk {
    name: Range<usize>,
    body: Range<usize>,
}

pub fn read(bytes: &FileBytes) -> Result<StoredImage> {
    let (chunks, is_cut) = chunks(bytes);
    let named = |name: &'static [u8], least_length: usize| {
        chunks.iter().filter(move |chunk| &bytes[chunk.name.clone()] == name && chunk.body.len() >= least_length)
    };
    let find = |name, least_length| named(name, least_length).next().map(|chunk| &bytes[chunk.body.clone()]);

    let mut stored_image = match find(b"VP8X", VP8X_BYTES).zip(find(b"ANIM", ANIM_BYTES)) {
        Some((header, animation)) => {
            let width = number(&header[CANVAS_WIDTH_MINUS_ONE]) + 1;
            let height = number(&header[CANVAS_HEIGHT_MINUS_ONE]) + 1;
            let mut stored_image = StoredImage::new("WebP", width, height, bytes)?;
            stored_image.plays = number(&animation[LOOP_COUNT]) as u32;
            for frame in named(b"ANMF", ANMF_HEADER_BYTES + 1) {
                stored_image.add(patch(bytes, frame.body.clone()))?;
            }
            stored_image
        }
        None => still(bytes)?,
    };
    if is_cut {
        stored_image.warn_of_cut();
    }
    if let Some(exif) = find(b"EXIF", 0) {
        stored_image.orientation = Orientation::of(exif);
    }
    if let Some(icc) = find(b"ICCP", 0) {
        stored_image.set_profile(icc);
    }
    Ok(stored_image)
}

fn still(bytes: &FileBytes) -> Result<StoredImage> {
    let (width, height) = WebPDecoder::new(Cursor::new(&bytes[..])).map_err(fault)?.dimensions();
    let stored_image = StoredImage::new("WebP", width as usize, height as usize, bytes)?;
    let bytes = bytes.clone();
    stored_image.with_still(Box::new(move |take| decode(&bytes, take)))
}

fn patch(bytes: &FileBytes, body: Range<usize>) -> Patch {
    let header = &bytes[body.clone()];
    let span = |half_start: Range<usize>, length_minus_one: Range<usize>| {
        let start = number(&header[half_start]) * 2;
        start..start + number(&header[length_minus_one]) + 1
    };
    let region =
        Region { cols: span(HALF_FRAME_X, FRAME_WIDTH_MINUS_ONE), rows: span(HALF_FRAME_Y, FRAME_HEIGHT_MINUS_ONE) };
    let flags = header[FRAME_FLAGS];
    let duration = number(&header[FRAME_DURATION]);
    let bytes = bytes.clone();
    Patch {
        region,
        blends: flags & DO_NOT_BLEND == 0,
        disposal: if flags & DISPOSE_TO_BACKGROUND == 0 { Disposal::Keep } else { Disposal::Clear },
        delay: if duration > TOO_BRIEF { millis(duration as u64) } else { USUAL_DELAY },
        decode: Box::new(move |take| {
            let (header, image) = bytes[body.clone()].split_at(ANMF_HEADER_BYTES);
            decode(&file_of(image, &header[FRAME_WIDTH_MINUS_ONE.start..FRAME_HEIGHT_MINUS_ONE.end]), take)
        }),
    }
}

/// One frame's image as a file of its own.
fn file_of(image: &[u8], width_and_height: &[u8]) -> Vec<u8> {
    // A lossy image that no alpha chunk precedes is opaque.
    let flags = if image.starts_with(b"VP8 ") { 0 } else { ALPHA_FLAG };
    let file_size = b"WEBP".len() + CHUNK_HEADER_BYTES + VP8X_BYTES + image.len();
    let mut file = Vec::new();
    file.extend(b"RIFF");
    file.extend((file_size as u32).to_le_bytes());
    file.extend(b"WEBP");
    file.extend(b"VP8X");
    file.extend((VP8X_BYTES as u32).to_le_bytes());
    file.extend([flags, 0, 0, 0]);
    file.extend(width_and_height);
    file.extend(image);
    file
}

/// A little-endian number of up to four bytes.
fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte))
}

/// The whole chunks of a file that has WebP's signature, and whether it ends before it says.
fn chunks(bytes: &[u8]) -> (Vec<RiffChunk>, bool) {
    let stated_end = number(&bytes[CHUNK_SIZE]).saturating_add(CHUNK_HEADER_BYTES);
    let end = stated_end.min(bytes.len());
    let mut chunks = Vec::new();
    let mut place = CHUNK_HEADER_BYTES + b"WEBP".len();
    while let Some(header) = bytes[..end].get(place..place + CHUNK_HEADER_BYTES) {
        let start = place + CHUNK_HEADER_BYTES;
        let body = start..start.saturating_add(number(&header[CHUNK_SIZE]));
        if body.end > end {
            return (chunks, true);
        }
        chunks.push(RiffChunk { name: place..place + FOURCC.end, body: body.clone() });
        // A chunk of odd size is padded.
        place = body.end + body.len() % 2;
    }
    (chunks, place < stated_end)
}

fn decode(bytes: &[u8], take: TakeRow<'_>) -> Result<()> {
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(fault)?;
    let (width, height) = decoder.dimensions();
    check_frames(width.into(), height.into(), 1)?;
    let channels = if decoder.has_alpha() { 4 } else { 3 };
    let mut samples = vec![0; width as usize * height as usize * channels];
    decoder.read_image(&mut samples).map_err(fault)?;
    give_rows(&samples, width as usize, channels, take);
    Ok(())
}

fn fault(error: DecodingError) -> Error {
    undecodable("WebP", error)
}
