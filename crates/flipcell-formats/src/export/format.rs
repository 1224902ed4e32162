//! The kinds of file that can be written.

use std::path::Path;

use flipcell_core::error::{Error, Result, named};

/// A kind of file. It parses from the file's ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// An animated GIF, of at most 50 frames a second.
    Gif,
    /// An animated PNG, in full colour.
    Apng,
    /// A still PNG.
    Png,
    /// An SVG that moves without script.
    Svg,
    /// One page with the picture, play, pause and a scrubber.
    Html,
    /// An asciicast, version 2.
    Cast,
    /// A still in UTF-8 with colour, for `cat`.
    Ansi,
    /// A still in plain text.
    Text,
    /// An animated WebP, without loss.
    WebP,
    /// A video with its sound, made by the `ffmpeg` that is on the path.
    Mp4,
    /// The same, which can be transparent.
    WebM,
    /// The sound alone, for as long as the picture lasts.
    Wav,
    /// Baked frames: lines of text with their delays, for both themes, and a character's states. Any language can play them.
    Json,
    /// A JavaScript module with no dependency, which plays it once in Node, Bun or Deno, in the layout and the theme that suit.
    Module,
}

named!(Format, "file ending", {
    "gif" => Gif,
    "apng" => Apng,
    "png" => Png,
    "webp" => WebP,
    "svg" => Svg,
    "html" | "htm" => Html,
    "mp4" => Mp4,
    "webm" => WebM,
    "wav" => Wav,
    "cast" => Cast,
    "ans" => Ansi,
    "txt" => Text,
    "json" => Json,
    "mjs" => Module,
});

impl Format {
    pub(super) fn is_still(self) -> bool {
        matches!(self, Self::Png | Self::Ansi | Self::Text)
    }

    pub(super) fn is_picture(self) -> bool {
        !matches!(self, Self::Cast | Self::Ansi | Self::Text | Self::Wav | Self::Json | Self::Module)
    }

    /// The format that a file's ending names.
    ///
    /// # Errors
    /// If it names none.
    pub fn of_path(path: impl AsRef<Path>) -> Result<Self> {
        let ending = path.as_ref().extension().unwrap_or_default().to_string_lossy();
        ending.parse().map_err(|error: Error| error.in_file(&path))
    }
}
