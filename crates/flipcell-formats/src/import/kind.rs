//! Tells what kind of file some bytes are.

use std::borrow::Cow;

use flipcell_core::error::{Error, ErrorKind, Result};

pub const IMAGE_ENDINGS: [&str; 9] = ["png", "apng", "gif", "jpg", "jpeg", "webp", "bmp", "ase", "aseprite"];
pub const ART_ENDINGS: [&str; 5] = ["ans", "asc", "nfo", "diz", "ice"];
/// Other endings of files that are never text art, whatever they hold.
const OTHER_ENDINGS: [&str; 12] =
    ["xp", "dur", "cast", "ldtk", "tmj", "tmx", "svg", "html", "htm", "xml", "ico", "pdf"];
/// How much of a file is looked at for the start of JSON or markup. A header of an asciicast can be long.
const START_BYTES: usize = 16 * 1024;

pub enum Kind {
    Gif,
    Png,
    Jpeg,
    WebP,
    /// Or an icon.
    Bmp,
    Aseprite,
    Gzip,
    Json,
    XmlAtlas,
    /// A map, a tileset or a template of Tiled.
    Tmx,
    Cast,
    Text,
}

impl Kind {
    /// The kind of a file, or else what is wrong with it. Its ending counts only if it has no signature.
    pub fn of(bytes: &[u8], ending: &str) -> Result<Self> {
        if let Some(kind) = Self::by_signature(bytes) {
            return Ok(kind);
        }
        if let Some(refusal) = foreign(bytes) {
            return Err(unsupported(refusal));
        }
        let start = as_text(&bytes[..bytes.len().min(START_BYTES)]);
        let start = start.trim_start_matches('\u{feff}').trim_start();
        if start.starts_with("version https://git-lfs") {
            Err(Error::invalid("it is a Git LFS pointer; run git lfs pull"))
        } else if bytes.is_empty() {
            Err(Error::invalid("the file is empty; save or download it again"))
        } else if let Some(cause) = preamble(start) {
            Err(Error::invalid(cause))
        } else if is_cast(start, ending) {
            Ok(Self::Cast)
        } else if is_markup(start) || (ending == "tmx" && start.starts_with('<')) {
            Self::of_markup(start)
        } else if ending == "json" || is_json(start) {
            Ok(Self::Json)
        } else if is_text(bytes, ending) {
            Ok(Self::Text)
        } else {
            Err(unsupported(
                "it is damaged or of an unknown kind; flipcell reads GIF, PNG, JPEG, WebP, BMP, Aseprite, JSON and XML \
                 sheets, pet packs, Tiled and LDtk maps, asciicasts, ANSI art, REXPaint, durdraw and text",
            ))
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
            // The size, and then four reserved bytes.
            [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => Some(Self::Bmp),
            // An icon's header, which ends with a small count of its images.
            [0, 0, 1, 0, 1..0x40, 0, ..] => Some(Self::Bmp),
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            _ => None,
        }
    }

    fn of_markup(start: &str) -> Result<Self> {
        let start = start.to_ascii_lowercase();
        let has = |opening: &str| start.contains(opening);
        if has("<textureatlas") {
            Ok(Self::XmlAtlas)
        } else if has("<html") || has("<!doctype html") {
            Err(unsupported("it is a web page (HTML); download the image itself"))
        } else if has("<svg") {
            Err(unsupported("it is an SVG; save it as a PNG, as in: resvg in.svg out.png"))
        } else if ["<map", "<tileset"]
            .into_iter()
            .any(|name| start.split(name).skip(1).any(|rest| rest.starts_with(char::is_whitespace)))
        {
            Ok(Self::Tmx)
        } else {
            Err(unsupported(
                "it is XML or HTML of an unknown kind; of those, flipcell reads only a <TextureAtlas> and Tiled's maps",
            ))
        }
    }
}

/// Whether a file that starts with these bytes is a picture or other art of a binary kind, and so no text.
pub fn has_signature(start: &[u8]) -> bool {
    Kind::by_signature(start).is_some()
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
        // Matroska and WebM, AVI, MPEG, Ogg and Flash.
        [0x1a, 0x45, 0xdf, 0xa3, ..]
        | [b'R', b'I', b'F', b'F', _, _, _, _, b'A', b'V', b'I', ..]
        | [0, 0, 1, 0xba, ..]
        | [b'O', b'g', b'g', b'S', 0, ..]
        | [b'F', b'L', b'V', 1, ..] => VIDEO,
        [0xff, 0x0a, _, _, ..] if bytes.contains(&0) => "it is a JPEG XL; save it as a PNG",
        [0, 0, 0, 0x0c, b'J', b'X', b'L', ..] => "it is a JPEG XL; save it as a PNG",
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => "it is a TIFF or a raw photo; save it as a PNG",
        [b'8', b'B', b'P', b'S', 0, ..] => "it is a Photoshop file; export it as a PNG",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => {
            "it is a sound; in a scene file, name it as the src of a [sound]"
        }
        [b'P', b'K', 3, 4, ..] => "it is a ZIP archive; unpack it, and name the folder or a file in it",
        [b'X', b'B', b'I', b'N', 0x1a, ..] => "it is XBin art; save it as ANSI (.ans) in Moebius or PabloDraw",
        _ => return None,
    })
}

/// With no reader of text, this only chooses the words of a refusal, which is not worth linking the decoder for.
fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    if cfg!(any(feature = "json", feature = "xml", feature = "text-art")) {
        flipcell_core::encoding::decode(bytes).text
    } else {
        String::from_utf8_lossy(bytes)
    }
}

/// A header on one line, and then events, each a list. A recording that was stopped at once has none.
fn is_cast(start: &str, ending: &str) -> bool {
    let (header, rest) = start.split_once(['\n', '\r']).unwrap_or((start, ""));
    let has_header = header.starts_with('{') && header.trim_end().ends_with('}') && header.contains("\"version\"");
    has_header && (ending == "cast" || rest.trim_start().starts_with(['[', '#']))
}

/// Art has brackets too, as in `{"_"}`, so this asks for a key and its colon, or else for a list of strings or numbers.
fn is_json(start: &str) -> bool {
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
