//! GIF.

use std::io::Write;

use flipcell_core::color::Color;
use flipcell_core::error::{Error, Result};
use flipcell_core::frame::{Cell, Frame};
use flipcell_core::time::millis;
use gif::{DisposalMethod, Encoder, EncodingError, Repeat};

use super::cell_rasterizer::{CellBox, CellRasterizer, is_changed};
use super::lzw::Lzw;
use super::palette::{Census, Palette};
use super::sequence::{ExportPass, FrameSequence, TimeBase};
use super::style::{ExportStyle, Tones};
use super::unwritable;

/// Browsers stretch any delay under two hundredths to ten.
const BEAT: TimeBase = TimeBase { unit: millis(10), shortest: 2 };
/// A delay too long for the format is spread over several frames of ten minutes.
const LONG_DELAY_PART: u16 = 60_000;

pub fn write(sequence: &FrameSequence<'_>, style: ExportStyle, out: &mut dyn Write) -> Result<()> {
    let palette = choose_palette(sequence, style)?;
    let table = palette.table();
    let (width, height) = style.pixels(sequence.size);
    let mut encoder = Encoder::new(out, width as u16, height as u16, table.as_flattened()).map_err(fault)?;
    if let Some(repeat) = repeat(sequence.plays) {
        encoder.set_repeat(repeat).map_err(fault)?;
    }

    let mut painter = FrameDiffer {
        palette,
        cell_rasterizer: CellRasterizer::new(style, &sequence.missing),
        lzw: Lzw::new(table.len()),
        before: None,
    };
    sequence.each(BEAT, ExportPass::SECOND_OF_TWO, |frame, mut delay| {
        while delay > 0 {
            let part = u16::try_from(delay).unwrap_or(LONG_DELAY_PART);
            encoder.write_lzw_pre_encoded_frame(&painter.image(frame, part)).map_err(fault)?;
            delay -= u64::from(part);
        }
        Ok(())
    })?;
    encoder.into_inner().map_err(fault)?;
    Ok(())
}

fn choose_palette(sequence: &FrameSequence<'_>, style: ExportStyle) -> Result<Palette> {
    let mut census = Census::new();
    let mut before: Option<Frame> = None;
    sequence.each(BEAT, ExportPass::FIRST_OF_TWO, |frame, _| {
        for (index, cell) in frame.cells().enumerate() {
            if is_changed(before.as_ref(), frame, index) {
                let Tones { paper, ink } = style.colors(cell);
                census.add(paper);
                census.add(ink);
            }
        }
        before = Some(frame.clone());
        Ok(())
    })?;
    Ok(census.into_palette(style.transparent))
}

/// The file counts the repeats after the first play, and says nothing if there are none.
fn repeat(plays: Option<u32>) -> Option<Repeat> {
    match plays {
        Some(1) => None,
        Some(plays) => Some(Repeat::Finite((plays - 1).try_into().unwrap_or(u16::MAX))),
        None => Some(Repeat::Infinite),
    }
}

/// Turns each frame into the image that takes a viewer to it from the one before.
struct FrameDiffer {
    palette: Palette,
    cell_rasterizer: CellRasterizer,
    lzw: Lzw,
    before: Option<Frame>,
}

impl FrameDiffer {
    fn image(&mut self, frame: &Frame, delay: u16) -> gif::Frame<'_> {
        let style = self.cell_rasterizer.style;
        let before = self.before.replace(frame.clone());
        // Over a transparent background a pixel can be removed only by clearing, so each frame stands alone.
        let stands_alone = style.transparent;
        let kept = if stands_alone { None } else { before.as_ref() };
        let region = if stands_alone && before.is_some() {
            let is_visible = |index: usize| style.colors(Cell(frame.cells[index])) != Tones::both(Color::TRANSPARENT);
            CellBox::around(frame.size(), is_visible)
        } else {
            CellBox::changed(kept, frame)
        };
        let clear = if stands_alone || kept.is_some() { self.palette.clear() } else { None };
        let pixels = self.draw(frame, region, kept, clear);

        let place = region.pixels(&style);
        gif::Frame {
            delay,
            dispose: if stands_alone { DisposalMethod::Background } else { DisposalMethod::Keep },
            transparent: clear,
            left: place.left as u16,
            top: place.top as u16,
            width: place.width as u16,
            height: place.height as u16,
            buffer: self.lzw.compress(&pixels).into(),
            ..gif::Frame::default()
        }
    }

    /// The region as entries of the palette. Cells that are as in `kept` are left `clear`, if there is such an entry.
    fn draw(&mut self, frame: &Frame, region: CellBox, kept: Option<&Frame>, clear: Option<u8>) -> Vec<u8> {
        let is_drawn = |index: usize| clear.is_none() || is_changed(kept, frame, index);
        // Neighbours are mostly alike, so remembering the last saves most looks into the palette.
        let mut last_colors = Tones::both(Color::DEFAULT);
        let mut last_entries = Tones::both(0);
        self.cell_rasterizer.draw_over(clear.unwrap_or(0), frame, region, is_drawn, |colors| {
            if colors != last_colors {
                last_colors = colors;
                last_entries = colors.map(|color| self.palette.index(color));
            }
            last_entries
        })
    }
}

fn fault(error: EncodingError) -> Error {
    let fault = unwritable(&error);
    match error {
        EncodingError::Io(source) => fault.with_source(source),
        source => fault.with_source(source),
    }
}
