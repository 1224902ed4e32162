//! One run, tick by tick.

use flipcell::game::{Camera, Checksum, Clock, Cooldown, Id, Input, Particles, World};
use flipcell::prelude::*;

use super::art;
use super::course::Course;
use super::dragon::Dragon;
use super::field::{HOME, Shared};
use super::hero::{Hero, NOZZLE};
use super::rules::Rules;
use super::sounds::SOUNDS;
use super::things::Thing;

/// How many times as fast everything goes during a boost.
const BOOST: f64 = 1.6;
pub const LIVES: u32 = 3;
/// How far ahead things are put into the world: further than the widest window shows.
const AHEAD: f64 = 320.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Won,
    OutOfLives,
    OutOfTime,
}

impl End {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Won => "You win! The dragon is beaten",
            Self::OutOfLives => "Game over: no lives left",
            Self::OutOfTime => "Game over: out of time",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Ending {
    pub end: End,
    /// By the clock's real time.
    pub when: Time,
}

/// What the player asks for in one tick.
#[derive(Clone, Copy, Default)]
pub struct Orders {
    /// Each part is -1, 0 or 1.
    pub steer: Vec2,
    pub thrusts: bool,
    pub fires: bool,
    pub shields: bool,
    pub boosts: bool,
}

impl Orders {
    pub fn of(input: &Input) -> Self {
        Self {
            steer: vec2(input.axis("left", "right"), input.axis("up", "down")),
            thrusts: input.held("up"),
            // Without releases a tap seems to be held for a while, and could fire a shot that nobody asked for.
            fires: input.pressed('q') || (input.has_releases() && input.held('q')),
            shields: input.pressed(Key::Space),
            boosts: input.pressed('b'),
        }
    }
}

/// Points that have just been won, to be shown where that happened.
#[derive(Clone, Copy)]
pub struct Award {
    pub points: u32,
    /// From the field's left edge.
    pub at: Vec2,
    pub when: Time,
}

#[derive(Clone)]
pub struct Run {
    pub rules: &'static Rules,
    pub world: World<Shared, Thing>,
    pub shared: Shared,
    pub course: Course,
    pub hero: Id,
    pub dragon: Option<Id>,
    pub clock: Clock,
    pub score: u32,
    pub lives: u32,
    pub gun: Cooldown,
    pub shield: Cooldown,
    pub boost: Cooldown,
    /// Whether a boost is under way that would earn its bonus.
    pub is_earning_boost_bonus: bool,
    /// The moment of safety after a hit.
    pub safety: Cooldown,
    /// What has hurt the hero already, and cannot again.
    pub harmless_beams: Vec<Id>,
    pub ending: Option<Ending>,
    pub camera: Camera,
    pub particles: Particles,
    pub award: Option<Award>,
    /// What the last tick sounded like.
    pub sounds: Vec<&'static Sound>,
}

impl Run {
    pub fn new(rules: &'static Rules, seed: u64) -> Self {
        let hero = Hero::new();
        let shared = Shared { hero: hero.at, magnet_pull: rules.magnet_pull, ..Shared::default() };
        let mut world = World::new();
        Self {
            rules,
            hero: world.spawn(Thing::Hero(hero)),
            world,
            shared,
            course: (rules.course)(seed),
            dragon: None,
            clock: Clock::new(),
            score: 0,
            lives: LIVES,
            gun: Cooldown::new(secs(1.0)),
            shield: Cooldown::new(secs(60.0)).active_for(secs(10.0)),
            boost: Cooldown::new(Time::ZERO).active_for(secs(5.0)),
            is_earning_boost_bonus: false,
            safety: Cooldown::new(Time::ZERO).active_for(secs(1.5)),
            harmless_beams: Vec::new(),
            ending: None,
            camera: Camera::new(),
            particles: Particles::new(seed),
            award: None,
            sounds: Vec::new(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    /// How fast the field moves here.
    pub fn pace(&self) -> f64 {
        if self.dragon_health() == Some(0) {
            return self.rules.last_pace;
        }
        self.rules.paces[self.course.place_at(self.shared.left + HOME)]
    }

    pub fn time_left(&self) -> Time {
        self.rules.time_limit - self.ending.map_or(self.clock.real(), |ending| ending.when)
    }

    pub fn dragon(&self) -> Option<&Dragon> {
        if let Thing::Dragon(dragon) = self.world.get(self.dragon?)? { Some(dragon) } else { None }
    }

    pub fn dragon_health(&self) -> Option<u32> {
        self.dragon().map(|dragon| dragon.health)
    }

    /// Takes one step. After the end the world goes on moving, but nothing is steered and nothing meets.
    pub fn tick(&mut self, orders: Orders) {
        let is_on = !self.is_over();
        let before = self.feedback_state();
        self.sounds.clear();
        let is_boosted = is_on && self.boost.is_active(self.clock.real());
        self.clock.set_speed(if is_boosted { BOOST } else { 1.0 });
        self.clock.tick();
        self.shared.now = self.clock.now();
        self.shared.dt = self.clock.dt();

        self.shared.steer = Vec2::ZERO;
        if is_on {
            self.award_boost_bonus();
            self.apply_orders(orders);
        }
        self.scroll();
        self.world.tick(&mut self.shared);
        if is_on {
            for contact in self.world.contacts() {
                self.collide(contact.a, contact.b);
                self.collide(contact.b, contact.a);
            }
        }
        if self.time_left() == Time::ZERO {
            self.end(End::OutOfTime);
        }
        self.emit_feedback(before);
    }

    fn apply_orders(&mut self, orders: Orders) {
        let real = self.clock.real();
        let hero = self.shared.hero;
        self.shared.steer = orders.steer;
        if orders.thrusts {
            self.particles.emit(art::exhaust(), hero + NOZZLE, self.shared.now);
        }
        if orders.fires && self.gun.trigger(real) {
            self.world.spawn(Thing::Shot(Hero::bullet_from(hero)));
            self.sounds.push(&SOUNDS.shot);
        }
        if orders.shields && self.shield.trigger(real) {
            self.sounds.push(&SOUNDS.shield);
        }
        if orders.boosts && self.boost.trigger(real) {
            self.is_earning_boost_bonus = self.dragon.is_none();
            self.sounds.push(&SOUNDS.boost);
        }
    }

    fn award_boost_bonus(&mut self) {
        if self.is_earning_boost_bonus && !self.boost.is_active(self.clock.real()) {
            self.is_earning_boost_bonus = false;
            self.award(self.rules.boost_bonus, self.shared.hero);
            self.sounds.push(&SOUNDS.bonus);
        }
    }

    pub fn award(&mut self, points: u32, at: Vec2) {
        self.score += points;
        self.award = Some(Award { points, at: at - vec2(self.shared.left, 0.0), when: self.clock.real() });
    }

    /// Moves the field on, unless the hero is dead, and brings in what it nears.
    fn scroll(&mut self) {
        self.shared.scrolled = if self.lives > 0 { self.pace() * self.clock.dt() } else { 0.0 };
        self.shared.left += self.shared.scrolled;
        self.camera.follow((self.shared.left, 0.0), 1.0);

        let horizon = self.shared.left + AHEAD;
        let near = self.course.coming.iter().take_while(|thing| thing.position().x < horizon).count();
        for thing in self.course.coming.drain(..near) {
            self.world.spawn(thing);
        }
        if self.dragon.is_none() && self.shared.left >= self.course.length {
            let dragon = Dragon::new(self.rules.dragon, &self.shared);
            self.dragon = Some(self.world.spawn(Thing::Dragon(dragon)));
        }
    }

    /// Ends the run, unless it has ended already.
    pub fn end(&mut self, end: End) {
        if self.ending.is_none() {
            self.ending = Some(Ending { end, when: self.clock.real() });
            self.sounds.push(if end == End::Won { &SOUNDS.roar } else { &SOUNDS.lose });
        }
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
