//! Finds and reads files, on disk or embedded.

#[cfg_attr(all(target_arch = "wasm32", feature = "term"), path = "page.rs")]
mod disk;

use std::fmt;
use std::io;
use std::panic::RefUnwindSafe;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{Bytes, Embedded, Importer};
use crate::error::Result;
use crate::limits;

/// Stands in for the disk, for a host that reads files in its own way. Give it to [`Importer::with_files`].
pub trait Files: fmt::Debug + Send + Sync + RefUnwindSafe {
    /// A file's length in bytes, so that one that is too long is refused unread.
    ///
    /// # Errors
    /// If it is missing or cannot be reached.
    fn size(&self, path: &Path) -> io::Result<u64>;

    /// A file's contents.
    ///
    /// # Errors
    /// If it cannot be read.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The paths of what is in a folder, if `path` is one.
    ///
    /// # Errors
    /// If it is a folder, and cannot be read.
    fn list(&self, path: &Path) -> io::Result<Option<Vec<PathBuf>>>;

    /// Where a path leads once its links are followed. By default there are none.
    ///
    /// # Errors
    /// If it leads nowhere.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(tidy(path))
    }
}

impl Importer {
    /// A file's contents, if there are no more than `limit` bytes.
    pub(crate) fn bytes(&self, path: &Path, limit: u64) -> Result<Bytes> {
        if let Some(file) = self.find_embedded(path) {
            limits::check(file.bytes.len() as u64, limit, "bytes").map_err(|error| error.in_file(path))?;
            return Ok(file.bytes.clone());
        }
        self.note(path);
        let bytes = match &self.files {
            Some(files) => read_from(&**files, path, limit),
            None => disk::read_at_most(path, limit),
        };
        Ok(Arc::new(bytes.map_err(|error| error.in_file(path))?.into()))
    }

    pub(super) fn find_embedded(&self, path: &Path) -> Option<&Embedded> {
        let wanted = tidy(path);
        self.embedded.iter().find(|file| tidy(&file.path) == wanted)
    }

    #[allow(dead_code, reason = "the reader that needs it is optional")]
    pub(super) fn exists(&self, path: &Path) -> bool {
        self.note(path);
        let is_outside = || self.files.as_ref().map_or_else(|| disk::exists(path), |files| files.size(path).is_ok());
        self.find_embedded(path).is_some() || is_outside()
    }

    pub(super) fn is_pipe_or_device(&self, path: &Path) -> bool {
        self.files.is_none() && self.find_embedded(path).is_none() && disk::is_pipe_or_device(path)
    }

    /// Where a path leads once its links are followed.
    pub(super) fn resolve(&self, path: &Path) -> PathBuf {
        let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
        let resolved = self.files.as_ref().map_or_else(|| disk::resolve(path), |files| files.resolve(path));
        // A web server has no links to follow.
        resolved.unwrap_or_else(|_| tidy(path))
    }

    /// Where a file is within a folder, once the links to both are followed, unless it is not within it.
    pub(super) fn resolve_within(&self, file: &Path, folder: &Path) -> Option<PathBuf> {
        // Whoever has embedded a file has chosen it.
        if self.find_embedded(file).is_some() {
            return Some(PathBuf::new());
        }
        self.resolve(file).strip_prefix(self.resolve(folder)).ok().map(PathBuf::from)
    }

    /// What is in a folder, if `path` is one.
    pub(crate) fn list(&self, path: &Path) -> Result<Option<Vec<PathBuf>>> {
        let folder = tidy(path);
        let entry_of =
            |file: PathBuf| file.ancestors().find(|entry| entry.parent() == Some(&folder)).map(PathBuf::from);
        let mut entries: Vec<PathBuf> = self.embedded.iter().filter_map(|file| entry_of(tidy(&file.path))).collect();
        entries.sort();
        entries.dedup();
        if !entries.is_empty() {
            return Ok(Some(entries));
        }
        let listed = self.files.as_ref().map_or_else(|| disk::list(path), |files| files.list(path));
        if !matches!(listed, Ok(None)) {
            self.note(path);
        }
        Ok(listed?)
    }

    fn note(&self, path: &Path) {
        if let Some(log) = &self.log {
            // Whoever asked for the log may have stopped listening.
            _ = log.send(path.into());
        }
    }
}

fn read_from(files: &dyn Files, path: &Path, limit: u64) -> Result<Vec<u8>> {
    limits::check(files.size(path)?, limit, "bytes")?;
    let bytes = files.read(path)?;
    // It may have grown meanwhile.
    limits::check(bytes.len() as u64, limit, "bytes")?;
    Ok(bytes)
}

/// The path without `.` and `..`, as far as that can be known from its text.
pub(super) fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidied.parent().is_some() => _ = tidied.pop(),
            _ => tidied.push(part),
        }
    }
    tidied
}

/// The extension in lower case, or else nothing.
pub(super) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
