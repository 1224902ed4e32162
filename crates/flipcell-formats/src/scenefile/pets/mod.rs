//! The built-in mascots, which open by name wherever a file does.

use std::path::Path;

use flipcell_core::error::{Error, Result};

const PREFIX: &str = "pet:";

/// A built-in mascot. [`Importer::open_show`](crate::import::Importer::open_show) opens it as `pet:` and its name.
///
/// Each answers to the events `start`, `wait`, `success`, `failure` and `idle`, and has the variables `progress`, from 0
/// to 1, and `accent`, a colour.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pet {
    /// Such as `cat`.
    pub name: &'static str,
    /// A few words about it.
    pub about: &'static str,
    /// The text of its scene file.
    pub scene_file: &'static str,
}

/// All the built-in mascots.
pub const PETS: &[Pet] = &[
    Pet { name: "cat", about: "a cat that types with both paws", scene_file: include_str!("cat.toml") },
    Pet { name: "frog", about: "a frog that catches bugs", scene_file: include_str!("frog.toml") },
    Pet {
        name: "ghost",
        about: "a ghost that juggles, and melts when it fails",
        scene_file: include_str!("ghost.toml"),
    },
    Pet { name: "mimic", about: "a treasure chest that eats coins", scene_file: include_str!("mimic.toml") },
    Pet { name: "robot", about: "a robot with a screen for a face", scene_file: include_str!("robot.toml") },
];

impl Pet {
    /// The pet that a path such as `pet:cat` names, or `None` if it does not start with `pet:`.
    ///
    /// # Errors
    /// If it starts so, but there is no such pet.
    pub fn named(path: impl AsRef<Path>) -> Result<Option<Self>> {
        let Some(name) = path.as_ref().to_str().and_then(|path| path.strip_prefix(PREFIX)) else { return Ok(None) };
        match PETS.iter().find(|pet| pet.name.eq_ignore_ascii_case(name)) {
            Some(&pet) => Ok(Some(pet)),
            None => Err(Error::unknown("pet", name, PETS.iter().map(|pet| pet.name))),
        }
    }
}
