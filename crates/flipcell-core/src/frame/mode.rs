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

// Each table is indexed by a mask, whose bits are the samples in reading order.
const HALVES: [char; 4] = [' ', '▀', '▄', '█'];
const QUADRANTS: [char; 16] = [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// Unicode lists the octants in pattern order, leaving out those that other characters already draw.
static OCTANTS: LazyLock<Vec<char>> = LazyLock::new(|| {
    let mut block_octants = '\u{1cd00}'..='\u{1cde5}';
    (0..=u8::MAX).filter_map(|mask| octant_by_another_name(mask).or_else(|| block_octants.next())).collect()
});

/// The mode and the mask of every glyph that a mode draws.
static PATTERNS: LazyLock<BTreeMap<char, (Mode, u8)>> = LazyLock::new(|| {
    let mut patterns = BTreeMap::new();
    // Coarser modes come last, so that a glyph shared by several is known by the coarsest.
    for mode in [Mode::Braille, Mode::Octant, Mode::Sextant, Mode::Quadrant, Mode::Half] {
        for mask in 0..=mode.full() {
            patterns.insert(mode.glyph(mask), (mode, mask));
        }
    }
    patterns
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
        u8::MAX >> (u8::BITS as usize - across * down)
    }

    /// The samples that are not in `mask`.
    pub(crate) fn complement(self, mask: u8) -> u8 {
        !mask & self.full()
    }

    /// The glyph that inks the samples of `mask`, whose bits run in reading order.
    pub(crate) fn glyph(self, mask: u8) -> char {
        if mask == 0 {
            return ' ';
        }
        match self {
            Self::Ascii => '#',
            Self::Half => HALVES[usize::from(mask)],
            Self::Quadrant => QUADRANTS[usize::from(mask)],
            Self::Sextant => sextant(mask),
            Self::Octant => OCTANTS[usize::from(mask)],
            Self::Braille => braille(mask),
        }
    }

    /// The mode and mask that `glyph` draws, if it is a block or braille pattern.
    #[doc(hidden)]
    pub fn pattern(glyph: char) -> Option<(Self, u8)> {
        PATTERNS.get(&glyph).copied()
    }
}

/// Unicode lists the sextants in pattern order, leaving out the blank, the two columns and the full block.
fn sextant(mask: u8) -> char {
    const FIRST_SEXTANT: u32 = 0x1fb00;
    const LEFT_COLUMN: u8 = 0b01_01_01;
    const RIGHT_COLUMN: u8 = 0b10_10_10;
    const BOTH_COLUMNS: u8 = LEFT_COLUMN | RIGHT_COLUMN;

    match mask {
        LEFT_COLUMN => '▌',
        RIGHT_COLUMN => '▐',
        BOTH_COLUMNS => '█',
        _ => {
            // The masks that are left out are the multiples of the left column's.
            let left_out = 1 + mask / LEFT_COLUMN;
            char::from_u32(FIRST_SEXTANT + u32::from(mask - left_out)).unwrap_or(' ')
        }
    }
}

/// The character outside the octants' own range that draws `mask`. Each pair of bits is a row, the top one last.
fn octant_by_another_name(mask: u8) -> Option<char> {
    match mask {
        0b00_00_00_01 => Some('\u{1cea8}'),
        0b00_00_00_10 => Some('\u{1ceab}'),
        0b00_00_00_11 => Some('\u{1fb82}'),
        0b00_01_01_00 => Some('\u{1fbe6}'),
        0b00_10_10_00 => Some('\u{1fbe7}'),
        0b00_11_11_11 => Some('\u{1fb85}'),
        0b01_00_00_00 => Some('\u{1cea3}'),
        0b10_00_00_00 => Some('\u{1cea0}'),
        0b11_00_00_00 => Some('▂'),
        0b11_11_11_00 => Some('▆'),
        _ => {
            let row = |number: u8| (mask >> (2 * number)) & 0b11;
            let is_quadrants = row(0) == row(1) && row(2) == row(3);
            is_quadrants.then(|| QUADRANTS[usize::from(row(0) | (row(2) << 2))])
        }
    }
}

fn braille(mask: u8) -> char {
    const BLANK_PATTERN: u32 = 0x2800;
    /// Braille's number for each dot, in reading order. Dot 1 is the lowest bit of the code.
    const DOT_NUMBERS: [u32; 8] = [1, 4, 2, 5, 3, 6, 7, 8];

    let mut code = BLANK_PATTERN;
    for (sample, number) in DOT_NUMBERS.into_iter().enumerate() {
        if mask & (1 << sample) != 0 {
            code |= 1 << (number - 1);
        }
    }
    char::from_u32(code).unwrap_or(' ')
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
