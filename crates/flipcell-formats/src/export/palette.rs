//! One palette for a whole GIF: exact if 256 colours will do, and otherwise chosen once, so that nothing flickers.

use std::collections::HashMap;

use flipcell_core::color::Color;
use flipcell_core::rng::Rng;
use quantette::PaletteSize;
use quantette::deps::palette::Srgb;
use quantette::wu::{BinnerU8x3, WuU8x3};

use super::raster_as_frame::all_or_nothing;

/// How many colours are kept to choose a palette from.
const SAMPLES: usize = 1 << 16;
/// How many colours have their nearest entry remembered.
const MOST_REMEMBERED: usize = 1 << 16;
/// The size of a GIF's colour table.
const MOST_ENTRIES: usize = 256;

/// Watches colours go by, in constant memory.
pub struct Census {
    /// The first different ones, up to one more than a palette holds, in order.
    distinct: Vec<Color>,
    /// A fair sample of all of them, by reservoir sampling.
    sample: Vec<Color>,
    seen: u64,
    rng: Rng,
}

impl Census {
    pub fn new() -> Self {
        Self { distinct: Vec::new(), sample: Vec::new(), seen: 0, rng: Rng::new(0) }
    }

    pub fn add(&mut self, color: Color) {
        let color = all_or_nothing(color);
        if color == Color::TRANSPARENT {
            return;
        }
        if self.distinct.len() <= MOST_ENTRIES
            && let Err(place) = self.distinct.binary_search_by_key(&color.0, |known| known.0)
        {
            self.distinct.insert(place, color);
        }
        self.seen += 1;
        if self.sample.len() < SAMPLES {
            self.sample.push(color);
        } else if let Some(slot) = self.sample.get_mut(self.rng.below(self.seen) as usize) {
            *slot = color;
        }
    }

    /// `needs_clear` reserves an entry for transparency even if that costs exactness.
    pub fn into_palette(self, needs_clear: bool) -> Palette {
        let is_exact = self.distinct.len() + usize::from(needs_clear) <= MOST_ENTRIES;
        let colors = if is_exact { self.distinct } else { self.quantized() };
        Palette { colors, nearest: HashMap::new() }
    }

    /// The colours that best stand for all those seen, leaving one entry free for transparency.
    fn quantized(&self) -> Vec<Color> {
        let seen = self.sample.iter().chain(&self.distinct);
        let sample: Vec<Srgb<u8>> = seen.map(|color| color.channels().into()).collect();
        let Ok(quantizer) = WuU8x3::run_slice(&sample, BinnerU8x3::rgb()) else {
            return Vec::new();
        };
        let chosen = quantizer.palette(PaletteSize::from_u8_clamped((MOST_ENTRIES - 1) as u8));
        chosen.iter().map(|color| Color::rgb(color.red, color.green, color.blue)).collect()
    }
}

pub struct Palette {
    colors: Vec<Color>,
    nearest: HashMap<Color, u8>,
}

impl Palette {
    /// The entry for transparency, if there is room for one.
    pub fn clear(&self) -> Option<u8> {
        self.colors.len().try_into().ok()
    }

    /// The red, green and blue of each entry.
    pub fn table(&self) -> Vec<[u8; 3]> {
        let mut table: Vec<[u8; 3]> = self.colors.iter().map(|color| color.channels()).collect();
        if self.clear().is_some() {
            table.push([0; 3]);
        }
        table
    }

    pub fn index(&mut self, color: Color) -> u8 {
        let color = all_or_nothing(color);
        if color == Color::TRANSPARENT
            && let Some(clear) = self.clear()
        {
            return clear;
        }
        if self.nearest.len() >= MOST_REMEMBERED {
            self.nearest.clear();
        }
        *self.nearest.entry(color).or_insert_with(|| nearest(color, &self.colors))
    }
}

fn nearest(color: Color, entries: &[Color]) -> u8 {
    let found = entries.iter().enumerate().min_by_key(|&(_, &entry)| distance(color, entry));
    found.map_or(0, |(index, _)| index as u8)
}

/// The squared distance, weighted roughly by how much the eye sees of each channel.
fn distance(a: Color, b: Color) -> u32 {
    let [red, green, blue] = std::array::from_fn(|i| u32::from(a.channels()[i].abs_diff(b.channels()[i])));
    2 * red * red + 4 * green * green + blue * blue
}
