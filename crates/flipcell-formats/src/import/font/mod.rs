//! Fonts of large letters.

mod built_in;
mod figlet;
pub(crate) mod fitting;
mod smushing;
#[cfg(feature = "truetype")]
pub(crate) mod true_type;

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use flipcell_core::error::{Error, ErrorKind, Result};
use flipcell_core::limits;
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;

use super::Importer;
use built_in::BuiltInFont;
use figlet::FigletFont;
#[cfg(feature = "truetype")]
use true_type::TrueTypeFont;

/// A font that turns text into large titles made of text: a FIGlet font, a TrueType or OpenType font, or one of
/// flipcell's own.
///
/// ```
/// let title = flipcell::import::Font::standard().render("Hi");
/// assert_eq!(title.lines().nth(2), Some("| |_| | |"));
/// ```
#[derive(Clone)]
pub struct Font(Arc<Letters>);

enum Letters {
    Figlet(FigletFont),
    BuiltIn(BuiltInFont),
    #[cfg(feature = "truetype")]
    TrueType(TrueTypeFont),
}

impl std::str::FromStr for Font {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::named(name).ok_or_else(|| Error::unknown("font", name, ["standard", "block", "pixel"]))
    }
}

impl Font {
    /// FIGlet's `standard`, by Glenn Chappell and Ian Chai.
    pub fn standard() -> Self {
        FigletFont::standard().map_or_else(Self::block, |font| Self(Arc::new(Letters::Figlet(font))))
    }

    /// Bold capitals of solid blocks, five rows tall, with an empty one below.
    pub fn block() -> Self {
        Self(Arc::new(Letters::BuiltIn(BuiltInFont::read(include_str!("block.txt")))))
    }

    /// Small capitals of half blocks, three rows tall.
    pub fn pixel() -> Self {
        Self(Arc::new(Letters::BuiltIn(BuiltInFont::read(include_str!("pixel.txt")))))
    }

    /// The built-in font of this name: `standard`, `block` or `pixel`.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "standard" => Some(Self::standard()),
            "block" => Some(Self::block()),
            "pixel" => Some(Self::pixel()),
            _ => None,
        }
    }

    /// Reads the contents of a FIGlet font (`.flf`) or a TOIlet font (`.tlf`), which may be zipped. With the cargo
    /// feature `truetype`, it also reads a TrueType or OpenType font (`.ttf`, `.otf` or `.ttc`).
    ///
    /// # Errors
    /// If it is damaged, or is none of those.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let unsupported = |message: &str| Err(Error::new(ErrorKind::Unsupported, message));
        let letters = match bytes.first_chunk() {
            #[cfg(feature = "truetype")]
            Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf") => Letters::TrueType(TrueTypeFont::read(bytes)?),
            #[cfg(not(feature = "truetype"))]
            Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf") => return Err(super::needs_feature("truetype")),
            Some(b"wOFF" | b"wOF2") => {
                return unsupported("it is a font for the web (WOFF); use its .ttf or .otf file");
            }
            _ => Letters::Figlet(FigletFont::read(bytes)?),
        };
        Ok(Self(Arc::new(letters)))
    }

    /// The built-in font of this name, or else the font in the file at this path.
    ///
    /// # Errors
    /// If there is no such file, or as [`from_bytes`](Font::from_bytes).
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Self> {
        let path = name_or_path.as_ref();
        if let Some(own) = path.to_str().and_then(Self::named) {
            return Ok(own);
        }
        let bytes = Importer::new().bytes(path, limits::FONT_BYTES).map_err(with_choices)?;
        Self::from_bytes(&bytes).map_err(|error| error.in_file(path))
    }

    /// Whether it is a TrueType or OpenType font, which a scene file can draw at any size.
    #[doc(hidden)]
    pub fn is_scalable(&self) -> bool {
        !matches!(&*self.0, Letters::Figlet(_) | Letters::BuiltIn(_))
    }

    /// The font, if it has outlines, and so can be drawn at any size.
    #[cfg(all(feature = "truetype", feature = "scenefile"))]
    pub(crate) fn true_type(&self) -> Option<&TrueTypeFont> {
        if let Letters::TrueType(font) = &*self.0 { Some(font) } else { None }
    }

    /// Each line of `text` in large letters, flush left. Characters that the font [lacks](Font::lacking) stay as they are.
    pub fn render(&self, text: &str) -> String {
        let figures: Vec<String> = text.lines().flat_map(|line| self.figure(line)).collect();
        let rows: Vec<&str> = figures.iter().map(|row| row.trim_end()).collect();
        let indent_of = |row: &&str| row.len() - row.trim_start_matches(' ').len();
        let indent = rows.iter().filter(|row| !row.is_empty()).map(indent_of).min().unwrap_or(0);

        let mut title = String::new();
        for row in rows {
            title += row.get(indent..).unwrap_or_default();
            title.push('\n');
        }
        title
    }

    /// The characters of `text` that it has no letter for, each once.
    pub fn lacking(&self, text: &str) -> String {
        let mut seen = BTreeSet::new();
        text.nfc().filter(|&c| !c.is_control() && !self.has(c) && seen.insert(c)).collect()
    }

    fn has(&self, letter: char) -> bool {
        match &*self.0 {
            Letters::Figlet(font) => font.has(letter),
            Letters::BuiltIn(font) => font.has(letter),
            #[cfg(feature = "truetype")]
            Letters::TrueType(font) => font.has(letter),
        }
    }

    fn large(&self, letters: &[char]) -> Vec<String> {
        match &*self.0 {
            Letters::Figlet(font) => font.figure(letters),
            Letters::BuiltIn(font) => font.figure(letters),
            #[cfg(feature = "truetype")]
            Letters::TrueType(font) => font.figure(letters),
        }
    }

    /// The rows of one line.
    fn figure(&self, line: &str) -> Vec<String> {
        // A font has one figure for an accented letter, which macOS may give as two characters.
        let letters: Vec<char> = line.nfc().filter(|&c| self.has(c) || !c.is_control()).collect();
        if letters.iter().all(|&letter| self.has(letter)) {
            return self.large(&letters);
        }
        let mut rows = vec![String::new(); self.large(&['x']).len().max(1)];
        let middle = rows.len() / 2;
        for run in letters.chunk_by(|&one, &other| self.has(one) == self.has(other)) {
            let mut part = self.large(if self.has(run[0]) { run } else { &[] });
            part.resize(rows.len(), String::new());
            if !self.has(run[0]) {
                part[middle] = String::from_iter(run) + " ";
            }
            let width = part.iter().map(|row| row.width()).max().unwrap_or(0);
            for (row, piece) in rows.iter_mut().zip(part) {
                *row += &piece;
                *row += &" ".repeat(width - piece.width());
            }
        }
        rows
    }
}

/// Adds to an error what a font may be.
pub(crate) fn with_choices(error: Error) -> Error {
    let files = if cfg!(feature = "truetype") { "FIGlet, TOIlet, TrueType or OpenType" } else { "FIGlet or TOIlet" };
    let choices = format!("A font is standard, block, pixel, or a file: {files}");
    Error::new(error.kind(), format!("{error}. {choices}")).with_source_of(&error)
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").finish_non_exhaustive()
    }
}
