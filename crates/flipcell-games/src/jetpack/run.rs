//! The rules of one run.

use std::collections::VecDeque;

use flipcell::game::{Camera, Checksum, Clock, Cooldown, Id, Input, Particles, World};
use flipcell::prelude::*;

use super::art::{self, FIRE, ICE};
use super::level;
use super::things::{Dragon, Hero, Shared, Shot, Thing};

const SCROLL: f64 = 24.0;
const BOOST: f64 = 1.6;
const TIME_LIMIT: Time = secs(180.0);
/// How far ahead things are put into the world: further than the widest window shows.
const AHEAD: f64 = 320.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    OutOfLives,
    OutOfTime,
}

pub struct Run {
    pub world: World<Shared, Thing>,
    pub shared: Shared,
    pub coming: VecDeque<Thing>,
    pub hero: Id,
    pub dragon: Option<Id>,
    pub clock: Clock,
    pub score: u32,
    pub lives: u32,
    pub gun: Cooldown,
    pub shield: Cooldown,
    pub boost: Cooldown,
    /// The moment of safety after a hit.
    pub safety: Cooldown,
    /// What has hurt the hero already, and cannot again.
    spent: Vec<Id>,
    /// How it ended, and when.
    pub outcome: Option<(Outcome, Time)>,
    pub camera: Camera,
    pub particles: Particles,
}

impl Run {
    pub fn new(seed: u64) -> Self {
        let mut world = World::new();
        Self {
            hero: world.spawn(Thing::Hero(Hero::new())),
            world,
            shared: Shared { hero: Hero::new().at, ..Shared::default() },
            coming: level::generate(seed),
            dragon: None,
            clock: Clock::new(),
            score: 0,
            lives: 3,
            gun: Cooldown::new(secs(1.0)),
            shield: Cooldown::new(secs(60.0)).active_for(secs(10.0)),
            boost: Cooldown::new(Time::ZERO).active_for(secs(5.0)),
            safety: Cooldown::new(Time::ZERO).active_for(secs(1.5)),
            spent: Vec::new(),
            outcome: None,
            camera: Camera::new(),
            particles: Particles::new(seed),
        }
    }

    pub fn time_left(&self) -> Time {
        TIME_LIMIT - self.outcome.map_or(self.clock.real(), |(_, when)| when)
    }

    pub fn dragon_health(&self) -> Option<u32> {
        if let Thing::Dragon(dragon) = self.world.get(self.dragon?)? { Some(dragon.health) } else { None }
    }

    pub fn tick(&mut self, input: &Input) {
        let is_on = self.outcome.is_none();
        self.clock.set_paused(self.clock.is_paused() != (is_on && input.pressed('p')));
        if self.clock.is_paused() {
            return;
        }
        self.clock.set_speed(if is_on && self.boost.is_active(self.clock.real()) { BOOST } else { 1.0 });
        self.clock.tick();
        (self.shared.now, self.shared.dt) = (self.clock.now(), self.clock.dt());
        self.shared.steer = Vec2::ZERO;
        if is_on {
            self.obey(input);
        }
        self.scroll(if self.lives > 0 { SCROLL * self.clock.dt() } else { 0.0 });
        self.world.tick(&mut self.shared);
        for contact in self.world.contacts().into_iter().filter(|_| is_on) {
            self.meet(contact.a, contact.b);
            self.meet(contact.b, contact.a);
        }
        if self.time_left() == Time::ZERO {
            self.end(Outcome::OutOfTime);
        }
    }

    fn obey(&mut self, input: &Input) {
        let (real, hero) = (self.clock.real(), self.shared.hero);
        self.shared.steer = vec2(input.axis("left", "right"), input.axis("up", "down"));
        if input.held("up") {
            self.particles.emit(art::exhaust(), hero + vec2(-3.0, 3.0), self.shared.now);
        }
        let wants_fire = input.pressed('q') || (input.has_releases() && input.held('q'));
        if wants_fire && self.gun.trigger(real) {
            self.world.spawn(Thing::Shot(Shot { at: hero + vec2(4.0, 0.0), speed: 70.0, is_hostile: false }));
        }
        if input.pressed(Key::SPACE) {
            self.shield.trigger(real);
        }
        if input.pressed('b') {
            self.boost.trigger(real);
        }
    }

