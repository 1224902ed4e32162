//! The characters and colours of a DOS screen.

use std::sync::LazyLock;

use oem_cp::code_table::DECODING_TABLE_CP_MAP;

/// Codes 0 to 31.
const LOW: &str = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
/// Codes 127 to 255.
const HIGH: &str = "⌂ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
                    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■ ";

static CP437: LazyLock<Vec<char>> = LazyLock::new(|| LOW.chars().chain(' '..='~').chain(HIGH.chars()).collect());

/// The character of code page 437, where even the control codes have pictures.
pub fn cp437(byte: u8) -> char {
    CP437[usize::from(byte)]
}

/// The character of each byte in a font that SAUCE names, unless that is one whose characters are not known.
pub fn characters_of(font: &str) -> Option<Vec<char>> {
    let bytes = 0..=u8::MAX;
    if font.starts_with("Amiga") {
        // Its fonts are Latin-1, with a pattern of stripes for Delete.
        let latin_1 = |byte| if byte == 0x7f { '▒' } else { char::from(byte) };
        return Some(bytes.map(latin_1).map(|c| if c.is_control() { ' ' } else { c }).collect());
    }
    if font.starts_with("C64") || font.starts_with("Atari") {
        return None;
    }
    let code_page = match font.split(' ').collect::<Vec<_>>()[..] {
        ["IBM", _, code_page] if code_page != "437" => DECODING_TABLE_CP_MAP.get(&code_page.parse().ok()?)?,
        _ => return Some(bytes.map(cp437).collect()),
    };
    let character = |byte: u8| if byte.is_ascii() { Some(cp437(byte)) } else { code_page.decode_char_checked(byte) };
    Some(bytes.map(|byte| character(byte).unwrap_or(' ')).collect())
}
