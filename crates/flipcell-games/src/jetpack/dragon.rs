//! The dragon at the end of the level.

use flipcell::game::Body;
use flipcell::prelude::*;

use super::art::ART;
use super::field::{BOTTOM, Shared};
use super::things::Shot;

/// It appears this far beyond the right edge of the field, at this height.
const ENTRY_BEYOND: f64 = 30.0;
const ENTRY_HEIGHT: f64 = 16.0;
/// It then hovers this far inside that edge.
const HOVER_INSIDE: f64 = 13.0;
/// It keeps its centre this far below the hero's, which puts its mouth about level with him.
const BELOW_HERO: f64 = 2.0;
const LOWEST: f64 = BOTTOM - 7.0;
const APPROACH_SPEED: f64 = 20.0;
const CLIMB_SPEED: f64 = 13.0;

/// From its centre to where the snowballs come out.
const MOUTH: Vec2 = Vec2 { x: -12.0, y: -1.0 };
const SNOWBALL_SPEED: f64 = 38.0;
/// In seconds. It grows angrier as it is hurt, and each wound shortens the wait.
const UNTIL_FIRST_SNOWBALL: f64 = 3.0;
const BETWEEN_SNOWBALLS: f64 = 1.7;
const SOONER_PER_WOUND: f64 = 0.15;

pub struct Dragon {
    pub at: Vec2,
    pub health: u32,
    /// The seconds until its next snowball.
    reload: f64,
    pub animator: Animator,
}

impl Dragon {
    pub const HEALTH: u32 = 5;

    pub fn new(shared: &Shared) -> Self {
        Self {
            at: vec2(shared.right() + ENTRY_BEYOND, ENTRY_HEIGHT),
            health: Self::HEALTH,
            reload: UNTIL_FIRST_SNOWBALL,
            animator: ART.dragon.animator(),
        }
    }

    pub fn is_dead(&self) -> bool {
        self.health == 0
    }

    pub fn body(&self) -> Option<Body> {
        (!self.is_dead()).then(|| Body::rect(self.at, (18, 12)))
    }

    /// Moves it, and gives the snowball that it throws, if it does.
    pub fn tick(&mut self, shared: &Shared) -> Option<Shot> {
        self.fly(shared);
        self.reload -= shared.dt;
        if self.reload > 0.0 || self.is_dead() {
            return None;
        }
        let wounds = Self::HEALTH - self.health;
        self.reload = BETWEEN_SNOWBALLS - SOONER_PER_WOUND * f64::from(wounds);
        self.animator.send("spit", shared.now);
        Some(Shot { at: self.at + MOUTH, speed: -SNOWBALL_SPEED, is_hostile: true })
    }

    /// Follows the hero's height, or sinks once it is dead.
    fn fly(&mut self, shared: &Shared) {
        let height = if self.is_dead() { LOWEST } else { LOWEST.min(shared.hero.y + BELOW_HERO) };
        let goal = vec2(shared.right() - HOVER_INSIDE, height);
        let step = |gap: f64, speed: f64| gap.clamp(-speed * shared.dt, speed * shared.dt);
        self.at.x += shared.scrolled;
        self.at.x += step(goal.x - self.at.x, APPROACH_SPEED);
        self.at.y += step(goal.y - self.at.y, CLIMB_SPEED);
    }
}
