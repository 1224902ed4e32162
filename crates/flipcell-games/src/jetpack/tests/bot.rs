//! A player that knows only what an 80x24 window showed a quarter of a second ago, and its own keys.
//!
//! Ten times a second it looks, takes everything to go on in a straight line, and picks the height that keeps it
//! furthest from harm. It knows no stretch by heart.

use std::collections::VecDeque;

use flipcell::game::{Entity, Event, Id, TICK};
use flipcell::prelude::*;

use crate::jetpack::Jetpack;
use crate::jetpack::dragon::script::{Attack, Guard};
use crate::jetpack::dragon::{BREATH_SPEED, MOUTH};
use crate::jetpack::field::FIELD;
use crate::jetpack::hero::{HIGHEST, LOWEST, SIDEWAYS, fall_after};
use crate::jetpack::missile::Approach;
use crate::jetpack::run::Run;
use crate::jetpack::things::{Thing, pull};

const REACTION_TICKS: usize = 15;
const TICKS_PER_GLANCE: usize = 6;
/// It thinks in steps of this many ticks, and this many steps ahead.
const STEP_TICKS: usize = 3;
const STEP: f64 = STEP_TICKS as f64 / 60.0;
const STEPS_AHEAD: usize = 30;
/// How long a tap thrusts where there are no releases.
const HOP_STEPS: usize = 5;

/// A line with a thickness, in the window's units.
#[derive(Clone, Copy)]
struct Danger {
    id: Option<Id>,
    ends: [Vec2; 2],
    speeds: [Vec2; 2],
    radius: f64,
}

