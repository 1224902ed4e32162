//! Reads files through JavaScript.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use flipcell::import::Files;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../src/platform")]
extern "C" {
    #[wasm_bindgen(js_name = currentFiles)]
    fn current_files() -> HostFiles;
}

#[wasm_bindgen]
extern "C" {
    type HostFiles;

    #[wasm_bindgen(method, catch, js_name = size)]
    fn size_of(this: &HostFiles, path: &str) -> Result<f64, Failure>;

    #[wasm_bindgen(method, catch, js_name = read)]
    fn bytes_of(this: &HostFiles, path: &str) -> Result<HostBytes, Failure>;

    #[wasm_bindgen(method, catch, js_name = list)]
    fn names_in(this: &HostFiles, path: &str) -> Result<Option<Vec<String>>, Failure>;

    #[wasm_bindgen(method, catch, js_name = resolve)]
    fn real_path_of(this: &HostFiles, path: &str) -> Result<String, Failure>;

    type HostBytes;

    /// Copying them in may run out of memory. Under `catch`, that trap would be taken for an error of the file's.
    #[wasm_bindgen(method, js_name = subarray)]
    fn to_vec(this: &HostBytes) -> Vec<u8>;

    /// An exception, whose code is the system's if it has one.
    pub type Failure;

    #[wasm_bindgen(method, getter)]
    fn code(this: &Failure) -> Option<String>;

    #[wasm_bindgen(method, getter)]
    fn message(this: &Failure) -> String;
}

#[derive(Debug)]
pub struct HostDisk;

impl Files for HostDisk {
    fn size(&self, path: &Path) -> io::Result<u64> {
        Ok(current_files().size_of(&path.to_string_lossy())? as u64)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Ok(current_files().bytes_of(&path.to_string_lossy())?.to_vec())
    }

    fn list(&self, path: &Path) -> io::Result<Option<Vec<PathBuf>>> {
        let names = current_files().names_in(&path.to_string_lossy())?;
        Ok(names.map(|names| names.iter().map(|name| path.join(name)).collect()))
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(current_files().real_path_of(&path.to_string_lossy())?.into())
    }
}

impl From<Failure> for io::Error {
    fn from(failure: Failure) -> Self {
        // These have flipcell's own words.
        match failure.code().as_deref() {
            Some("ENOENT") => ErrorKind::NotFound.into(),
            Some("EACCES" | "EPERM") => ErrorKind::PermissionDenied.into(),
            Some("EISDIR") => ErrorKind::IsADirectory.into(),
            Some("ENOTDIR") => ErrorKind::NotADirectory.into(),
            _ => Self::other(failure.message()),
        }
    }
}
