//! The files of a game in a web page: those that `flipcell web` has put beside it.
//!
//! A game names them as they are on its author's machine, so each is found by as much of the end of its path as matches.

use std::io;
use std::path::{Path, PathBuf};

use flipcell_core::error::Result;
use flipcell_core::limits;
use flipcell_files::{Files, tidy};

use super::link;

const MISSING: &str = "this file is not in the page; put it in the folder of assets, and run flipcell web again";

#[derive(Debug)]
pub struct PageFiles;

impl Files for PageFiles {
    fn size(&self, path: &Path) -> io::Result<u64> {
        Ok(self.read(path)?.len() as u64)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        endings(path).iter().find_map(|name| link::ask("file", name, &[])).ok_or_else(|| io::Error::other(MISSING))
    }

    fn list(&self, path: &Path) -> io::Result<Option<Vec<PathBuf>>> {
        let names = endings(path).iter().find_map(|name| link::ask_text("folder", name));
        Ok(names.map(|names| names.lines().map(|name| path.join(name)).collect()))
    }

    fn read_at_most(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        // An error that `main` returns is printed nowhere.
        let bytes = self.read(path).inspect_err(|error| super::log(format!("{}: {error}", path.display())))?;
        limits::check(bytes.len() as u64, limit, "bytes")?;
        Ok(bytes)
    }
}

/// The longest first. A path that was made on Windows has backslashes.
fn endings(path: &Path) -> Vec<String> {
    let path = tidy(path.to_string_lossy().replace('\\', "/").as_ref());
    let path = path.to_string_lossy();
    let starts = path.match_indices('/').map(|(slash, _)| slash + 1);
    [0].into_iter().chain(starts).map(|start| path[start..].into()).collect()
}
