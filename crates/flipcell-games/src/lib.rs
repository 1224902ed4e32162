//! Two complete games, written against flipcell's public API alone.

mod device;
mod dungeon;
mod jetpack;
mod logo;
mod menus;
mod panels;
mod scores;
mod summary;
#[cfg(test)]
mod testing;

use flipcell::scenefile::SceneFile;
use flipcell::sound::{Sound, Wave};
use flipcell::{Error, ErrorKind, millis};

pub use dungeon::Dungeon;
pub use jetpack::Jetpack;
pub use summary::{Outcome, Summary};

/// The Mimic's character file.
pub const MIMIC: &str = include_str!("../assets/mimic.toml");

/// Takes what is wanted from a built-in art file. The tests load every one, so this cannot fail for a player.
fn load_art<T>(text: &str, take: impl FnOnce(&SceneFile) -> flipcell::Result<T>) -> T {
    SceneFile::parse(text).and_then(|file| take(&file)).expect("the built-in art is valid")
}

/// A built-in tune. The tests make every one, so this cannot fail for a player.
fn tune(wave: Wave, notes: &str, step_millis: u64) -> Sound {
    Sound::notes(wave, notes, millis(step_millis)).expect("the built-in tunes are valid")
}

fn unknown_rules(game: &str, version: u32) -> Error {
    Error::new(ErrorKind::Unsupported, format!("{game} has no rules of version {version}; upgrade flipcell"))
}
