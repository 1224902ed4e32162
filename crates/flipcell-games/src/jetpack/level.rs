//! Lays out a level from a seed.
//!
//! Every level can be passed: each beam leaves room for the hero along the sky or the floor, and the clear stretch
//! before it is longer than he needs to fly from one to the other.

use std::collections::VecDeque;

use flipcell::prelude::*;

use super::things::{BOTTOM, TOP, Thing};

/// Where the dragon comes.
pub const LENGTH: f64 = 2600.0;
/// The height left clear by every beam, and the shortest stretch between two.
pub const GAP: f64 = 15.0;
pub const STRETCH: f64 = 46.0;

/// The level's things, from left to right.
pub fn generate(seed: u64) -> VecDeque<Thing> {
    let (mut rng, mut things, mut x) = (Rng::new(seed), VecDeque::new(), 70.0);
    while x < LENGTH - 40.0 {
        let difficulty = x / LENGTH;
        let stretch = (STRETCH + 34.0 * (1.0 - difficulty) + rng.float(0.0..10.0)).round();
        things.extend(coins(&mut rng, x + 8.0));
        x += stretch;
        if difficulty > 0.1 && rng.chance(0.16) {
            things.push_back(Thing::Magnet(vec2(x, rng.float(14.0..32.0)).round()));
            // Its pull must have ended before the next stretch is needed.
            x += 30.0;
        } else {
            let (from, to) = beam(&mut rng, x, difficulty);
            things.push_back(Thing::Beam(from, to));
            x = to.x;
        }
    }
    things
}

fn beam(rng: &mut Rng, x: f64, difficulty: f64) -> (Vec2, Vec2) {
    let (highest, lowest) = (TOP + 3.0, BOTTOM - 3.0);
    let span = (11.0 + 8.0 * difficulty + rng.float(0.0..3.0)).round();
    let (width, height) = [(0.0, span), (span + 6.0, 0.0), (span, span)][rng.int(0..3) as usize];
    // Most beams close off the sky or the floor, so that neither can be hugged.
    let inset = if rng.chance(0.65) { 0.0 } else { rng.float(0.0..BOTTOM - GAP - highest - height).round() };
    let top = if rng.chance(0.5) { highest + inset } else { lowest - inset - height };
    let (first, second) = if rng.chance(0.5) { (top, top + height) } else { (top + height, top) };
    (vec2(x, first), vec2(x + width, second))
}

fn coins(rng: &mut Rng, x: f64) -> Vec<Thing> {
    let (y, pattern) = (rng.float(16.0..32.0).round(), rng.int(0..4));
    let offset = |i: i32| match pattern {
        0 => (i * 5, 0),
        1 => (i * 5, (i - 3) * (i - 3) - 5),
        2 => (i * 5, 8 - i * 3),
        _ => (i / 2 * 5, i % 2 * 5 - 2),
    };
    (0..if pattern == 3 { 8 } else { 7 }).map(|i| Thing::Coin(vec2(x, y) + offset(i).into())).collect()
}
