//! Tells what kind of file some bytes are.

use flipcell_core::encoding::decode_text;
use flipcell_core::error::{Error, ErrorKind, Result};

use super::formats::{FORMATS, FileContent, ImportFormat};

pub const ART_ENDINGS: [&str; 5] = ["ans", "asc", "nfo", "diz", "ice"];
/// The endings of files that cannot be read, and are never text art, whatever they hold.
const FOREIGN_ENDINGS: [&str; 3] = ["html", "htm", "pdf"];
/// How much of a file is looked at for the start of JSON or markup. A header of an asciicast can be long.
const START_BYTES: usize = 16 * 1024;

/// What a file's format is told by.
pub struct FileStart<'a> {
    pub bytes: &'a [u8],
    /// Its first characters that are not white space.
    pub text: String,
    pub ending: &'a str,
}

impl<'a> FileStart<'a> {
    fn new(bytes: &'a [u8], ending: &'a str) -> Self {
        let text = decode_text(&bytes[..bytes.len().min(START_BYTES)]).trim_start().to_owned();
        Self { bytes, text, ending }
    }

    fn is_markup(&self) -> bool {
        is_markup(&self.text) || (self.ending == "tmx" && self.text.starts_with('<'))
    }

    /// Whether it is XML or HTML, with an element of this name near its start.
    pub fn has_element(&self, name: &str) -> bool {
        let ends_name = |rest: &str| rest.starts_with(|letter: char| letter.is_whitespace() || "/>".contains(letter));
        self.is_markup() && self.text.to_ascii_lowercase().split(&format!("<{name}")).skip(1).any(ends_name)
    }

    fn format_by_signature(&self) -> Option<&'static ImportFormat> {
        let has_signature = |format: &&ImportFormat| matches!(format.content, FileContent::Image | FileContent::Binary);
        FORMATS.iter().filter(has_signature).find(|format| (format.is_match)(self))
    }

    /// What is wrong with it, if it is a well-known file that no reader takes, and that might pass for one that some does.
    fn refusal(&self) -> Option<Error> {
        if let Some(cause) = foreign(self.bytes) {
            Some(unsupported(cause))
        } else if self.text.starts_with("version https://git-lfs") {
            Some(Error::invalid("it is a Git LFS pointer; run git lfs pull"))
        } else if self.bytes.is_empty() {
            Some(Error::invalid("the file is empty; save or download it again"))
        } else if self.has_element("html") || self.has_element("!doctype html") {
            Some(unsupported("it is a web page (HTML); download the image itself"))
        } else {
            preamble(&self.text).map(Error::invalid)
        }
    }
}

/// The format of a file, or else what is wrong with it. Its ending counts only if it has no signature.
pub fn format_of(bytes: &[u8], ending: &str) -> Result<&'static ImportFormat> {
    let file = FileStart::new(bytes, ending);
    if let Some(format) = file.format_by_signature() {
        return Ok(format);
    }
    if let Some(refusal) = file.refusal() {
        return Err(refusal);
    }
    FORMATS.iter().find(|format| (format.is_match)(&file)).ok_or_else(|| {
        if file.is_markup() {
            return unsupported(
                "it is XML or HTML of an unknown kind; of those, flipcell reads only SVG, a <TextureAtlas> and Tiled's maps",
            );
        }
        let names = Vec::from_iter(FORMATS.iter().map(|format| format.name)).join(", ");
        unsupported(&format!("it is of an unknown kind; flipcell reads {names}"))
    })
}

/// Whether a file that starts with these bytes is a picture or other art of a binary kind, and so no text.
#[doc(hidden)]
pub fn has_signature(start: &[u8]) -> bool {
    FileStart::new(start, "").format_by_signature().is_some()
}

/// What to say of lines that stand before JSON or XML, which would otherwise all be shown as text art.
fn preamble(start: &str) -> Option<&'static str> {
    const FENCES: [&str; 2] = ["```", "~~~"];
    const COMMENTS: [&str; 4] = ["#", "//", "/*", ";"];
    let starts_with_any = |line: &str, marks: &[&str]| marks.iter().any(|mark| line.starts_with(mark));
    let mut rest = start;
    let mut cause = None;
    while let Some((line, after)) = rest.split_once(['\n', '\r']) {
        if starts_with_any(line, &FENCES) {
            cause = Some("it begins with a fence from Markdown; remove that line, and the one that closes it");
        } else if starts_with_any(line, &COMMENTS) {
            cause = cause.or(Some("it begins with a comment, which its format does not allow; remove that line"));
        } else {
            break;
        }
        rest = after.trim_start();
    }
    cause.filter(|_| is_json(rest) || is_markup(rest))
}

fn unsupported(message: &str) -> Error {
    Error::new(ErrorKind::Unsupported, message)
}

