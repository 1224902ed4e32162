//! A small copy of a pet pack. Its own sheet has three million pixels, which take far too long for a prompt.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::{BaseStrategy, choose_base_strategy};
use flipcell::import::{Importer, decode_text};
use flipcell::{Show, Sprite, Theme};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::folder::{Folder, name_for};
use crate::args::Source;

const VERSION: u32 = 1;
const MANIFESTS: [&str; 2] = ["pet.json", "avatar.json"];
/// A copy's frames are at least this many pixels tall, which is enough for so many rows of the finest blocks.
const LEAST_HEIGHT: u32 = 48;
const MOST_ROWS: u16 = 12;

/// The first line of a cached file. The sheet follows it, as a PNG.
#[derive(Deserialize, Serialize)]
struct Header {
    version: u32,
    manifest_stamp: Stamp,
    sheet_stamp: Stamp,
    sheet_path: PathBuf,
    /// With the size of the copy's frames.
    manifest: String,
}

/// A file's length and its last change.
type Stamp = (u64, SystemTime);

/// The show, if the source is a pet pack that a small copy will do for. Any mistake is left to the usual way of opening it.
pub fn open(source: &Source, rows: Option<u16>) -> Option<Show> {
    let options = &source.options;
    let is_read_as_usual = options.grid.is_none() && options.transparent.is_none() && options.scale.is_none();
    if !is_read_as_usual || rows.is_some_and(|rows| rows > MOST_ROWS) {
        return None;
    }
    let manifest_path = manifest_of(&source.file)?.canonicalize().ok()?;
    let folder = Folder(choose_base_strategy().ok()?.cache_dir().join("flipcell").join("packs"));
    let name = name_for(manifest_path.as_os_str().as_encoded_bytes());
    if let Some(show) = folder.read(&name).and_then(|cached| open_copy(&cached, &manifest_path)) {
        return Some(show);
    }
    let copy = make_copy(&source.file, &manifest_path)?;
    _ = folder.lock().and_then(|locked| locked.write(&name, &copy));
    open_copy(&copy, &manifest_path)
}

fn manifest_of(path: &Path) -> Option<PathBuf> {
    let is_manifest = path.file_name().is_some_and(|name| MANIFESTS.iter().any(|usual| name == *usual));
    if is_manifest {
        Some(path.into())
    } else {
        MANIFESTS.iter().map(|name| path.join(name)).find(|file| file.is_file())
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let found = path.metadata().ok()?;
    Some((found.len(), found.modified().ok()?))
}

fn open_copy(cached: &[u8], manifest_path: &Path) -> Option<Show> {
    let line_end = cached.iter().position(|&byte| byte == b'\n')?;
    let header: Header = serde_json::from_slice(&cached[..line_end]).ok()?;
    let is_current = header.version == VERSION
        && stamp(manifest_path)? == header.manifest_stamp
        && stamp(&header.sheet_path)? == header.sheet_stamp;
    if !is_current {
        return None;
    }
    let files = Importer::new().with_file("pet.json", header.manifest.into_bytes());
    files.with_file("spritesheet.png", cached[line_end + 1..].to_vec()).open_show("pet.json").ok()
}

fn make_copy(pack: &Path, manifest_path: &Path) -> Option<Vec<u8>> {
    let manifest_stamp = stamp(manifest_path)?;
    let mut manifest: Value = serde_json::from_str(&decode_text(&std::fs::read(manifest_path).ok()?)).ok()?;
    let show = Importer::new().open_show(pack).ok().filter(|show| show.character().is_some())?;
    let frame = show.sheet()?.frames().first()?;
    let mut files = show.origin().files().into_iter().filter_map(|file| file.canonicalize().ok());
    let sheet_path = files.find(|file| file.is_file() && file != manifest_path)?;
    let sheet_stamp = stamp(&sheet_path)?;
    let sheet = Importer::new().open(&sheet_path).ok()?.frames().first()?.clone();

    // Frames must still be whole pixels.
    let divides = |factor: &u32| frame.width() % factor == 0 && frame.height() % factor == 0;
    let factor = (1..=(frame.height() / LEAST_HEIGHT).max(1)).rfind(divides)?;
    let [width, height] = [sheet.width(), sheet.height()].map(|side| (side / factor) as usize);
    let keys = manifest.as_object_mut()?;
    keys.insert("spritesheetPath".into(), "spritesheet.png".into());
    keys.insert(
        "frame".into(),
        serde_json::json!({"width": frame.width() / factor, "height": frame.height() / factor}),
    );

    let header = Header { version: VERSION, manifest_stamp, sheet_stamp, sheet_path, manifest: manifest.to_string() };
    let mut copy = serde_json::to_vec(&header).ok()?;
    copy.push(b'\n');
    flipcell::export::write_sprite(&Sprite::from(sheet.resampled(Theme::Dark, width, height)), &mut copy).ok()?;
    Some(copy)
}
