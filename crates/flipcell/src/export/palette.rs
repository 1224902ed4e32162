//! One palette for a whole GIF: exact if 256 colours will do, and otherwise chosen once, so that nothing flickers.

use std::collections::HashMap;

use quantette::PaletteSize;
use quantette::deps::palette::Srgb;
use quantette::wu::{BinnerU8x3, WuU8x3};

use crate::color::Color;
use crate::rng::Rng;

/// How many colours are kept to choose a palette from.
const SAMPLES: usize = 1 << 16;

/// Watches colours go by, in constant memory.
pub struct Census {
    /// The first 257 different ones, in order.
    distinct: Vec<Color>,
    /// A fair sample of all of them.
    sample: Vec<Color>,
    seen: u64,
    rng: Rng,
}

impl Census {
    pub fn new() -> Self {
        Self { distinct: Vec::new(), sample: Vec::new(), seen: 0, rng: Rng::new(0) }
    }

    pub fn add(&mut self, color: Color) {
        if color == Color::TRANSPARENT {
            return;
        }
        if self.distinct.len() <= 256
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
        let colors = if self.distinct.len() + usize::from(needs_clear) <= 256 {
            self.distinct
        } else {
            let sample: Vec<Srgb<u8>> =
                self.sample.iter().chain(&self.distinct).map(|color| color.channels().into()).collect();
            let chosen =
                WuU8x3::run_slice(&sample, BinnerU8x3::rgb()).map(|wu| wu.palette(PaletteSize::from_u8_clamped(255)));
            chosen
                .iter()
                .flat_map(|chosen| chosen.iter())
                .map(|color| Color::rgb(color.red, color.green, color.blue))
                .collect()
        };
        Palette { colors, nearest: HashMap::new() }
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

    pub fn bytes(&self) -> Vec<u8> {
        self.colors.iter().copied().chain(self.clear().map(|_| Color::hex(0))).flat_map(Color::channels).collect()
    }

    pub fn index(&mut self, color: Color) -> u8 {
        if let (Color::TRANSPARENT, Some(clear)) = (color, self.clear()) {
            return clear;
        }
        if self.nearest.len() >= SAMPLES {
            self.nearest.clear();
        }
        *self.nearest.entry(color).or_insert_with(|| {
            let distance = |other: &Color| {
                let [r, g, b] = [0, 1, 2].map(|i| u32::from(color.channels()[i].abs_diff(other.channels()[i])));
                2 * r * r + 4 * g * g + b * b
            };
            self.colors.iter().zip(0..=255).min_by_key(|(other, _)| distance(other)).map_or(0, |(_, index)| index)
        })
    }
}
