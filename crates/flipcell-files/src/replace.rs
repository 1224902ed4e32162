//! Writes a file so that the old one stays whole, and nothing is left over, whatever goes wrong.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use flipcell_core::error::{Error, ErrorKind, Result};

/// What a file that has been replaced is sure to outlast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Durability {
    /// The program. That is enough for what can be made again, and much quicker.
    Cached,
    /// A power cut.
    Synced,
}

/// Writes a file in one step. One that is there stays whole unless `write` succeeds.
///
/// # Errors
/// If it is read-only, or writing fails.
pub fn replace(path: &Path, durability: Durability, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let old = fs::metadata(path).ok();
    // Renaming needs only the folder's permission, and would go around the file's.
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(Error::new(ErrorKind::Io, "it is read-only; make it writable, or choose another name"));
    }
    if let Some(old) = &old {
        let target = File::options().append(true).open(path)?;
        // A pipe or a device is written to, not replaced.
        if !old.is_file() {
            return write_to(&target, write);
        }
    }
    // Through a link, it is the file at the other end that is replaced.
    let path = fs::canonicalize(path).unwrap_or(path.into());
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));

    if !folder.exists() {
        return Err(Error::new(ErrorKind::Io, "its folder does not exist; make that first, or check the path"));
    }

    // For as long as the work takes it has no name, so that not even a killed program leaves it behind.
    let mut draft = tempfile::tempfile_in(folder)?;
    write_to(&draft, write)?;
    draft.rewind()?;
    // Creating this one ourselves gives it the usual permissions, rather than those of a secret.
    let mut file = tempfile::Builder::new().prefix(".flipcell-").make_in(folder, |name| File::create_new(name))?;
    io::copy(&mut draft, file.as_file_mut())?;
    if let Some(old) = old {
        _ = file.as_file().set_permissions(old.permissions());
    }
    if durability == Durability::Synced {
        file.as_file().sync_all()?;
    }
    file.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}

fn write_to(file: &File, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(file);
    write(&mut out)?;
    Ok(out.flush()?)
}
