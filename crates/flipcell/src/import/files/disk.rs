//! This machine's files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::limits;

pub fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    limits::check(file.metadata()?.len(), limit, "bytes")?;
    // A pipe or a device has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes)?;
    limits::check(bytes.len() as u64, limit, "bytes")?;
    Ok(bytes)
}

pub fn list(path: &Path) -> io::Result<Option<Vec<PathBuf>>> {
    if !path.is_dir() {
        return Ok(None);
    }
    fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>().map(Some)
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_pipe_or_device(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}
