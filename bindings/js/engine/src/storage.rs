//! Keeps saved games through JavaScript: on Node's disk, or in a page's local storage.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use flipcell::{Error, Result};
use flipcell_files::Storage;
use wasm_bindgen::prelude::*;

use crate::files::Failure;

type Outcome<T> = std::result::Result<T, Failure>;

#[wasm_bindgen(raw_module = "../src/platform")]
extern "C" {
    #[wasm_bindgen(js_name = currentStorage)]
    fn storage() -> ScriptStorage;
}

#[wasm_bindgen]
extern "C" {
    type ScriptStorage;

    #[wasm_bindgen(method, catch, js_name = userFolder)]
    fn user_folder(this: &ScriptStorage) -> Outcome<String>;

    #[wasm_bindgen(method, catch)]
    fn load(this: &ScriptStorage, path: &str) -> Outcome<Option<Vec<u8>>>;

    #[wasm_bindgen(method, catch)]
    fn store(this: &ScriptStorage, path: &str, bytes: &[u8]) -> Outcome<()>;
}

pub struct HostStorage;

fn error_of(failure: Failure) -> Error {
    io::Error::from(failure).into()
}

impl Storage for HostStorage {
    fn user_folder(&self) -> Result<PathBuf> {
        storage().user_folder().map(PathBuf::from).map_err(error_of)
    }

    fn read(&self, path: &Path, _most_bytes: u64) -> Result<Option<Vec<u8>>> {
        storage().load(&path.to_string_lossy()).map_err(error_of)
    }

    fn exists(&self, path: &Path) -> bool {
        !matches!(self.read(path, 0), Ok(None))
    }

    fn prepare(&self, path: &Path) -> Result<PathBuf> {
        Ok(path.into())
    }

    fn lock(&self, _: &Path) -> Result<Option<File>> {
        Ok(None)
    }

    /// The old file is about to be replaced, so a copy will do.
    fn rename(&self, from: &Path, to: &Path) -> Result<()> {
        storage().store(&to.to_string_lossy(), &self.read(from, u64::MAX)?.unwrap_or_default()).map_err(error_of)
    }

    fn replace(&self, path: &Path, line: &str) -> Result<()> {
        storage().store(&path.to_string_lossy(), format!("{line}\n").as_bytes()).map_err(error_of)
    }
}