impl Danger {
    fn gap(&self, hero: Vec2, seconds: f64) -> f64 {
        let [from, to] = [0, 1].map(|end| self.ends[end] + self.speeds[end] * seconds);
        let along = to - from;
        let share = ((hero - from).dot(along) / along.dot(along).max(1e-9)).clamp(0.0, 1.0);
        let away = from + along * share - hero;
        (away.x.abs() - 2.0).max(away.y.abs() - 3.0) - self.radius
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Keys {
    up: bool,
    sideways: f64,
    fire: bool,
    shield: bool,
}

/// Where it believes the hero to be.
#[derive(Clone, Copy)]
struct Guess {
    at: Vec2,
    fall: f64,
    hop_left: usize,
}

pub struct Bot {
    has_releases: bool,
    ticks: usize,
    dangers: Vec<Danger>,
    magnets: Vec<Vec2>,
    last_height: f64,
    goal: f64,
    /// The keys that it has decided on, for each step until its hands catch up.
    decided: VecDeque<Keys>,
    pressed: Keys,
    hop_left: usize,
}

impl Bot {
    pub fn new(has_releases: bool) -> Self {
        Self {
            has_releases,
            ticks: 0,
            dangers: Vec::new(),
            magnets: Vec::new(),
            last_height: LOWEST,
            goal: LOWEST,
            decided: vec![Keys::default(); REACTION_TICKS / STEP_TICKS].into(),
            pressed: Keys::default(),
            hop_left: 0,
        }
    }

    pub fn play(mut self, session: &mut Session<Jetpack>) {
        session.push(Event::Releases(self.has_releases));
        session.tap(Key::Enter);
        session.step();
        while !session.game().run.is_over() {
            if self.ticks.is_multiple_of(TICKS_PER_GLANCE) {
                self.glance(&session.game().run);
            }
            let keys = self.decided.pop_front().unwrap();
            self.press(keys, session);
            session.run_for(TICK * (STEP_TICKS as u64 - 1));
            self.last_height = session.game().run.shared.hero.y;
            session.step();
            self.ticks += STEP_TICKS;
        }
    }

    fn press(&mut self, keys: Keys, session: &mut Session<Jetpack>) {
        let held = |keys: Keys| [('w', keys.up), ('a', keys.sideways < 0.0), ('s', keys.sideways > 0.0)];
        for ((key, is_down), (_, was_down)) in held(keys).into_iter().zip(held(self.pressed)) {
            if is_down && !(was_down && self.has_releases) {
                session.push(Event::Press(key.into()));
            } else if was_down && !is_down && self.has_releases {
                session.release(key);
            }
        }
        for (key, is_tapped) in [('q', keys.fire), (' ', keys.shield)] {
            if is_tapped {
                session.tap(key);
            }
        }
        self.hop_left = if keys.up && !self.has_releases { HOP_STEPS } else { self.hop_left }.saturating_sub(1);
        self.pressed = keys;
    }

    fn look(&mut self, run: &Run) {
        let corner = vec2(run.shared.left, 0.0);
        let before = std::mem::take(&mut self.dangers);
        self.magnets.clear();
        for (id, thing) in run.world.iter() {
            let at = thing.position() - corner;
            let mut foresee = |at: Vec2, length: f64, speed: Vec2, radius| {
                self.dangers.push(Danger { id: None, ends: [at, at + vec2(length, 0.0)], speeds: [speed; 2], radius });
            };
            let (ends, radius) = match thing {
                Thing::Beam(beam) => ([beam.from - corner, beam.to - corner], 1.0),
                // The red sign gives its height, and a player soon learns its speed.
                Thing::Missile(missile) if missile.approach == Approach::Locked => {
                    foresee(at - vec2(3.0, 0.0), 6.0, vec2(-3.0 * run.pace(), 0.0), 1.5);
                    continue;
                }
                Thing::Shot(shot) if shot.is_waiting() => {
                    foresee(at - shot.velocity * shot.wait, 0.0, shot.velocity, 3.0);
                    continue;
                }
                Thing::Shot(shot) if shot.is_hostile() => ([at; 2], thing.body().unwrap().bounds().size().x / 2.0),
                Thing::Dragon(dragon) => {
                    foresee(at - vec2(3.0, 0.0), 6.0, Vec2::ZERO, 6.0);
                    if dragon.tell() == Some(Attack::Breath) {
                        let front = at + MOUTH + vec2(BREATH_SPEED * dragon.act_left, 0.0);
                        foresee(front, FIELD, vec2(-BREATH_SPEED, 0.0), 3.0);
                    }
                    continue;
                }
                Thing::Magnet(_) if at.x < FIELD => {
                    self.magnets.push(at);
                    continue;
                }
                _ => continue,
            };
            if ends[0].x.min(ends[1].x) < FIELD {
                let speeds = match before.iter().find(|danger| danger.id == Some(id)) {
                    Some(earlier) => [0, 1].map(|end| (ends[end] - earlier.ends[end]) * 60.0 / TICKS_PER_GLANCE as f64),
                    None => [vec2(-run.pace(), 0.0); 2],
                };
                self.dangers.push(Danger { id: Some(id), ends, speeds, radius });
            }
        }
    }

    fn glance(&mut self, run: &Run) {
        self.look(run);
        let at = run.shared.hero - vec2(run.shared.left, 0.0);
        let mut hero = Guess { at, fall: (at.y - self.last_height) * 60.0, hop_left: self.hop_left };
        hero.fall -= self.pull_on(at, 0.0, run).y;
        for (step, &keys) in self.decided.iter().enumerate() {
            self.advance(&mut hero, keys, step, run);
        }

        let target = run.dragon().filter(|dragon| dragon.act.guard == Guard::Open).map(|dragon| dragon.at.y);
        let mut best = (f64::MAX, self.goal, 0.0);
        for goal in (0..=8).map(|lane| HIGHEST + 4.0 * f64::from(lane)) {
            for sideways in [0.0, -1.0, 1.0] {
                let from_home = (hero.at.x + sideways * 6.0 - 18.0).abs();
                let wish = (goal - target.unwrap_or(self.goal)).abs() + 0.3 * from_home + 2.0 * f64::abs(sideways);
                let cost = self.risk(hero, goal, sideways, run) + wish * if target.is_some() { 0.3 } else { 0.03 };
                if cost < best.0 {
                    best = (cost, goal, sideways);
                }
            }
        }
        let (cost, goal, sideways) = best;
        self.goal = goal;
        for _ in 0..TICKS_PER_GLANCE / STEP_TICKS {
            let is_in_line = |danger: &Danger| danger.id.is_some() && danger.gap(hero.at + vec2(25.0, 0.0), 0.4) < 0.0;
            let fire = match target {
                Some(height) => (hero.at.y - height).abs() < 6.0,
                None => run.dragon.is_none() && self.dangers.iter().any(is_in_line),
            };
            let keys = Keys { up: self.wants_up(hero, goal), sideways, fire, shield: cost > 100.0 };
            self.advance(&mut hero, keys, self.decided.len(), run);
            self.decided.push_back(keys);
        }
    }

    fn wants_up(&self, hero: Guess, goal: f64) -> bool {
        // Without releases the least that it can do is a whole hop, so it lets itself sink further first.
        let slack = if self.has_releases || goal == HIGHEST { 0.0 } else { 4.0 };
        let turning_point = hero.at.y + hero.fall * hero.fall.abs() / if hero.fall < 0.0 { 180.0 } else { 300.0 };
        goal < LOWEST && hero.hop_left == 0 && turning_point >= (goal + slack).min(LOWEST)
    }

    fn risk(&self, mut hero: Guess, goal: f64, sideways: f64, run: &Run) -> f64 {
        const SIDEWAYS_STEPS: usize = 6;
        const COMFORT: f64 = 3.0;
        let mut risk = 0.0;
        for ahead in 0..STEPS_AHEAD {
            let step = self.decided.len() + ahead;
            let sideways = if ahead < SIDEWAYS_STEPS { sideways } else { 0.0 };
            let keys = Keys { up: self.wants_up(hero, goal), sideways, ..Keys::default() };
            self.advance(&mut hero, keys, step, run);
            let seconds = (step + 1) as f64 * STEP;
            let gap = self.dangers.iter().map(|danger| danger.gap(hero.at, seconds)).fold(COMFORT, f64::min);
            let harm = if gap < 0.0 { 60.0 } else { COMFORT - gap };
            risk += harm / (1.0 + 0.3 * ahead as f64);
        }
        risk
    }

    fn pull_on(&self, hero: Vec2, seconds: f64, run: &Run) -> Vec2 {
        let pulls =
            self.magnets.iter().map(|&at| pull(at - vec2(run.pace() * seconds, 0.0), hero, run.rules.magnet_pull));
        pulls.fold(Vec2::ZERO, |sum, pull| sum + pull)
    }

    fn advance(&self, hero: &mut Guess, keys: Keys, step: usize, run: &Run) {
        if keys.up && !self.has_releases {
            hero.hop_left = HOP_STEPS;
        }
        let steer = if keys.up || hero.hop_left > 0 { -1.0 } else { 0.0 };
        hero.hop_left = hero.hop_left.saturating_sub(1);
        let fall = fall_after(hero.fall, steer, STEP);
        let velocity = vec2(keys.sideways * SIDEWAYS, (hero.fall + 2.0 * fall) / 3.0);
        let free = hero.at + (velocity + self.pull_on(hero.at, step as f64 * STEP, run)) * STEP;
        hero.at = free.clamp((4.0, HIGHEST), (FIELD - 4.0, LOWEST));
        hero.fall = if hero.at.y == free.y { fall } else { 0.0 };
    }
}
