//! GIF. Every image is a frame, and the background is transparent.

use gif::{ColorOutput, DecodeOptions, DisposalMethod, MemoryLimit, Repeat};

use super::patches::{Disposal, Patch, Patches};
use crate::animation::Sheet;
use crate::error::Result;
use crate::import::{check_frames, damaged};
use crate::time::millis;

pub fn read(bytes: &[u8]) -> Result<Sheet> {
    let fault = |error| damaged("GIF", error);
    let decoder = |counting: bool| {
        let mut options = DecodeOptions::new();
        options.set_color_output(ColorOutput::RGBA);
        options.set_memory_limit(MemoryLimit::Unlimited);
        options.skip_frame_decoding(counting);
        options.allow_unknown_blocks(true);
        options.read_info(bytes).map_err(fault)
    };
    // A GIF does not say how many frames it has, so they are counted before any is decoded.
    let (mut counter, mut count) = (decoder(true)?, 0);
    let (width, height) = (counter.width(), counter.height());
    check_frames(width.into(), height.into(), 1)?;
    while let Some(frame) = counter.read_next_frame().map_err(fault)? {
        count += 1;
        check_frames(frame.width.max(width).into(), frame.height.max(height).into(), count)?;
    }

    let (mut decoder, mut patches) = (decoder(false)?, Patches::new(width.into(), height.into(), count)?);
    while let Some(frame) = decoder.read_next_frame().map_err(fault)? {
        let disposal = match frame.dispose {
            DisposalMethod::Background => Disposal::Clear,
            DisposalMethod::Previous => Disposal::Restore,
            DisposalMethod::Any | DisposalMethod::Keep => Disposal::Keep,
        };
        let delay = millis(if frame.delay < 2 { 100 } else { u64::from(frame.delay) * 10 });
        let [left, top, width] = [frame.left, frame.top, frame.width].map(u32::from);
        patches.add(&Patch { left, top, width, rgba: &frame.buffer, blends: true, disposal, delay })?;
    }
    // The file counts the repeats after the first play.
    Ok(patches.finish(if let Repeat::Finite(repeats) = decoder.repeat() { u32::from(repeats) + 1 } else { 0 }))
}
