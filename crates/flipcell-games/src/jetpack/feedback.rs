//! Sounds and sparks for what changes by itself, found by comparing the run before and after a tick.

use flipcell::prelude::*;

use super::art::{self, ICE};
use super::dragon::script::Guard;
use super::field::HOME;
use super::missile::Approach;
use super::run::Run;
use super::sounds::SOUNDS;
use super::things::Thing;
use crate::panels::GOLD;

/// The dragon is announced this far before it comes.
const DRAGON_WARNING: f64 = 66.0;
/// The jet's roar, and the blasts on a beaten dragon, come once in each of these.
const PULSE: Time = millis(130);

#[derive(Clone, Copy)]
pub struct FeedbackState {
    pulses: u64,
    place: usize,
    aiming: usize,
    locked: usize,
    is_dragon_near: bool,
    is_winding_up: bool,
    is_open: bool,
    is_dying: bool,
}

impl Run {
    /// Whether the dragon is about to come.
    pub fn is_dragon_near(&self) -> bool {
        self.dragon.is_none() && self.shared.left > self.course.length - DRAGON_WARNING
    }

    pub fn feedback_state(&self) -> FeedbackState {
        let missiles = |approach| {
            let is_there = |thing: &Thing| matches!(thing, Thing::Missile(missile) if missile.approach == approach);
            self.world.iter().filter(|(_, thing)| is_there(thing)).count()
        };
        let dragon = self.dragon();
        FeedbackState {
            pulses: self.clock.real().as_millis() / PULSE.as_millis(),
            place: self.course.place_at(self.shared.left + HOME),
            aiming: missiles(Approach::Aiming),
            locked: missiles(Approach::Locked),
            is_dragon_near: self.is_dragon_near(),
            is_winding_up: dragon.is_some_and(|dragon| dragon.tell().is_some()),
            is_open: dragon.is_some_and(|dragon| dragon.act.guard == Guard::Open),
            is_dying: dragon.is_some_and(|dragon| dragon.is_dying()),
        }
    }

    pub fn emit_feedback(&mut self, before: FeedbackState) {
        let after = self.feedback_state();
        let is_pulse = after.pulses > before.pulses;
        let news = [
            (is_pulse && self.shared.steer.y < 0.0, &SOUNDS.thrust),
            (after.place > before.place, &SOUNDS.new_place),
            (after.aiming > before.aiming, &SOUNDS.warning),
            (after.locked > before.locked, &SOUNDS.launch),
            (after.is_dragon_near && !before.is_dragon_near, &SOUNDS.siren),
            (before.is_winding_up && !after.is_winding_up, &SOUNDS.spit),
            (after.is_open && !before.is_open, &SOUNDS.opening),
        ];
        if !self.is_over() {
            self.sounds.extend(news.into_iter().filter_map(|(has_happened, sound)| has_happened.then_some(sound)));
        }

        let Some(dragon) = self.dragon().map(|dragon| dragon.at) else { return };
        let now = self.shared.now;
        if after.is_dying && is_pulse {
            let mut rng = Rng::new(after.pulses);
            let crack = dragon + vec2(rng.float(-10.0..10.0), rng.float(-7.0..7.0));
            self.particles.emit(art::blast(20, &ICE), crack, now);
            self.camera.shake(1.5, now);
            self.sounds.push(&SOUNDS.clink);
        } else if before.is_dying && !after.is_dying {
            self.particles.emit(art::blast(120, &ICE).speed(10.0..70.0).life(secs(1.2)), dragon, now);
            let hoard = art::blast(90, &[GOLD]).direction(200.0..300.0).speed(25.0..75.0).life(secs(2.2));
            self.particles.emit(hoard, dragon, now);
            self.camera.shake(4.0, now);
            self.sounds.push(&SOUNDS.win);
        }
    }
}
