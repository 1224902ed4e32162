//! The keys, the mouse and the named actions, as one tick sees them.

use super::{Event, Key};
use crate::error::Error;
use crate::geom::{Vec2, cell};
use crate::time::{Time, millis};

/// Without releases, how long a press holds: just over the longest usual wait for the first repeat.
const UNTIL_FIRST_REPEAT: Time = millis(700);
/// Without releases, how long a repeat holds. Presses closer than this are taken for repeats.
const BETWEEN_REPEATS: Time = millis(120);
/// Another key ends the repeats of one that is held, for good. It is taken to be held for this much longer,
/// which lets a key that is tapped once a second keep it going.
const CARRY: Time = millis(1100);

/// A name for one or more keys, and how it behaves where the terminal reports no key releases.
///
/// Where there are releases, an action is held exactly while one of its keys is down. Elsewhere a held key is a
/// press, a pause and then repeats, and no timeout suits every use, so each action chooses:
///
/// | | Held | Suits |
/// |---|---|---|
/// | [`hold`](Action::hold) | until the repeats stop; a tap lasts 0.7 s | charging, scrolling |
/// | [`impulse`](Action::impulse) | for a fixed time after each press or repeat | nudges, thrust |
/// | [`latch`](Action::latch) | until an action that [ends it](Action::ended_by) | steering |
///
/// Such a terminal also stops repeating a held key once another is pressed. So an action that was repeating stays
/// held for 1.1 s after each other key.
#[derive(Clone, Debug)]
#[must_use]
pub struct Action {
    name: &'static str,
    keys: Vec<Key>,
    lasts: Option<Time>,
    ended_by: Vec<&'static str>,
}

impl Action {
    /// An action that is held for as long as its key seems to be.
    pub fn hold(name: &'static str, keys: impl IntoIterator<Item = impl Into<Key>>) -> Self {
        Self { name, keys: keys.into_iter().map(Into::into).collect(), lasts: None, ended_by: Vec::new() }
    }

    /// An action that is held for `length` after each press.
    pub fn impulse(name: &'static str, keys: impl IntoIterator<Item = impl Into<Key>>, length: Time) -> Self {
        Self { lasts: Some(length), ..Self::hold(name, keys) }
    }

    /// An action that stays held once pressed.
    pub fn latch(name: &'static str, keys: impl IntoIterator<Item = impl Into<Key>>) -> Self {
        Self::impulse(name, keys, Time::MAX)
    }

    /// Without releases, pressing the `other` action ends this one.
    pub fn ended_by(mut self, other: &'static str) -> Self {
        self.ended_by.push(other);
        self
    }
}

/// A key or a named [`Action`]. A [`Key`], a `char` and a name all convert into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// A key.
    Key(Key),
    /// The action of this name.
    Action(&'static str),
}

impl From<Key> for Control {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<char> for Control {
    fn from(c: char) -> Self {
        Self::Key(c.into())
    }
}

impl From<&'static str> for Control {
    fn from(name: &'static str) -> Self {
        Self::Action(name)
    }
}

#[derive(Clone, Debug)]
struct Held {
    control: Control,
    /// When it is taken to be up, unless a release comes first.
    until: Time,
    last_press: Time,
    repeating: bool,
}

impl Held {
    /// Whether another press at `now` is taken for a repeat.
    fn is_repeated_at(&self, now: Time) -> bool {
        now - self.last_press < BETWEEN_REPEATS
    }
}

/// The input of one tick. A tap that starts and ends between two ticks is pressed, held and released in the next.
///
/// In a debug build, asking about an action that the game has not named panics.
#[derive(Clone, Debug, Default)]
pub struct Input {
    actions: Vec<Action>,
    held: Vec<Held>,
    pressed: Vec<Control>,
    released: Vec<Control>,
    typed: Vec<Key>,
    pub(super) mouse: Option<Vec2>,
    has_releases: bool,
}

impl Input {
    pub(super) fn new(actions: Vec<Action>) -> Self {
        let input = Self { actions, ..Self::default() };
        input.actions.iter().flat_map(|action| &action.ended_by).for_each(|&name| _ = input.known(name));
        input
    }

    /// A misspelt action would never fire, which is hard to notice, so a debug build says so.
    #[track_caller]
    fn known(&self, control: impl Into<Control>) -> Control {
        let (control, names) = (control.into(), || self.actions.iter().map(|action| action.name));
        if let Control::Action(name) = control {
            debug_assert!(names().any(|known| known == name), "{}", Error::unknown("action", name, names()));
        }
        control
    }

    /// Whether it went down in this tick. Without releases, a repeat cannot be told from a press.
    pub fn pressed(&self, control: impl Into<Control>) -> bool {
        self.pressed.contains(&self.known(control))
    }

    /// Whether it is down.
    pub fn held(&self, control: impl Into<Control>) -> bool {
        let control = self.known(control);
        self.is_down(control) || self.pressed.contains(&control)
    }

