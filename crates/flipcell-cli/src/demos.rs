//! The built-in files.

use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;

use crate::invalid;

struct Demo {
    name: &'static str,
    about: &'static str,
    /// Only the classic has none: it is written in Rust.
    scene_file: Option<&'static str>,
}

const DEMOS: &[Demo] = &[
    Demo { name: "shapes", about: "the classic: shapes of # go there and back", scene_file: None },
    Demo {
        name: "showcase",
        about: "a colour animation of much that flipcell can draw",
        scene_file: Some(include_str!("../demos/showcase.toml")),
    },
    Demo { name: "mimic", about: "a character: a treasure chest with teeth", scene_file: Some(flipcell_games::MIMIC) },
    Demo {
        name: "banner",
        about: "a start-up banner, typed out in large letters",
        scene_file: Some(include_str!("../demos/banner.toml")),
    },
    Demo { name: "aquarium", about: "text art, swimming", scene_file: Some(include_str!("../demos/aquarium.toml")) },
    Demo { name: "orbit", about: "nested groups, in braille", scene_file: Some(include_str!("../demos/orbit.toml")) },
    Demo {
        name: "easing",
        about: "the easing curves, side by side",
        scene_file: Some(include_str!("../demos/easing.toml")),
    },
    Demo {
        name: "spinner",
        about: "a small spinner, for spin and --inline",
        scene_file: Some(include_str!("../demos/spinner.toml")),
    },
];

pub fn list() -> String {
    DEMOS.iter().map(|demo| format!("demo:{:<10} {}\n", demo.name, demo.about)).collect()
}

pub fn open(name: &str) -> flipcell::Result<Show> {
    let Some(demo) = DEMOS.iter().find(|demo| demo.name == name) else {
        return Err(invalid(format!("there is no demo:{name}; choose from:\n{}", list().trim_end())));
    };
    match demo.scene_file {
        Some(text) => SceneFile::parse(text).map(Show::from),
        None => Ok(shapes()),
    }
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
