//! How the hero flies.

use flipcell::game::Body;
use flipcell::prelude::*;

use super::art::ART;
use super::field::{BOTTOM, HOME, Shared, TOP};
use super::shot::{Shot, ShotKind};

/// From his centre to his edge, which is as near as he comes to any edge of the field.
const MARGIN: f64 = 4.0;
pub const HIGHEST: f64 = TOP + MARGIN;
pub const LOWEST: f64 = BOTTOM - MARGIN;
const START: Vec2 = Vec2 { x: HOME, y: LOWEST };

const GRAVITY: f64 = 90.0;
const THRUST: f64 = 150.0;
const FASTEST_CLIMB: f64 = 30.0;
const FASTEST_FALL: f64 = 38.0;
pub const SIDEWAYS: f64 = 28.0;

/// From his centre to where the exhaust comes out, and to where the bullets do.
pub const NOZZLE: Vec2 = Vec2 { x: -3.0, y: 3.0 };
const MUZZLE: Vec2 = Vec2 { x: 4.0, y: 0.0 };
const BULLET_SPEED: f64 = 70.0;

#[derive(Clone)]
pub struct Hero {
    pub at: Vec2,
    /// His speed downwards.
    pub fall: f64,
    pub animator: Animator,
}

impl Hero {
    pub fn new() -> Self {
        Self { at: START, fall: 0.0, animator: ART.hero.animator() }
    }

    /// The bullet that he fires when he is at this point.
    pub fn bullet_from(at: Vec2) -> Shot {
        Shot::new(ShotKind::Bullet, at + MUZZLE, vec2(BULLET_SPEED, 0.0))
    }

    /// He is a little smaller than he looks.
    pub fn body(&self) -> Body {
        Body::rect(self.at, (4, 6))
    }

    pub fn tick(&mut self, shared: &mut Shared) {
        let Shared { now, dt, steer, .. } = *shared;
        let is_thrusting = steer.y < 0.0;
        self.fall = fall_after(self.fall, steer.y, dt);

        let velocity = vec2(steer.x * SIDEWAYS, self.fall) + std::mem::take(&mut shared.pull);
        let free = self.at + velocity * dt;
        self.at.x = (free.x + shared.scrolled).clamp(shared.left + MARGIN, shared.right() - MARGIN);
        self.at.y = free.y.clamp(HIGHEST, LOWEST);
        if self.at.y != free.y {
            self.fall = 0.0;
        }
        shared.hero = self.at;

        let event = if is_thrusting {
            "thrust"
        } else if self.at.y == LOWEST {
            "land"
        } else {
            "drop"
        };
        if self.animator.state(now) != "hurt" {
            self.animator.send(event, now);
        }
    }
}

/// His speed downwards after `dt` seconds of steering up (-1), down (1) or neither.
pub fn fall_after(fall: f64, steer: f64, dt: f64) -> f64 {
    // Steering down doubles gravity.
    let push = if steer < 0.0 { -THRUST } else { GRAVITY * (1.0 + steer) };
    (fall + push * dt).clamp(-FASTEST_CLIMB, FASTEST_FALL)
}
