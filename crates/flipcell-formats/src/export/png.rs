//! PNG and APNG.

use std::io::Write;

use flipcell_core::color::Theme;
use flipcell_core::error::{Error, Result};
use flipcell_core::frame::Frame;
use flipcell_core::sprite::Sprite;
use png::{BitDepth, ColorType, Encoder, EncodingError, Filter, Writer};

use super::cell_rasterizer::{CellBox, CellRasterizer};
use super::sequence::{ExportPass, FrameSequence, TimeBase};
use super::style::ExportStyle;
use super::unwritable;

const CHUNK_BYTES: usize = 64 * 1024;
const BEAT: TimeBase = TimeBase::BROWSERS;
const UNITS_PER_SECOND: u16 = 1000;
/// The longest delay of one frame, in units.
const LONGEST: u64 = u16::MAX as u64;
/// The number of plays by which APNG means no end.
const FOR_EVER: u32 = 0;

fn encoder(out: &mut dyn Write, (width, height): (usize, usize)) -> Encoder<'static, &mut dyn Write> {
    let mut encoder = Encoder::new(out, width as u32, height as u32);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    // Cells repeat their rows, so the difference from the row above is nearly all zeroes.
    encoder.set_filter(Filter::Up);
    encoder
}

fn write_pixels(pixels: &[[u8; 4]], size: (usize, usize), out: &mut dyn Write) -> Result<()> {
    let mut writer = encoder(out, size).write_header().map_err(fault)?;
    writer.write_image_data(pixels.as_flattened()).map_err(fault)?;
    writer.finish().map_err(fault)
}

pub fn write_sprite(sprite: &Sprite, out: &mut dyn Write) -> Result<()> {
    let image = sprite.image(Theme::Dark);
    let mut writer = encoder(out, (image.width, image.height)).write_header().map_err(fault)?;
    // A row at a time, since there may be no room for a second copy of a large photo.
    let mut stream = writer.stream_writer_with_size(CHUNK_BYTES).map_err(fault)?;
    for row in image.pixels().chunks_exact(image.width.max(1)) {
        let rgba: Vec<[u8; 4]> = row.iter().map(|pixel| pixel.to_rgba()).collect();
        stream.write_all(rgba.as_flattened())?;
    }
    stream.finish().map_err(fault)?;
    writer.finish().map_err(fault)
}

pub fn write_still(sequence: &FrameSequence<'_>, style: ExportStyle, out: &mut dyn Write) -> Result<()> {
    let frame = &sequence.still()?;
    let pixels = CellRasterizer::new(style, &sequence.missing).draw(frame, CellBox::changed(None, frame));
    write_pixels(&pixels, style.pixels(frame.size()), out)
}

pub fn write_animated(sequence: &FrameSequence<'_>, style: ExportStyle, out: &mut dyn Write) -> Result<()> {
    // The header says how many frames follow.
    let mut count = 0;
    sequence.each(BEAT, ExportPass::FIRST_OF_TWO, |_, delay| {
        count += delay.div_ceil(LONGEST) as u32;
        Ok(())
    })?;
    let mut encoder = encoder(out, style.pixels(sequence.size));
    encoder.set_animated(count, sequence.plays.unwrap_or(FOR_EVER)).map_err(fault)?;
    let mut writer = encoder.write_header().map_err(fault)?;

    let mut cell_rasterizer = CellRasterizer::new(style, &sequence.missing);
    let mut before: Option<Frame> = None;
    sequence.each(BEAT, ExportPass::SECOND_OF_TWO, |frame, mut delay| {
        // A delay too long for the format is spread over several frames.
        while delay > 0 {
            let part = delay.min(LONGEST);
            let region = CellBox::changed(before.as_ref(), frame);
            write_frame(&mut writer, &mut cell_rasterizer, frame, region, part as u16).map_err(fault)?;
            before = Some(frame.clone());
            delay -= part;
        }
        Ok(())
    })?;
    writer.finish().map_err(fault)
}

fn write_frame(
    writer: &mut Writer<&mut dyn Write>,
    cell_rasterizer: &mut CellRasterizer,
    frame: &Frame,
    region: CellBox,
    delay: u16,
) -> Result<(), EncodingError> {
    let place = region.pixels(&cell_rasterizer.style);
    // The writer holds a new size against the old position, so that goes first.
    writer.reset_frame_position()?;
    writer.set_frame_dimension(place.width as u32, place.height as u32)?;
    writer.set_frame_position(place.left as u32, place.top as u32)?;
    writer.set_frame_delay(delay, UNITS_PER_SECOND)?;
    writer.write_image_data(cell_rasterizer.draw(frame, region).as_flattened())
}

fn fault(error: EncodingError) -> Error {
    let fault = unwritable(&error);
    match error {
        EncodingError::IoError(source) => fault.with_source(source),
        source => fault.with_source(source),
    }
}
