//! Lines of fire between two posts.

use flipcell::game::Body;
use flipcell::prelude::*;

use super::art::{AMBER, ORANGE, YELLOW};
use super::field::{HOME, Shared};

const RADIUS: f64 = 1.0;
const STEEL: Color = Color::hex(0xd8dcea);
const IRON: Color = Color::hex(0x4a4e68);

/// It goes by the distance flown, not by time, so that a stretch is the same whenever it comes.
#[derive(Clone, Copy)]
pub enum Motion {
    Still,
    /// Down by `reach` and back, once in each `cycle` units flown.
    Slides {
        reach: f64,
        cycle: f64,
    },
    /// Clockwise about its middle.
    Turns {
        degrees_per_unit: f64,
    },
}

#[derive(Clone, Copy)]
pub struct Beam {
    pub from: Vec2,
    pub to: Vec2,
    motion: Motion,
    stripes: [Color; 4],
    /// Its ends at the moment when it reaches a hero who has not steered.
    met: [Vec2; 2],
}

impl Beam {
    pub fn new(from: Vec2, to: Vec2, motion: Motion) -> Self {
        Self { from, to, motion, stripes: [YELLOW, AMBER, ORANGE, AMBER], met: [from, to] }
    }

    /// The same, in colours that cannot be taken for those of the coins.
    pub fn red_hot(self) -> Self {
        Self { stripes: [0xffb060, 0xff5a28, 0xe01838, 0xff5a28].map(Color::hex), ..self }
    }

    pub fn middle(self) -> Vec2 {
        (self.from + self.to) / 2.0
    }

    pub fn tick(&mut self, shared: &Shared) {
        let [from, to] = self.met;
        let middle = (from + to) / 2.0;
        let flown = shared.left + HOME - middle.x;
        match self.motion {
            Motion::Still => {}
            Motion::Slides { reach, cycle } => {
                let share = (1.0 - Vec2::from_degrees(360.0 * flown / cycle).x) / 2.0;
                self.from.y = from.y + reach * share;
                self.to.y = to.y + reach * share;
            }
            Motion::Turns { degrees_per_unit } => {
                let arm = to - middle;
                let turned = Vec2::from_degrees(arm.degrees() + degrees_per_unit * flown) * arm.length();
                self.from = middle - turned;
                self.to = middle + turned;
            }
        }
    }

    pub fn body(&self) -> Body {
        Body::capsule(self.from, self.to, RADIUS)
    }

    /// It is drawn from the same numbers as its body, so it hurts exactly where it is seen.
    pub fn draw(self, now: Time) -> Scene {
        const SHORT: f64 = 6.0;
        const STRIPE_WIDTH: u64 = 2;
        const MILLIS_PER_STRIPE: u64 = 90;

        let moved = now.as_millis() / MILLIS_PER_STRIPE;
        let flames = Paint::from_fn(move |point| {
            let stripe = (point.x + point.y) as u64 / STRIPE_WIDTH + moved;
            self.stripes[stripe as usize % self.stripes.len()]
        });
        // On a short beam, posts would leave no fire to be seen.
        let ends = [self.from, self.to].into_iter().filter(|_| self.from.distance(self.to) >= SHORT);
        let posts = ends.map(|end| circle(1.6).at(end).fill(STEEL));
        let beam = group([line(self.from, self.to, 2.0 * RADIUS).fill(flames), group(posts)]);
        // A rail or a hub tells how it will move, even at a glance.
        match self.motion {
            Motion::Still => beam,
            Motion::Slides { reach, .. } => {
                let [from, to] = self.met;
                let rail = |end: Vec2| line(end, end + vec2(0.0, reach), 0.0).fill(STEEL.faded(0.3));
                group([rail(from), rail(to), beam])
            }
            Motion::Turns { .. } => {
                let disc = |radius, color| circle(radius).at(self.middle().round()).fill(color);
                group([beam, disc(2.2, STEEL), disc(1.0, IRON)])
            }
        }
    }
}
