//! Finds and reads files, on disk or embedded.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use flipcell_core::error::Result;
use flipcell_core::limits;
use flipcell_files::{Files, system_files, tidy};

use super::{Embedded, FileBytes, Importer};

impl Importer {
    fn files(&self) -> &dyn Files {
        self.files.as_deref().unwrap_or(system_files())
    }

    /// A file's contents, if there are no more than `limit` bytes.
    #[doc(hidden)]
    pub fn bytes(&self, path: &Path, limit: u64) -> Result<FileBytes> {
        if let Some(file) = self.find_embedded(path) {
            limits::check(file.bytes.len() as u64, limit, "bytes").map_err(|error| error.in_file(path))?;
            return Ok(file.bytes.clone());
        }
        self.note(path);
        let bytes = self.files().read_at_most(path, limit);
        Ok(Arc::new(bytes.map_err(|error| error.in_file(path))?.into()))
    }

    pub(super) fn find_embedded(&self, path: &Path) -> Option<&Embedded> {
        let wanted = tidy(path);
        self.embedded.iter().find(|file| tidy(&file.path) == wanted)
    }

    pub(super) fn exists(&self, path: &Path) -> bool {
        self.note(path);
        self.find_embedded(path).is_some() || self.files().size(path).is_ok()
    }

    pub(super) fn is_pipe_or_device(&self, path: &Path) -> bool {
        self.find_embedded(path).is_none() && self.files().is_pipe_or_device(path)
    }

    /// Where a path leads once its links are followed.
    pub(super) fn resolve(&self, path: &Path) -> PathBuf {
        let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
        // A web server has no links to follow.
        self.files().resolve(path).unwrap_or_else(|_| tidy(path))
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
        let listed = self.files().list(path);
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

/// The extension in lower case, or else nothing.
pub(super) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
