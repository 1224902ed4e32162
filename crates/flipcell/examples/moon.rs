//! A moon that bounces along a floor: shapes, a tween, and a picture that follows it.
//!
//! Run it with `cargo run -p flipcell --example moon`.

use flipcell::prelude::*;

// Positions are in units. A cell is one unit wide and two tall, so 80x24 cells are 80x48 units.
const START: Vec2 = vec2(8.0, 8.0);
const END: Vec2 = vec2(72.0, 38.0);
const FALL_TIME: Time = secs(2.0);

/// A crescent is a disc with a smaller one cut out of it, off centre.
fn moon() -> Scene {
    let disc = circle(6.0);
    let shadow = circle(5.0).at((3.0, -1.0));
    disc.minus(shadow).fill(Color::YELLOW)
}

fn floor() -> Scene {
    rect(80.0, 4.0).at((0.0, 44.0)).outline(Color::GREEN)
}

fn main() -> flipcell::Result<()> {
    let moon = moon();
    let floor = floor();

    // The tween gives a position for each moment, and `map` turns each position into a picture.
    let fall = tween(START, END, FALL_TIME).ease(Ease::OutBounce);
    let animation = fall.map(move |position| group([floor.clone(), moon.clone().at(position)]));
    flipcell::play(animation.ping_pong().looped(), Stage::new(80, 24))
}
