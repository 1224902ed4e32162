//! Tells scene files from the files that are imported, and opens either.

use std::path::Path;

use flipcell_core::animation::Show;
use flipcell_core::encoding::decode_text;
use flipcell_core::error::{Error, Result};
use flipcell_core::limits;
use flipcell_game::Replay;

use super::{PETS, Pet, SceneFile};
use crate::import::Importer;

/// How much of a file is looked at. A scene file's version may follow some comments.
const START_BYTES: usize = 4096;
/// The beginnings of lines that only a scene file has.
const HEADINGS: [&str; 5] = ["[stage]", "[[draw]]", "[sheet.", "[character.", "[palette]"];

impl SceneFile {
    /// Whether a file of this name, which starts with these bytes, is meant as a scene file.
    pub fn is_scene_file(path: impl AsRef<Path>, start: &[u8]) -> bool {
        if !matches!(Pet::named(&path), Ok(None)) {
            return true;
        }
        let ending = path.as_ref().extension();
        let start = decode_text(&start[..start.len().min(START_BYTES)]);
        let has_heading = || start.lines().any(|line| HEADINGS.iter().any(|heading| line.starts_with(heading)));
        ending.map_or_else(has_heading, |ending| ending.eq_ignore_ascii_case("toml")) || starts_with_version(&start)
    }
}

/// Whether the first line that says anything is like `version = 1`.
fn starts_with_version(text: &str) -> bool {
    let text = text.replace(' ', "");
    let first_line = text.lines().find(|line| !line.is_empty() && !line.starts_with('#'));
    let Some(value) = first_line.and_then(|line| line.strip_prefix("version=")) else {
        return false;
    };
    let before_comment = value.split('#').next().unwrap_or(value);
    before_comment.parse::<u32>().is_ok()
}

/// `cat` is an easy slip for `pet:cat`.
fn with_hint_of_pet(error: Error, path: &Path) -> Error {
    let Some(pet) = PETS.iter().find(|pet| path == Path::new(pet.name)) else { return error };
    let message = format!("no file of this name can be read; for the built-in pet, write pet:{}", pet.name);
    Error::new(error.kind(), message).with_source_of(&error).in_file(path)
}

impl Importer {
    /// Opens a scene file, a [built-in pet](Pet) such as `pet:cat`, or anything that [`open`](Importer::open) does, as the program would.
    ///
    /// # Errors
    /// As [`SceneFile::open`] and [`open`](Importer::open), and if a scene file is given a grid.
    pub fn open_show(&self, path: impl AsRef<Path>) -> Result<Show> {
        let path = path.as_ref();
        if SceneFile::is_scene_file(path, &[]) {
            return self.open_scene(path);
        }
        if path.to_str().is_some_and(|name| name.starts_with("demo:")) {
            let message = "the demos come only with the flipcell program; open a built-in pet, such as pet:mimic";
            return Err(Error::invalid(message).in_file(path));
        }
        if !matches!(self.list(path), Ok(None)) {
            return self.open(path).map(Show::from);
        }
        let bytes = self.bytes(path, limits::DECODED_BYTES).map_err(|error| with_hint_of_pet(error, path))?;
        let importer = self.knowing(path, bytes.clone());
        if SceneFile::is_scene_file(path, &bytes) {
            importer.open_scene(path)
        } else if Replay::is_replay(&bytes[..bytes.len().min(START_BYTES)]) {
            Err(Error::invalid("this is a replay; play it or export it with the flipcell program").in_file(path))
        } else {
            importer.open(path).map(Show::from)
        }
    }

    fn open_scene(&self, path: &Path) -> Result<Show> {
        if self.options.grid.is_some() {
            return Err(Error::invalid("a grid cuts up an image; in a scene file, give the sheet a grid").in_file(path));
        }
        SceneFile::open_with(self, path).map(Show::from)
    }
}
