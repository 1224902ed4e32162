//! Keys for a session, as a test presses them.

use flipcell_core::time::Time;

use super::Session;
use crate::{Event, Game, Key};

impl<G: Game> Session<G> {
    /// Queues one keystroke: a press and, once the session has been told that there are releases, a release.
    pub fn tap(&mut self, key: impl Into<Key>) {
        let key = key.into();
        self.push(Event::Press(key));
        if self.has_releases() {
            self.push(Event::Release(key));
        }
    }

    /// Holds a key down while `duration` runs, as a terminal that reports releases would, and queues its release.
    pub fn hold(&mut self, key: impl Into<Key>, duration: Time) {
        let key = key.into();
        self.press(key);
        self.run_for(duration);
        self.release(key);
    }

    /// Queues a press, as a terminal that reports releases would. The key stays down until its [`release`](Session::release).
    pub fn press(&mut self, key: impl Into<Key>) {
        self.push(Event::Releases(true));
        self.push(Event::Press(key.into()));
    }

    /// Queues a release.
    pub fn release(&mut self, key: impl Into<Key>) {
        self.push(Event::Release(key.into()));
    }

    /// Queues the keystrokes that type some text, with its capitals. A newline is Enter.
    pub fn type_text(&mut self, text: &str) {
        let has_releases = self.has_releases();
        for character in text.chars() {
            let key = Key::from(character).without_case();
            for event in Event::of_press(key, &[character]) {
                self.push(event);
            }
            if has_releases {
                self.release(key);
            }
        }
    }

    /// Queues a click of the left button on a cell of the window, as that was last drawn.
    pub fn click(&mut self, col: u16, row: u16) {
        self.move_mouse(col, row);
        self.push(Event::Press(Key::MouseLeft));
        self.push(Event::Release(Key::MouseLeft));
    }

    fn has_releases(&self) -> bool {
        self.tick.input.has_releases() || self.queue.contains(&Event::Releases(true))
    }
}
