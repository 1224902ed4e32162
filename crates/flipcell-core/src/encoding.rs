//! The one place where the bytes of a file become text.
//!
//! A call of [`decode`] links all of `encoding_rs`'s tables, so keep it out of the way of programs that read no text.

use std::borrow::Cow;

use encoding_rs::UTF_8;

#[doc(hidden)]
pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub is_utf16: bool,
    /// Some of the bytes made no character.
    pub is_malformed: bool,
}

/// Text as editors save it: UTF-8, or UTF-16 after a byte order mark. The mark is dropped.
#[doc(hidden)]
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (mut text, encoding, is_malformed) = UTF_8.decode(bytes);
    let is_utf16 = encoding != UTF_8;
    if is_utf16 && !bytes.len().is_multiple_of(2) {
        // Tools that end every file with a newline leave half a character, which is no part of the text.
        text.to_mut().pop();
    }
    Decoded { text, is_utf16, is_malformed }
}

/// Text without the byte order marks that `include_str!` and `read_to_string` leave at its start.
#[doc(hidden)]
pub fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// The text of a file, as flipcell's own readers take it: UTF-8, or UTF-16 after a byte order mark.
///
/// The mark is dropped, and bytes that make no character become U+FFFD.
pub fn decode_text(bytes: &[u8]) -> String {
    // A shell that adds a mark may add it to text that has one.
    without_mark(&decode(bytes).text).to_owned()
}
