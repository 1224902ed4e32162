//! Writes the files of a folder that was named as the output, and replaces none that is the user's own.
//!
//! A file may be replaced if it holds what would be written, or what flipcell last wrote there. The record of that
//! is in the user's cache, so that the folder has nothing in it but the output.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use flipcell::export::{Durability, replace};
use flipcell::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::invalid;

const RECORD_VERSION: u32 = 1;

/// A file's length and its CRC.
type Fingerprint = (usize, u32);

/// What has been written in one folder.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    version: u32,
    folder: PathBuf,
    files: BTreeMap<String, Fingerprint>,
}

/// A folder's new files, each by its name within it. `contents` makes one, and may be called twice for it.
pub struct Outputs<'a, F> {
    pub folder: &'a Path,
    pub names: &'a [String],
    pub contents: F,
    pub is_forced: bool,
}

impl<F: Fn(usize) -> Result<Vec<u8>>> Outputs<'_, F> {
    /// Writes them all, for as long as it may go on. If any would replace a file of the user's, it writes none.
    pub fn write(&self, goes_on: impl Fn() -> bool) -> Result<()> {
        fs::create_dir_all(self.folder).map_err(|error| Error::from(error).in_file(self.folder))?;
        let mut record = Record::load(self.folder.canonicalize()?);
        if !self.is_forced {
            for index in 0..self.names.len() {
                self.check(index, &record)?;
            }
        }
        let mut indexes = (0..self.names.len()).take_while(|_| goes_on());
        let outcome = indexes.try_for_each(|index| self.write_one(index, &mut record));
        record.store();
        outcome
    }

    fn check(&self, index: usize, record: &Record) -> Result<()> {
        let name = &self.names[index];
        let path = self.folder.join(name);
        let Ok(found) = fs::symlink_metadata(&path) else { return Ok(()) };
        if found.is_file() {
            let old = fs::read(&path).map_err(|error| Error::from(error).in_file(&path))?;
            if record.files.get(name) == Some(&fingerprint(&old)) || old == (self.contents)(index)? {
                return Ok(());
            }
        }
        let message =
            "this is not as flipcell left it, and would be overwritten; choose another folder, or say --force";
        Err(invalid(message).in_file(path))
    }

    fn write_one(&self, index: usize, record: &mut Record) -> Result<()> {
        let name = &self.names[index];
        let path = self.folder.join(name);
        let bytes = (self.contents)(index)?;
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(self.folder))?;
            // Even when forced, it is the link that goes, and not the file at its other end.
            if path.is_symlink() {
                fs::remove_file(&path)?;
            }
            replace(&path, Durability::Cached, |out| Ok(out.write_all(&bytes)?))
        };
        write().map_err(|error| error.in_file(&path))?;
        record.files.insert(name.clone(), fingerprint(&bytes));
        Ok(())
    }
}

impl Record {
    fn load(folder: PathBuf) -> Self {
        let stored = record_path(&folder).and_then(|path| Self::read(&path));
        let files = stored.filter(|record| record.folder == folder).unwrap_or_default().files;
        Self { version: RECORD_VERSION, folder, files }
    }

    fn read(path: &Path) -> Option<Self> {
        let record: Self = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
        (record.version == RECORD_VERSION).then_some(record)
    }

    /// Without a record, the next run only has to be forced. So a cache that cannot be written is no error.
    fn store(&self) -> Option<()> {
        let path = record_path(&self.folder)?;
        let records = path.parent()?;
        fs::create_dir_all(records).ok()?;
        for other in fs::read_dir(records).ok()?.flatten() {
            if Self::read(&other.path()).is_some_and(|record| !record.folder.exists()) {
                _ = fs::remove_file(other.path());
            }
        }
        fs::write(path, serde_json::to_vec(self).ok()?).ok()
    }
}

fn record_path(folder: &Path) -> Option<PathBuf> {
    let cache = etcetera::choose_base_strategy().ok()?.cache_dir();
    let (_, crc) = fingerprint(folder.as_os_str().as_encoded_bytes());
    Some(cache.join("flipcell").join("outputs").join(format!("{crc:08x}.json")))
}

fn fingerprint(bytes: &[u8]) -> Fingerprint {
    (bytes.len(), crc32fast::hash(bytes))
}
