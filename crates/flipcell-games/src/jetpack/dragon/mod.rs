//! The dragon at the end of the course.

mod draw;
pub mod script;

use flipcell::game::Body;
use flipcell::prelude::*;

use super::art::ART;
use super::field::{BOTTOM, Shared, TOP};
use super::shot::{Shot, ShotKind};
use script::{Act, Attack, Guard, Height, Script};

/// It appears this far beyond the right edge of the field, at this height.
const ENTRY_BEYOND: f64 = 30.0;
const ENTRY_HEIGHT: f64 = 16.0;
/// It then hovers this far inside that edge.
const HOVER_INSIDE: f64 = 13.0;
/// It keeps its centre this far below the hero's, which puts its mouth about level with him.
const BELOW_HERO: f64 = 2.0;
const LOWEST: f64 = BOTTOM - 7.0;
/// Where it gets its breath back. A bullet from the floor or from the ceiling misses it at both.
const HIGH_HOVER: f64 = 18.0;
const LOW_HOVER: f64 = 30.0;
const APPROACH_SPEED: f64 = 20.0;

/// From its centre to where the snowballs come out.
pub const MOUTH: Vec2 = Vec2 { x: -12.0, y: -1.0 };
/// The directions of a fan's snowballs.
const FAN_DEGREES: [f64; 3] = [159.0, 180.0, 201.0];
/// The icicles hang this far to each side of the hero, for this many seconds.
const ICICLE_OFFSETS: [f64; 3] = [-20.0, 0.0, 20.0];
const ICICLES_HANG: f64 = 0.9;
const ICICLE_SPEED: f64 = 55.0;
const PUFFS: u8 = 20;
const SECONDS_PER_PUFF: f64 = 0.045;
pub const BREATH_SPEED: f64 = 90.0;

#[derive(Clone)]
pub struct Dragon {
    pub at: Vec2,
    pub health: u32,
    pub act: Act,
    /// The seconds until that act ends.
    pub act_left: f64,
    /// How many acts of its phase it has begun.
    begun: usize,
    /// The height that it keeps to, when it does not follow the hero.
    hover_height: f64,
    script: &'static Script,
    pub animator: Animator,
}

impl Dragon {
    pub const HEALTH: u32 = 5;

    pub fn new(script: &'static Script, shared: &Shared) -> Self {
        Self {
            at: vec2(shared.right() + ENTRY_BEYOND, ENTRY_HEIGHT),
            health: Self::HEALTH,
            act: script.entrance,
            act_left: script.entrance.seconds,
            begun: 0,
            hover_height: ENTRY_HEIGHT,
            script,
            animator: ART.dragon.animator(),
        }
    }

    pub fn is_dead(&self) -> bool {
        self.health == 0
    }

    /// Whether it is beaten, but has yet to shatter.
    pub fn is_dying(&self) -> bool {
        self.is_dead() && self.act_left > 0.0
    }

    pub fn can_be_hurt(&self) -> bool {
        self.act.guard != Guard::Iced
    }

    /// The attack that it is seen to prepare.
    pub fn tell(&self) -> Option<Attack> {
        self.act.attack.filter(|_| self.act.height == Height::Held && !self.is_dead())
    }

    pub fn body(&self) -> Option<Body> {
        (!self.is_dead()).then(|| Body::rect(self.at, (18, 12)))
    }

    pub fn wound(&mut self, shared: &Shared) {
        self.health = self.health.saturating_sub(1);
        self.begun = 0;
        if self.is_dead() {
            self.act_left = self.script.dying_seconds;
        } else if let Some(recoil) = self.script.recoil {
            self.begin(recoil, shared);
        }
        let has_shattered = self.is_dead() && !self.is_dying();
        self.animator.send(if has_shattered { "die" } else { "hurt" }, shared.now);
    }

    /// Moves it, and gives what it throws.
    pub fn tick(&mut self, shared: &Shared) -> Vec<Shot> {
        self.fly(shared);
        let was_dying = self.is_dying();
        self.act_left -= shared.dt;
        if was_dying && !self.is_dying() {
            self.animator.send("die", shared.now);
        } else if was_dying && self.animator.state(shared.now) != "hurt" {
            self.animator.send("hurt", shared.now);
        }
        if self.act_left > 0.0 || self.is_dead() {
            return Vec::new();
        }

        let attack = self.act.attack;
        let phase = self.script.phases[(Self::HEALTH - self.health) as usize];
        self.begin(phase[self.begun % phase.len()], shared);
        self.begun += 1;
        let Some(attack) = attack else { return Vec::new() };
        self.animator.send("spit", shared.now);
        self.shots_of(attack, shared)
    }

    fn begin(&mut self, act: Act, shared: &Shared) {
        self.act = act;
        self.act_left = act.seconds;
        self.hover_height = match act.height {
            Height::AwayFromHero if shared.hero.y > (TOP + BOTTOM) / 2.0 => HIGH_HOVER,
            Height::AwayFromHero => LOW_HOVER,
            Height::Held | Height::OfHero => self.at.y,
        };
    }

    fn shots_of(&self, attack: Attack, shared: &Shared) -> Vec<Shot> {
        let mouth = self.at + MOUTH;
        let speed = self.script.snowball_speed;
        let snowball = |velocity| Shot::new(ShotKind::Snowball, mouth, velocity);
        let icicle = |offset: f64| {
            let at = vec2(shared.hero.x + offset, TOP + 3.0);
            Shot { wait: ICICLES_HANG, ..Shot::new(ShotKind::Icicle, at, vec2(0.0, ICICLE_SPEED)) }
        };
        let puff = |number: u8| {
            let wait = f64::from(number) * SECONDS_PER_PUFF;
            Shot { wait, ..Shot::new(ShotKind::Frost, mouth, vec2(-BREATH_SPEED, 0.0)) }
        };
        match attack {
            Attack::Snowball => vec![snowball(vec2(-speed, 0.0))],
            Attack::Fan => FAN_DEGREES.map(|degrees| snowball(Vec2::from_degrees(degrees) * speed)).into(),
            Attack::Icicles => ICICLE_OFFSETS.map(icicle).into(),
            Attack::Breath => (0..PUFFS).map(puff).collect(),
        }
    }

    /// Goes to the height that its act asks for, or sinks once it has shattered.
    fn fly(&mut self, shared: &Shared) {
        let height = if self.is_dead() && !self.is_dying() {
            LOWEST
        } else if self.act.height == Height::OfHero {
            LOWEST.min(shared.hero.y + BELOW_HERO)
        } else {
            self.hover_height
        };
        let goal = vec2(shared.right() - HOVER_INSIDE, height);
        let step = |gap: f64, speed: f64| gap.clamp(-speed * shared.dt, speed * shared.dt);
        self.at.x += shared.scrolled;
        self.at.x += step(goal.x - self.at.x, APPROACH_SPEED);
        self.at.y += step(goal.y - self.at.y, self.script.climb_speed);
    }
}
