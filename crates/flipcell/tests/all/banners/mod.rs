//! What a banner needs: it has depth, fits its window, reads on any theme, and finishes.

mod depth;
mod finishing;
mod fitting;
mod layouts;
mod reading;

use flipcell::driver::{Motion, WidgetDriver};
use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;

use crate::inline::Bench;
use crate::xterm;

fn parse(text: &str) -> flipcell::Result<SceneFile> {
    SceneFile::parse(&format!("version = 1\n{text}"))
}

fn show(text: &str) -> Show {
    parse(text).unwrap().show()
}

/// What an inline picture shows after a moment, in a window of so many columns.
fn inline(show: impl Into<Show>, cols: u16) -> String {
    Bench::of(show, &xterm(), (cols, 24)).run_for(millis(50))
}

/// What is printed where nothing may move.
fn still(show: impl Into<Show>, cols: u16) -> String {
    Bench::of(show, &xterm().with_motion(Motion::Off), (cols, 24)).run_for(millis(50))
}

fn widget_lines(show: impl Into<Show>, cols: u16) -> Vec<String> {
    WidgetDriver::new(show, &xterm()).lines(cols, Time::ZERO)
}
