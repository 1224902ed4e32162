//! Missiles, which aim at the hero's height until they are nearly in view.

use flipcell::game::Body;
use flipcell::prelude::*;

use super::field::{FIELD, HOME, Shared};

/// How many times as fast as the scenery it crosses the screen.
const SPEED_FACTOR: f64 = 3.0;
/// Its warning shows while it is within this distance of the field, and it stops aiming within the shorter one.
const WARNS_WITHIN: f64 = 110.0;
const LOCKS_WITHIN: f64 = 24.0;
/// How fast it follows the hero's height.
const AIM_SPEED: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Approach {
    Far,
    Aiming,
    Locked,
}

#[derive(Clone, Copy)]
pub struct Missile {
    pub at: Vec2,
    pub approach: Approach,
    /// Where on the course it meets a hero who has not steered.
    meeting: f64,
}

impl Missile {
    pub fn meeting_at(x: f64) -> Self {
        Self { at: vec2(x, 0.0), approach: Approach::Far, meeting: x }
    }

    pub fn tick(&mut self, shared: &Shared) {
        let home = shared.left + HOME;
        self.at.x = home + (self.meeting - home) * SPEED_FACTOR;
        let beyond = self.at.x - shared.left - FIELD;
        if beyond > WARNS_WITHIN {
            self.at.y = shared.hero.y;
        } else if beyond > LOCKS_WITHIN {
            self.approach = Approach::Aiming;
            let most = AIM_SPEED * shared.dt;
            self.at.y += (shared.hero.y - self.at.y).clamp(-most, most);
        } else {
            self.approach = Approach::Locked;
        }
    }

    pub fn body(&self) -> Option<Body> {
        (self.approach == Approach::Locked).then(|| Body::rect(self.at, (7, 3)))
    }
}
