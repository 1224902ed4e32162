//! Packs frames into three streams of numbers, for glyphs, inks and backgrounds, which deflate well.
//!
//! The still is exact. What differs from it is seen only in passing, so its colours may be a little off.

use std::collections::HashMap;
use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use flipcell_core::color::Color;
use flipcell_core::error::Result;
use flipcell_core::frame::{Cell, Frame};

use super::tables::Tables;

/// A number in a stream picks one of so many guesses, or else is this much more than a place in a table.
const GUESSES: usize = 5;
/// How far a channel of a passing colour may be from the true one.
const TOLERANCE: u8 = 14;
/// A passing colour that no guess is near is rounded to multiples of this, so that there are few.
const COLOR_STEP: u16 = 17;
/// A passing cell whose two colours are this close in every channel takes their mean.
const FLAT_DIFFERENCE: u8 = 24;

/// One of the three streams, with what its guesses are made from. All values are places in a table.
#[derive(Default)]
struct Plane {
    bytes: Vec<u8>,
    still: Vec<u32>,
    last_frame: Vec<u32>,
    /// For a theme and a value in the theme before it, the value that last went with that.
    counterparts: HashMap<(usize, u32), u32>,
}

impl Plane {
    /// Adds a frame of pictures that are each `area` cells. `choose` is given a cell's place and the guesses at it.
    fn add(&mut self, count: usize, cols: usize, area: usize, mut choose: impl FnMut(usize, &[Option<u32>]) -> u32) {
        let mut values: Vec<u32> = Vec::with_capacity(count);
        for at in 0..count {
            let in_last_theme = at.checked_sub(area).map(|before| (at / area, values[before]));
            let guesses: [Option<u32>; GUESSES] = [
                in_last_theme.map(|key| self.counterparts.get(&key).copied().unwrap_or(key.1)),
                self.last_frame.get(at).copied(),
                at.checked_sub(1).map(|left| values[left]),
                at.checked_sub(cols).map(|above| values[above]),
                self.still.get(at).copied(),
            ];
            let value = choose(at, &guesses);
            let guess = guesses.iter().position(|&guess| guess == Some(value));
            push_number(&mut self.bytes, guess.map_or(GUESSES as u32 + value, |guess| guess as u32));
            self.counterparts.extend(in_last_theme.map(|key| (key, value)));
            values.push(value);
        }
        if self.still.is_empty() {
            self.still.clone_from(&values);
        }
        self.last_frame = values;
    }
}

pub struct Packer<'a> {
    tables: &'a mut Tables,
    still: Frame,
    /// The cells of one theme's picture.
    area: usize,
    planes: [Plane; 3],
}

impl<'a> Packer<'a> {
    /// The still comes first in the streams. It and each frame have the pictures of so many themes.
    pub fn new(still: &Frame, themes: usize, tables: &'a mut Tables) -> Self {
        let area = still.size().area() / themes;
        let mut packer = Self { tables, still: still.clone(), area, planes: Default::default() };
        packer.add(still);
        packer
    }

    pub fn add(&mut self, frame: &Frame) {
        let Self { tables, still, area, planes: [glyphs, inks, backgrounds] } = self;
        let cols = usize::from(frame.size().cols);
        let is_at_rest: Vec<bool> = frame.cells().zip(still.cells()).map(|(cell, at_rest)| cell == at_rest).collect();
        let simplest = |(cell, &is_at_rest): (Cell, &bool)| if is_at_rest { cell } else { flattened(cell) };
        let cells: Vec<Cell> = frame.cells().zip(&is_at_rest).map(simplest).collect();

        glyphs.add(cells.len(), cols, *area, |at, _| tables.glyph_place(cells[at]));
        for (plane, color_of) in [(inks, Cell::fg as fn(Cell) -> Color), (backgrounds, Cell::bg)] {
            plane.add(cells.len(), cols, *area, |at, guesses| {
                let color = color_of(cells[at]);
                if is_at_rest[at] {
                    return tables.color_place(color);
                }
                let near = guesses.iter().flatten().find(|&&guess| is_near(tables.color(guess), color, TOLERANCE));
                near.copied().unwrap_or_else(|| tables.color_place(rounded(color)))
            });
        }
    }

    /// The three streams, each deflated and in Base64.
    pub fn finish(self) -> Result<Vec<String>> {
        self.planes.iter().map(|plane| deflated(&plane.bytes)).collect()
    }
}

/// In Base64.
pub fn deflated(bytes: &[u8]) -> Result<String> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    Ok(STANDARD.encode(encoder.finish()?))
}

/// LEB128: seven bits a byte, the lowest first, with the top bit set on all but the last.
fn push_number(bytes: &mut Vec<u8>, mut number: u32) {
    const MORE: u32 = 0x80;
    while number >= MORE {
        bytes.push((number % MORE + MORE) as u8);
        number /= MORE;
    }
    bytes.push(number as u8);
}

fn is_near(one: Color, other: Color, tolerance: u8) -> bool {
    let are_close = || one.channels().into_iter().zip(other.channels()).all(|(a, b)| a.abs_diff(b) <= tolerance);
    one == other || (one.is_rgb() && other.is_rgb() && are_close())
}

fn flattened(cell: Cell) -> Cell {
    let is_flat = cell.is_pixels() && cell.fg().is_rgb() && is_near(cell.fg(), cell.bg(), FLAT_DIFFERENCE);
    if is_flat { cell.with_char(' ').with_colors(Color::DEFAULT, cell.fg().mix(cell.bg(), 0.5)) } else { cell }
}

fn rounded(color: Color) -> Color {
    let nearest = |channel: u8| ((u16::from(channel) + COLOR_STEP / 2) / COLOR_STEP * COLOR_STEP) as u8;
    let [r, g, b] = color.channels().map(nearest);
    if color.is_rgb() { Color::rgb(r, g, b) } else { color }
}
