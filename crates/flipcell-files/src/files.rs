//! Where files are read from.

use std::panic::RefUnwindSafe;
use std::path::{Component, Path, PathBuf};
use std::{fmt, io};

use flipcell_core::error::Result;
use flipcell_core::limits;

/// Stands in for the disk, for a host that reads files in its own way. Give it to `Importer::with_files`.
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

    /// Whether reading it could wait for ever. By default there are only ordinary files.
    fn is_pipe_or_device(&self, _path: &Path) -> bool {
        false
    }

    /// A file's contents, if there are no more than `limit` bytes.
    ///
    /// # Errors
    /// If there are more, or it cannot be read.
    fn read_at_most(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        limits::check(self.size(path)?, limit, "bytes")?;
        let bytes = self.read(path)?;
        // It may have grown meanwhile.
        limits::check(bytes.len() as u64, limit, "bytes")?;
        Ok(bytes)
    }
}

/// The path without `.` and `..`, as far as that can be known from its text.
pub fn tidy(path: &Path) -> PathBuf {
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