/// What to say of a well-known kind of file that no reader takes.
fn foreign(bytes: &[u8]) -> Option<&'static str> {
    const VIDEO: &str = "it is a video; make a GIF of it, as in: ffmpeg -i in.mp4 -vf scale=480:-1 out.gif";
    /// The brands of the ISO base media format come first in its file.
    const BRANDS_BYTES: usize = 32;
    const OGG_HEADER_BYTES: usize = 256;
    Some(match bytes {
        [0, _, _, _, b'f', b't', b'y', b'p', rest @ ..] => {
            let (brands, _) = rest[..rest.len().min(BRANDS_BYTES)].as_chunks::<4>();
            if brands.iter().any(|brand| matches!(brand, b"avif" | b"avis")) {
                "it is an AVIF; save it as a PNG, as in: magick in.avif out.png"
            } else if brands.iter().any(|brand| brand.starts_with(b"hei") || matches!(brand, b"mif1" | b"msf1")) {
                "it is a HEIC photo; export it as a JPEG, as in: magick in.heic out.jpg"
            } else {
                VIDEO
            }
        }
        // Matroska and WebM, AVI, MPEG and Flash.
        [0x1a, 0x45, 0xdf, 0xa3, ..]
        | [b'R', b'I', b'F', b'F', _, _, _, _, b'A', b'V', b'I', ..]
        | [0, 0, 1, 0xba, ..]
        | [b'F', b'L', b'V', 1, ..] => VIDEO,
        [0xff, 0x0a, _, _, ..] if bytes.contains(&0) => "it is a JPEG XL; save it as a PNG",
        [0, 0, 0, 0x0c, b'J', b'X', b'L', ..] => "it is a JPEG XL; save it as a PNG",
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => "it is a TIFF or a raw photo; save it as a PNG",
        [b'8', b'B', b'P', b'S', 0, ..] => "it is a Photoshop file; export it as a PNG",
        [b'O', b'g', b'g', b'S', 0, rest @ ..]
            if rest.windows(6).take(OGG_HEADER_BYTES).any(|name| name == b"theora") =>
        {
            VIDEO
        }
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..]
        | [b'O', b'g', b'g', b'S', 0, ..]
        | [b'f', b'L', b'a', b'C', 0 | 0x80, ..]
        | [b'I', b'D', b'3', 2..=4, ..] => "it is a sound; in a scene file, name it as the src of a [sound]",
        [b'P', b'K', 3, 4, ..] => "it is a ZIP archive; unpack it, and name the folder or a file in it",
        [b'X', b'B', b'I', b'N', 0x1a, ..] => "it is XBin art; save it as ANSI (.ans) in Moebius or PabloDraw",
        _ => return None,
    })
}

/// A header on one line, and then events, each a list. A recording that was stopped at once has none.
pub fn is_cast(file: &FileStart<'_>) -> bool {
    let (header, rest) = file.text.split_once(['\n', '\r']).unwrap_or((&file.text, ""));
    let has_header = header.starts_with('{') && header.trim_end().ends_with('}') && header.contains("\"version\"");
    has_header && (file.ending == "cast" || rest.trim_start().starts_with(['[', '#']))
}

/// Art has brackets too, as in `{"_"}`, so this asks for a key and its colon, or else for a list of strings or numbers.
pub fn is_json(start: &str) -> bool {
    let inside = start.trim_start_matches(|c: char| c == '[' || c.is_whitespace());
    let after_string = |text: &str| {
        let (_, after) = text.trim_start().strip_prefix('"')?.split_once('"')?;
        after.trim_start().chars().next()
    };
    if let Some(members) = inside.strip_prefix('{') {
        return after_string(members) == Some(':');
    }
    let is_numbers = inside.contains(',') && inside.chars().all(|c| c.is_ascii_digit() || ",.-[] \r\n".contains(c));
    start.starts_with('[') && (is_numbers || after_string(inside) == Some(','))
}

/// Art has angles too, as in `<o)))><`, so this asks for a declaration, or for an element that is closed.
fn is_markup(start: &str) -> bool {
    let Some(rest) = start.strip_prefix('<') else { return false };
    let is_declared = ["?xml", "!DOCTYPE", "!doctype", "!-- "].iter().any(|opening| rest.starts_with(opening));
    let after_name = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == ':');
    let name = &rest[..rest.len() - after_name.len()];
    let is_element = name.len() > 1 && after_name.starts_with([' ', '>', '\r', '\n', '\t']);
    let is_closed = rest.contains("</") || rest.contains("\"/>") || rest.contains("\" />") || rest.contains("xmlns");
    // Frames that were saved from a web page mark their colours with spans.
    is_declared || (is_element && is_closed && name != "span")
}

/// Whether a file of no known kind should be shown as text, rather than refused.
pub fn is_text(file: &FileStart<'_>) -> bool {
    const CONTROLS_OF_TEXT: &str = "\t\n\r\x0b\x0c\x1b\x07\x08";
    let FileStart { bytes, ending, .. } = *file;
    let is_another = |format: &ImportFormat| format.content != FileContent::Text && format.endings.contains(&ending);
    if FORMATS.iter().any(is_another) || FOREIGN_ENDINGS.contains(&ending) || file.is_markup() {
        return false;
    }
    if ART_ENDINGS.contains(&ending) || sauce_record(bytes).is_some() {
        return true;
    }
    !decode_text(before_dos_eof(bytes)).contains(|c: char| c < ' ' && !CONTROLS_OF_TEXT.contains(c))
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
