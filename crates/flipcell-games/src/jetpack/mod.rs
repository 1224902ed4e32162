//! Jetpack: a side-scroller.

mod art;
mod beam;
mod classic;
mod collisions;
mod course;
mod dragon;
mod feedback;
mod field;
mod hero;
mod missile;
mod places;
mod rules;
mod run;
mod shot;
mod sounds;
#[cfg(test)]
mod tests;
mod things;
mod view;

use std::fmt;

use flipcell::game::{Checksum, Save};
use flipcell::prelude::*;
use flipcell::save::SaveFile;

use crate::device::{Advice, Device};
use crate::menus::{MenuText, Menus, NextStep};
use crate::scores::Scores;
use crate::{Outcome, Summary, unknown_rules};
use rules::Rules;
use run::{End, Orders, Run};

static MENU_TEXT: MenuText = MenuText {
    motto: "Dodge the fire, and beat the dragon",
    help: Advice {
        keys: "\
w, Up       Fly up
a, Left     Left
s, Right    Right
q           Fire, once a second
Space       Shield for 10 s, then 60 s to recharge
b           Boost for 5 s: 10 points if unhurt

A coin is 1 point, and a beam that is shot is 5.
Missiles follow you until their path turns red.
Shoot the dragon's heart when its shell opens.",
        buttons: "\
Arrows  Fly up, left and right
Fire    Shoot, once a second
Shield  For 10 s; 60 s to recharge
Boost   For 5 s: 10 points if unhurt
Esc     Pause

A coin is 1 point; a beam shot is 5.
Missiles follow until they turn red.
Shoot the dragon's heart when it opens.",
    },
};

/// How long the end of a run is watched before a menu covers it.
const AFTER_WIN: Time = secs(3.2);
const AFTER_LOSS: Time = secs(1.2);

/// Fly through fire beams and magnets, collect coins, and beat the dragon.
pub struct Jetpack {
    seed: u64,
    run: Run,
    has_started: bool,
    /// The first rules have none; see [`classic`].
    menus: Option<Menus>,
    best: u32,
    scores: Scores,
}

impl Jetpack {
    /// Its name in replay files.
    pub const NAME: &str = "jetpack";
    /// The version of the rules of [`new`](Jetpack::new).
    pub const LATEST_RULES: u32 = 2;

    /// The game at its title screen. The seed decides the level.
    pub fn new(seed: u64) -> Self {
        Self::of(&rules::SECOND, Some(Menus::new(&MENU_TEXT)), seed)
    }

    fn under_first_rules(seed: u64) -> Self {
        Self::of(&rules::FIRST, None, seed)
    }

    /// The game under any version of its rules, such as a [replay's](flipcell::game::Replay::rules).
    ///
    /// # Errors
    /// If there is no such version.
    pub fn under_rules(version: u32, seed: u64) -> flipcell::Result<Self> {
        match version {
            1 => Ok(Self::under_first_rules(seed)),
            2 => Ok(Self::new(seed)),
            _ => Err(unknown_rules(Self::NAME, version)),
        }
    }

    fn of(rules: &'static Rules, menus: Option<Menus>, seed: u64) -> Self {
        Self { seed, run: Run::new(rules, seed), has_started: false, menus, best: 0, scores: Scores::default() }
    }

    /// The user's file of its ten best scores, for [`Session::with_save_file`].
    ///
    /// # Errors
    /// If the user has no folder for data.
    pub fn save_file() -> flipcell::Result<SaveFile> {
        Scores::file(Self::NAME)
    }

    /// How its latest run has gone.
    pub fn summary(&self) -> Summary {
        let outcome = match self.run.ending.map(|ending| ending.end) {
            Some(End::Won) => Outcome::Won,
            Some(End::OutOfLives | End::OutOfTime) => Outcome::Lost,
            None => Outcome::Unfinished,
        };
        Summary { seed: self.seed, score: self.run.score, outcome }
    }

    fn device(&self) -> Device {
        self.menus.as_ref().map(Menus::device).unwrap_or_default()
    }

    fn start(&mut self, seed: u64) {
        self.seed = seed;
        self.run = Run::new(self.run.rules, seed);
        self.has_started = true;
    }

    /// Takes a step of the run, and keeps its score if that ends it.
    fn step(&mut self, tick: &Tick) {
        let was_over = self.run.is_over();
        self.run.tick(Orders::of(tick.input()));
        if self.run.is_over() && !was_over {
            self.best = self.best.max(self.run.score);
            self.scores.add(self.run.score, self.seed, tick);
        }
        let summary = self.summary();
        let Some(menus) = &mut self.menus else { return };
        for &sound in &self.run.sounds {
            tick.play(sound);
        }
        if let Some(ending) = self.run.ending {
            let wait = if ending.end == End::Won { AFTER_WIN } else { AFTER_LOSS };
            if self.run.clock.real() >= ending.when + wait {
                menus.end(ending.end.heading(), summary, self.best, tick.time());
            }
        }
    }
}

impl Game for Jetpack {
    fn actions(&self) -> Vec<Action> {
        // Without releases, a tap is a hop or a nudge, and a key that is held keeps going by its repeats.
        let Rules { hop, carry, .. } = *self.run.rules;
        let action = |name, keys: &[Key], length| Action::impulse(name, keys.iter().copied(), length).carry(carry);
        vec![
            action("up", &[Key::Char('w'), Key::Up], hop).ended_by("down"),
            action("down", &[Key::Down], millis(200)),
            action("left", &[Key::Char('a'), Key::Left], millis(220)).ended_by("right"),
            action("right", &[Key::Char('s'), Key::Char('d'), Key::Right], millis(220)).ended_by("left"),
        ]
    }

    fn tick(&mut self, tick: &mut Tick) {
        let Some(menus) = &mut self.menus else { return classic::tick(self, tick) };
        match menus.tick(tick, self.seed, &self.scores) {
            NextStep::Start(seed) => self.start(seed),
            NextStep::Play => self.step(tick),
            // The world goes on moving behind the last menu.
            NextStep::Wait if self.run.is_over() && !menus.is_paused() => self.run.tick(Orders::default()),
            NextStep::Wait | NextStep::Continue => {}
        }
    }

    fn render(&self, view: &View) -> Scene {
        match &self.menus {
            Some(menus) => view::draw(&self.run, menus, view),
            None => classic::draw(self, view),
        }
    }

    fn restore(&mut self, save: &Save) -> flipcell::Result<()> {
        self.scores = Scores::read(save)?;
        self.best = self.best.max(self.scores.best());
        if let Some(menus) = &mut self.menus {
            menus.show_title(&self.scores);
        }
        Ok(())
    }

    fn least_size(&self) -> Size {
        self.device().least_size()
    }

    fn stage(&self) -> Stage {
        self.device().stage()
    }

    fn next_change(&self, now: Time) -> Option<Time> {
        let is_paused = match &self.menus {
            Some(menus) => menus.is_paused() && !menus.is_changing(now),
            None => self.run.clock.is_paused(),
        };
        (!is_paused).then_some(now)
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.int(self.has_started);
        self.run.checksum(sum);
    }
}

impl fmt::Debug for Jetpack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Jetpack").field("seed", &self.seed).field("score", &self.run.score).finish_non_exhaustive()
    }
}
