//! The 16 colours of a DOS screen.

use crate::color::Color;

// The bits of an ANSI colour number.
pub const RED: u8 = 1;
pub const GREEN: u8 = 2;
pub const BLUE: u8 = 4;
pub const BRIGHT: u8 = 8;

/// One of the 16 VGA colours, by its ANSI number.
pub fn color(index: u8) -> Color {
    const ONE_THIRD: u8 = 0x55;
    const TWO_THIRDS: u8 = 0xaa;
    if index == RED | GREEN {
        // The monitor turned dark yellow into brown.
        return Color::rgb(TWO_THIRDS, ONE_THIRD, 0);
    }
    let base = if index & BRIGHT == 0 { 0 } else { ONE_THIRD };
    let level = |bit: u8| if index & bit == 0 { base } else { base + TWO_THIRDS };
    Color::rgb(level(RED), level(GREEN), level(BLUE))
}
