//! A playing show as a game, so that a session can run it for an inline picture, a widget or a player.

use flipcell_core::animation::instance::ShowInstance;
use flipcell_core::scene::{Scene, Stage};
use flipcell_core::time::Time;

use super::{Game, Tick, View};

impl Game for ShowInstance {
    fn tick(&mut self, tick: &mut Tick) {
        self.set_window(tick.size());
        play_sounds(self, tick);
    }

    fn render(&self, view: &View) -> Scene {
        // Whatever it is embedded in has kept the bottom row clear already.
        self.viewport(view.size(), view.medium.without_spare_rows()).place(self.scene(view.time(), view.size()))
    }

    fn stage(&self) -> Stage {
        Self::stage(self).placed_by_game(0)
    }

    fn next_change(&self, now: Time) -> Option<Time> {
        [self.next_picture(now), self.next_sound(now)].into_iter().flatten().min()
    }
}

/// Asks for the sounds that have come due.
pub(crate) fn play_sounds(instance: &mut ShowInstance, tick: &mut Tick) {
    let sounds = instance.take_sounds(tick.time());
    if sounds.stops_all {
        tick.hush();
    }
    for cue in sounds.cues {
        tick.cue(cue);
    }
}
