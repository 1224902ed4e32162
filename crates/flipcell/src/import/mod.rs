//! Reads the files that artists have. Each gives a [`Sheet`], and each kind has a cargo feature.
//!
//! | Feature | Reads |
//! |---|---|
//! | `gif`, `png`, `jpeg`, `webp` | those images, animated or still; any of them cut up by a [`Grid`] |
//! | `aseprite` | `.ase` and `.aseprite` |
//! | `json` | Aseprite's and TexturePacker's JSON sheets |
//! | `text-art` | text frames, ANSI art, REXPaint, durdraw and cli-spinners' JSON |
//! | `figlet` | FIGlet fonts, as a `Font` |
//!
//! A file is recognised by its content. A folder gives its images, or else its text files, in natural order.

#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "json")]
mod atlas;
mod files;
mod folder;
#[cfg(feature = "figlet")]
mod font;
mod grid;
#[cfg(any(feature = "gif", feature = "png", feature = "jpeg", feature = "webp"))]
mod images;
mod kind;
#[cfg(feature = "text-art")]
mod text;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use crate::animation::Sheet;
pub use crate::encoding::decode_text;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::time::{Time, millis};
#[cfg(feature = "figlet")]
pub use font::Font;
pub use grid::Grid;
use kind::Kind;

/// Decoded images are RGBA.
const BYTES_PER_PIXEL: u64 = 4;
/// How long a frame is shown if its file does not say, as browsers have it.
#[allow(dead_code, reason = "each reader is optional")]
const USUAL_DELAY: Time = millis(100);

/// Reads a file or a folder.
///
/// # Errors
/// If it cannot be read, is damaged, is of an unknown kind, or is over a [limit](crate::limits).
pub fn open(path: impl AsRef<Path>) -> Result<Sheet> {
    Importer::new().open(path)
}

/// Reads the contents of a file, as `include_bytes!` gives them.
///
/// # Errors
/// As [`open`].
pub fn from_bytes(bytes: &[u8]) -> Result<Sheet> {
    Importer::new().read(bytes)
}

/// Reads files with options, and can hold embedded files that stand in for those on disk.
///
/// ```no_run
/// use flipcell::import::{Grid, Importer};
///
/// let sheet = Importer::new().with_grid(Grid::new(16, 16).with_spacing(1)).open("ninja.png")?;
/// # Ok::<(), flipcell::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Importer {
    grid: Option<Grid>,
    embedded: Vec<Embedded>,
    log: Option<Sender<PathBuf>>,
}

#[derive(Clone, Debug)]
struct Embedded {
    path: PathBuf,
    bytes: Cow<'static, [u8]>,
}

impl Importer {
    /// An importer with no options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cuts the image into frames.
    pub fn with_grid(self, grid: Grid) -> Self {
        Self { grid: Some(grid), ..self }
    }

    /// Embeds a file, which is then found at `path` without looking on disk.
    pub fn with_file(mut self, path: impl Into<PathBuf>, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        self.embedded.push(Embedded { path: path.into(), bytes: bytes.into() });
        self
    }

    /// Sends the path of everything that it looks for on disk, found or not: what to watch for changes.
    pub fn with_log(self, log: Sender<PathBuf>) -> Self {
        Self { log: Some(log), ..self }
    }

    /// Reads a file or a folder.
    ///
    /// # Errors
    /// As [`open`].
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Sheet> {
        let path = path.as_ref();
        self.file_or_folder(path).map_err(|error| error.in_file(path))
    }

    /// Reads the contents of a file.
    ///
    /// # Errors
    /// As [`open`].
    pub fn read(&self, bytes: &[u8]) -> Result<Sheet> {
        self.finish(self.decode(bytes, Path::new(""))?)
    }

    fn file_or_folder(&self, path: &Path) -> Result<Sheet> {
        let sheet = match self.list(path)? {
            Some(entries) => self.folder(&entries)?,
            None => self.file(path)?,
        };
        self.finish(sheet)
    }

    fn file(&self, path: &Path) -> Result<Sheet> {
        let bytes = self.bytes(path, limits::DECODED_BYTES)?;
        self.decode(&bytes, path).map_err(|error| error.in_file(path))
    }

    fn finish(&self, mut sheet: Sheet) -> Result<Sheet> {
        if let Some(grid) = self.grid {
            sheet = grid.cut(&sheet)?;
        }
        if sheet.frames().iter().all(|frame| frame.width() == 0 || frame.height() == 0) {
            return Err(Error::invalid("there is nothing in it to show"));
        }
        Ok(sheet)
    }

    fn decode(&self, bytes: &[u8], path: &Path) -> Result<Sheet> {
        /// Calls a reader if its feature is on.
        macro_rules! with {
            ($feature:literal, $read:expr) => {{
                #[cfg(feature = $feature)]
                let sheet = $read;
                #[cfg(not(feature = $feature))]
                let sheet = Err(needs_feature($feature));
                sheet
            }};
        }
        let ending = files::ending(path);
        match Kind::of(bytes, &ending)? {
            Kind::Gif => with!("gif", images::gif(bytes)),
            Kind::Png => with!("png", images::png(bytes)),
            Kind::Jpeg => with!("jpeg", images::jpeg(bytes)),
            Kind::WebP => with!("webp", images::webp(bytes)),
            Kind::Aseprite => with!("aseprite", aseprite::read(bytes)),
            Kind::Gzip => with!("text-art", text::gzipped(bytes)),
            Kind::Text => with!("text-art", text::read(bytes, &ending)),
            Kind::Json => self.json(bytes, path),
        }
    }

    #[cfg(any(feature = "json", feature = "text-art"))]
    #[cfg_attr(not(feature = "json"), allow(unused_variables))]
    fn json(&self, bytes: &[u8], path: &Path) -> Result<Sheet> {
        let text = crate::encoding::decode(bytes).text;
        let json: serde_json::Value = serde_json::from_str(&text).map_err(|error| undecodable("JSON", error))?;
        #[cfg(feature = "text-art")]
        if let Some(sheet) = text::json(&json) {
            return sheet;
        }
        #[cfg(feature = "json")]
        return atlas::read(&json, path, self);
        #[cfg(not(feature = "json"))]
        Err(needs_feature("json"))
    }

    #[cfg(not(any(feature = "json", feature = "text-art")))]
    fn json(&self, _: &[u8], _: &Path) -> Result<Sheet> {
        Err(needs_feature("json"))
    }
}

#[allow(dead_code, reason = "every feature may be on")]
fn needs_feature(feature: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format!("reading it needs flipcell's cargo feature {feature}"))
}

/// Damage that one of our own readers found.
#[allow(dead_code, reason = "each reader is optional")]
fn damaged(kind: &str, cause: &str) -> Error {
    let cause = cause.trim().trim_end_matches('.');
    Error::invalid(format!("the {kind} is cut short or damaged ({cause}); save or download it again"))
}

/// Damage that a library's decoder found.
#[allow(dead_code, reason = "each reader is optional")]
fn undecodable(kind: &str, source: impl std::error::Error + Send + Sync + 'static) -> Error {
    damaged(kind, &source.to_string()).with_source(source)
}

/// Refuses frames that are too large or too many, before there is memory for them.
fn check_frames(width: u64, height: u64, count: u64) -> Result<()> {
    limits::check_image(width, height)?;
    limits::check(count, limits::FRAMES, "frames")?;
    limits::check(width * height * count * BYTES_PER_PIXEL, limits::DECODED_BYTES, "decoded bytes (1 GiB at most)")
}
