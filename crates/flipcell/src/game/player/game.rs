//! The player as a game: what it does on a tick, what it draws, and how long it can sleep.

use super::Player;
use crate::game::{Game, Key, TICK, Tick, View};
use crate::geom::cell;
use crate::scene::{Scene, Stage, group};
use crate::time::{Time, millis};

/// How often a moving timeline is drawn again, when the picture itself does not ask for it.
const TIMELINE_REFRESH: Time = millis(100);

impl Game for Player {
    fn tick(&mut self, tick: &mut Tick) {
        let now = tick.time();
        self.window = tick.size();
        self.sound(tick);
        for &key in tick.input().keys() {
            match key {
                Key::Char('q') | Key::Esc => tick.quit(),
                _ => self.on_key(key, now),
            }
        }
        self.sound(tick);
        // One tick's grace lets the very last frame be drawn.
        if self.end().is_some_and(|end| now >= end + TICK) {
            tick.quit();
        }
    }

    fn render(&self, view: &View) -> Scene {
        let position = self.position(view.time());
        let picture = match &self.animator {
            Some(animator) => animator.render(position).shifted(self.show.anchor()),
            None => self.animation.at(position),
        };
        let room = self.room(view.size());
        let placed = self.stage_on(view.medium, room).place(picture, room);
        let scrolled = placed.shifted(-cell(0, self.scrolled(view.time())));
        group([scrolled, self.overlay(view)])
    }

    fn stage(&self) -> Stage {
        self.show.stage().placed_by_game(self.keeps_status().into())
    }

    fn next_change(&self, now: Time) -> Option<Time> {
        let status_hides = (self.status_until > now).then_some(self.status_until);
        let end = self.end().map(|end| end.max(now));
        let changes = [self.next_picture(now), self.next_timeline(now), self.next_scroll(now), status_hides, end];
        changes.into_iter().chain([self.next_sound(now)]).flatten().min()
    }
}

impl Player {
    /// When the show is over, if it ever is.
    fn end(&self) -> Option<Time> {
        let is_still = self.animation.next_change(Time::ZERO).is_none();
        let has_no_end = is_still || self.animator.is_some();
        let is_being_read = self.shows_help || self.hidden_rows() > 0;
        if self.stays || self.bare || has_no_end || is_being_read {
            return None;
        }
        self.head.end(&self.animation)
    }

    fn next_picture(&self, now: Time) -> Option<Time> {
        let Some(animator) = &self.animator else { return self.head.next_change(now, &self.animation) };
        if self.head.paused {
            return None;
        }
        let position = self.position(now);
        let ahead = animator.next_change(position)? - position;
        Some(now + self.head.time_to_cover(ahead))
    }

    fn next_timeline(&self, now: Time) -> Option<Time> {
        let shows_timeline = self.shows_status(now) && self.animator.is_none();
        let moves = !self.head.paused && self.head.end(&self.animation).is_none_or(|end| now < end);
        (shows_timeline && moves).then_some(now + TIMELINE_REFRESH)
    }
}
