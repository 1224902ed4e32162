//! A playing show as a game, so that a session can run it for an inline picture, a widget or a player.

use super::{Game, TICK, Tick, View};
use crate::animation::instance::ShowInstance;
use crate::scene::{Scene, Stage};
use crate::time::Time;

impl Game for ShowInstance {
    fn tick(&mut self, tick: &mut Tick) {
        let sounds = self.take_sounds(tick.time());
        if sounds.stops_all {
            tick.hush();
        }
        for cue in sounds.cues {
            tick.cue(cue);
        }
    }

    fn render(&self, view: &View) -> Scene {
        // Whatever it is embedded in has kept the bottom row clear already.
        self.viewport(view.size(), view.medium.without_spare_rows()).place(self.scene(view.time()))
    }

    fn stage(&self) -> Stage {
        self.show().stage().placed_by_game(0)
    }

    fn next_change(&self, now: Time) -> Option<Time> {
        [self.next_picture(now), self.next_sound(now)].into_iter().flatten().min()
    }
}

impl ShowInstance {
    /// When what is playing at `now` has been seen through: the show's end, or that of each character's cycle.
    pub fn settles(&self, now: Time) -> Time {
        let own = self.character_animator(now).filter(|_| self.show().awaits_events());
        let animators = own.iter().chain(self.show().live.animators());
        // Stopping just short leaves a one-shot's own last frame showing, rather than the next state's first.
        let cycles = animators.map(|animator| animator.cycle_end(now + Time::INSTANT) - TICK);
        cycles.chain(self.end()).max().unwrap_or(now).max(self.show().effect_end)
    }
}
