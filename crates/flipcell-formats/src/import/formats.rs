//! The table of the formats that can be opened. To add one, write its reader and give it a row here.

use std::path::Path;

use flipcell_core::animation::Sheet;
use flipcell_core::error::Result;

use super::detect::{self, FileStart};
use super::{FileBytes, Options, Reading};

pub struct ImportFormat {
    /// For the message that lists what can be read.
    pub name: &'static str,
    pub content: FileContent,
    /// Those that its files have, which tell a folder's images from the rest, and a damaged file from text.
    pub endings: &'static [&'static str],
    pub is_match: fn(&FileStart<'_>) -> bool,
    pub read: Reader,
}

type Reader = fn(&FileToRead<'_>) -> Result<Sheet>;

#[derive(Clone, Copy, PartialEq)]
pub enum FileContent {
    /// Pixels, in a file that starts with a signature.
    Image,
    /// Something else that starts with a signature.
    Binary,
    /// JSON or XML, which may name other files.
    Document,
    Text,
}

pub struct FileToRead<'a> {
    pub bytes: &'a FileBytes,
    pub path: &'a Path,
    pub ending: &'a str,
    pub options: Options,
    pub reading: &'a Reading<'a>,
}

/// A reader that needs a cargo feature, or without that its refusal.
macro_rules! reader {
    ($feature:literal, $read:expr) => {{
        #[cfg(feature = $feature)]
        let read: Reader = $read;
        #[cfg(not(feature = $feature))]
        let read: Reader = |_| Err(super::needs_feature($feature));
        read
    }};
}

/// The first that matches a file reads it.
pub const FORMATS: &[ImportFormat] = &[
    ImportFormat {
        name: "GIF",
        content: FileContent::Image,
        endings: &["gif"],
        is_match: |file| file.bytes.starts_with(b"GIF8"),
        read: reader!("gif", |file| super::images::gif::read(file.bytes)?.into_sheet(file.path, file.reading)),
    },
    ImportFormat {
        name: "PNG",
        content: FileContent::Image,
        endings: &["png", "apng"],
        is_match: |file| file.bytes.starts_with(b"\x89PNG"),
        read: reader!("png", |file| super::images::png::read(file.bytes)?.into_sheet(file.path, file.reading)),
    },
    ImportFormat {
        name: "JPEG",
        content: FileContent::Image,
        endings: &["jpg", "jpeg"],
        is_match: |file| file.bytes.starts_with(b"\xff\xd8\xff"),
        read: reader!("jpeg", |file| super::images::jpeg::read(file.bytes)?.into_sheet(file.path, file.reading)),
    },
    ImportFormat {
        name: "WebP",
        content: FileContent::Image,
        endings: &["webp"],
        is_match: |file| file.bytes.starts_with(b"RIFF") && file.bytes.get(8..12) == Some(b"WEBP"),
        read: reader!("webp", |file| super::images::webp::read(file.bytes)?.into_sheet(file.path, file.reading)),
    },
    ImportFormat {
        name: "Aseprite",
        content: FileContent::Image,
        endings: &["ase", "aseprite"],
        // The file's size, whose high byte is smaller than any of text, and then the magic number 0xA5E0.
        is_match: |file| matches!(file.bytes, [_, _, _, 0..0x20, 0xe0, 0xa5, ..]),
        read: reader!("aseprite", |file| super::aseprite::read(file.bytes, file.reading)),
    },
    ImportFormat {
        name: "BMP",
        content: FileContent::Image,
        endings: &["bmp"],
        // The size, and then four reserved bytes.
        is_match: |file| matches!(file.bytes, [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..]),
        read: reader!("bmp", |file| super::images::bmp::read(file.bytes)?.into_sheet(file.path, file.reading)),
    },
    ImportFormat {
        name: "ICO",
        content: FileContent::Binary,
        endings: &["ico"],
        // The header ends with a small count of its images.
        is_match: |file| matches!(file.bytes, [0, 0, 1, 0, 1..0x40, 0, ..]),
        read: reader!("bmp", |file| super::images::bmp::read(file.bytes)?.into_sheet(file.path, file.reading)),
    },
    ImportFormat {
        name: "SVGZ",
        content: FileContent::Binary,
        endings: &["svgz"],
        is_match: |file| file.bytes.starts_with(b"\x1f\x8b") && matches!(file.ending, "svgz" | "svg"),
        read: reader!("svg", |file| super::svg::read_gzipped(file.bytes, file.reading)),
    },
    ImportFormat {
        name: "REXPaint, durdraw",
        content: FileContent::Binary,
        endings: &["xp", "dur"],
        // Both are in gzip.
        is_match: |file| file.bytes.starts_with(b"\x1f\x8b"),
        read: reader!("text-art", |file| super::text::gzipped(file.bytes, file.reading)),
    },
    ImportFormat {
        name: "asciicasts",
        content: FileContent::Document,
        endings: &["cast"],
        is_match: detect::is_cast,
        read: reader!("cast", |file| super::text::cast::read(file.bytes, file.options, file.reading)),
    },
    ImportFormat {
        name: "SVG",
        content: FileContent::Document,
        endings: &["svg"],
        // A long licence, or Illustrator's own data, may come before the first element.
        is_match: |file| file.has_element("svg") || (file.ending == "svg" && file.text.starts_with('<')),
        read: reader!("svg", |file| super::svg::read(file.bytes, file.reading)),
    },
    ImportFormat {
        name: "XML sheets",
        content: FileContent::Document,
        endings: &["xml"],
        is_match: |file| file.has_element("textureatlas"),
        read: reader!("xml", |file| super::atlas::xml::read(file.bytes, file.path, file.reading)),
    },
    ImportFormat {
        name: "Tiled's maps",
        content: FileContent::Document,
        endings: &["tmx"],
        is_match: |file| file.has_element("map") || file.has_element("tileset"),
        read: reader!("maps", |file| super::map::picture::of_tmx(file.bytes, file.path, file.reading)),
    },
    ImportFormat {
        name: "JSON sheets, pet packs, LDtk's maps",
        content: FileContent::Document,
        endings: &["ldtk", "tmj"],
        is_match: |file| file.ending == "json" || detect::is_json(&file.text),
        #[cfg(any(feature = "json", feature = "text-art"))]
        read: |file| super::json::read(file.bytes, file.path, file.reading),
        #[cfg(not(any(feature = "json", feature = "text-art")))]
        read: |_| Err(super::needs_feature("json")),
    },
    ImportFormat {
        name: "ANSI art and text",
        content: FileContent::Text,
        endings: &detect::ART_ENDINGS,
        is_match: detect::is_text,
        read: reader!("text-art", |file| super::text::read(file.bytes, file.ending, file.options.width, file.reading)),
    },
];

pub fn is_image_ending(ending: &str) -> bool {
    FORMATS.iter().any(|format| format.content == FileContent::Image && format.endings.contains(&ending))
}
