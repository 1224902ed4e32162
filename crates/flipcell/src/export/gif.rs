//! GIF.

use std::io::Write;

use gif::{DisposalMethod, Encoder, Repeat};

use super::film::{Beat, Film};
use super::lzw::Lzw;
use super::palette::Census;
use super::raster::{Look, Raster, Region, is_changed};
use super::unwritable;
use crate::color::Color;
use crate::error::Result;
use crate::frame::{Cell, Frame};
use crate::time::millis;

/// Browsers stretch any delay under two hundredths to ten.
const BEAT: Beat = Beat { unit: millis(10), shortest: 2 };

pub fn write(film: &Film<'_>, look: Look, out: &mut dyn Write) -> Result<()> {
    let (mut census, mut before) = (Census::new(), None::<Frame>);
    film.each(BEAT, (0, 2), |frame, _| {
        let changed = frame.cells().enumerate().filter(|&(index, _)| is_changed(before.as_ref(), frame, index));
        changed.flat_map(|(_, cell)| look.colors(cell)).for_each(|color| census.add(color));
        before = Some(frame.clone());
        Ok(())
    })?;
    let (mut palette, mut raster, mut before) =
        (census.into_palette(look.transparent), Raster::new(look), None::<Frame>);

    let table = palette.bytes();
    let ((width, height), mut lzw) = (look.pixels(film.size), Lzw::new(table.len() / 3));
    let mut encoder = Encoder::new(out, width as u16, height as u16, &table).map_err(unwritable)?;
    match film.plays {
        Some(1) => {}
        Some(plays) => {
            encoder.set_repeat(Repeat::Finite((plays - 1).try_into().unwrap_or(u16::MAX))).map_err(unwritable)?
        }
        None => encoder.set_repeat(Repeat::Infinite).map_err(unwritable)?,
    }
    // Over a transparent background a pixel can be removed only by clearing, so each frame stands alone.
    let dispose = if look.transparent { DisposalMethod::Background } else { DisposalMethod::Keep };
    film.each(BEAT, (1, 2), |frame, mut delay| {
        while delay > 0 {
            let is_visible = |index: usize| look.colors(Cell(frame.cells[index])) != [Color::TRANSPARENT; 2];
            let kept = before.as_ref().filter(|_| !look.transparent);
            let region = if look.transparent && before.is_some() {
                Region::around(film.size, is_visible)
            } else {
                Region::changed(kept, frame)
            };
            let clear = palette.clear().filter(|_| look.transparent || kept.is_some());
            let mut latest = ([Color::DEFAULT; 2], [0; 2]);
            let is_drawn = |index: usize| clear.is_none() || is_changed(kept, frame, index);
            let pixels = raster.draw_over(clear.unwrap_or(0), frame, region, is_drawn, |colors| {
                if latest.0 != colors {
                    latest = (colors, colors.map(|color| palette.index(color)));
                }
                latest.1
            });
            // A delay too long for the format is spread over several frames.
            let part = if delay > u16::MAX.into() { 60_000 } else { delay as u16 };
            let [left, top, width, height] = region.pixels(&look).map(|pixels| pixels as u16);
            let image = gif::Frame {
                delay: part,
                dispose,
                transparent: clear,
                left,
                top,
                width,
                height,
                buffer: lzw.compress(&pixels).into(),
                ..gif::Frame::default()
            };
            encoder.write_lzw_pre_encoded_frame(&image).map_err(unwritable)?;
            (before, delay) = (Some(frame.clone()), delay - u64::from(part));
        }
        Ok(())
    })?;
    encoder.into_inner().map(drop).map_err(unwritable)
}
