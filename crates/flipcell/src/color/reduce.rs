//! The nearest palette colour, as the eye judges it.

use super::{Color, ColorDepth, Theme};

/// An RGB colour in Oklab, where distance follows perceived difference.
pub(super) fn oklab(color: Color) -> [f32; 3] {
    // A cubic fit of the sRGB curve is close enough for choosing among 256 colours.
    let linear = |byte: u8| {
        let c = f32::from(byte) / 255.0;
        c * (c * (c * 0.305_306 + 0.682_171) + 0.012_523)
    };
    let [r, g, b] = color.channels().map(linear);
    let l = libm::cbrtf(0.412_221 * r + 0.536_333 * g + 0.051_446 * b);
    let m = libm::cbrtf(0.211_903 * r + 0.680_700 * g + 0.107_397 * b);
    let s = libm::cbrtf(0.088_302 * r + 0.281_719 * g + 0.629_979 * b);
    [
        0.210_454 * l + 0.793_618 * m - 0.004_072 * s,
        1.977_998 * l - 2.428_592 * m + 0.450_594 * s,
        0.025_904 * l + 0.782_772 * m - 0.808_676 * s,
    ]
}

/// Maps colours onto the 256 or the 16, remembering recent answers.
#[derive(Clone, Debug)]
pub(crate) struct Reducer {
    choices: Vec<(Color, [f32; 3])>,
    /// Palette colours below this index pass unchanged.
    kept: usize,
    cache: Vec<(Color, Color)>,
}

impl Reducer {
    const CACHE_BITS: u32 = 12;

    /// `None` if the depth has no palette to reduce to.
    pub fn new(depth: ColorDepth) -> Option<Self> {
        // With 256 colours the first 16 are passed over, since the user's theme may have changed them.
        let indexes = match depth {
            ColorDepth::Ansi256 => 16..=255,
            ColorDepth::Ansi16 => 0..=15,
            ColorDepth::TrueColor | ColorDepth::None => return None,
        };
        let kept = usize::from(*indexes.end()) + 1;
        let choices = indexes.map(Color::palette).map(|color| (color, oklab(color.resolved(Theme::Dark)))).collect();
        Some(Self { choices, kept, cache: vec![Default::default(); 1 << Self::CACHE_BITS] })
    }

    pub fn reduce(&mut self, color: Color) -> Color {
        if !color.is_rgb() && color.palette_index().is_none_or(|index| usize::from(index) < self.kept) {
            return color;
        }
        let slot = (color.0.wrapping_mul(0x9e37_79b1) >> (32 - Self::CACHE_BITS)) as usize;
        if self.cache[slot].0 != color {
            self.cache[slot] = (color, self.nearest(color));
        }
        self.cache[slot].1
    }

    fn nearest(&self, color: Color) -> Color {
        let [l, a, b] = oklab(color.resolved(Theme::Dark));
        // Hue counts double, or muted colours would all turn grey. Non-negative floats order like their bits.
        let distance = |to: &[f32; 3]| {
            let (dl, da, db) = (l - to[0], a - to[1], b - to[2]);
            (dl * dl + 2.0 * (da * da + db * db)).to_bits()
        };
        self.choices.iter().min_by_key(|(_, lab)| distance(lab)).map_or(color, |&(choice, _)| choice)
    }
}
