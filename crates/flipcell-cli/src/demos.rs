//! The built-in files.

use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;

use crate::invalid;

/// Each one's name, what it is, and its scene file. The classic is written in Rust.
const DEMOS: [(&str, &str, Option<&str>); 8] = [
    ("shapes", "the classic: shapes of # go there and back", None),
    ("showcase", "a colour animation of much that flipcell can draw", Some(include_str!("../demos/showcase.toml"))),
    ("mimic", "a character: a treasure chest with teeth", Some(flipcell_games::MIMIC)),
    ("banner", "a start-up banner, typed out in large letters", Some(include_str!("../demos/banner.toml"))),
    ("aquarium", "text art, swimming", Some(include_str!("../demos/aquarium.toml"))),
    ("orbit", "nested groups, in braille", Some(include_str!("../demos/orbit.toml"))),
    ("easing", "the easing curves, side by side", Some(include_str!("../demos/easing.toml"))),
    ("spinner", "a small spinner, for spin and --inline", Some(include_str!("../demos/spinner.toml"))),
];

pub fn list() -> String {
    DEMOS.map(|(name, about, _)| format!("demo:{name:<10} {about}\n")).concat()
}

pub fn open(name: &str) -> flipcell::Result<Show> {
    match DEMOS.iter().find(|demo| demo.0 == name) {
        Some((.., Some(text))) => SceneFile::parse(text).map(Show::from),
        Some(_) => Ok(shapes()),
        None => Err(invalid(format!("there is no demo:{name}; choose from:\n{}", list().trim_end()))),
    }
}

/// Everything is given in cells: the point (col, row) is that cell.
fn shapes() -> Show {
    let frame = |n: i32| {
        let face =
            combine([circle(4.0).hollow(1.0), dot().at((-1, -1)), dot().at((1, -1)), rect(3.0, 1.0).at((-1, 1))]);
        let lens = circle(5.0).at((-n / 15, 0)).intersect(circle(5.0).at((n / 15, 0)));
        let shapes = [
            rect(16.0, 6.0).hollow(1.0).at((2 + n, 0)),
            circle(3.0).at((74 - n, 9)),
            face.at((8 + n, 19)),
            lens.at((68 - n, 18)),
        ];
        combine(shapes).fill(Color::DEFAULT).in_cells()
    };
    let run = |from, to| Animation::frames(from, to, secs(4.0), frame);
    Show::new(run(0, 60).then(run(60, 0)), Stage::new(80, 24).with_mode(Mode::Ascii))
}
