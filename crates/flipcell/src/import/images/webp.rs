//! WebP. Each frame of an animation is decoded as a still and composed here, so that clearing is exact.

use std::io::Cursor;

use image_webp::WebPDecoder;

use super::patches::{Disposal, Patch, Patches};
use crate::animation::Sheet;
use crate::error::Result;
use crate::import::{check_frames, damaged};
use crate::time::millis;

pub fn read(bytes: &[u8]) -> Result<Sheet> {
    let chunks = chunks(bytes)?;
    let find = |name: &[u8], length: usize| chunks.iter().find(|chunk| chunk.0 == name && chunk.1.len() >= length);
    let (Some((_, header)), Some((_, animation))) = (find(b"VP8X", 10), find(b"ANIM", 6)) else {
        let (width, height, rgba) = still(bytes)?;
        let mut patches = Patches::new(width, height, 1)?;
        let (disposal, delay) = (Disposal::Keep, millis(100));
        patches.add(&Patch { left: 0, top: 0, width, rgba: &rgba, blends: false, disposal, delay })?;
        return Ok(patches.finish(1));
    };

    let frames =
        chunks.iter().filter(|(name, body)| *name == b"ANMF" && body.len() > 16).map(|(_, body)| body.split_at(16));
    let mut patches =
        Patches::new(number(&header[4..7]) + 1, number(&header[7..10]) + 1, frames.clone().count() as u64)?;
    for (head, image) in frames {
        let length = (image.len() as u32 + 22).to_le_bytes();
        let (width, _, rgba) = still(
            &[
                b"RIFF",
                &length[..],
                b"WEBPVP8X\x0a\0\0\0",
                &[if image.starts_with(b"VP8 ") { 0 } else { 0x10 }, 0, 0, 0],
                &head[6..12],
                image,
            ]
            .concat(),
        )?;
        let (left, top, blends) = (number(&head[..3]) * 2, number(&head[3..6]) * 2, head[15] & 2 == 0);
        let disposal = if head[15] & 1 == 1 { Disposal::Clear } else { Disposal::Keep };
        let delay = millis(Some(number(&head[12..15])).filter(|&delay| delay > 10).unwrap_or(100).into());
        patches.add(&Patch { left, top, width, rgba: &rgba, blends, disposal, delay })?;
    }
    Ok(patches.finish(number(&animation[4..6])))
}

fn number(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | u32::from(byte))
}

/// The name and body of each chunk.
fn chunks(bytes: &[u8]) -> Result<Vec<(&[u8], &[u8])>> {
    let cut = || damaged("WebP", "it ends inside a chunk");
    let mut rest = bytes[8..].get(4..number(&bytes[4..8]) as usize).ok_or_else(cut)?;
    let mut chunks = Vec::new();
    while let Some((head, tail)) = rest.split_at_checked(8) {
        let (body, tail) = tail.split_at_checked(number(&head[4..]) as usize).ok_or_else(cut)?;
        chunks.push((&head[..4], body));
        rest = tail.get(body.len() % 2..).unwrap_or_default();
    }
    Ok(chunks)
}

fn still(bytes: &[u8]) -> Result<(u32, u32, Vec<u8>)> {
    let fault = |error| damaged("WebP", error);
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(fault)?;
    let (width, height) = decoder.dimensions();
    check_frames(width.into(), height.into(), 1)?;
    let mut pixels = vec![0; decoder.output_buffer_size().unwrap_or(0)];
    decoder.read_image(&mut pixels).map_err(fault)?;
    if !decoder.has_alpha() {
        pixels = pixels.as_chunks().0.iter().flat_map(|&[r, g, b]| [r, g, b, 255]).collect();
    }
    Ok((width, height, pixels))
}
