//! PNG and APNG.

use std::io::Cursor;

use png::{BlendOp, Decoder, DisposeOp, FrameControl, Limits, Transformations};

use super::patches::{Disposal, Patch, Patches};
use crate::animation::Sheet;
use crate::error::Result;
use crate::import::{USUAL_DELAY, undecodable};
use crate::limits;
use crate::time::{Time, secs};

pub fn read(bytes: &[u8]) -> Result<Sheet> {
    let fault = |error| undecodable("PNG", error);
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: limits::DECODED_BYTES as usize });
    decoder.set_transformations(Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(fault)?.size();
    limits::check_image(width.into(), height.into())?;
    let mut reader = decoder.read_info().map_err(fault)?;
    let animation = reader.info().animation_control;
    let count = animation.map_or(1, |animation| animation.num_frames);
    let mut patches = Patches::new(width, height, count.into())?;

    let mut buffer = vec![0; reader.output_buffer_size().unwrap_or(0)];
    if animation.is_some() && reader.info().frame_control.is_none() {
        // The default image, for viewers that cannot animate, is not a frame.
        reader.next_frame(&mut buffer).map_err(fault)?;
    }
    for _ in 0..count {
        let output = reader.next_frame(&mut buffer).map_err(fault)?;
        let pixels = buffer[..output.buffer_size()].chunks_exact(output.color_type.samples());
        let rgba: Vec<[u8; 4]> = pixels.map(to_rgba).collect();
        let control = reader.info().frame_control.unwrap_or_default();
        let disposal = match control.dispose_op {
            DisposeOp::None => Disposal::Keep,
            DisposeOp::Background => Disposal::Clear,
            DisposeOp::Previous => Disposal::Restore,
        };
        patches.add(&Patch {
            left: control.x_offset,
            top: control.y_offset,
            width: output.width,
            rgba: rgba.as_flattened(),
            blends: control.blend_op == BlendOp::Over,
            disposal,
            delay: if animation.is_some() { delay(&control) } else { USUAL_DELAY },
        })?;
    }
    let plays = animation.map_or(1, |animation| animation.num_plays);
    Ok(patches.finish(plays))
}

fn delay(control: &FrameControl) -> Time {
    if control.delay_num == 0 {
        return USUAL_DELAY;
    }
    // By the APNG specification, a denominator of 0 means hundredths.
    let denominator = if control.delay_den == 0 { 100 } else { control.delay_den };
    secs(f64::from(control.delay_num) / f64::from(denominator))
}

fn to_rgba(samples: &[u8]) -> [u8; 4] {
    match *samples {
        [grey] => [grey, grey, grey, 255],
        [grey, alpha] => [grey, grey, grey, alpha],
        [r, g, b] => [r, g, b, 255],
        [r, g, b, alpha, ..] => [r, g, b, alpha],
        [] => [0; 4],
    }
}
