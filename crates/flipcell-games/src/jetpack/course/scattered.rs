//! The course of the first rules: beams, magnets and coins at random.
//!
//! Every course can be passed: each beam leaves room for the hero along the sky or the floor, and the clear stretch
//! before it is longer than he needs to fly from one to the other.

use std::collections::VecDeque;

use flipcell::prelude::*;

use super::Course;
use crate::jetpack::beam::{Beam, Motion};
use crate::jetpack::field::{BOTTOM, TOP};
use crate::jetpack::things::Thing;

/// Where the dragon comes.
pub const LENGTH: f64 = 2600.0;
/// The height left clear by every beam.
pub const GAP: f64 = 15.0;
/// The shortest stretch between two beams, and how much longer they are at the start of the level.
pub const STRETCH: f64 = 46.0;
const EASY_STRETCH: f64 = 34.0;
/// Where the first stretch starts, and where the last must have.
const FIRST_STRETCH: f64 = 70.0;
const LAST_STRETCH: f64 = LENGTH - 40.0;
/// How far into a stretch its coins start, and how far apart they are.
const COINS_INSET: f64 = 8.0;
const COIN_SPACING: i32 = 5;

/// The difficulty after which a magnet may take the place of a beam, and the chance that it does.
const MAGNETS_AFTER: f64 = 0.1;
const MAGNET_CHANCE: f64 = 0.16;
/// A magnet's pull must have ended before the next stretch is needed.
const AFTER_MAGNET: f64 = 30.0;

/// The heights between which a beam's posts stand.
const HIGHEST_POST: f64 = TOP + 3.0;
const LOWEST_POST: f64 = BOTTOM - 3.0;
/// The shortest beam, and how much longer they are by the end of the level.
const SPAN: f64 = 11.0;
const HARD_SPAN: f64 = 8.0;
/// Most beams close off the sky or the floor, so that neither can be hugged.
const CLOSING_CHANCE: f64 = 0.65;

/// Replays depend on the order in which it draws from `rng`.
pub fn lay_out(seed: u64) -> Course {
    let mut rng = Rng::new(seed);
    let mut things = VecDeque::new();
    let mut x = FIRST_STRETCH;
    while x < LAST_STRETCH {
        let difficulty = x / LENGTH;
        let stretch = (STRETCH + EASY_STRETCH * (1.0 - difficulty) + rng.float(0.0..10.0)).round();
        things.extend(coins(&mut rng, x + COINS_INSET));
        x += stretch;
        if difficulty > MAGNETS_AFTER && rng.chance(MAGNET_CHANCE) {
            let y = rng.float(14.0..32.0);
            things.push_back(Thing::Magnet(vec2(x, y).round()));
            x += AFTER_MAGNET;
        } else {
            let beam = beam(&mut rng, x, difficulty);
            things.push_back(Thing::Beam(beam));
            x = beam.to.x;
        }
    }
    Course { coming: things, length: LENGTH, ..Course::default() }
}

fn beam(rng: &mut Rng, x: f64, difficulty: f64) -> Beam {
    let span = (SPAN + HARD_SPAN * difficulty + rng.float(0.0..3.0)).round();
    let upright = vec2(0.0, span);
    let level = vec2(span + 6.0, 0.0);
    let slanted = vec2(span, span);
    let size = [upright, level, slanted][rng.int(0..3) as usize];

    let deepest_inset = BOTTOM - GAP - HIGHEST_POST - size.y;
    let inset = if rng.chance(CLOSING_CHANCE) { 0.0 } else { rng.float(0.0..deepest_inset).round() };
    let is_high = rng.chance(0.5);
    let top = if is_high { HIGHEST_POST + inset } else { LOWEST_POST - inset - size.y };
    let bottom = top + size.y;

    let runs_down = rng.chance(0.5);
    if runs_down {
        Beam::new(vec2(x, top), vec2(x + size.x, bottom), Motion::Still)
    } else {
        Beam::new(vec2(x, bottom), vec2(x + size.x, top), Motion::Still)
    }
}

#[derive(Clone, Copy)]
enum Pattern {
    Row,
    Arch,
    Slope,
    Block,
}

impl Pattern {
    const ALL: [Self; 4] = [Self::Row, Self::Arch, Self::Slope, Self::Block];

    fn count(self) -> i32 {
        match self {
            Self::Row | Self::Arch | Self::Slope => 7,
            Self::Block => 8,
        }
    }

    /// Where the coin of this number is, from the pattern's own position.
    fn offset(self, coin: i32) -> Vec2 {
        let from_middle = coin - self.count() / 2;
        let offset = match self {
            Self::Row => (coin * COIN_SPACING, 0),
            Self::Arch => (coin * COIN_SPACING, from_middle * from_middle - 5),
            Self::Slope => (coin * COIN_SPACING, 8 - coin * 3),
            Self::Block => (coin / 2 * COIN_SPACING, coin % 2 * COIN_SPACING - 2),
        };
        offset.into()
    }
}

fn coins(rng: &mut Rng, x: f64) -> Vec<Thing> {
    let y = rng.float(16.0..32.0).round();
    let pattern = Pattern::ALL[rng.int(0..Pattern::ALL.len() as i32) as usize];
    (0..pattern.count()).map(|coin| Thing::Coin(vec2(x, y) + pattern.offset(coin))).collect()
}
