//! The player as a game: what it does on a tick, what it draws, and how long it can sleep.

use flipcell_core::geom::cell;
use flipcell_core::scene::{Scene, Stage, group};
use flipcell_core::time::{Time, millis};

use super::Player;
use crate::instance::play_sounds;
use crate::{Game, Key, TICK, Tick, View};

/// How often a moving timeline is drawn again, when the picture itself does not ask for it.
const TIMELINE_REFRESH: Time = millis(100);

impl Game for Player {
    fn tick(&mut self, tick: &mut Tick) {
        let now = tick.time();
        self.window = tick.size();
        self.instance.set_window(self.room(self.window));
        play_sounds(&mut self.instance, tick);
        for &key in tick.input().keys() {
            match key {
                Key::Char('q') | Key::Esc => tick.quit(),
                _ if self.ends_at_any_key => tick.quit(),
                _ => self.on_key(key, now),
            }
        }
        play_sounds(&mut self.instance, tick);
        // One tick's grace lets the very last frame be drawn.
        if self.end().is_some_and(|end| now >= end + TICK) {
            tick.quit();
        }
    }

    fn render(&self, view: &View) -> Scene {
        // The status line has the bottom row already.
        let medium = if self.keeps_status() { view.medium.without_spare_rows() } else { view.medium };
        let viewport = self.instance.viewport(self.room(view.size()), medium);
        let placed = viewport.place(self.instance.scene(view.time(), viewport.window));
        let scrolled = placed.shifted(-cell(0, self.scrolled(view.time())));
        group([scrolled, self.overlay(view)])
    }

    fn stage(&self) -> Stage {
        self.instance.stage().placed_by_game(self.keeps_status().into())
    }

    fn next_change(&self, now: Time) -> Option<Time> {
        let status_hides = (self.status_until > now).then_some(self.status_until);
        let end = self.end().map(|end| end.max(now));
        let changes =
            [self.instance.next_change(now), self.next_timeline(now), self.next_scroll(now), status_hides, end];
        changes.into_iter().flatten().min()
    }
}

impl Player {
    /// When the show is over, if it ever is.
    fn end(&self) -> Option<Time> {
        let is_still = self.instance.animation().next_change(Time::ZERO).is_none();
        let is_being_read = self.shows_help || self.hidden_rows() > 0;
        if self.stays || is_still || is_being_read {
            return None;
        }
        self.instance.end()
    }

    fn next_timeline(&self, now: Time) -> Option<Time> {
        let shows_timeline = self.shows_status(now) && !self.shows_character();
        let moves = !self.instance.playhead.paused && self.instance.end().is_none_or(|end| now < end);
        (shows_timeline && moves).then_some(now + TIMELINE_REFRESH)
    }
}