    /// Whether it came up in this tick.
    pub fn released(&self, control: impl Into<Control>) -> bool {
        self.released.contains(&self.known(control))
    }

    /// -1 while only `negative` is held, 1 while only `positive` is, and otherwise 0.
    pub fn axis(&self, negative: impl Into<Control>, positive: impl Into<Control>) -> f64 {
        f64::from(i8::from(self.held(positive)) - i8::from(self.held(negative)))
    }

    /// Every press and repeat of this tick, in order. Turn-based games and menus want these.
    pub fn keys(&self) -> &[Key] {
        &self.typed
    }

    /// Where the mouse is on the stage, in units, once it has moved. See [`Game::wants_mouse`](super::Game::wants_mouse).
    pub fn mouse(&self) -> Option<Vec2> {
        self.mouse
    }

    /// Whether the terminal reports key releases. It turns true at the first one.
    pub fn has_releases(&self) -> bool {
        self.has_releases
    }

    fn is_down(&self, control: Control) -> bool {
        self.held.iter().any(|held| held.control == control)
    }

    /// When a key will next be taken to be up.
    pub(super) fn next_timeout(&self) -> Option<Time> {
        self.held.iter().map(|held| held.until).filter(|&until| until < Time::MAX).min()
    }

    pub(super) fn begin_tick(&mut self) {
        self.pressed.clear();
        self.released.clear();
        self.typed.clear();
    }

    pub(super) fn expire(&mut self, now: Time) {
        self.let_go(|held| held.until <= now);
    }

    /// `place` gives the point of the stage at a point of the window.
    pub(super) fn apply(&mut self, event: Event, now: Time, place: impl Fn(Vec2) -> Vec2) {
        match event {
            Event::Press(key) => self.press(key, now),
            Event::Release(key) => self.release(key),
            Event::MouseAt(col, row) => self.mouse = Some(place(cell(f64::from(col) + 0.5, f64::from(row) + 0.5))),
            Event::Releases(reported) => {
                self.has_releases = reported;
                // A latch set before the first release is known would otherwise never end.
                let down = |action: &&Action| action.keys.iter().any(|&key| self.is_down(key.into()));
                let down: Vec<Control> = self.actions.iter().filter(down).map(|action| action.name.into()).collect();
                self.let_go(|held| {
                    !reported || matches!(held.control, Control::Action(_)) && !down.contains(&held.control)
                });
                self.held.iter_mut().for_each(|held| held.until = Time::MAX);
            }
            Event::FocusLost => self.let_go(|_| true),
            Event::Resize(_) => {}
        }
    }

    fn press(&mut self, key: Key, now: Time) {
        self.typed.push(key);
        let is_wheel = matches!(key, Key::WheelUp | Key::WheelDown);
        let exact = self.has_releases || key.is_button();
        let bound = self.actions.iter().filter(|action| action.keys.contains(&key));
        let bound: Vec<_> = bound.map(|action| (Control::Action(action.name), action.lasts)).collect();
        if !exact {
            let ends = |action: &&Action| action.ended_by.iter().any(|&name| bound.iter().any(|b| b.0 == name.into()));
            let ended: Vec<Control> = self.actions.iter().filter(ends).map(|action| action.name.into()).collect();
            self.let_go(|held| ended.contains(&held.control));
            let is_repeat = self.held.iter().any(|held| held.control == key.into() && held.is_repeated_at(now));
            let interrupted = self
                .held
                .iter_mut()
                .filter(|held| !is_repeat && held.repeating && matches!(held.control, Control::Action(_)));
            interrupted.for_each(|held| held.until = held.until.max(now + CARRY));
        }
        for (control, lasts) in bound.into_iter().chain([(key.into(), None)]) {
            let old = self.held.iter().position(|held| held.control == control).map(|i| self.held.remove(i));
            let repeating = old.as_ref().is_some_and(|old| old.is_repeated_at(now));
            let guess = if repeating { BETWEEN_REPEATS } else { UNTIL_FIRST_REPEAT };
            let until = if is_wheel {
                now
            } else if exact {
                Time::MAX
            } else {
                now + lasts.unwrap_or(guess)
            };
            self.held.push(Held { control, until, last_press: now, repeating });
            if old.is_none() || !exact {
                self.pressed.push(control);
            }
        }
    }

    fn release(&mut self, key: Key) {
        self.let_go(|held| held.control == key.into());
        let is_up =
            |action: &&Action| action.keys.contains(&key) && !action.keys.iter().any(|&k| self.is_down(k.into()));
        let up: Vec<Control> = self.actions.iter().filter(is_up).map(|action| action.name.into()).collect();
        self.let_go(|held| up.contains(&held.control));
    }

    fn let_go(&mut self, chosen: impl Fn(&Held) -> bool) {
        self.released.extend(self.held.extract_if(.., |held| chosen(held)).map(|held| held.control));
    }
}