    fn scroll(&mut self, by: f64) {
        (self.shared.left, self.shared.scrolled) = (self.shared.left + by, by);
        self.camera.follow((self.shared.left, 0.0), 1.0);
        let near = self.coming.iter().take_while(|thing| thing.position().x < self.shared.left + AHEAD).count();
        self.coming.drain(..near).for_each(|thing| _ = self.world.spawn(thing));
        if self.dragon.is_none() && self.shared.left >= level::LENGTH {
            self.dragon = Some(self.world.spawn(Thing::Dragon(Dragon::new(self.shared.left))));
        }
    }

    /// What `actor` does to `other`.
    fn meet(&mut self, actor: Id, other: Id) {
        let Some((first, second)) = self.world.get(actor).zip(self.world.get(other)) else { return };
        let (at, now) = (second.position(), self.shared.now);
        match (first, second) {
            (Thing::Hero(_), Thing::Coin(_)) => {
                self.world.remove(other);
                self.score += 1;
                self.particles.emit(art::sparkle(), at, now);
            }
            (Thing::Hero(_), Thing::Beam(..)) if !self.spent.contains(&other) => {
                // A beam that he was safe from as he entered it stays harmless, too.
                self.spent.push(other);
                self.hurt_hero();
            }
            (Thing::Hero(_), Thing::Dragon(_)) => self.hurt_hero(),
            (Thing::Hero(_), Thing::Shot(Shot { is_hostile: true, .. })) => {
                self.world.remove(other);
                self.particles.emit(art::blast(10, &ICE), at, now);
                self.hurt_hero();
            }
            (Thing::Shot(Shot { is_hostile: false, .. }), &Thing::Beam(from, to)) => {
                self.world.remove(actor);
                self.world.remove(other);
                self.score += 5;
                [from, at, to].into_iter().for_each(|place| self.particles.emit(art::blast(10, &FIRE), place, now));
            }
            (Thing::Shot(Shot { is_hostile: false, .. }), Thing::Dragon(_)) => {
                self.world.remove(actor);
                self.hurt_dragon(other);
            }
            _ => {}
        }
    }

    fn hurt_hero(&mut self) {
        let (real, now) = (self.clock.real(), self.shared.now);
        if self.shield.is_active(real) || !self.safety.trigger(real) {
            return;
        }
        self.lives -= 1;
        self.camera.shake(2.5, now);
        self.particles.emit(art::blast(18, &FIRE), self.shared.hero, now);
        if let Some(Thing::Hero(hero)) = self.world.get_mut(self.hero) {
            hero.animator.send(if self.lives == 0 { "die" } else { "hurt" }, now);
        }
        if self.lives == 0 {
            self.end(Outcome::OutOfLives);
        }
    }

    fn hurt_dragon(&mut self, id: Id) {
        let Some(Thing::Dragon(dragon)) = self.world.get_mut(id) else { return };
        dragon.health = dragon.health.saturating_sub(1);
        let (is_dead, now) = (dragon.health == 0, self.shared.now);
        dragon.animator.send(if is_dead { "die" } else { "hurt" }, now);
        self.particles.emit(art::blast(if is_dead { 90 } else { 16 }, &ICE), dragon.at, now);
        self.camera.shake(if is_dead { 3.0 } else { 1.0 }, now);
        if is_dead {
            self.end(Outcome::Won);
        }
    }

    fn end(&mut self, outcome: Outcome) {
        self.outcome.get_or_insert((outcome, self.clock.real()));
    }

    pub fn checksum(&self, sum: &mut Checksum) {
        [self.score, self.lives, self.dragon_health().unwrap_or(0)].into_iter().for_each(|number| sum.int(number));
        sum.int(self.time_left().as_millis());
        self.world
            .iter()
            .flat_map(|(_, thing)| [thing.position().x, thing.position().y])
            .for_each(|value| sum.float(value));
    }
}
