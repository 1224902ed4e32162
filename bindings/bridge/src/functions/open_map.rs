//! Opening the files of Tiled and LDtk.

use flipcell::import::Importer;

use super::files::{NO_WARNINGS, Source};
use crate::function::functions;
use crate::object::Shared;
use crate::options::IfGiven;

functions! {
    "TileMap.open"(source: Source; level: String) => {
        let map = source.importer().if_given(level, Importer::with_level).open_map(&source.path)?;
        (Shared::new(map), NO_WARNINGS)
    },
}
