//! One creature as it appears, which may lag behind what it is.

use flipcell::prelude::*;

use super::art::{ART, BLOOD, TILE};
use super::bestiary::Creature;

/// How far an attacker goes towards its target, as a share of the way.
const LUNGE: f64 = 0.3;
const FLASH: Time = millis(220);
const STUMBLE: Time = millis(200);

pub struct Actor {
    pub animator: Animator,
    /// Where its feet are, in a world whose tiles are [`TILE`] across.
    pub position: Animation<Vec2>,
    pub health: i32,
    tint: Animation<Color>,
    opacity: Animation<f64>,
}

/// Where a creature's feet are.
fn feet(creature: &Creature) -> Vec2 {
    (Vec2::from(creature.tile) + vec2(0.5, 1.0) * f64::from(creature.kind.side())) * TILE
}

impl Actor {
    pub fn new(creature: &Creature, seed: u64, now: Time) -> Self {
        Self {
            animator: ART.character(creature.kind).animator().seed(seed).starting_at(now),
            position: Animation::still(feet(creature)),
            health: creature.health,
            tint: Animation::still(Color::TRANSPARENT),
            opacity: Animation::still(1.0),
        }
    }

    /// Faces something that is this far to its right. For what is straight above or below, it stays as it is.
    pub fn turn(&mut self, rightwards: f64) {
        if rightwards.abs() > 0.5 {
            self.animator.face(if rightwards < 0.0 { Facing::Left } else { Facing::Right });
        }
    }

    /// Whether it is doing something that an attack must wait for.
    pub fn is_busy(&self, now: Time) -> bool {
        matches!(self.animator.state(now), "hurt" | "walk" | "waking")
    }

    /// The glide lasts exactly as long as the walk, so that one never shows without the other.
    pub fn walk(&mut self, creature: &Creature, now: Time) {
        self.animator.send("walk", now);
        self.glide(creature, self.animator.cycle_end(now) - now, now);
    }

    /// Attacks thin air, and ends up where that has carried it.
    pub fn stumble(&mut self, creature: &Creature, now: Time) {
        self.animator.send("attack", now);
        self.glide(creature, STUMBLE, now);
    }

    fn glide(&mut self, creature: &Creature, length: Time, now: Time) {
        let from = self.position.at(now);
        let to = feet(creature);
        self.position = tween(from, to, length).delay(now);
        self.turn(to.x - from.x);
    }

    /// Lunges from its tile towards `target`, and is back as the attack ends.
    pub fn attack(&mut self, creature: &Creature, target: Vec2, now: Time) {
        let home = feet(creature);
        self.animator.send("attack", now);
        let length = self.animator.cycle_end(now) - now;
        let lunge = tween(home, home + (target - home) * LUNGE, length / 2);
        self.position = lunge.ease(Ease::InCubic).ping_pong().delay(now);
        self.turn(target.x - home.x);
    }

    pub fn flash(&mut self, now: Time) {
        self.tint = tween(BLOOD, Color::TRANSPARENT, FLASH).delay(now);
    }

    pub fn fade_out(&mut self, length: Time, now: Time) {
        self.opacity = tween(1.0, 0.0, length).delay(now);
    }

    /// Gives a picture of it its flash and its fading.
    pub fn with_flash_and_fade(&self, picture: Scene, now: Time) -> Scene {
        picture.tint(self.tint.at(now)).opacity(self.opacity.at(now))
    }

    pub fn next_change(&self, now: Time) -> Option<Time> {
        let changes = [
            self.animator.next_change(now),
            self.position.next_change(now),
            self.tint.next_change(now),
            self.opacity.next_change(now),
        ];
        changes.into_iter().flatten().min()
    }
}
