//! Where saved games are kept.

use std::fs::File;
use std::path::{Path, PathBuf};

use flipcell_core::error::{Error, Result};

/// A disk, or a browser's local storage.
pub trait Storage: Sync {
    /// The folder in which each game has one of its own.
    fn user_folder(&self) -> Result<PathBuf>;

    /// The start of a file, if there is one.
    fn read(&self, path: &Path, most_bytes: u64) -> Result<Option<Vec<u8>>>;

    /// Whether there is such a file.
    fn exists(&self, path: &Path) -> bool;

    /// Makes a file's folder, and gives its true path.
    fn prepare(&self, path: &Path) -> Result<PathBuf>;

    /// Keeps other games from saving beside a file until the lock is dropped, where that can be done.
    fn lock(&self, path: &Path) -> Result<Option<File>>;

    /// Gives another name to a file that is about to be replaced.
    fn rename(&self, from: &Path, to: &Path) -> Result<()>;

    /// Writes a line as the whole of a file, in one step.
    fn replace(&self, path: &Path, line: &str) -> Result<()>;

    /// Tells the user why a game cannot start, if the error that `main` returns would not.
    fn report(&self, _error: &Error) {}
}
