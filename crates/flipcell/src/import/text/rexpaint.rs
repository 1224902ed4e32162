//! REXPaint's `.xp`, once unpacked: layers of cells, column by column.

use super::{Budget, dos};
use crate::animation::{Playback, Sheet};
use crate::color::Color;
use crate::error::Result;
use crate::frame::{Cell, Frame};
use crate::import::damaged;
use crate::sprite::Sprite;

const TRANSPARENT: [u8; 3] = [255, 0, 255];

pub fn read(mut bytes: &[u8]) -> Result<Sheet> {
    let cut = || damaged("REXPaint file", "it ends inside a layer");
    let number = |bytes: &mut &[u8]| Some(i32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?));
    // Versions are negative, and old files have none.
    let first = number(&mut bytes).ok_or_else(cut)?;
    let layers = if first < 0 { number(&mut bytes).ok_or_else(cut)? } else { first };
    if !(1..=255).contains(&layers) {
        return Err(damaged("REXPaint or durdraw file", format!("{layers} layers")));
    }
    let mut picture: Option<Frame> = None;
    for _ in 0..layers {
        let (cols, rows) = number(&mut bytes).zip(number(&mut bytes)).ok_or_else(cut)?;
        let size = Budget::default().add(u64::from(cols as u32), u64::from(rows as u32))?;
        let cells = bytes.split_off(..size.area() * 10).ok_or_else(cut)?.as_chunks::<10>().0;
        let frame = picture.get_or_insert_with(|| Frame::new(size.cols, size.rows));
        let places = (0..size.cols).flat_map(|col| (0..size.rows).map(move |row| (col, row)));
        for ((col, row), &[a, b, c, d, fg @ .., red, green, blue]) in places.zip(cells) {
            let code = u32::from_le_bytes([a, b, c, d]);
            let glyph = u8::try_from(code).map_or(char::from_u32(code).unwrap_or('?'), dos::cp437);
            if [red, green, blue] != TRANSPARENT {
                frame.set(col, row, Cell::new(glyph, Color::rgb(fg[0], fg[1], fg[2]), Color::rgb(red, green, blue)));
            }
        }
    }
    Ok(Sheet::new(picture.as_ref().map(Sprite::from_frame)).with_playback(Playback::ONCE))
}
