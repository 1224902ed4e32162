//! WebP. Each frame of an animation is decoded as a still and composed here, so that clearing is exact.
//!
//! The names are those of the container's specification, RFC 9649.

use std::io::Cursor;
use std::ops::Range;

use image_webp::WebPDecoder;

use super::patches::{Disposal, Patch, Patches};
use crate::animation::Sheet;
use crate::error::Result;
use crate::import::{USUAL_DELAY, check_frames, damaged, undecodable};
use crate::time::millis;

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
const FRAME_WIDTH_AND_HEIGHT: Range<usize> = 6..12;
const FRAME_DURATION: Range<usize> = 12..15;
const FRAME_FLAGS: usize = 15;
const DISPOSE_TO_BACKGROUND: u8 = 1;
const DO_NOT_BLEND: u8 = 2;

/// Browsers take a duration of up to this many milliseconds for none at all.
const TOO_BRIEF: u32 = 10;

struct Chunk<'a> {
    name: &'a [u8],
    body: &'a [u8],
}

struct Still {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
}

pub fn read(bytes: &[u8]) -> Result<Sheet> {
    let chunks = chunks(bytes)?;
    let find =
        |name: &[u8], length: usize| chunks.iter().find(|chunk| chunk.name == name && chunk.body.len() >= length);
    let Some(header) = find(b"VP8X", VP8X_BYTES) else {
        return read_still(bytes);
    };
    let Some(animation) = find(b"ANIM", ANIM_BYTES) else {
        return read_still(bytes);
    };

    let is_frame = |chunk: &&Chunk<'_>| chunk.name == b"ANMF" && chunk.body.len() > ANMF_HEADER_BYTES;
    let frames: Vec<&Chunk<'_>> = chunks.iter().filter(is_frame).collect();
    let width = number(&header.body[CANVAS_WIDTH_MINUS_ONE]) + 1;
    let height = number(&header.body[CANVAS_HEIGHT_MINUS_ONE]) + 1;
    let mut patches = Patches::new(width, height, frames.len() as u64)?;
    for frame in frames {
        add_frame(&mut patches, frame.body)?;
    }
    Ok(patches.finish(number(&animation.body[LOOP_COUNT])))
}

fn read_still(bytes: &[u8]) -> Result<Sheet> {
    let still = decode(bytes)?;
    let mut patches = Patches::new(still.width, still.height, 1)?;
    patches.add(&Patch {
        left: 0,
        top: 0,
        width: still.width,
        rgba: &still.rgba,
        blends: false,
        disposal: Disposal::Keep,
        delay: USUAL_DELAY,
    })?;
    Ok(patches.finish(1))
}

fn add_frame(patches: &mut Patches, body: &[u8]) -> Result<()> {
    let (header, image) = body.split_at(ANMF_HEADER_BYTES);
    let still = decode(&file_of(image, &header[FRAME_WIDTH_AND_HEIGHT]))?;
    let flags = header[FRAME_FLAGS];
    let duration = number(&header[FRAME_DURATION]);
    patches.add(&Patch {
        left: number(&header[HALF_FRAME_X]) * 2,
        top: number(&header[HALF_FRAME_Y]) * 2,
        width: still.width,
        rgba: &still.rgba,
        blends: flags & DO_NOT_BLEND == 0,
        disposal: if flags & DISPOSE_TO_BACKGROUND == 0 { Disposal::Keep } else { Disposal::Clear },
        delay: if duration > TOO_BRIEF { millis(duration.into()) } else { USUAL_DELAY },
    })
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
fn number(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | u32::from(byte))
}

/// The chunks of a file that has WebP's signature.
fn chunks(bytes: &[u8]) -> Result<Vec<Chunk<'_>>> {
    let cut = || damaged("WebP", "it ends inside a chunk");
    let file_size = number(&bytes[CHUNK_SIZE]) as usize;
    let mut rest = bytes[CHUNK_HEADER_BYTES..].get(b"WEBP".len()..file_size).ok_or_else(cut)?;
    let mut chunks = Vec::new();
    while let Some(header) = rest.split_off(..CHUNK_HEADER_BYTES) {
        let size = number(&header[CHUNK_SIZE]) as usize;
        let body = rest.split_off(..size).ok_or_else(cut)?;
        chunks.push(Chunk { name: &header[FOURCC], body });
        // A chunk of odd size is padded.
        rest = rest.get(size % 2..).unwrap_or_default();
    }
    Ok(chunks)
}

fn decode(bytes: &[u8]) -> Result<Still> {
    let fault = |error| undecodable("WebP", error);
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(fault)?;
    let (width, height) = decoder.dimensions();
    check_frames(width.into(), height.into(), 1)?;
    let mut samples = vec![0; decoder.output_buffer_size().unwrap_or(0)];
    decoder.read_image(&mut samples).map_err(fault)?;
    if decoder.has_alpha() {
        return Ok(Still { width, height, rgba: samples });
    }
    let (pixels, _) = samples.as_chunks();
    let rgba = pixels.iter().flat_map(|&[r, g, b]| [r, g, b, 255]).collect();
    Ok(Still { width, height, rgba })
}
