//! PNG and APNG.

use std::io::Cursor;

use png::{BlendOp, Decoder, DisposeOp, FrameControl, Limits, Transformations};

use super::patches::{Disposal, Patch, Patches};
use crate::animation::Sheet;
use crate::error::Result;
use crate::import::damaged;
use crate::limits;
use crate::time::{millis, secs};

pub fn read(bytes: &[u8]) -> Result<Sheet> {
    let fault = |error| damaged("PNG", error);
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
        let rgba: Vec<[u8; 4]> = pixels.map(widen).collect();
        let control = reader.info().frame_control.unwrap_or_default();
        let FrameControl { x_offset: left, y_offset: top, delay_num, delay_den, .. } = control;
        let disposal = match control.dispose_op {
            DisposeOp::None => Disposal::Keep,
            DisposeOp::Background => Disposal::Clear,
            DisposeOp::Previous => Disposal::Restore,
        };
        let delay = secs(f64::from(delay_num) / f64::from(if delay_den == 0 { 100 } else { delay_den }));
        let delay = if animation.is_none() || delay_num == 0 { millis(100) } else { delay };
        let blends = control.blend_op == BlendOp::Over;
        patches.add(&Patch { left, top, width: output.width, rgba: rgba.as_flattened(), blends, disposal, delay })?;
    }
    Ok(patches.finish(animation.map_or(1, |animation| animation.num_plays)))
}

fn widen(samples: &[u8]) -> [u8; 4] {
    match *samples {
        [grey] => [grey, grey, grey, 255],
        [grey, alpha] => [grey, grey, grey, alpha],
        [r, g, b] => [r, g, b, 255],
        _ => [samples[0], samples[1], samples[2], samples[3]],
    }
}
