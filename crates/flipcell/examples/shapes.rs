//! The classic: shapes of `#` on an 80x24 grid run from start to finish, and back.
//!
//! Run it with `cargo run -p flipcell --example shapes`.

use flipcell::Placed;
use flipcell::prelude::*;

/// Each step moves the shapes by one column.
const LAST_STEP: i32 = 60;
const TIME_EACH_WAY: Time = secs(4.0);
/// The lens's two circles each move a column outwards once in this many steps.
const STEPS_PER_PARTING: i32 = 15;

/// Shapes that are combined move as one.
fn face() -> Placed {
    let head = circle(4.0).hollow(1.0);
    let left_eye = dot().at((-1, -1));
    let right_eye = dot().at((1, -1));
    let mouth = rect(3.0, 1.0).at((-1, 1));
    combine([head, left_eye, right_eye, mouth])
}

/// The overlap of two circles, which narrows as they part.
fn lens(step: i32) -> Placed {
    let parting = step / STEPS_PER_PARTING;
    let left_circle = circle(5.0).at((-parting, 0));
    let right_circle = circle(5.0).at((parting, 0));
    left_circle.intersect(right_circle)
}

/// Everything is given in cells: the point (column, row) is that cell.
fn shapes_at(step: i32) -> Scene {
    let frame = rect(16.0, 6.0).hollow(1.0).at((2 + step, 0));
    let ball = circle(3.0).at((74 - step, 9));
    let face = face().at((8 + step, 19));
    let lens = lens(step).at((68 - step, 18));
    combine([frame, ball, face, lens]).fill(Color::DEFAULT).in_cells()
}

fn main() -> flipcell::Result<()> {
    let there = Animation::frames(0, LAST_STEP, TIME_EACH_WAY, shapes_at);
    let back = Animation::frames(LAST_STEP, 0, TIME_EACH_WAY, shapes_at);
    let stage = Stage::new(80, 24).with_mode(Mode::Ascii);
    flipcell::play(there.then(back), stage)
}
