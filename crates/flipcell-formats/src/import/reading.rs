//! The opening of one file and of all that it names, which share one allowance of memory.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use flipcell_core::animation::origin::ForeignText;
use flipcell_core::animation::{Origin, Sheet, Warning};
use flipcell_core::error::{Error, Result};
use flipcell_core::limits;
use flipcell_core::sprite::Sprite;
use flipcell_core::time::Time;

use super::color_key::ColorKey;
use super::detect::format_of;
use super::formats::{FileContent, FileToRead};
use super::frame_cache::FrameCache;
use super::{FileBytes, Grid, Importer, files};

/// Frames are held at full size if a file's come to no more than this many bytes. Others are made on demand.
const SMALL_FILE: u64 = 16 << 20;
/// Once this much is held, no file counts as small.
const CROWDED: u64 = 64 << 20;

// The options that only some kinds of file use, by the names of their flags.
pub(super) const WIDTH: &str = "width";
pub(super) const IDLE_LIMIT: &str = "idle-limit";
pub(super) const LEVEL: &str = "level";

/// How a file is to be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Options {
    pub grid: Option<Grid>,
    pub transparent: Option<ColorKey>,
    pub width: Option<u16>,
    pub idle_limit: Option<Time>,
}

pub(crate) struct Reading<'a> {
    pub importer: &'a Importer,
    /// The file or folder that the user has named. All others were named by a file, which may be a stranger's.
    named: PathBuf,
    is_folder_named: Cell<bool>,
    pub origin: Origin,
    files_read: RefCell<BTreeSet<PathBuf>>,
    used_options: RefCell<BTreeSet<&'static str>>,
    opened: RefCell<BTreeMap<(PathBuf, Options), Sheet>>,
    /// The bytes that the sheets so far may come to take.
    held: Cell<u64>,
    /// While a folder is being read, where its stills go if there is no room to hold them all.
    pub(super) frame_cache: RefCell<Option<FrameCache>>,
}

impl<'a> Reading<'a> {
    pub fn new(importer: &'a Importer, named: &Path) -> Self {
        let reading = Self {
            importer,
            named: named.into(),
            is_folder_named: Cell::new(false),
            origin: Origin::default(),
            files_read: RefCell::default(),
            used_options: RefCell::default(),
            opened: RefCell::default(),
            held: Cell::new(0),
            frame_cache: RefCell::default(),
        };
        reading.note_read(named);
        reading
    }

    fn note_read(&self, path: &Path) {
        let is_on_disk = self.importer.find_embedded(path).is_none_or(|file| file.is_from_disk);
        if is_on_disk && !path.as_os_str().is_empty() && self.files_read.borrow_mut().insert(flipcell_files::tidy(path))
        {
            self.origin.add_file(path);
        }
    }

    /// A file's contents, if there are no more than `limit` bytes.
    pub fn bytes(&self, path: &Path, limit: u64) -> Result<FileBytes> {
        // Reading one could wait for ever, or take what was meant for someone else.
        if path != self.named && self.importer.is_pipe_or_device(path) {
            return Err(Error::invalid("this is a pipe or a device; name an ordinary file").in_file(path));
        }
        let bytes = self.importer.bytes(path, limit)?;
        self.note_read(path);
        Ok(bytes)
    }

    pub(super) fn note_used(&self, option: &'static str) {
        self.used_options.borrow_mut().insert(option);
    }

    /// Refuses an option that nothing has used, if the importer is [strict](Importer::strict).
    pub fn check_options(&self) -> Result<()> {
        let Importer { options, level, is_strict, .. } = self.importer;
        let given = [
            (WIDTH, options.width.is_some(), "plain text, ANSI art and asciicasts"),
            (IDLE_LIMIT, options.idle_limit.is_some(), "asciicasts"),
            (LEVEL, level.is_some(), "LDtk projects"),
        ];
        for (option, is_given, kinds) in given {
            if *is_strict && is_given && !self.used_options.borrow().contains(option) {
                let message = format!("--{option} would do nothing, since it is for {kinds}; leave it out");
                return Err(Error::invalid(message).in_file(&self.named));
            }
        }
        Ok(())
    }

