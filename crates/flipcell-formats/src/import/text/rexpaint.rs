//! REXPaint's `.xp`, once unpacked: layers of cells, column by column.

use flipcell_core::animation::{Playback, Sheet};
use flipcell_core::color::Color;
use flipcell_core::error::{Error, Result};
use flipcell_core::frame::{Cell, Frame};
use flipcell_core::limits;
use flipcell_core::sprite::Sprite;

use super::dos;
use crate::import::damaged;

/// The background that marks a cell as not drawn.
const TRANSPARENT: [u8; 3] = [255, 0, 255];
/// REXPaint makes far fewer, so a file that claims more is something else.
const MOST_LAYERS: i32 = 255;
/// A character code of four bytes, and two colours of three.
const CELL_BYTES: usize = 10;

pub fn read(mut bytes: &[u8]) -> Result<Sheet> {
    // Versions are negative, and old files have none.
    let first = i32::from_le_bytes(take(&mut bytes)?);
    let layers = if first < 0 { i32::from_le_bytes(take(&mut bytes)?) } else { first };
    if !(1..=MOST_LAYERS).contains(&layers) {
        return Err(damaged("REXPaint or durdraw file", &format!("{layers} layers")));
    }
    let mut picture: Option<Frame> = None;
    for _ in 0..layers {
        let cols = u32::from_le_bytes(take(&mut bytes)?);
        let rows = u32::from_le_bytes(take(&mut bytes)?);
        let size = limits::check_stage(cols.into(), rows.into())?;
        let mut cells = bytes.split_off(..size.area() * CELL_BYTES).ok_or_else(cut_short)?;
        let frame = picture.get_or_insert_with(|| Frame::new(size.cols, size.rows));
        for col in 0..size.cols {
            for row in 0..size.rows {
                if let Some(cell) = take_cell(&mut cells)? {
                    frame.set(col, row, cell);
                }
            }
        }
    }
    Ok(Sheet::new(picture.as_ref().map(Sprite::from_frame)).with_playback(Playback::ONCE))
}

/// The next cell, unless it is transparent.
fn take_cell(bytes: &mut &[u8]) -> Result<Option<Cell>> {
    let code = u32::from_le_bytes(take(bytes)?);
    let fg = take(bytes)?;
    let bg = take(bytes)?;
    if bg == TRANSPARENT {
        return Ok(None);
    }
    let glyph = match u8::try_from(code) {
        Ok(byte) => dos::cp437(byte),
        Err(_) => char::from_u32(code).unwrap_or('?'),
    };
    let color = |[r, g, b]: [u8; 3]| Color::rgb(r, g, b);
    Ok(Some(Cell::new(glyph, color(fg), color(bg))))
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk().ok_or_else(cut_short)?;
    *bytes = rest;
    Ok(*first)
}

fn cut_short() -> Error {
    damaged("REXPaint file", "it ends inside a layer")
}
