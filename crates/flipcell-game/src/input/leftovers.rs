//! Tells the keys that are meant for a menu from those that were being held or mashed when it opened.

use flipcell_core::time::{Time, millis, secs};

use super::tracking::UNTIL_FIRST_REPEAT;
use super::{Repeat, Stroke};
use crate::Key;

/// A key that has not been pressed for this long is no longer being mashed.
const REST: Time = millis(400);
/// Whoever is still tapping this long after a menu has opened means it.
const LONGEST_MASH: Time = secs(3.0);

/// Whom a stroke is for, while a menu or a text field is open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Intent {
    /// It is for the menu.
    Meant,
    /// The key was pressed once just before the menu opened. This may be its first repeat, or the second of a mash.
    Doubtful,
    /// It carries on from play.
    LeftOver,
}

#[derive(Clone, Copy, Debug)]
struct RecentKey {
    key: Key,
    last_press: Time,
    was_pressed_once: bool,
    /// The menu has taken a stroke of it, so only its repeats are still in doubt.
    is_trusted: bool,
}

impl RecentKey {
    fn is_in_use(&self, now: Time) -> bool {
        now - self.last_press < if self.was_pressed_once { UNTIL_FIRST_REPEAT } else { REST }
    }
}

/// The keys that have lately been pressed in play, for as long as they go on being pressed.
#[derive(Clone, Debug, Default)]
pub(super) struct Leftovers {
    keys: Vec<RecentKey>,
    /// The last tick in which no menu was open.
    last_play: Time,
    was_menu_open: bool,
    /// In that tick, a key was pressed that had been at rest. So the player may well have asked for the menu.
    was_asked_for: bool,
}

impl Leftovers {
    /// Takes in the strokes of a tick that is over.
    pub fn note(&mut self, strokes: &[Stroke], is_menu_open: bool, has_releases: bool, now: Time) {
        if self.was_menu_open && !is_menu_open {
            self.keys.clear();
        }
        self.was_menu_open = is_menu_open;
        self.keys.retain(|recent| recent.is_in_use(now));
        if !is_menu_open {
            self.last_play = now;
            self.was_asked_for = false;
        }
        for &stroke in strokes {
            let is_trusted = is_menu_open && self.intent(stroke, has_releases, now) == Intent::Meant;
            if let Some(recent) = self.keys.iter_mut().find(|recent| recent.key == stroke.identity()) {
                recent.last_press = now;
                recent.was_pressed_once = false;
                recent.is_trusted = is_trusted;
            } else if !is_menu_open {
                let was_pressed_once = stroke.repeat != Repeat::Yes;
                self.keys.push(RecentKey { key: stroke.identity(), last_press: now, was_pressed_once, is_trusted });
                self.was_asked_for |= was_pressed_once;
            }
        }
    }

    pub fn forget(&mut self) {
        self.keys.clear();
    }

    pub fn intent(&self, stroke: Stroke, has_releases: bool, now: Time) -> Intent {
        let found = self.keys.iter().find(|recent| recent.key == stroke.identity() && recent.is_in_use(now));
        let Some(recent) = found else { return Intent::Meant };
        // Without releases, a quick second tap looks like a repeat, but a held key's first repeat is never that quick.
        let is_held = stroke.repeat == Repeat::Yes && (has_releases || !recent.was_pressed_once);
        let has_rested = has_releases && now - recent.last_press >= REST;
        // The key that seems to have asked for the menu may have ended the game instead, so a mash stays a mash.
        let is_expected = recent.is_trusted || (self.was_asked_for && recent.was_pressed_once);
        if is_held {
            Intent::LeftOver
        } else if is_expected || has_rested || now - self.last_play > LONGEST_MASH {
            Intent::Meant
        } else if recent.was_pressed_once {
            Intent::Doubtful
        } else {
            Intent::LeftOver
        }
    }
}
