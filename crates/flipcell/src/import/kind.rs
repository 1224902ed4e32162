//! Tells what kind of file some bytes are.

use std::borrow::Cow;

use crate::error::{Error, ErrorKind, Result};

pub const IMAGE_ENDINGS: [&str; 8] = ["png", "apng", "gif", "jpg", "jpeg", "webp", "ase", "aseprite"];
pub const ART_ENDINGS: [&str; 5] = ["ans", "asc", "nfo", "diz", "ice"];
/// Other endings of files that are never text art, whatever they hold.
const OTHER_ENDINGS: [&str; 6] = ["xp", "dur", "svg", "html", "bmp", "pdf"];
/// How much of a file is looked at for the start of a JSON object or a Git LFS pointer.
const START_BYTES: usize = 256;

pub enum Kind {
    Gif,
    Png,
    Jpeg,
    WebP,
    Aseprite,
    Gzip,
    Json,
    Text,
}

impl Kind {
    /// The kind of a file, or else what is wrong with it. Its ending counts only if it has no signature.
    pub fn of(bytes: &[u8], ending: &str) -> Result<Self> {
        if let Some(kind) = Self::by_signature(bytes) {
            return Ok(kind);
        }
        let start = as_text(&bytes[..bytes.len().min(START_BYTES)]);
        if start.starts_with("version https://git-lfs") {
            Err(Error::invalid("it is a Git LFS pointer; run git lfs pull"))
        } else if ending == "json" || (ending.is_empty() && starts_an_object(&start)) {
            Ok(Self::Json)
        } else if bytes.is_empty() {
            Err(Error::invalid("the file is empty; save or download it again"))
        } else if is_text(bytes, ending) {
            Ok(Self::Text)
        } else {
            Err(unreadable(bytes))
        }
    }

    fn by_signature(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'G', b'I', b'F', b'8', ..] => Some(Self::Gif),
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xff, 0xd8, 0xff, ..] => Some(Self::Jpeg),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Self::WebP),
            // The file's size, whose high byte is smaller than any of text, and then the magic number 0xA5E0.
            [_, _, _, 0..0x20, 0xe0, 0xa5, ..] => Some(Self::Aseprite),
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            _ => None,
        }
    }
}

/// With no reader of text, this only chooses the words of a refusal, which is not worth linking the decoder for.
fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    if cfg!(any(feature = "json", feature = "text-art")) {
        crate::encoding::decode(bytes).text
    } else {
        String::from_utf8_lossy(bytes)
    }
}

fn starts_an_object(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// Whether a file of no known kind should be shown as text, rather than refused.
fn is_text(bytes: &[u8], ending: &str) -> bool {
    const CONTROLS_OF_TEXT: &str = "\t\n\r\x0b\x0c\x1b\x07\x08";
    if IMAGE_ENDINGS.contains(&ending) || OTHER_ENDINGS.contains(&ending) {
        return false;
    }
    if ART_ENDINGS.contains(&ending) || sauce_record(bytes).is_some() {
        return true;
    }
    !as_text(before_dos_eof(bytes)).contains(|c: char| c < ' ' && !CONTROLS_OF_TEXT.contains(c))
}

/// The bytes up to Ctrl-Z, where DOS stops showing a file.
pub fn before_dos_eof(bytes: &[u8]) -> &[u8] {
    const EOF: u8 = 0x1a;
    bytes.split(|&byte| byte == EOF).next().unwrap_or_default()
}

/// The record of facts that ANSI art may end with.
pub fn sauce_record(bytes: &[u8]) -> Option<&[u8; 128]> {
    bytes.last_chunk().filter(|record| record.starts_with(b"SAUCE00"))
}

/// Says what a file that no reader takes is, where that can be told.
fn unreadable(bytes: &[u8]) -> Error {
    let message = match bytes.trim_ascii_start() {
        [b'B', b'M', ..] | [b'I', b'I', b'*', ..] | [b'M', b'M', 0, b'*', ..] => {
            "it is a BMP or TIFF; save it as a PNG"
        }
        [b'<', ..] => "it is a web page or an SVG; download the image itself, or save it as a PNG",
        _ => {
            "it is damaged or of an unknown kind; flipcell reads GIF, PNG, JPEG, WebP, Aseprite, JSON sheets, \
              ANSI art, REXPaint, durdraw and text"
        }
    };
    Error::new(ErrorKind::Unsupported, message)
}
