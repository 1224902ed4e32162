//! Jetpack: a side-scroller.

mod art;
mod dragon;
mod field;
mod hero;
mod level;
mod meetings;
mod run;
mod scenery;
#[cfg(test)]
mod tests;
mod things;
mod view;
mod words;

use std::fmt;

use flipcell::game::{Checksum, Save};
use flipcell::prelude::*;
use flipcell::save::SaveFile;

use crate::LEAST;
use crate::scores::Scores;
use run::Run;

/// Fly through fire beams and magnets, collect coins, and beat the dragon.
pub struct Jetpack {
    seed: u64,
    run: Run,
    has_started: bool,
    best: u32,
    scores: Scores,
    on_score: Box<dyn FnMut(u32)>,
}

impl Jetpack {
    /// Its name in replay files.
    pub const NAME: &str = "jetpack";
    /// The version of its rules.
    pub const RULES: u32 = 1;

    /// The game at its title screen. The seed decides the level.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            run: Run::new(seed),
            has_started: false,
            best: 0,
            scores: Scores::default(),
            on_score: Box::new(drop),
        }
    }

    /// The user's file of its ten best scores, for [`Session::with_save_file`].
    ///
    /// # Errors
    /// If the user has no folder for data.
    pub fn save_file() -> flipcell::Result<SaveFile> {
        Scores::file(Self::NAME)
    }

    /// Shows `best` as the score to beat, and calls `on_score` at the end of each run.
    #[must_use]
    pub fn with_scores(self, best: u32, on_score: impl FnMut(u32) + 'static) -> Self {
        Self { best, on_score: Box::new(on_score), ..self }
    }
}

impl Game for Jetpack {
    fn actions(&self) -> Vec<Action> {
        // Without releases, a tap is a hop or a nudge, and a key that is held keeps going by its repeats.
        vec![
            Action::impulse("up", [Key::Char('w'), Key::Up], millis(300)).ended_by("down"),
            Action::impulse("down", [Key::Down], millis(200)),
            Action::impulse("left", [Key::Char('a'), Key::Left], millis(220)).ended_by("right"),
            Action::impulse("right", [Key::Char('s'), Key::Char('d'), Key::Right], millis(220)).ended_by("left"),
        ]
    }

    fn tick(&mut self, tick: &mut Tick) {
        let was_over = self.run.is_over();
        let is_between_runs = was_over || !self.has_started;
        if is_between_runs && tick.input().pressed(Key::Esc) {
            tick.quit();
        } else if is_between_runs && tick.input().pressed(Key::Enter) {
            self.run = Run::new(self.seed);
            self.has_started = true;
        } else if self.has_started {
            self.run.tick(tick.input());
        }
        if self.run.is_over() && !was_over {
            self.best = self.best.max(self.run.score);
            self.scores.add(self.run.score, self.seed, tick);
            (self.on_score)(self.run.score);
        }
    }

    fn render(&self, view: &View) -> Scene {
        view::draw(self, view)
    }

    fn restore(&mut self, save: &Save) -> flipcell::Result<()> {
        self.scores = Scores::read(save)?;
        self.best = self.best.max(self.scores.best());
        Ok(())
    }

    fn least_size(&self) -> Size {
        LEAST
    }

    fn next_change(&self, now: Time) -> Option<Time> {
        (!self.run.clock.is_paused()).then_some(now)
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
