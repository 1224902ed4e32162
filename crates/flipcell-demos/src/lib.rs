//! The scenes that the flipcell program has built in, and a tour of them.

mod tour;

use flipcell::prelude::*;
use flipcell::scenefile::{PETS, Pet, SceneFile};
use flipcell::{Error, ErrorKind};

pub use tour::{NEXT_STEPS, play_tour};

struct Demo {
    name: &'static str,
    about: &'static str,
    /// Only the classic has none: it is written in Rust.
    scene_file: Option<&'static str>,
}

const fn scene(name: &'static str, about: &'static str, text: &'static str) -> Demo {
    Demo { name, about, scene_file: Some(text) }
}

const DEMOS: &[Demo] = &[
    Demo { name: "shapes", about: "the classic: shapes of # go there and back", scene_file: None },
    scene("showcase", "a colour animation of much that flipcell can draw", include_str!("../scenes/showcase.toml")),
    scene("mimic", "a character: a treasure chest with teeth", flipcell_games::MIMIC),
    scene("banner", "a start-up banner, typed out in large letters", include_str!("../scenes/banner.toml")),
    scene("aquarium", "text art, swimming", include_str!("../scenes/aquarium.toml")),
    scene("orbit", "nested groups, in braille", include_str!("../scenes/orbit.toml")),
    scene("easing", "the easing curves, side by side", include_str!("../scenes/easing.toml")),
    scene("spinner", "a small spinner, for spin and --inline", include_str!("../scenes/spinner.toml")),
    scene("winter", "the tutorial's: snow, a bird on a path, and a camera", include_str!("../scenes/winter.toml")),
    scene(
        "aurora",
        "a backdrop: northern lights over a mountain lake",
        include_str!("../scenes/backdrops/aurora.toml"),
    ),
    scene("fire", "a backdrop: flames and embers", include_str!("../scenes/backdrops/fire.toml")),
    scene("fireworks", "a backdrop: rockets burst and fall", include_str!("../scenes/backdrops/fireworks.toml")),
    scene("lava", "a backdrop: a lava lamp", include_str!("../scenes/backdrops/lava.toml")),
    scene("matrix", "a backdrop: green code rains down", include_str!("../scenes/backdrops/matrix.toml")),
    scene("plasma", "a backdrop: flowing bands of colour", include_str!("../scenes/backdrops/plasma.toml")),
    scene("rain", "a backdrop: a wet night in the city", include_str!("../scenes/backdrops/rain.toml")),
    scene("snow", "a backdrop: snow falls on moonlit pines", include_str!("../scenes/backdrops/snow.toml")),
    scene("starfield", "a backdrop: flying through the stars", include_str!("../scenes/backdrops/starfield.toml")),
    scene(
        "synthwave",
        "a backdrop: a neon grid runs into the sunset",
        include_str!("../scenes/backdrops/synthwave.toml"),
    ),
];

/// A line about each built-in scene and pet.
pub fn list() -> String {
    let pets: String = PETS.iter().map(|pet| format!("pet:{:<11} {}\n", pet.name, pet.about)).collect();
    list_of_demos() + &pets
}

fn list_of_demos() -> String {
    DEMOS.iter().map(|demo| format!("demo:{:<10} {}\n", demo.name, demo.about)).collect()
}

/// The text of a built-in scene file, by its whole name.
///
/// # Errors
/// If there is none of that name. The message lists those that there are.
pub fn scene_file(name: &str) -> flipcell::Result<&'static str> {
    let demo = DEMOS.iter().find(|demo| Some(demo.name) == name.strip_prefix("demo:"));
    match (Pet::named(name)?, demo) {
        (Some(pet), _) => Ok(pet.scene_file),
        (None, Some(demo)) => {
            demo.scene_file.ok_or_else(|| invalid(format!("{name} is written in Rust; choose another")))
        }
        (None, None) => Err(invalid(format!("there is no built-in {name:?}; choose from:\n{}", list().trim_end()))),
    }
}

/// A built-in scene, by its name without `demo:`.
///
/// # Errors
/// If there is none of that name. The message lists those that there are.
pub fn open(name: &str) -> flipcell::Result<Show> {
    let Some(demo) = DEMOS.iter().find(|demo| demo.name == name) else {
        return Err(invalid(format!("there is no demo:{name}; choose from:\n{}", list_of_demos().trim_end())));
    };
    match demo.scene_file {
        Some(text) => SceneFile::parse(text).map(Show::from),
        None => Ok(shapes()),
    }
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

fn shapes() -> Show {
    let there = Animation::frames(0, 60, secs(4.0), shapes_at);
    let back = Animation::frames(60, 0, secs(4.0), shapes_at);
    Show::new(there.then(back), Stage::new(80, 24).with_mode(Mode::Ascii))
}

/// Everything is given in cells: the point (col, row) is that cell.
fn shapes_at(step: i32) -> Scene {
    let head = circle(4.0).hollow(1.0);
    let mouth = rect(3.0, 1.0).at((-1, 1));
    let face = combine([head, dot().at((-1, -1)), dot().at((1, -1)), mouth]);
    let parting = step / 15;
    let lens = circle(5.0).at((-parting, 0)).intersect(circle(5.0).at((parting, 0)));
    let shapes = [
        rect(16.0, 6.0).hollow(1.0).at((2 + step, 0)),
        circle(3.0).at((74 - step, 9)),
        face.at((8 + step, 19)),
        lens.at((68 - step, 18)),
    ];
    combine(shapes).fill(Color::DEFAULT).in_cells()
}
