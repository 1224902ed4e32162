//! durdraw's JSON movies.

use serde_json::Value;

use super::{Budget, dos, items, positive};
use crate::animation::Sheet;
use crate::color::Color;
use crate::error::Result;
use crate::frame::{Cell, Frame};
use crate::geom::Size;
use crate::import::damaged;
use crate::sprite::Sprite;
use crate::time::secs;

const USUAL_FRAMERATE: f64 = 8.0;
/// Files of earlier versions number their colours differently.
const RENUMBERED_IN_VERSION: u64 = 6;
/// The entry of the 256 colours that old files mean by 8.
const OLD_GREY: u8 = 241;

pub fn read(movie: &Value) -> Result<Sheet> {
    let incomplete = || damaged("durdraw file", "it has no size or no frames");
    // durdraw writes the first of each pair of keys, and documents the second.
    let cols = movie["sizeX"].as_u64().or(movie["columns"].as_u64()).ok_or_else(incomplete)?;
    let rows = movie["sizeY"].as_u64().or(movie["lines"].as_u64()).ok_or_else(incomplete)?;
    let sources = movie["frames"].as_array().ok_or_else(incomplete)?;
    let usual_delay = 1.0 / positive(&movie["framerate"]).unwrap_or(USUAL_FRAMERATE);
    let colors = Colors {
        has_256: movie["colorFormat"] == "256",
        is_old: movie["formatVersion"].as_u64().is_some_and(|version| version < RENUMBERED_IN_VERSION),
    };

    let mut budget = Budget::default();
    let mut frames = Vec::new();
    for source in sources {
        let size = budget.add(cols, rows)?;
        let delay = positive(&source["delay"]).unwrap_or(usual_delay);
        frames.push((picture(source, size, &colors), secs(delay)));
    }
    Ok(Sheet::timed(frames))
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
                0..=7 => old_color(number),
                8 => Color::palette(OLD_GREY),
                9..=16 => dos_color(number - 1),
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
    let red = if number & dos::BLUE == 0 { 0 } else { dos::RED };
    let blue = if number & dos::RED == 0 { 0 } else { dos::BLUE };
    dos::vga(number & (dos::BRIGHT | dos::GREEN) | red | blue)
}

/// Old files count white, cyan, magenta, blue, yellow, green, red and black from 1, then the bright ones.
fn old_color(number: u8) -> Color {
    if number == 0 {
        return dos::vga(0);
    }
    let hue = 7 - (number - 1) % 8;
    dos::vga(if number > 8 { hue | dos::BRIGHT } else { hue })
}
