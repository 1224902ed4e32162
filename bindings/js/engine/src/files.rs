//! Reads files through JavaScript.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use flipcell::import::Files;

use crate::link;

#[derive(Debug)]
pub struct HostFiles;

impl Files for HostFiles {
    fn size(&self, path: &Path) -> io::Result<u64> {
        String::from_utf8_lossy(&ask("size", path)?).parse().map_err(io::Error::other)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        ask("read", path)
    }

    fn list(&self, path: &Path) -> io::Result<Option<Vec<PathBuf>>> {
        let names: Option<Vec<String>> = serde_json::from_slice(&ask("list", path)?)?;
        Ok(names.map(|names| names.iter().map(|name| path.join(name)).collect()))
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(String::from_utf8_lossy(&ask("resolve", path)?).into_owned().into())
    }
}

fn ask(question: &str, path: &Path) -> io::Result<Vec<u8>> {
    link::ask(question, &path.to_string_lossy(), &[]).ok_or_else(|| {
        let cause = link::ask_text("cause", "").unwrap_or_default();
        // These have flipcell's own words.
        match cause.as_str() {
            "ENOENT" => ErrorKind::NotFound.into(),
            "EACCES" | "EPERM" => ErrorKind::PermissionDenied.into(),
            "EISDIR" => ErrorKind::IsADirectory.into(),
            "ENOTDIR" => ErrorKind::NotADirectory.into(),
            _ => io::Error::other(cause),
        }
    })
}
