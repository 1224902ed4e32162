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
#[cfg(feature = "figlet")]
mod font;
mod grid;
#[cfg(any(feature = "gif", feature = "png", feature = "jpeg", feature = "webp"))]
mod images;
#[cfg(feature = "text-art")]
mod text;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use crate::animation::Sheet;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
#[cfg(feature = "scenefile")]
pub(crate) use files::decode_text;
#[cfg(feature = "figlet")]
pub use font::Font;
pub use grid::Grid;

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
    embedded: Vec<(PathBuf, Cow<'static, [u8]>)>,
    log: Option<Sender<PathBuf>>,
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
        self.embedded.push((path.into(), bytes.into()));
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
        let sheet = match self.list(path) {
            Some(entries) => entries.and_then(|entries| self.folder(entries)),
            None => self.bytes(path, limits::DECODED_BYTES).and_then(|bytes| self.decode(&bytes, path)),
        };
        sheet.and_then(|sheet| self.finish(sheet)).map_err(|error| error.in_file(path))
    }

    /// Reads the contents of a file.
    ///
    /// # Errors
    /// As [`open`].
    pub fn read(&self, bytes: &[u8]) -> Result<Sheet> {
        self.finish(self.decode(bytes, Path::new(""))?)
    }

    fn finish(&self, sheet: Sheet) -> Result<Sheet> {
        let sheet = if let Some(grid) = self.grid { grid.cut(&sheet)? } else { sheet };
        if sheet.frames().iter().all(|frame| frame.width() == 0 || frame.height() == 0) {
            return Err(Error::invalid("there is nothing in it to show"));
        }
        Ok(sheet)
    }

    fn folder(&self, entries: Vec<PathBuf>) -> Result<Sheet> {
        let (mut frames, mut bytes) = (Vec::new(), 0);
        for path in files::frames_among(entries)? {
            let sheet = self.bytes(&path, limits::DECODED_BYTES).and_then(|bytes| self.decode(&bytes, &path));
            let sheet = sheet.map_err(|error| error.in_file(&path))?;
            bytes += sheet
                .frames()
                .iter()
                .map(|frame| u64::from(frame.width()) * u64::from(frame.height()) * 4)
                .sum::<u64>();
            limits::check(bytes, limits::DECODED_BYTES, "decoded bytes")?;
            frames.extend(sheet.frames().iter().cloned().zip(sheet.delays().iter().copied()));
            limits::check(frames.len() as u64, limits::FRAMES, "frames")?;
        }
        Ok(Sheet::timed(frames))
    }

    fn decode(&self, bytes: &[u8], path: &Path) -> Result<Sheet> {
        /// Calls a reader if its feature is on.
        macro_rules! with {
            ($feature:literal, $read:expr) => {{
                #[cfg(feature = $feature)]
                let sheet = $read;
                #[cfg(not(feature = $feature))]
                let sheet = Err(Error::new(
                    ErrorKind::Unsupported,
                    concat!("reading it needs flipcell's cargo feature ", $feature),
                ));
                sheet
            }};
        }
        let ending = files::ending(path);
        let start = files::decode_text(&bytes[..bytes.len().min(256)]);
        let is_json = ending == "json"
            || (ending.is_empty()
                && start.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')));
        match bytes {
            [b'G', b'I', b'F', b'8', ..] => with!("gif", images::gif(bytes)),
            [0x89, b'P', b'N', b'G', ..] => with!("png", images::png(bytes)),
            [0xff, 0xd8, 0xff, ..] => with!("jpeg", images::jpeg(bytes)),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => with!("webp", images::webp(bytes)),
            [_, _, _, 0..0x20, 0xe0, 0xa5, ..] => with!("aseprite", aseprite::read(bytes)),
            [0x1f, 0x8b, ..] => with!("text-art", text::gzipped(bytes)),
            _ if start.starts_with("version https://git-lfs") => {
                Err(Error::invalid("it is a Git LFS pointer; run git lfs pull"))
            }
            _ if is_json => self.json(bytes, path),
            _ if files::is_text(bytes, &ending) => with!("text-art", text::read(bytes, &ending)),
            [] => Err(Error::invalid("the file is empty; save or download it again")),
            _ => Err(unreadable(bytes)),
        }
    }

    #[cfg(any(feature = "json", feature = "text-art"))]
    #[cfg_attr(not(feature = "json"), allow(unused_variables))]
    fn json(&self, bytes: &[u8], path: &Path) -> Result<Sheet> {
        let json: serde_json::Value =
            serde_json::from_str(&files::decode_text(bytes)).map_err(|error| damaged("JSON", error))?;
        #[cfg(feature = "text-art")]
        if let Some(sheet) = text::json(&json) {
            return sheet;
        }
        #[cfg(feature = "json")]
        return atlas::read(&json, path, self);
        #[cfg(not(feature = "json"))]
        Err(Error::new(ErrorKind::Unsupported, "reading it needs flipcell's cargo feature json"))
    }

    #[cfg(not(any(feature = "json", feature = "text-art")))]
    fn json(&self, _: &[u8], _: &Path) -> Result<Sheet> {
        Err(Error::new(ErrorKind::Unsupported, "reading it needs flipcell's cargo feature json"))
    }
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

#[allow(dead_code, reason = "every reader uses it, and each is optional")]
fn damaged(kind: &str, cause: impl std::fmt::Display) -> Error {
    let cause = cause.to_string();
    Error::invalid(format!(
        "the {kind} is cut short or damaged ({}); save or download it again",
        cause.trim().trim_end_matches('.')
    ))
}

/// Refuses frames that are too large or too many, before there is memory for them.
fn check_frames(width: u64, height: u64, count: u64) -> Result<()> {
    limits::check_image(width, height)?;
    limits::check(count, limits::FRAMES, "frames")?;
    limits::check(width * height * count * 4, limits::DECODED_BYTES, "decoded bytes (1 GiB at most)")
}
