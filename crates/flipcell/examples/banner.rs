//! A start-up banner: it plays once at the cursor, and stays there as the program goes on.
//!
//! Run it with `cargo run -p flipcell --example banner`.

use flipcell::prelude::*;
use flipcell::term::Inline;

const DURATION: Time = secs(0.8);

const GEM_POINTS: u16 = 4;
const GEM_OUTER_RADIUS: f64 = 4.6;
const GEM_INNER_RADIUS: f64 = 1.6;
const GEM_CENTER: Vec2 = vec2(5.5, 4.5);
/// A quarter turn, so that the gem ends as it began, with a point straight up.
const GEM_TURN_DEGREES: f64 = 90.0;

const TITLE_COLUMN: u16 = 12;
const TITLE_ROW: u16 = 2;

/// A star that turns a little too far, and settles back. `progress` goes from 0 to 1.
fn gem(progress: f64) -> Scene {
    let angle = GEM_TURN_DEGREES * Ease::OutBack.apply(progress);
    let shape = star(GEM_POINTS, GEM_OUTER_RADIUS, GEM_INNER_RADIUS);
    shape.fill(Color::MAGENTA).rotate(angle).at(GEM_CENTER)
}

/// A line that is typed out, letter by letter.
fn title(progress: f64) -> Scene {
    text("acme 1.0: ready for anything").bold().reveal(progress).at(cell(TITLE_COLUMN, TITLE_ROW))
}

fn main() {
    let banner = Animation::new(DURATION, |time| {
        let progress = time.share_of(DURATION);
        group([gem(progress), title(progress)])
    });
    // Where nothing may move, the last moment is the one to show.
    let show = Show::new(banner, Stage::new(42, 5)).with_still(DURATION);
    Inline::start(show).wait();
    println!("Listening.");
}
