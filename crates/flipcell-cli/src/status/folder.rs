//! A folder of the user's own, whose small files many runs share, and which never fills up.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use flipcell::{Error, ErrorKind, Result};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// A file that nothing has used for this long is removed.
const KEPT_FOR: Duration = DAY.saturating_mul(7);
const MOST_FILES: usize = 200;
/// A prompt must not hang behind a run that has been stopped.
const LONGEST_WAIT: Duration = Duration::from_secs(5);
const LOCK: &str = "lock";
/// Only the holder of the lock writes, so one name will do, and a run that is killed leaves no more than this.
const DRAFT: &str = "draft";

pub struct Folder(pub PathBuf);

/// The right to write in a folder, until it is dropped.
pub struct Locked<'a> {
    folder: &'a Folder,
    _lock: File,
}

impl Folder {
    /// A file is replaced in one step, so reading it needs no lock.
    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        let path = self.0.join(name);
        let bytes = fs::read(&path).ok()?;
        if age_of(&path) > DAY {
            _ = File::options().append(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        }
        Some(bytes)
    }

    pub fn lock(&self) -> Result<Locked<'_>> {
        let in_folder = |error: io::Error| Error::from(error).in_file(&self.0);
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.0).map_err(in_folder)?;
        let lock = File::options().create(true).append(true).read(true).open(self.0.join(LOCK)).map_err(in_folder)?;

        let start = Instant::now();
        loop {
            match lock.try_lock() {
                Ok(()) => return Ok(Locked { folder: self, _lock: lock }),
                Err(TryLockError::Error(error)) => return Err(in_folder(error)),
                Err(TryLockError::WouldBlock) if start.elapsed() > LONGEST_WAIT => {
                    let message = "another flipcell has held this folder for too long; end that one";
                    return Err(Error::new(ErrorKind::Io, message).in_file(&self.0));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            }
        }
    }
}

impl Locked<'_> {
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let Folder(folder) = self.folder;
        let path = folder.join(name);
        if !path.exists() {
            self.remove_unused();
        }
        let draft = folder.join(DRAFT);
        fs::write(&draft, bytes)
            .and_then(|()| fs::rename(&draft, &path))
            .map_err(|error| Error::from(error).in_file(path))
    }

    fn remove_unused(&self) {
        let entries = fs::read_dir(&self.folder.0).into_iter().flatten().flatten();
        let paths = entries.filter(|entry| entry.file_name() != LOCK).map(|entry| entry.path());
        let mut files: Vec<(Duration, PathBuf)> = paths.map(|path| (age_of(&path), path)).collect();
        files.sort();
        for (index, (age, path)) in files.into_iter().enumerate() {
            if index + 1 >= MOST_FILES || age > KEPT_FOR {
                _ = fs::remove_file(path);
            }
        }
    }
}

fn age_of(path: &std::path::Path) -> Duration {
    let modified = fs::metadata(path).and_then(|found| found.modified());
    modified.ok().and_then(|time| time.elapsed().ok()).unwrap_or_default()
}

/// A file's name for any key. It is safe on every system, and is not another key's.
pub fn name_for(key: &[u8]) -> String {
    const MOST_LETTERS: usize = 48;
    let letters = key.iter().rev().filter(|byte| byte.is_ascii_alphanumeric()).take(MOST_LETTERS);
    let ending: Vec<char> = letters.map(|&byte| char::from(byte)).collect();
    format!("{}-{:08x}", String::from_iter(ending.into_iter().rev()), crc32fast::hash(key))
}
