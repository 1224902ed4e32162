//! The Mimic's dungeon: a turn-based crawl.
//!
//! A key resolves a whole turn at once, in `rules`. What the turn did is then acted out by `theater`, which the
//! next key may cut short, so no key ever waits for an animation.

mod actor;
mod art;
mod bestiary;
mod levels;
mod map;
mod rules;
#[cfg(test)]
mod tests;
mod theater;
mod view;
mod world_view;

use std::fmt;

use flipcell::game::Checksum;
use flipcell::map::Square;
use flipcell::prelude::*;

use crate::LEAST;
use rules::Rules;
use theater::Theater;

/// Lead the Princess down through the dungeon. Not every chest is a chest.
pub struct Dungeon {
    seed: u64,
    rules: Rules,
    theater: Theater,
    has_started: bool,
    shows_map: bool,
}

impl Dungeon {
    /// Its name in replay files.
    pub const NAME: &str = "dungeon";
    /// The version of its rules.
    pub const RULES: u32 = 1;

    /// The game at its title screen. The seed decides the levels.
    pub fn new(seed: u64) -> Self {
        let rules = Rules::new(seed);
        Self { seed, theater: Theater::new(&rules, seed, Time::ZERO), rules, has_started: false, shows_map: false }
    }

    fn on_key(&mut self, key: Key, tick: &Tick) {
        let is_playing = self.has_started && self.rules.outcome.is_none();
        match key {
            Key::Char('m') | Key::Tab => self.shows_map = !self.shows_map,
            Key::Esc | Key::Char('q') if !is_playing => tick.quit(),
            Key::Enter if !is_playing => *self = Self { has_started: true, ..Self::new(self.seed) },
            _ if is_playing => {
                if let Some(step) = step_for(key) {
                    let happenings = self.rules.take_turn(step);
                    self.theater.perform(happenings, &self.rules, tick.time());
                }
            }
            _ => {}
        }
    }
}

fn step_for(key: Key) -> Option<Square> {
    match key {
        Key::Up | Key::Char('w') => Some(Square::UP),
        Key::Down | Key::Char('s') => Some(Square::DOWN),
        Key::Left | Key::Char('a') => Some(Square::LEFT),
        Key::Right | Key::Char('d') => Some(Square::RIGHT),
        Key::SPACE | Key::Char('.') => Some(Square::ZERO),
        _ => None,
    }
}

impl Game for Dungeon {
    fn tick(&mut self, tick: &mut Tick) {
        for &key in tick.input().keys() {
            self.on_key(key, tick);
        }
        self.theater.tick(&self.rules, tick.time());
    }

    fn render(&self, view: &View) -> Scene {
        view::draw(self, view)
    }

    fn least_size(&self) -> Size {
        LEAST
    }

    fn stage(&self) -> Stage {
        Stage::window().with_background(art::DARK)
    }

    fn next_change(&self, now: Time) -> Option<Time> {
        view::next_change(self, now)
    }

    fn checksum(&self, sum: &mut Checksum) {
        self.rules.checksum(sum);
    }
}

impl fmt::Debug for Dungeon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dungeon").field("seed", &self.seed).field("depth", &self.rules.depth).finish_non_exhaustive()
    }
}
