//! The characters and colours of a DOS screen.

use std::sync::LazyLock;

use crate::color::Color;

const LOW: &str = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
const HIGH: &str = "⌂ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
                    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■ ";

static CP437: LazyLock<Vec<char>> = LazyLock::new(|| LOW.chars().chain(' '..='~').chain(HIGH.chars()).collect());

/// The character of code page 437, where even the control codes have pictures.
pub fn cp437(byte: u8) -> char {
    CP437[usize::from(byte)]
}

/// One of the 16 VGA colours, by its ANSI number.
pub fn vga(index: u8) -> Color {
    let level = |bit: u8| (index >> bit & 1) * 0xaa + (index >> 3 & 1) * 0x55;
    // The monitor turned dark yellow into brown.
    Color::rgb(level(0), if index == 3 { 0x55 } else { level(1) }, level(2))
}
