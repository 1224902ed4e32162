//! PNG and APNG.

use std::io::Write;

use png::{BitDepth, ColorType, Encoder};

use super::film::{Beat, Film};
use super::raster::{Look, Raster, Region};
use super::unwritable;
use crate::error::Result;
use crate::frame::Frame;
use crate::sprite::Sprite;
use crate::time::millis;

const BEAT: Beat = Beat { unit: millis(1), shortest: 1 };
/// The longest delay of one frame, in units.
const LONGEST: u64 = u16::MAX as u64;

fn encoder(out: &mut dyn Write, (width, height): (usize, usize)) -> Encoder<'static, &mut dyn Write> {
    let mut encoder = Encoder::new(out, width as u32, height as u32);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    // Cells repeat their rows, so the difference from the row above is nearly all zeroes.
    encoder.set_filter(png::Filter::Up);
    encoder
}

fn write_pixels(pixels: &[[u8; 4]], size: (usize, usize), out: &mut dyn Write) -> Result<()> {
    let mut writer = encoder(out, size).write_header().map_err(unwritable)?;
    writer.write_image_data(pixels.as_flattened()).and_then(|()| writer.finish()).map_err(unwritable)
}

pub fn write_sprite(sprite: &Sprite, out: &mut dyn Write) -> Result<()> {
    let (width, height) = (sprite.width(), sprite.height());
    let pixels: Vec<[u8; 4]> =
        (0..height).flat_map(|y| (0..width).map(move |x| sprite.pixel(x, y).to_rgba())).collect();
    write_pixels(&pixels, (width as usize, height as usize), out)
}

pub fn write_still(frame: &Frame, look: Look, out: &mut dyn Write) -> Result<()> {
    let pixels = Raster::new(look).draw(frame, Region::changed(None, frame));
    write_pixels(&pixels, look.pixels(frame.size()), out)
}

pub fn write_animated(film: &Film<'_>, look: Look, out: &mut dyn Write) -> Result<()> {
    // The header says how many frames follow.
    let mut count = 0;
    film.each(BEAT, (0, 2), |_, delay| {
        count += delay.div_ceil(LONGEST) as u32;
        Ok(())
    })?;
    let mut encoder = encoder(out, look.pixels(film.size));
    encoder.set_animated(count, film.plays.unwrap_or(0)).map_err(unwritable)?;
    let (mut writer, mut raster, mut before) = (encoder.write_header().map_err(unwritable)?, Raster::new(look), None);

    let mut add = |frame: &Frame, delay: u16| {
        let region = Region::changed(before.replace(frame.clone()).as_ref(), frame);
        let [left, top, width, height] = region.pixels(&look).map(|pixels| pixels as u32);
        writer.reset_frame_position()?;
        writer.set_frame_dimension(width, height)?;
        writer.set_frame_position(left, top)?;
        writer.set_frame_delay(delay, 1000)?;
        writer.write_image_data(raster.draw(frame, region).as_flattened())
    };
    film.each(BEAT, (1, 2), |frame, delay| {
        let mut parts = (0..delay).step_by(LONGEST as usize).map(|done| (delay - done).min(LONGEST) as u16);
        parts.try_for_each(|part| add(frame, part)).map_err(unwritable)
    })?;
    writer.finish().map_err(unwritable)
}
