//! The rules of one run.

use std::collections::VecDeque;

use flipcell::game::{Camera, Checksum, Clock, Cooldown, Id, Input, Particles, World};
use flipcell::prelude::*;

use super::dragon::Dragon;
use super::field::Shared;
use super::hero::{Hero, NOZZLE};
use super::things::Thing;
use super::{art, level};

/// How fast the field moves, in units a second.
const SCROLL: f64 = 24.0;
/// How many times as fast everything goes during a boost.
const BOOST: f64 = 1.6;
const LIVES: u32 = 3;
const TIME_LIMIT: Time = secs(180.0);
/// How far ahead things are put into the world: further than the widest window shows.
const AHEAD: f64 = 320.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    OutOfLives,
    OutOfTime,
}

#[derive(Clone, Copy, Debug)]
pub struct Ending {
    pub outcome: Outcome,
    /// By the clock's real time.
    pub when: Time,
}

pub struct Run {
    pub world: World<Shared, Thing>,
    pub shared: Shared,
    /// The part of the level that is not in the world yet.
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
    pub spent: Vec<Id>,
    pub ending: Option<Ending>,
    pub camera: Camera,
    pub particles: Particles,
}

impl Run {
    pub fn new(seed: u64) -> Self {
        let hero = Hero::new();
        let shared = Shared { hero: hero.at, ..Shared::default() };
        let mut world = World::new();
        Self {
            hero: world.spawn(Thing::Hero(hero)),
            world,
            shared,
            coming: level::generate(seed),
            dragon: None,
            clock: Clock::new(),
            score: 0,
            lives: LIVES,
            gun: Cooldown::new(secs(1.0)),
            shield: Cooldown::new(secs(60.0)).active_for(secs(10.0)),
            boost: Cooldown::new(Time::ZERO).active_for(secs(5.0)),
            safety: Cooldown::new(Time::ZERO).active_for(secs(1.5)),
            spent: Vec::new(),
            ending: None,
            camera: Camera::new(),
            particles: Particles::new(seed),
        }
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    pub fn time_left(&self) -> Time {
        TIME_LIMIT - self.ending.map_or(self.clock.real(), |ending| ending.when)
    }

    pub fn dragon_health(&self) -> Option<u32> {
        if let Thing::Dragon(dragon) = self.world.get(self.dragon?)? { Some(dragon.health) } else { None }
    }

    /// Takes one step. After the end the world goes on moving, but nothing is steered and nothing meets.
    pub fn tick(&mut self, input: &Input) {
        let is_on = !self.is_over();
        if is_on && input.pressed('p') {
            self.clock.set_paused(!self.clock.is_paused());
        }
        if self.clock.is_paused() {
            return;
        }
        let is_boosted = is_on && self.boost.is_active(self.clock.real());
        self.clock.set_speed(if is_boosted { BOOST } else { 1.0 });
        self.clock.tick();
        self.shared.now = self.clock.now();
        self.shared.dt = self.clock.dt();

        self.shared.steer = Vec2::ZERO;
        if is_on {
            self.obey(input);
        }
        self.scroll();
        self.world.tick(&mut self.shared);
        if is_on {
            for contact in self.world.contacts() {
                self.meet(contact.a, contact.b);
                self.meet(contact.b, contact.a);
            }
        }
        if self.time_left() == Time::ZERO {
            self.end(Outcome::OutOfTime);
        }
    }

    fn obey(&mut self, input: &Input) {
        let real = self.clock.real();
        let hero = self.shared.hero;
        self.shared.steer = vec2(input.axis("left", "right"), input.axis("up", "down"));
        if input.held("up") {
            self.particles.emit(art::exhaust(), hero + NOZZLE, self.shared.now);
        }
        // Without releases a tap seems to be held for a while, and could fire a shot that nobody asked for.
        let wants_fire = input.pressed('q') || (input.has_releases() && input.held('q'));
        if wants_fire && self.gun.trigger(real) {
            self.world.spawn(Thing::Shot(Hero::bullet_from(hero)));
        }
        if input.pressed(Key::SPACE) {
            self.shield.trigger(real);
        }
        if input.pressed('b') {
            self.boost.trigger(real);
        }
    }

    /// Moves the field on, unless the hero is dead, and brings in what it nears.
    fn scroll(&mut self) {
        self.shared.scrolled = if self.lives > 0 { SCROLL * self.clock.dt() } else { 0.0 };
        self.shared.left += self.shared.scrolled;
        self.camera.follow((self.shared.left, 0.0), 1.0);

        let horizon = self.shared.left + AHEAD;
        let near = self.coming.iter().take_while(|thing| thing.position().x < horizon).count();
        for thing in self.coming.drain(..near) {
            self.world.spawn(thing);
        }
        if self.dragon.is_none() && self.shared.left >= level::LENGTH {
            let dragon = Dragon::new(&self.shared);
            self.dragon = Some(self.world.spawn(Thing::Dragon(dragon)));
        }
    }

    /// Ends the run, unless it has ended already.
    pub fn end(&mut self, outcome: Outcome) {
        self.ending.get_or_insert(Ending { outcome, when: self.clock.real() });
    }

    pub fn checksum(&self, sum: &mut Checksum) {
        sum.int(self.score);
        sum.int(self.lives);
        sum.int(self.dragon_health().unwrap_or(0));
        sum.int(self.time_left().as_millis());
        for (_, thing) in self.world.iter() {
            sum.float(thing.position().x);
            sum.float(thing.position().y);
        }
    }
}
