//! The course of the second rules. Each place teaches its lessons, and then sets some of its trials.

use flipcell::prelude::*;

use super::stretches::{CHAPTERS, Piece, Stretch};
use super::{Course, Hint};
use crate::jetpack::beam::{Beam, Motion};
use crate::jetpack::field::{BOTTOM, FIELD, TOP};
use crate::jetpack::missile::Missile;
use crate::jetpack::things::Thing;

const START: f64 = 60.0;
/// The clear air before each stretch: enough to fly from the floor to the sky, or back.
pub const REST: f64 = 38.0;
/// More of it on each side of a border, and before the dragon.
const BORDER_REST: f64 = 16.0;
const DRAGON_REST: f64 = 70.0;
const TRIALS_PER_PLACE: usize = 5;
const COIN_SPACING: f64 = 5.0;

/// Replays depend on the order in which it draws from `rng`.
pub fn lay_out(seed: u64) -> Course {
    let mut rng = Rng::new(seed);
    let mut course = Course::default();
    let mut x = START;
    for (place, chapter) in CHAPTERS.iter().enumerate() {
        if place > 0 {
            course.borders.push(x + BORDER_REST);
            x += 2.0 * BORDER_REST;
        }
        for lesson in chapter.lessons {
            x = add(&mut course, lesson, x, false);
        }
        let mut trials: Vec<&Stretch> = chapter.trials.iter().collect();
        for _ in 0..TRIALS_PER_PLACE {
            let trial = trials.remove(rng.int(0..trials.len() as i32) as usize);
            x = add(&mut course, trial, x, rng.chance(0.5));
        }
    }
    course.length = x + DRAGON_REST;
    course
}

/// Adds a rest and then a stretch at `x`, and gives where that ends.
pub fn add(course: &mut Course, stretch: &Stretch, x: f64, is_upside_down: bool) -> f64 {
    let start = x + REST;
    let end = start + stretch.length;
    let sign = if is_upside_down { -1.0 } else { 1.0 };
    let place = |point: Vec2| vec2(start + point.x, if is_upside_down { TOP + BOTTOM - point.y } else { point.y });

    let mut things = Vec::new();
    for &piece in stretch.pieces {
        match piece {
            Piece::Beam { from, to, motion } => {
                let motion = match motion {
                    Motion::Still => Motion::Still,
                    Motion::Slides { reach, cycle } => Motion::Slides { reach: sign * reach, cycle },
                    Motion::Turns { degrees_per_unit } => Motion::Turns { degrees_per_unit: sign * degrees_per_unit },
                };
                things.push(Thing::Beam(Beam::new(place(from), place(to), motion).red_hot()));
            }
            Piece::Coins { from, to } => {
                let gaps = (from.distance(to) / COIN_SPACING).round().max(1.0);
                let coin = |number: u8| Thing::Coin(place(from.lerp(to, f64::from(number) / gaps).round()));
                things.extend((0..=gaps as u8).map(coin));
            }
            Piece::Magnet(at) => things.push(Thing::Magnet(place(at))),
            Piece::Missile(x) => things.push(Thing::Missile(Missile::meeting_at(start + x))),
        }
    }
    things.sort_by(|one, other| one.position().x.total_cmp(&other.position().x));
    course.coming.extend(things);
    if let Some(words) = stretch.hint {
        course.hints.push(Hint { from: start - FIELD, to: end - FIELD + REST, words });
    }
    end
}
