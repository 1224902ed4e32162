//! GIF. Every image is a frame, and the background is transparent.

use gif::{ColorOutput, DecodeOptions, Decoder, DecodingError, DisposalMethod, MemoryLimit, Repeat};

use super::patches::{Disposal, FOR_EVER, Patch, Patches};
use crate::animation::Sheet;
use crate::error::{Error, Result};
use crate::import::{USUAL_DELAY, check_frames, undecodable};
use crate::time::{Time, millis};

pub fn read(bytes: &[u8]) -> Result<Sheet> {
    let count = count_frames(bytes)?;
    let mut decoder = options().read_info(bytes).map_err(fault)?;
    let mut patches = Patches::new(decoder.width().into(), decoder.height().into(), count)?;
    while let Some(frame) = decoder.read_next_frame().map_err(fault)? {
        let disposal = match frame.dispose {
            DisposalMethod::Background => Disposal::Clear,
            DisposalMethod::Previous => Disposal::Restore,
            DisposalMethod::Any | DisposalMethod::Keep => Disposal::Keep,
        };
        patches.add(&Patch {
            left: frame.left.into(),
            top: frame.top.into(),
            width: frame.width.into(),
            rgba: &frame.buffer,
            blends: true,
            disposal,
            delay: delay(frame.delay),
        })?;
    }
    Ok(patches.finish(plays(&decoder)))
}

/// A GIF does not say how many frames it has, so they are counted against the limits before any is decoded.
fn count_frames(bytes: &[u8]) -> Result<u64> {
    let mut options = options();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).map_err(fault)?;
    let width = decoder.width();
    let height = decoder.height();
    check_frames(width.into(), height.into(), 1)?;

    let mut count = 0;
    while let Some(frame) = decoder.read_next_frame().map_err(fault)? {
        count += 1;
        check_frames(frame.width.max(width).into(), frame.height.max(height).into(), count)?;
    }
    Ok(count)
}

fn options() -> DecodeOptions {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    options.set_memory_limit(MemoryLimit::Unlimited);
    options.allow_unknown_blocks(true);
    options
}

/// Browsers take a delay under two hundredths of a second for none at all.
fn delay(hundredths: u16) -> Time {
    if hundredths < 2 { USUAL_DELAY } else { millis(u64::from(hundredths) * 10) }
}

fn plays(decoder: &Decoder<&[u8]>) -> u32 {
    match decoder.repeat() {
        // The file counts the repeats after the first play.
        Repeat::Finite(repeats) => u32::from(repeats) + 1,
        Repeat::Infinite => FOR_EVER,
    }
}

fn fault(error: DecodingError) -> Error {
    undecodable("GIF", error)
}
