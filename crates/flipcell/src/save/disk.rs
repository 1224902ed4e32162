//! Keeps saves on this machine's disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::error::{Error, ErrorKind, Result};

pub fn user_folder() -> Result<PathBuf> {
    let folders = etcetera::choose_base_strategy().map_err(|error| {
        Error::new(ErrorKind::Io, "there is no home folder; set HOME or XDG_DATA_HOME").with_source(error)
    })?;
    Ok(folders.data_dir())
}

/// The start of a file, if there is one.
pub fn read(path: &Path, most_bytes: u64) -> Result<Option<Vec<u8>>> {
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        opened => opened?,
    };
    let mut bytes = Vec::new();
    file.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

/// Makes a file's folder, and gives its true path. Through a link, it is the file at the other end that is replaced.
pub fn prepare(path: &Path) -> Result<PathBuf> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    fs::create_dir_all(folder_of(&path))?;
    Ok(path)
}

/// Keeps other games from saving beside a file until it is dropped, where the file system can.
pub fn lock(path: &Path) -> Result<File> {
    // Windows cannot lock a folder.
    let file = if cfg!(windows) {
        File::options().read(true).create(true).append(true).open(folder_of(path).join(".lock"))?
    } else {
        File::open(folder_of(path))?
    };
    _ = file.lock();
    Ok(file)
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn rename(from: &Path, to: &Path) -> Result<()> {
    Ok(fs::rename(from, to)?)
}

/// Writes a line as the whole of a file, in one step.
pub fn replace(path: &Path, line: &str) -> Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(folder_of(path))?;
    writeln!(file, "{line}")?;
    file.as_file().sync_all()?;
    file.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
