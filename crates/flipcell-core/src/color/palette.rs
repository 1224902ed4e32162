//! The terminal's 256 colours, laid out as in xterm: eight normal, eight bright, a cube, and a ramp of greys.

use super::Color;

/// The bright twin of each normal colour is this much further on.
pub(crate) const FIRST_BRIGHT: u8 = 8;
/// From here on, the colours do not follow the user's theme.
pub(crate) const FIRST_FIXED: u8 = 16;
const CUBE_SIDE: u8 = 6;
const FIRST_GREY: u8 = FIRST_FIXED + CUBE_SIDE.pow(3);

/// The 16 colours as pictures show them, where there is no terminal to choose.
const SIXTEEN: [u32; 16] = [
    0x000000, 0xcd3131, 0x2fae5b, 0xe0b828, 0x2f6fd0, 0xb44fc4, 0x22a7bd, 0xcccccc, //
    0x6e6e6e, 0xff5c57, 0x5af078, 0xfff05a, 0x61a6ff, 0xff7de9, 0x62ecf5, 0xffffff,
];

/// The RGB colour that an index usually stands for.
#[inline]
pub(super) fn typical(index: u8) -> Color {
    match index {
        0..FIRST_FIXED => Color::hex(SIXTEEN[usize::from(index)]),
        FIRST_FIXED..FIRST_GREY => {
            let place = index - FIRST_FIXED;
            let red = place / (CUBE_SIDE * CUBE_SIDE);
            let green = place / CUBE_SIDE % CUBE_SIDE;
            let blue = place % CUBE_SIDE;
            Color::rgb(cube_level(red), cube_level(green), cube_level(blue))
        }
        FIRST_GREY.. => {
            let level = grey_level(index - FIRST_GREY);
            Color::rgb(level, level, level)
        }
    }
}

/// xterm's levels: 0, then 95 to 255.
fn cube_level(step: u8) -> u8 {
    if step == 0 { 0 } else { 55 + 40 * step }
}

/// xterm's levels: 8 to 238.
fn grey_level(step: u8) -> u8 {
    8 + 10 * step
}
