//! Real pixels, as strips of PNG. Each is written once for each stretch of time in which it stays the same.

use std::ops::Range;

use flipcell_core::color::Color;
use flipcell_core::encode::pixels::png::Packer;
use flipcell_core::error::Result;
use flipcell_core::frame::{Cell, Packed};

use super::BEAT;
use super::markup::Svg;
use crate::export::sequence::{ExportPass, FrameSequence};

const ROWS: usize = 32;

pub fn write(sequence: &FrameSequence<'_>, pass: ExportPass, svg: &mut Svg<'_>) -> Result<()> {
    let width = usize::from(sequence.size.cols);
    let mut packer = Packer::default();
    let mut write_strip = |number: usize, cells: &[Packed], shown: Range<u64>| {
        let pixels: Vec<Color> = cells.iter().map(|&cell| svg.style.colors(Cell(cell)).paper).collect();
        if pixels.iter().all(|&pixel| pixel == svg.style.backdrop()) {
            return Ok(());
        }
        let png = packer.pack(&pixels, width, &svg.style.shades);
        let place = format!(r#"y="{}" width="{width}" height="{}""#, number * ROWS, pixels.len() / width);
        svg.timed(
            &format!(r#"<image {place} style="image-rendering:pixelated" href="data:image/png;base64,{png}"/>"#),
            shown,
        )
    };
    // Each strip's cells, and when they came.
    let mut strips: Vec<(Vec<Packed>, u64)> = vec![Default::default(); usize::from(sequence.size.rows).div_ceil(ROWS)];
    let mut now = 0;
    sequence.each(BEAT, pass, |frame, delay| {
        for (number, ((shown, since), cells)) in strips.iter_mut().zip(frame.cells.chunks(width * ROWS)).enumerate() {
            if shown != cells {
                write_strip(number, shown, *since..now)?;
                cells.clone_into(shown);
                *since = now;
            }
        }
        now += delay;
        Ok(())
    })?;
    strips.iter().enumerate().try_for_each(|(number, (shown, since))| write_strip(number, shown, *since..now))
}
