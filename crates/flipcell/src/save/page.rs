//! Keeps saves in a browser's local storage, each under its path.
#![allow(clippy::unnecessary_wraps, reason = "a disk can fail")]

use std::path::{Path, PathBuf};

use crate::browser;
use crate::error::{Error, ErrorKind, Result};

pub fn user_folder() -> Result<PathBuf> {
    Ok(PathBuf::new())
}

/// A browser holds less than a save's limit.
pub fn read(path: &Path, _most_bytes: u64) -> Result<Option<Vec<u8>>> {
    Ok(browser::ask("load", &path.to_string_lossy(), &[]))
}

pub fn prepare(path: &Path) -> Result<PathBuf> {
    Ok(path.into())
}

/// Local storage has no lock.
pub fn lock(_: &Path) -> Result<()> {
    Ok(())
}

pub fn exists(path: &Path) -> bool {
    browser::ask("load", &path.to_string_lossy(), &[]).is_some()
}

/// The old one stays, since it is about to be replaced.
pub fn rename(from: &Path, to: &Path) -> Result<()> {
    replace(to, &browser::ask_text("load", &from.to_string_lossy()).unwrap_or_default())
}

pub fn replace(path: &Path, line: &str) -> Result<()> {
    let refusal = || Error::new(ErrorKind::Io, "the browser would not keep it; let this site store data");
    browser::ask("store", &path.to_string_lossy(), line.as_bytes()).map(drop).ok_or_else(refusal)
}
