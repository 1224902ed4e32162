//! This machine's files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flipcell_core::error::Result;
use flipcell_core::limits;

use crate::Files;

#[derive(Debug)]
pub struct Disk;

impl Files for Disk {
    fn size(&self, path: &Path) -> io::Result<u64> {
        Ok(fs::metadata(path)?.len())
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        fs::read(path)
    }

    fn list(&self, path: &Path) -> io::Result<Option<Vec<PathBuf>>> {
        if !path.is_dir() {
            return Ok(None);
        }
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>().map(Some)
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    fn is_pipe_or_device(&self, path: &Path) -> bool {
        fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
    }

    fn read_at_most(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        let file = File::open(path)?;
        limits::check(file.metadata()?.len(), limit, "bytes")?;
        // A pipe or a device has no length to check beforehand.
        let mut bytes = Vec::new();
        file.take(limit + 1).read_to_end(&mut bytes)?;
        limits::check(bytes.len() as u64, limit, "bytes")?;
        Ok(bytes)
    }
}
