//! The nearest palette colour, as the eye judges it.

use std::ops::Range;

use super::oklab::Oklab;
use super::{Color, ColorDepth, FIRST_FIXED};

/// The cache has a slot for each number of this many bits.
const CACHE_BITS: u32 = 12;
/// Knuth's multiplier for hashing: a prime near 2^32 divided by the golden ratio.
const SPREAD: u32 = 0x9e37_79b1;

// The 256 have many dark greys and few dark colours, so the nearest to a navy is a grey. A colour that is dark but not
// nearly black, and clearly coloured, therefore keeps its hue instead. These were chosen by eye, on skies and stone.
const DARK: Range<f32> = 0.15..0.5;
const LEAST_CHROMA_PER_LIGHTNESS: f32 = 0.2;
const MOST_CHROMA_OF_GREY: f32 = 0.01;
const EXTRA_HUE_WEIGHT: f32 = 2.0;

/// Maps colours onto the 256 or the 16, remembering recent answers.
#[derive(Clone, Debug)]
pub(crate) struct Reducer {
    choices: Vec<PaletteEntry>,
    /// Palette colours below this index pass unchanged.
    kept: usize,
    keeps_dark_hues: bool,
    cache: Vec<Answer>,
}

#[derive(Clone, Debug)]
struct PaletteEntry {
    color: Color,
    oklab: Oklab,
}

#[derive(Clone, Debug, Default)]
struct Answer {
    asked: Color,
    nearest: Color,
}

impl Reducer {
    /// `None` if the depth has no palette to reduce to.
    pub fn new(depth: ColorDepth) -> Option<Self> {
        // With 256 colours the first 16 are passed over, since the user's theme may have changed them.
        let indexes = match depth {
            ColorDepth::Ansi256 => FIRST_FIXED..=u8::MAX,
            ColorDepth::Ansi16 => 0..=FIRST_FIXED - 1,
            ColorDepth::TrueColor | ColorDepth::None => return None,
        };
        let kept = usize::from(*indexes.end()) + 1;
        let choices =
            indexes.map(Color::palette).map(|color| PaletteEntry { color, oklab: Oklab::of(color) }).collect();
        Some(Self {
            choices,
            kept,
            keeps_dark_hues: depth == ColorDepth::Ansi256,
            cache: vec![Answer::default(); 1 << CACHE_BITS],
        })
    }

    /// The same, for dithering, which makes a dark colour by mixing a bright one with greys.
    pub fn for_mixing(depth: ColorDepth) -> Option<Self> {
        Some(Self { keeps_dark_hues: false, ..Self::new(depth)? })
    }

    pub fn reduce(&mut self, color: Color) -> Color {
        if !color.is_rgb() && color.palette_index().is_none_or(|index| usize::from(index) < self.kept) {
            return color;
        }
        let slot = (color.0.wrapping_mul(SPREAD) >> (u32::BITS - CACHE_BITS)) as usize;
        if self.cache[slot].asked != color {
            self.cache[slot] = Answer { asked: color, nearest: self.nearest(color) };
        }
        self.cache[slot].nearest
    }

    fn nearest(&self, color: Color) -> Color {
        let oklab = Oklab::of(color);
        let is_dark_colour =
            DARK.contains(&oklab.lightness) && oklab.chroma() >= LEAST_CHROMA_PER_LIGHTNESS * oklab.lightness;
        let distance = |other: Oklab| match oklab.difference(other) {
            plain if !(self.keeps_dark_hues && is_dark_colour) => plain,
            _ if other.chroma() < MOST_CHROMA_OF_GREY => f32::INFINITY,
            plain => plain + EXTRA_HUE_WEIGHT * oklab.hue_difference(other),
        };
        // Floats that are not negative order like their bits.
        let nearest = self.choices.iter().min_by_key(|choice| distance(choice.oklab).to_bits());
        nearest.map_or(color, |choice| choice.color)
    }
}
