//! Animated WebP: a lossless image of what has changed for each frame, in the container's chunks.

use std::io::{self, Write};

use flipcell_core::error::Result;
use flipcell_core::frame::Frame;
use flipcell_core::limits;
use image_webp::{ColorType, WebPEncoder};

use super::cell_rasterizer::{CellBox, CellRasterizer};
use super::sequence::{ExportPass, FrameSequence, TimeBase};
use super::style::ExportStyle;
use super::unwritable;

const HAS_ALPHA_AND_ANIMATION: u8 = 0x12;
const DO_NOT_BLEND: u8 = 0x02;
const FOR_EVER: u16 = 0;
/// Sizes and delays have three bytes.
const LONGEST_DELAY: u64 = (1 << 24) - 1;
/// `RIFF`, a size and `WEBP`.
const FILE_HEADER_BYTES: usize = 12;

pub fn write(sequence: &FrameSequence<'_>, style: ExportStyle, out: &mut dyn Write) -> Result<()> {
    let (width, height) = style.pixels(sequence.size);
    let plays = sequence.plays.map_or(FOR_EVER, |plays| plays.try_into().unwrap_or(u16::MAX));
    let mut head = b"WEBP".to_vec();
    let canvas = [&[HAS_ALPHA_AND_ANIMATION, 0, 0, 0][..], &three_bytes(width - 1), &three_bytes(height - 1)];
    head.extend(chunk(b"VP8X", &canvas.concat()));
    head.extend(chunk(b"ANIM", &[&[0; 4][..], &plays.to_le_bytes()].concat()));

    // The file begins with its size, so it is made twice rather than held in memory.
    let size = head.len() as u64 + write_frames(sequence, style, ExportPass::FIRST_OF_TWO, &mut io::sink())?;
    limits::check_or(size, u32::MAX.into(), "bytes of WebP", "export a part of it")?;
    out.write_all(&[b"RIFF", &(size as u32).to_le_bytes()[..], &head].concat())?;
    write_frames(sequence, style, ExportPass::SECOND_OF_TWO, out).map(drop)
}

/// Gives the number of bytes.
fn write_frames(
    sequence: &FrameSequence<'_>,
    style: ExportStyle,
    pass: ExportPass,
    out: &mut dyn Write,
) -> Result<u64> {
    let mut cell_rasterizer = CellRasterizer::new(style, &sequence.missing);
    let mut before: Option<Frame> = None;
    let mut size = 0;
    sequence.each(TimeBase::BROWSERS, pass, |frame, mut delay| {
        while delay > 0 {
            let part = delay.min(LONGEST_DELAY);
            let bytes = frame_chunk(&mut cell_rasterizer, frame, CellBox::changed(before.as_ref(), frame), part)?;
            out.write_all(&bytes)?;
            size += bytes.len() as u64;
            before = Some(frame.clone());
            delay -= part;
        }
        Ok(())
    })?;
    Ok(size)
}

fn frame_chunk(
    cell_rasterizer: &mut CellRasterizer,
    frame: &Frame,
    mut region: CellBox,
    delay: u64,
) -> Result<Vec<u8>> {
    // A frame's place is given in pairs of pixels.
    region.left -= region.left * cell_rasterizer.style.cell_width % 2;
    region.top -= region.top * cell_rasterizer.style.cell_height % 2;
    let place = region.pixels(&cell_rasterizer.style);
    let mut still = Vec::new();
    WebPEncoder::new(&mut still)
        .encode(
            cell_rasterizer.draw(frame, region).as_flattened(),
            place.width as u32,
            place.height as u32,
            ColorType::Rgba8,
        )
        .map_err(|error| unwritable(&error).with_source(error))?;
    let numbers = [place.left / 2, place.top / 2, place.width - 1, place.height - 1, delay as usize].map(three_bytes);
    Ok(chunk(b"ANMF", &[numbers.as_flattened(), &[DO_NOT_BLEND], &still[FILE_HEADER_BYTES..]].concat()))
}

fn three_bytes(number: usize) -> [u8; 3] {
    let [low, middle, high, _] = (number as u32).to_le_bytes();
    [low, middle, high]
}

/// Every chunk here has an even length, so none needs padding.
fn chunk(name: &[u8; 4], data: &[u8]) -> Vec<u8> {
    [name, &(data.len() as u32).to_le_bytes()[..], data].concat()
}