    /// Ends the reading of a sheet that the user has named.
    pub(super) fn conclude(&self, sheet: Sheet) -> Result<Sheet> {
        self.check_options()?;
        let file = if self.named.as_os_str().is_empty() { None } else { Some(&self.named) };
        for message in sheet.warnings() {
            self.origin.add_warning(Warning { file: file.cloned(), message: message.clone(), diagnostic: None });
        }
        Ok(sheet)
    }

    /// Any file passes for text art, so text is the show's own only if it is in plain sight in the show's folder.
    fn note_text(&self, path: &Path) {
        if path == self.named {
            return;
        }
        let folder = if self.is_folder_named.get() { &self.named } else { self.named.parent().unwrap_or(&self.named) };
        let is_hidden = |within: &Path| within.iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
        if self.importer.resolve_within(path, folder).is_none_or(|within| is_hidden(&within)) {
            self.origin.add_foreign_text(ForeignText { path: path.into(), resolved: self.importer.resolve(path) });
        }
    }

    /// Reads a file or a folder, unless it has been read already.
    pub fn open(&self, path: &Path, options: Options) -> Result<Sheet> {
        let key = (flipcell_files::tidy(path), options);
        if let Some(sheet) = self.opened.borrow().get(&key) {
            return Ok(sheet.clone());
        }
        // What `finish` does is done once, to a picture that other sheets can share.
        let plain = Options { grid: None, transparent: None, ..options };
        let sheet = if options == plain { self.file_or_folder(path, options) } else { self.open(path, plain) };
        let sheet = sheet.and_then(|sheet| self.finish(sheet, options)).map_err(|error| error.in_file(path))?;
        self.opened.borrow_mut().insert(key, sheet.clone());
        Ok(sheet)
    }

    fn file_or_folder(&self, path: &Path, options: Options) -> Result<Sheet> {
        match self.importer.list(path)? {
            Some(entries) => {
                self.is_folder_named.set(self.is_folder_named.get() || path == self.named);
                self.folder(&entries, options)
            }
            None => self.file(path, options),
        }
    }

    pub(super) fn file(&self, path: &Path, options: Options) -> Result<Sheet> {
        let bytes = self.bytes(path, limits::DECODED_BYTES)?;
        let sheet = self.decode(&bytes, path, options).map_err(|error| error.in_file(path))?;
        if sheet.frames().iter().any(Sprite::is_text) {
            self.note_text(path);
        }
        Ok(sheet)
    }

    pub(super) fn finish(&self, mut sheet: Sheet, options: Options) -> Result<Sheet> {
        if let Some(key) = options.transparent {
            sheet = key.remove(sheet, self)?;
        }
        if let Some(grid) = options.grid {
            sheet = grid.cut(&sheet, self)?;
        }
        if sheet.frames().iter().all(|frame| frame.width() == 0 || frame.height() == 0) {
            return Err(Error::invalid("there is nothing in it to show"));
        }
        if sheet.is_plain_text {
            sheet = sheet.with_even_margins();
        }
        sheet.origin = self.origin.clone();
        Ok(sheet)
    }

    /// Reads a file that another names as its picture. It must be an image, so that it cannot name a third.
    pub(super) fn image(&self, bytes: &FileBytes, path: &Path) -> Result<Sheet> {
        let options = Options::default();
        let sheet = match format_of(bytes, "png") {
            Ok(format) if format.content == FileContent::Document => {
                Err(Error::invalid("it is no image; export the sheet again"))
            }
            _ => self.decode(bytes, &path.with_extension("png"), options),
        };
        sheet.and_then(|sheet| self.finish(sheet, options)).map_err(|error| error.in_file(path))
    }

    /// Counts memory that is about to be taken.
    pub(super) fn hold(&self, bytes: u64) -> Result<()> {
        self.held.set(self.held.get().saturating_add(bytes));
        limits::check_or(self.held.get(), limits::DECODED_BYTES, "decoded bytes", "use fewer or smaller pictures")
    }

    /// Whether frames of so many bytes are best held at full size.
    pub(super) fn is_small(&self, bytes: u64) -> bool {
        bytes <= SMALL_FILE && self.held.get() <= CROWDED
    }

    pub(super) fn decode(&self, bytes: &FileBytes, path: &Path, options: Options) -> Result<Sheet> {
        let ending = &files::ending(path);
        (format_of(bytes, ending)?.read)(&FileToRead { bytes, path, ending, options, reading: self })
    }
}
