//! The ways to divide a cell into samples, and the glyph for each pattern of them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::error::named;

/// How finely a cell is divided. Changing the mode moves nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// One sample a cell, drawn as `#` or the stage's own character.
    Ascii,
    /// Two samples a cell, in exact colours. Every Unicode terminal has these glyphs.
    #[default]
    Half,
    /// 2x2 samples in two colours.
    Quadrant,
    /// 2x3 samples in two colours. Needs a recent terminal or font.
    Sextant,
    /// 2x4 samples in two colours. Needs a very recent terminal or font.
    Octant,
    /// 2x4 dots of one ink over a background.
    Braille,
}

named!(Mode, "mode", {
    "ascii" => Ascii,
    "half" => Half,
    "quadrant" => Quadrant,
    "sextant" => Sextant,
    "octant" => Octant,
    "braille" => Braille,
});

const QUADRANTS: [char; 16] = [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// Unicode lists the octants in pattern order, leaving out those that other characters already draw.
static OCTANTS: LazyLock<Vec<char>> = LazyLock::new(|| {
    let mut fresh = '\u{1cd00}'..='\u{1cde5}';
    let existing = |mask: u8| match mask {
        0x01 => Some('\u{1cea8}'),
        0x02 => Some('\u{1ceab}'),
        0x03 => Some('\u{1fb82}'),
        0x14 => Some('\u{1fbe6}'),
        0x28 => Some('\u{1fbe7}'),
        0x3f => Some('\u{1fb85}'),
        0x40 => Some('\u{1cea3}'),
        0x80 => Some('\u{1cea0}'),
        0xc0 => Some('▂'),
        0xfc => Some('▆'),
        _ if mask & 0x33 == mask >> 2 & 0x33 => Some(QUADRANTS[usize::from(mask & 3 | mask >> 2 & 12)]),
        _ => None,
    };
    (0..=255).filter_map(|mask| existing(mask).or_else(|| fresh.next())).collect()
});

static PATTERNS: LazyLock<BTreeMap<char, (Mode, u8)>> = LazyLock::new(|| {
    // Coarser modes come last, so that a glyph shared by several is known by the coarsest.
    let modes = [Mode::Braille, Mode::Octant, Mode::Sextant, Mode::Quadrant, Mode::Half];
    let glyphs = |mode: Mode| (0..=mode.full()).map(move |mask| (mode.glyph(mask), (mode, mask)));
    modes.into_iter().flat_map(glyphs).collect()
});

impl Mode {
    /// Every mode, from the coarsest.
    pub const ALL: &[Self] = &[Self::Ascii, Self::Half, Self::Quadrant, Self::Sextant, Self::Octant, Self::Braille];

    /// Samples across and down a cell.
    pub(crate) fn grid(self) -> (usize, usize) {
        match self {
            Self::Ascii => (1, 1),
            Self::Half => (1, 2),
            Self::Quadrant => (2, 2),
            Self::Sextant => (2, 3),
            Self::Octant | Self::Braille => (2, 4),
        }
    }

    /// The mask with every sample set.
    pub(crate) fn full(self) -> u8 {
        let (across, down) = self.grid();
        u8::MAX >> (8 - across * down)
    }

    /// The glyph that inks the samples of `mask`, whose bits run in reading order.
    pub(crate) fn glyph(self, mask: u8) -> char {
        let from_code = |code: u32| char::from_u32(code).unwrap_or(' ');
        let index = usize::from(mask);
        match (self, mask) {
            (_, 0) => ' ',
            (Self::Ascii, _) => '#',
            (Self::Half, _) => [' ', '▀', '▄', '█'][index],
            (Self::Quadrant, _) => QUADRANTS[index],
            (Self::Sextant, 21) => '▌',
            (Self::Sextant, 42) => '▐',
            (Self::Sextant, 63) => '█',
            (Self::Sextant, _) => from_code(0x1fb00 + u32::from(mask - 1 - mask / 21)),
            (Self::Octant, _) => OCTANTS[index],
            (Self::Braille, _) => {
                let dots = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];
                from_code((0..8).filter(|bit| mask >> bit & 1 == 1).fold(0x2800, |code, bit| code | dots[bit]))
            }
        }
    }

    /// The mode and mask that `glyph` draws, if it is a block or braille pattern.
    pub(crate) fn pattern(glyph: char) -> Option<(Self, u8)> {
        PATTERNS.get(&glyph).copied()
    }
}

#[test]
fn glyphs_match_their_unicode_names() {
    assert_eq!(OCTANTS.len(), 256);
    assert_eq!(Mode::Octant.glyph(0b100), '\u{1cd00}', "BLOCK OCTANT-3");
    assert_eq!(Mode::Octant.glyph(0b1111_1110), '\u{1cde5}', "BLOCK OCTANT-2345678");
    assert_eq!(Mode::Sextant.glyph(0b1_0110), '\u{1fb14}', "BLOCK SEXTANT-235");
    assert_eq!(Mode::Sextant.glyph(0b11_1110), '\u{1fb3b}', "BLOCK SEXTANT-23456");
    assert_eq!(Mode::Braille.glyph(0b0100_0110), '⡊', "BRAILLE PATTERN DOTS-247");
}
