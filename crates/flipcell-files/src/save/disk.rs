//! Keeps saves on this machine's disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use flipcell_core::error::{Error, ErrorKind, Result};

use crate::disk::Disk;
use crate::{Durability, Storage};

impl Storage for Disk {
    fn user_folder(&self) -> Result<PathBuf> {
        let folders = etcetera::choose_base_strategy().map_err(|error| {
            Error::new(ErrorKind::Io, "there is no home folder; set HOME or XDG_DATA_HOME").with_source(error)
        })?;
        Ok(folders.data_dir())
    }

    fn read(&self, path: &Path, most_bytes: u64) -> Result<Option<Vec<u8>>> {
        let file = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        let mut bytes = Vec::new();
        file.take(most_bytes).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn prepare(&self, path: &Path) -> Result<PathBuf> {
        // Through a link, it is the file at the other end that is replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        fs::create_dir_all(folder_of(&path))?;
        Ok(path)
    }

    fn lock(&self, path: &Path) -> Result<Option<File>> {
        // Windows cannot lock a folder.
        let file = if cfg!(windows) {
            File::options().read(true).create(true).append(true).open(folder_of(path).join(".lock"))?
        } else {
            File::open(folder_of(path))?
        };
        Ok(file.lock().is_ok().then_some(file))
    }

    fn rename(&self, from: &Path, to: &Path) -> Result<()> {
        Ok(fs::rename(from, to)?)
    }

    fn replace(&self, path: &Path, line: &str) -> Result<()> {
        crate::replace(path, Durability::Synced, |out| Ok(writeln!(out, "{line}")?))
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
