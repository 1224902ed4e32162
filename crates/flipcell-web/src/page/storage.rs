//! Keeps saves in a browser's local storage, each under its path.

use std::fs::File;
use std::path::{Path, PathBuf};

use flipcell_core::error::{Error, ErrorKind, Result};
use flipcell_files::Storage;

use super::link;

pub struct LocalStorage;

impl Storage for LocalStorage {
    fn user_folder(&self) -> Result<PathBuf> {
        Ok(PathBuf::new())
    }

    /// A browser holds less than a save's limit.
    fn read(&self, path: &Path, _most_bytes: u64) -> Result<Option<Vec<u8>>> {
        Ok(link::ask("load", &path.to_string_lossy(), &[]))
    }

    fn exists(&self, path: &Path) -> bool {
        link::ask("load", &path.to_string_lossy(), &[]).is_some()
    }

    fn prepare(&self, path: &Path) -> Result<PathBuf> {
        Ok(path.into())
    }

    fn lock(&self, _: &Path) -> Result<Option<File>> {
        Ok(None)
    }

    fn rename(&self, from: &Path, to: &Path) -> Result<()> {
        self.replace(to, &link::ask_text("load", &from.to_string_lossy()).unwrap_or_default())
    }

    fn replace(&self, path: &Path, line: &str) -> Result<()> {
        let refusal = || Error::new(ErrorKind::Io, "the browser would not keep it; let this site store data");
        link::ask("store", &path.to_string_lossy(), line.as_bytes()).map(drop).ok_or_else(refusal)
    }

    fn report(&self, error: &Error) {
        super::log(format!("{error}. It is in this site's local storage"));
    }
}
