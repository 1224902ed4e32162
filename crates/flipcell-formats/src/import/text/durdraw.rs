//! durdraw's JSON movies.

use flipcell_core::animation::Sheet;
use flipcell_core::ansi::vga;
use flipcell_core::color::Color;
use flipcell_core::error::Result;
use flipcell_core::frame::{Cell, Frame};
use flipcell_core::geom::Size;
use flipcell_core::sprite::Sprite;
use flipcell_core::time::secs;
use serde_json::Value;

use super::room_for;
use crate::import::json::{items, positive};
use crate::import::{Reading, damaged};

const USUAL_FRAMERATE: f64 = 8.0;
/// Files of earlier versions number their colours differently.
const RENUMBERED_IN_VERSION: u64 = 7;
/// The highest number of a colour in an old file of 16.
const LAST_OF_16: u64 = 16;

pub fn read(movie: &Value, reading: &Reading<'_>) -> Result<Sheet> {
    let incomplete = || damaged("durdraw file", "it has no size or no frames");
    // durdraw writes the first of each pair of keys, and documents the second.
    let cols = movie["sizeX"].as_u64().or(movie["columns"].as_u64()).ok_or_else(incomplete)?;
    let rows = movie["sizeY"].as_u64().or(movie["lines"].as_u64()).ok_or_else(incomplete)?;
    let sources = movie["frames"].as_array().ok_or_else(incomplete)?;
    let usual_delay = 1.0 / positive(&movie["framerate"]).unwrap_or(USUAL_FRAMERATE);
    let is_old = movie["formatVersion"].as_u64().is_some_and(|version| version < RENUMBERED_IN_VERSION);
    // durdraw does not believe what an old file says of its colours, and looks at them.
    let has_256 = if is_old { sources.iter().any(has_high_colors) } else { movie["colorFormat"] == "256" };
    let colors = Colors { has_256, is_old };

    let mut frames = Vec::new();
    for source in sources {
        let size = room_for(frames.len(), cols, rows, reading)?;
        let delay = positive(&source["delay"]).unwrap_or(usual_delay);
        frames.push((picture(source, size, &colors), secs(delay)));
    }
    Ok(Sheet::timed(frames))
}

fn has_high_colors(source: &Value) -> bool {
    items(&source["colorMap"]).iter().flat_map(items).any(|pair| pair[0].as_u64() > Some(LAST_OF_16))
}

fn picture(source: &Value, size: Size, colors: &Colors) -> Sprite {
    let number = |value: &Value| value.as_u64().unwrap_or(0) as u8;
    let mut frame = Frame::new(size.cols, size.rows);
    for (row, line) in (0..size.rows).zip(items(&source["contents"])) {
        for (col, glyph) in (0..size.cols).zip(line.as_str().unwrap_or_default().chars()) {
            let pair = &source["colorMap"][usize::from(col)][usize::from(row)];
            let fg = colors.fg(number(&pair[0]));
            let bg = colors.bg(number(&pair[1]));
            frame.set(col, row, Cell::new(glyph, fg, bg));
        }
    }
    Sprite::from_frame(&frame)
}

/// How a file numbers its colours.
struct Colors {
    has_256: bool,
    is_old: bool,
}

impl Colors {
    fn fg(&self, number: u8) -> Color {
        match (self.has_256, self.is_old) {
            (true, false) if number < 16 => dos_color(number),
            (true, false) => Color::palette(number),
            (true, true) => match number {
                0..=8 | 16 => old_color(number),
                9..=15 => vga::color(number),
                _ => Color::palette(number),
            },
            (false, false) => dos_color(number.saturating_sub(1)),
            (false, true) => old_color(number),
        }
    }

    fn bg(&self, number: u8) -> Color {
        if self.has_256 || !(1..=7).contains(&number) {
            Color::DEFAULT
        } else if self.is_old {
            old_color(number)
        } else {
            dos_color(number)
        }
    }
}

/// A colour by its number on a DOS screen, which has red and blue the other way round.
fn dos_color(number: u8) -> Color {
    let red = if number & vga::BLUE == 0 { 0 } else { vga::RED };
    let blue = if number & vga::RED == 0 { 0 } else { vga::BLUE };
    vga::color(number & (vga::BRIGHT | vga::GREEN) | red | blue)
}

/// Old files count white, cyan, magenta, blue, yellow, green, red and black from 1, then the bright ones.
fn old_color(number: u8) -> Color {
    if number == 0 {
        return vga::color(0);
    }
    let hue = 7 - (number - 1) % 8;
    vga::color(if number > 8 { hue | vga::BRIGHT } else { hue })
}
