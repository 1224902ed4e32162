//! Two complete games, written against flipcell's public API alone.

mod dungeon;
mod jetpack;
mod logo;
mod panels;
mod scores;

use flipcell::Size;
use flipcell::scenefile::SceneFile;

pub use dungeon::Dungeon;
pub use jetpack::Jetpack;

/// The Mimic's character file.
pub const MIMIC: &str = include_str!("../assets/mimic.toml");

/// The smallest window that the games play in. It is a row short of 80x24, to leave room for tmux's status line.
const LEAST: Size = Size::new(80, 23);

/// Takes what is wanted from a built-in art file. The tests load every one, so this cannot fail for a player.
fn load_art<T>(text: &str, take: impl FnOnce(&SceneFile) -> flipcell::Result<T>) -> T {
    SceneFile::parse(text).and_then(|file| take(&file)).expect("the built-in art is valid")
}
