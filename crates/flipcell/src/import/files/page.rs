//! The files of a game in a web page: those that `flipcell web` has put beside it.
//!
//! A game names them as they are on its author's machine, so each is found by as much of the end of its path as matches.

use std::io;
use std::path::{Path, PathBuf};

use super::tidy;
use crate::browser;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;

pub fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let Some(bytes) = endings(path).iter().find_map(|name| browser::ask("file", name, &[])) else {
        let message = "this file is not in the page; put it in the folder of assets, and run flipcell web again";
        // An error that `main` returns is printed nowhere.
        browser::tell("log", &format!("{}: {message}", path.display()), &[]);
        return Err(Error::new(ErrorKind::Io, message));
    };
    limits::check(bytes.len() as u64, limit, "bytes")?;
    Ok(bytes)
}

#[allow(clippy::unnecessary_wraps, reason = "a disk can fail")]
pub fn list(path: &Path) -> io::Result<Option<Vec<PathBuf>>> {
    let names = endings(path).iter().find_map(|name| browser::ask_text("folder", name));
    Ok(names.map(|names| names.lines().map(|name| path.join(name)).collect()))
}

pub fn exists(path: &Path) -> bool {
    endings(path).iter().any(|name| browser::ask("file", name, &[]).is_some())
}

pub fn is_pipe_or_device(_: &Path) -> bool {
    false
}

#[allow(clippy::unnecessary_wraps, reason = "a disk can fail")]
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    Ok(tidy(path))
}

/// The longest first. A path that was made on Windows has backslashes.
fn endings(path: &Path) -> Vec<String> {
    let path = tidy(path.to_string_lossy().replace('\\', "/").as_ref());
    let path = path.to_string_lossy();
    let starts = path.match_indices('/').map(|(slash, _)| slash + 1);
    [0].into_iter().chain(starts).map(|start| path[start..].into()).collect()
}
