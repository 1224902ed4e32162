//! What moves by itself in a scene file: formulas, copies, paths and the camera.

mod camera;
mod copies;
mod formula_paints;
mod formulas;
mod loops;
mod paths;

use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;
use flipcell::{Error, Theme};

fn parse(text: &str) -> flipcell::Result<SceneFile> {
    SceneFile::parse(&format!("version = 1\n{text}"))
}

fn show(text: &str) -> Show {
    parse(text).unwrap().show()
}

fn mistake(text: &str) -> Error {
    parse(text).unwrap_err()
}

/// The picture at so many seconds, without its last line ending.
fn picture(show: &Show, seconds: f64) -> String {
    show.frame(secs(seconds), Theme::Dark).to_string().trim_end_matches('\n').into()
}

/// One `[[draw]]` with these keys, on a stage of one row.
fn row(keys: &str) -> Show {
    show(&format!("stage = {{ size = [12, 1], mode = 'ascii' }}\n[[draw]]\n{keys}"))
}

/// A formula's result at so many seconds.
fn value(formula: &str, seconds: f64) -> f64 {
    let file = format!("vars = {{ wind-speed = 3, on = true }}\ndraw = [{{ dot = true, at = ['= {formula}', 0] }}]");
    show(&file).animation().at(secs(seconds)).bounds().min.x
}
