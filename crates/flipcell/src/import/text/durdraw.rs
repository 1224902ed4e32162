//! durdraw's JSON movies.

use serde_json::Value;

use super::{Budget, dos};
use crate::animation::Sheet;
use crate::color::Color;
use crate::error::Result;
use crate::frame::{Cell, Frame};
use crate::import::damaged;
use crate::sprite::Sprite;
use crate::time::secs;

pub fn read(movie: &Value) -> Result<Sheet> {
    let side = |real: &str, documented: &str| movie[real].as_u64().or(movie[documented].as_u64());
    let (Some(cols), Some(rows), Some(frames)) =
        (side("sizeX", "columns"), side("sizeY", "lines"), movie["frames"].as_array())
    else {
        return Err(damaged("durdraw file", "it has no size or no frames"));
    };
    let usual_delay = 1.0 / movie["framerate"].as_f64().filter(|&rate| rate > 0.0).unwrap_or(8.0);
    let colors = Colors {
        has_256: movie["colorFormat"] == "256",
        is_old: movie["formatVersion"].as_u64().is_some_and(|v| v < 6),
    };

    let mut budget = Budget::default();
    let frame = |source: &Value| {
        let size = budget.add(cols, rows)?;
        let mut frame = Frame::new(size.cols, size.rows);
        for (row, line) in (0..size.rows).zip(source["contents"].as_array().into_iter().flatten()) {
            for (col, glyph) in (0..size.cols).zip(line.as_str().unwrap_or_default().chars()) {
                let pair = &source["colorMap"][usize::from(col)][usize::from(row)];
                let [fg, bg] = [0, 1].map(|i| pair[i].as_u64().unwrap_or(0) as u8);
                frame.set(col, row, Cell::new(glyph, colors.fg(fg), colors.bg(bg)));
            }
        }
        let delay = source["delay"].as_f64().filter(|&delay| delay > 0.0).unwrap_or(usual_delay);
        Ok((Sprite::from_frame(&frame), secs(delay)))
    };
    Ok(Sheet::timed(frames.iter().map(frame).collect::<Result<Vec<_>>>()?))
}

struct Colors {
    has_256: bool,
    is_old: bool,
}

/// A colour by its number on a DOS screen, which has red and blue the other way round.
fn dos_color(number: u8) -> Color {
    dos::vga(number & 0b1010 | (number & 1) << 2 | number >> 2 & 1)
}

impl Colors {
    fn fg(&self, number: u8) -> Color {
        match number {
            16.. if self.has_256 && !(self.is_old && number == 16) => Color::palette(number),
            _ if self.has_256 && !self.is_old => dos_color(number),
            8 if self.has_256 => Color::palette(241),
            9.. if self.has_256 => dos_color(number - 1),
            0 => dos_color(0),
            _ if !self.is_old => dos_color(number.saturating_sub(1)),
            // Old files count white, cyan, magenta, blue, yellow, green, red and black from 1, then the bright ones.
            _ => dos::vga((7 - number.saturating_sub(1) % 8) | if number > 8 { 8 } else { 0 }),
        }
    }

    fn bg(&self, number: u8) -> Color {
        match number {
            _ if self.has_256 => Color::DEFAULT,
            1..=7 if self.is_old => dos::vga(8 - number),
            1..=7 => dos_color(number),
            _ => Color::DEFAULT,
        }
    }
}
