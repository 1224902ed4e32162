//! The hero's bullets, and what the dragon throws.

use flipcell::game::Body;
use flipcell::prelude::*;

use super::art::{ART, BLUE, FROST, SNOW};
use super::field::{BOTTOM, Shared};

const RADIUS: f64 = 1.5;
const FROST_RADIUS: f64 = 3.0;
/// A shot is removed this far right of the field, or this far below its floor.
const GONE_BEYOND: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ShotKind {
    Bullet,
    Snowball,
    Icicle,
    /// One puff of the dragon's breath.
    Frost,
}

#[derive(Clone, Copy)]
pub struct Shot {
    pub kind: ShotKind,
    pub at: Vec2,
    /// On top of the speed of the field.
    pub velocity: Vec2,
    /// The seconds for which it stays where it is, and harmless.
    pub wait: f64,
}

impl Shot {
    pub fn new(kind: ShotKind, at: Vec2, velocity: Vec2) -> Self {
        Self { kind, at, velocity, wait: 0.0 }
    }

    pub fn is_hostile(&self) -> bool {
        self.kind != ShotKind::Bullet
    }

    pub fn is_waiting(&self) -> bool {
        self.wait > 0.0
    }

    pub fn tick(&mut self, shared: &Shared) {
        let velocity = if self.is_waiting() { Vec2::ZERO } else { self.velocity };
        self.wait -= shared.dt;
        self.at.x += velocity.x * shared.dt + shared.scrolled;
        self.at.y += velocity.y * shared.dt;
    }

    pub fn has_left(&self, shared: &Shared) -> bool {
        self.at.x > shared.right() + GONE_BEYOND || self.at.y > BOTTOM + GONE_BEYOND
    }

    pub fn body(&self) -> Option<Body> {
        let radius = if self.kind == ShotKind::Frost { FROST_RADIUS } else { RADIUS };
        (!self.is_waiting()).then(|| Body::circle(self.at, radius))
    }

    /// Its picture, around the origin.
    pub fn draw(&self, now: Time) -> Scene {
        match self.kind {
            ShotKind::Bullet => ART.bullet.at(now).into(),
            ShotKind::Snowball => ART.snowball.at(now).into(),
            ShotKind::Icicle if self.is_waiting() => {
                let tremble = (now.as_millis() / 70 % 2) as f64;
                let path = rect(4.0, BOTTOM - self.at.y).at((-2, 0)).fill(FROST.faded(0.2));
                group([path, ART.icicle.at((tremble, 0.0))])
            }
            ShotKind::Icicle => ART.icicle.at(Vec2::ZERO),
            ShotKind::Frost if self.is_waiting() => Scene::EMPTY,
            ShotKind::Frost => {
                let swirl = Vec2::from_degrees(self.at.x * 40.0).round();
                let core = circle(FROST_RADIUS - 1.5).at(swirl).fill(SNOW);
                group([circle(FROST_RADIUS + 0.5).fill(BLUE), circle(FROST_RADIUS - 0.5).fill(FROST), core])
            }
        }
    }
}
