//! Finds and reads files, on disk or embedded.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{Bytes, Importer};
use crate::error::Result;
use crate::limits;

impl Importer {
    /// A file's contents, if there are no more than `limit` bytes.
    pub(crate) fn bytes(&self, path: &Path, limit: u64) -> Result<Bytes> {
        let wanted = tidy(path);
        if let Some(file) = self.embedded.iter().find(|file| tidy(&file.path) == wanted) {
            limits::check(file.bytes.len() as u64, limit, "bytes").map_err(|error| error.in_file(path))?;
            return Ok(file.bytes.clone());
        }
        self.note(path);
        let bytes = read_at_most(path, limit).map_err(|error| error.in_file(path))?;
        Ok(Arc::new(bytes.into()))
    }

    /// What is in a folder, if `path` is one.
    pub(super) fn list(&self, path: &Path) -> Result<Option<Vec<PathBuf>>> {
        let folder = tidy(path);
        let entry_of =
            |file: PathBuf| file.ancestors().find(|entry| entry.parent() == Some(&folder)).map(PathBuf::from);
        let mut entries: Vec<PathBuf> = self.embedded.iter().filter_map(|file| entry_of(tidy(&file.path))).collect();
        entries.sort();
        entries.dedup();
        if !entries.is_empty() {
            return Ok(Some(entries));
        }
        if !path.is_dir() {
            return Ok(None);
        }
        self.note(path);
        for entry in fs::read_dir(path)? {
            entries.push(entry?.path());
        }
        Ok(Some(entries))
    }

    fn note(&self, path: &Path) {
        if let Some(log) = &self.log {
            // Whoever asked for the log may have stopped listening.
            _ = log.send(path.into());
        }
    }
}

fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    limits::check(file.metadata()?.len(), limit, "bytes")?;
    // A pipe or a device has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes)?;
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
