//! What each key does to a player.

use flipcell_core::animation::Show;
use flipcell_core::animation::instance::playhead::back;
use flipcell_core::time::{Time, secs};

use super::Player;
use crate::{Key, TICK};

/// The keys that send a character's events, in order. They stop short of `q`, which quits.
const EVENT_KEYS: &str = "1234567890abcdefghijklmnop";
/// How long the status line stays after a key.
const STATUS_LINGERS: Time = secs(1.5);
/// How far an arrow seeks, unless that is more than a quarter of the show.
const LONGEST_JUMP: Time = secs(1.0);
/// A show that moves smoothly has no frames, and is stepped as if it had 30 a second.
const TICKS_PER_STEP: u64 = 2;
const FASTEST: f64 = 16.0;
const SLOWEST: f64 = 1.0 / 16.0;

#[derive(Clone, Copy)]
enum SeekDirection {
    Backwards,
    Forwards,
}

impl Player {
    pub(super) fn on_key(&mut self, key: Key, now: Time) {
        // The playhead starts afresh from here, so that a new speed or direction does not apply to the past.
        let mut position = self.instance.position(now);
        if !self.instance.animation().is_endless() && !self.shows_character() {
            position = position.min(self.instance.animation().duration());
        }
        self.instance.playhead.seek(position, now);

        if self.on_view_key(key, now) {
            return;
        }
        if self.on_playback_key(key, now) {
            self.instance.interrupt_sound();
            self.status_until = now + STATUS_LINGERS;
        } else if self.shows_character() {
            self.send_by_key(key, now);
        } else if self.on_seek_key(key, position, now) {
            self.instance.interrupt_sound();
            self.status_until = now + STATUS_LINGERS;
        }
    }

    /// Scrolling and help. Returns whether the key was one of these.
    fn on_view_key(&mut self, key: Key, now: Time) -> bool {
        let is_tall = self.hidden_rows() > 0;
        let page = i32::from(self.window.rows);
        match key {
            Key::Up if is_tall => self.scroll_by(-1, now),
            Key::Down if is_tall => self.scroll_by(1, now),
            Key::Home if is_tall => self.scroll = Some(0),
            Key::End => self.scroll = Some(self.hidden_rows()),
            Key::PageUp => self.scroll_by(-page, now),
            Key::PageDown => self.scroll_by(page, now),
            Key::Char('?') => self.shows_help = !self.shows_help,
            _ => return false,
        }
        true
    }

    /// What plays, and how fast. Returns whether the key was one of these.
    fn on_playback_key(&mut self, key: Key, now: Time) -> bool {
        match key {
            Key::Space => self.instance.playhead.paused = !self.instance.playhead.paused,
            Key::Char('+' | '=') => self.instance.playhead.speed = (self.instance.playhead.speed * 2.0).min(FASTEST),
            Key::Char('-' | '_') => self.instance.playhead.speed = (self.instance.playhead.speed / 2.0).max(SLOWEST),
            Key::Home => self.instance.restart(self.show_from_start(), now),
            Key::Tab => self.change_clip(SeekDirection::Forwards, now),
            Key::BackTab => self.change_clip(SeekDirection::Backwards, now),
            _ => return false,
        }
        true
    }

    /// Moving about in time, which a character cannot do. Returns whether the key was one of these.
    fn on_seek_key(&mut self, key: Key, position: Time, now: Time) -> bool {
        let jump = LONGEST_JUMP.min(self.instance.animation().duration() / 4);
        match key {
            Key::Char('r') => self.instance.playhead.backwards = !self.instance.playhead.backwards,
            Key::Left if !self.instance.playhead.paused => {
                self.instance.playhead.seek(back(position, jump, self.instance.animation()), now)
            }
            Key::Right if !self.instance.playhead.paused => self.instance.playhead.seek(position + jump, now),
            Key::Left | Key::Up | Key::Char(',') => self.step(position, SeekDirection::Backwards, now),
            Key::Right | Key::Down | Key::Char('.') => self.step(position, SeekDirection::Forwards, now),
            _ => return false,
        }
        true
    }

    /// Pauses on the neighbouring frame.
    fn step(&mut self, position: Time, direction: SeekDirection, now: Time) {
        let animation = self.instance.animation();
        let target = if animation.is_framed() {
            let frame = animation.hold(position);
            let in_neighbour = match direction {
                SeekDirection::Backwards => back(frame.from, Time::INSTANT, animation),
                SeekDirection::Forwards => frame.end().unwrap_or(position),
            };
            animation.hold(in_neighbour).from
        } else {
            match direction {
                SeekDirection::Backwards => back(position, TICK * TICKS_PER_STEP, animation),
                SeekDirection::Forwards => position + TICK * TICKS_PER_STEP,
            }
        };
        self.instance.playhead.paused = true;
        self.instance.playhead.seek(target, now);
    }

    /// What is playing, with a character back in its first state.
    fn show_from_start(&self) -> Show {
        let character_show = self.character_show.as_ref().filter(|_| self.shows_character());
        character_show.unwrap_or(self.show()).clone()
    }

    /// Goes round the clips. If the show is a character, that comes after the last clip.
    fn change_clip(&mut self, direction: SeekDirection, now: Time) {
        let names: Vec<&str> = match self.show().sheet() {
            Some(sheet) => sheet.clips().map(|(name, _)| name).collect(),
            None => Vec::new(),
        };
        let character_stop = self.character_show.is_some().then_some(names.len());
        let last = character_stop.unwrap_or(names.len().saturating_sub(1));
        let current = names.iter().position(|&name| Some(name) == self.show().clip_name()).or(character_stop);
        let next = match (direction, current) {
            (SeekDirection::Forwards, Some(stop)) if stop < last => stop + 1,
            (SeekDirection::Forwards, _) => 0,
            (SeekDirection::Backwards, Some(stop)) if stop > 0 => stop - 1,
            (SeekDirection::Backwards, _) => last,
        };

        let show = match names.get(next) {
            // Someone browsing the clips would not want a one-shot to end the program.
            Some(name) => self.show().clone().with_clip(name).ok().map(Show::looped),
            None => self.character_show.clone(),
        };
        if let Some(show) = show {
            self.instance.restart(show, now);
        }
    }

    /// Each of a character's events, with the key that sends it.
    pub(super) fn keyed_events(&self) -> impl Iterator<Item = (char, &str)> {
        let events = self.show().character().map(|character| character.events());
        EVENT_KEYS.chars().zip(events.unwrap_or_default())
    }

    fn send_by_key(&mut self, key: Key, now: Time) {
        let Some((_, event)) = self.keyed_events().find(|&(c, _)| key == Key::Char(c)) else { return };
        let event = event.to_owned();
        self.instance.send(&event, now);
    }
}
