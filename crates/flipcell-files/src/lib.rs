//! How flipcell reaches files: those that it reads, those that it replaces, and saved games.
//!
//! They are on disk, unless a web page has [put its own in their place](replace_disk). Use this through the crate `flipcell`.

mod disk;
mod files;
#[cfg(feature = "write")]
mod replace;
#[cfg(feature = "save")]
pub mod save;
mod storage;

use std::sync::OnceLock;

pub use files::{Files, tidy};
#[cfg(feature = "write")]
pub use replace::{Durability, replace};
pub use storage::Storage;

static FILES: OnceLock<&dyn Files> = OnceLock::new();
static STORAGE: OnceLock<&dyn Storage> = OnceLock::new();

/// Has the whole program read these files and keep its saves in this storage, where there is no disk.
pub fn replace_disk(files: &'static dyn Files, storage: &'static dyn Storage) {
    FILES.get_or_init(|| files);
    STORAGE.get_or_init(|| storage);
}

/// The files that a program reads unless it names others.
pub fn system_files() -> &'static dyn Files {
    FILES.get().copied().unwrap_or(&disk::Disk)
}
