//! Turns output into the UTF-16 that the Windows console takes, whatever its code page.

use encoding_rs::{Decoder, UTF_8};

/// It keeps a character that is split between two writes, and replaces bytes that make none.
pub struct Utf16Converter(Decoder);

impl Utf16Converter {
    pub fn new() -> Self {
        Self(UTF_8.new_decoder_without_bom_handling())
    }

    pub fn convert(&mut self, bytes: &[u8]) -> Vec<u16> {
        let mut units = vec![0; self.0.max_utf16_buffer_length(bytes.len()).unwrap_or_default()];
        let (_, _, written, _) = self.0.decode_to_utf16(bytes, &mut units, false);
        units.truncate(written);
        units
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn converted<'a>(writes: impl IntoIterator<Item = &'a [u8]>) -> String {
        let mut converter = Utf16Converter::new();
        String::from_utf16(&Vec::from_iter(writes.into_iter().flat_map(|bytes| converter.convert(bytes)))).unwrap()
    }

    #[test]
    fn a_character_may_be_split_between_writes() {
        assert_eq!(converted("▀é🦀".as_bytes().chunks(1)), "▀é🦀");
    }

    #[test]
    fn a_bad_byte_costs_only_itself() {
        assert_eq!(converted([&b"caf\xe9 ok"[..], b"!"]), "caf\u{fffd} ok!");
    }
}
