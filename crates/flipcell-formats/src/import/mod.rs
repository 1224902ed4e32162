//! Reads the files that artists have. Each gives a [`Sheet`], and each kind has a cargo feature.
//!
//! | Feature | Reads |
//! |---|---|
//! | `gif`, `png`, `jpeg`, `webp`, `bmp` | those images, animated or still; any of them cut up by a [`Grid`] |
//! | `icc` | the colour profiles in them |
//! | `aseprite` | `.ase` and `.aseprite` |
//! | `json` | Aseprite's and TexturePacker's JSON sheets, and with `webp` Codex pet packs |
//! | `xml` | Starling's, Kenney's and TexturePacker's XML atlases |
//! | `text-art` | text frames, ANSI art, REXPaint, durdraw and cli-spinners' JSON |
//! | `cast` | asciicasts |
//! | `maps` | Tiled's and LDtk's maps: as a picture, or by `open_map` as a [`TileMap`](flipcell_core::map::TileMap) |
//! | `figlet` | FIGlet and TOIlet fonts, as a `Font` |
//! | `truetype` | TrueType and OpenType fonts, in the same way |
//! | `svg` | SVG, which is drawn at the size that is shown |
//! | `audio` | Ogg Vorbis, MP3, FLAC and compressed WAV, by [`open_sound`]. Plain WAV needs no feature |
//!
//! A file is recognised by its content. A folder gives its images, or else its text files, in natural order.
//! What is missing or in doubt is told in [`Sheet::warnings`].

#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(any(feature = "json", feature = "xml"))]
mod atlas;
mod color_key;
mod detect;
mod files;
mod folder;
#[cfg(feature = "figlet")]
pub(crate) mod font;
mod formats;
mod frame_cache;
mod grid;
mod images;
#[cfg(any(feature = "json", feature = "text-art"))]
mod json;
#[cfg(feature = "open-map")]
mod map;
mod names;
mod options;
#[cfg(feature = "json")]
mod pet;
mod reading;
mod sound;
#[cfg(feature = "svg")]
mod svg;
#[cfg(feature = "text-art")]
mod text;
#[cfg(any(feature = "svg", feature = "truetype"))]
pub(crate) mod vector;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;

use flipcell_core::animation::Sheet;
use flipcell_core::color::Color;
use flipcell_core::error::{Error, Result};
use flipcell_core::limits;
use flipcell_core::time::{Time, millis};

pub(crate) use color_key::ColorKey;
pub use detect::has_signature;
pub use flipcell_core::encoding::decode_text;
pub use flipcell_files::Files;
#[cfg(feature = "figlet")]
pub use font::Font;
pub use grid::Grid;
#[cfg(feature = "open-map")]
pub use map::open_map;
pub use options::OpenOptions;
pub(crate) use reading::{Options, Reading};
pub use sound::open_sound;

/// Decoded images are RGBA.
const BYTES_PER_PIXEL: u64 = 4;
/// How long a frame is shown if its file does not say, as browsers have it.
const USUAL_DELAY: Time = millis(100);

/// A file's contents, which a long picture keeps in order to make its frames.
type FileBytes = Arc<Cow<'static, [u8]>>;

/// Reads a file or a folder.
///
/// # Errors
/// If it cannot be read, is damaged, is of an unknown kind, or is over a [limit](flipcell_core::limits).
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
    pub(crate) options: Options,
    level: Option<String>,
    is_strict: bool,
    embedded: Vec<Embedded>,
    files: Option<Arc<dyn Files>>,
    log: Option<Sender<PathBuf>>,
}

#[derive(Clone, Debug)]
struct Embedded {
    path: PathBuf,
    bytes: FileBytes,
    /// It has been read from there, and is only kept so as not to be read twice.
    is_from_disk: bool,
}

impl Importer {
    /// An importer with no options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cuts the image into frames.
    pub fn with_grid(mut self, grid: Grid) -> Self {
        self.options.grid = Some(grid);
        self
    }

    /// Makes the pixels of exactly this colour transparent, as for a sheet that is drawn on magenta.
    pub fn with_transparent(mut self, color: Color) -> Self {
        self.options.transparent = Some(ColorKey::new(color));
        self
    }

    /// Wraps text art, or cuts an asciicast, at this many columns, whatever its file says.
    pub fn with_width(mut self, cols: u16) -> Self {
        self.options.width = Some(cols.max(1));
        self
    }

    /// Shortens an asciicast's pauses to this, whatever its file says.
    pub fn with_idle_limit(mut self, limit: Time) -> Self {
        self.options.idle_limit = Some(limit);
        self
    }

    /// Reads this level of an LDtk project, by its name or its number from 0, rather than the first.
    pub fn with_level(self, level: impl Into<String>) -> Self {
        Self { level: Some(level.into()), ..self }
    }

    /// Makes it an error to open a file that has no use for one of the options, as a GIF has none for a level.
    pub fn strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    /// Embeds a file, which is then found at `path` without looking on disk.
    pub fn with_file(mut self, path: impl Into<PathBuf>, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        self.embedded.push(Embedded { path: path.into(), bytes: Arc::new(bytes.into()), is_from_disk: false });
        self
    }

    /// Looks in these files for whatever is not embedded, rather than on disk.
    pub fn with_files(self, files: impl Files + 'static) -> Self {
        Self { files: Some(Arc::new(files)), ..self }
    }

    /// The same importer, which has no need to read this file again.
    pub(crate) fn knowing(&self, path: &Path, bytes: FileBytes) -> Self {
        let mut importer = self.clone();
        let is_from_disk = self.find_embedded(path).is_none();
        importer.embedded.push(Embedded { path: path.into(), bytes, is_from_disk });
        importer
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
        let reading = Reading::new(self, path.as_ref());
        reading.conclude(reading.open(path.as_ref(), self.options)?)
    }

    /// Reads the contents of a file.
    ///
    /// # Errors
    /// As [`open`].
    pub fn read(&self, bytes: &[u8]) -> Result<Sheet> {
        let reading = Reading::new(self, Path::new(""));
        let sheet = reading.decode(&Arc::new(bytes.to_vec().into()), Path::new(""), self.options)?;
        reading.conclude(reading.finish(sheet, self.options)?)
    }
}

#[cfg(not(feature = "all-readers"))]
fn needs_feature(feature: &str) -> Error {
    let way_out = "have the flipcell program export it, as a GIF or as a module that plays itself \
                   (flipcell export banner.toml -o banner.mjs), or in Rust turn on the cargo feature of that name";
    Error::new(
        flipcell_core::error::ErrorKind::Unsupported,
        format!("this build has no reader for {feature}; {way_out}"),
    )
}

/// Damage that one of our own readers found.
fn damaged(kind: &str, cause: &str) -> Error {
    let cause = cause.trim().trim_end_matches('.');
    Error::invalid(format!("the {kind} is cut short or damaged ({cause}); save or download it again"))
}

/// Damage that a library's decoder found.
fn undecodable(kind: &str, source: impl std::error::Error + Send + Sync + 'static) -> Error {
    damaged(kind, &source.to_string()).with_source(source)
}

/// Refuses frames that are too large or too many, before there is memory for them.
fn check_frames(width: u64, height: u64, count: u64) -> Result<()> {
    limits::check_image(width, height)?;
    limits::check(count, limits::FRAMES, "frames")?;
    limits::check(width * height, limits::IMAGE_PIXELS, "pixels")
}
