//! The tables of functions.

mod animations;
mod characters;
mod export;
mod files;
mod games;
mod maps;
mod menus;
mod movement;
mod open_map;
mod saves;
mod scenes;
mod sessions;
mod shapes;
mod shows;
mod sounds;
mod sprites;
mod text;

pub(crate) use menus::MenuItem;

use crate::Function;

/// The functions that export. They have a table of their own, so that JavaScript can load their code late.
pub const EXPORTING: &[Function] = export::FUNCTIONS;
/// The functions that read the files of map editors, which JavaScript also loads late.
pub const MAP_READING: &[Function] = open_map::FUNCTIONS;

/// Every other function.
pub fn main_functions() -> impl Iterator<Item = &'static Function> {
    let tables = [
        animations::FUNCTIONS,
        characters::FUNCTIONS,
        files::FUNCTIONS,
        games::FUNCTIONS,
        maps::FUNCTIONS,
        menus::FUNCTIONS,
        movement::FUNCTIONS,
        saves::FUNCTIONS,
        scenes::FUNCTIONS,
        sessions::FUNCTIONS,
        shapes::FUNCTIONS,
        shows::FUNCTIONS,
        sounds::FUNCTIONS,
        sprites::FUNCTIONS,
        text::FUNCTIONS,
    ];
    tables.into_iter().flatten()
}
