//! The bridge's functions and the library's drivers, for JavaScript. The package in `src` wraps them, and does all their I/O.

mod error;
mod files;
mod functions;
mod inline;
mod page;
mod program;
mod screen;
mod storage;
mod terminal;
mod value;
mod widget;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    error::report_panics();
    flipcell_files::replace_disk(&files::HostDisk, &storage::HostStorage);
}
