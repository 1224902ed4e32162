//! The keys, the mouse and the named actions, as one tick sees them.

mod action;
mod tracking;

use flipcell_core::error::Error;
use flipcell_core::geom::Vec2;

use super::Key;
pub use action::{Action, Control};
use tracking::Held;

/// A key that went down or repeated, with a character as it was typed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    pub key: Key,
    pub repeat: Repeat,
}

/// Whether a stroke comes from a key that is being held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Repeat {
    No,
    Yes,
    /// Without releases, a key's first repeat looks like a second press.
    Maybe,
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
    keys: Vec<Key>,
    /// The same, with each character as it was typed.
    pub(super) strokes: Vec<Stroke>,
    /// What the next press types has been given.
    is_press_typed: bool,
    pub(super) mouse: Option<Vec2>,
    has_releases: bool,
}

impl Input {
    pub(super) fn new(actions: Vec<Action>) -> Self {
        let input = Self { actions, ..Self::default() };
        for action in &input.actions {
            for &name in &action.ended_by {
                input.checked(name);
            }
        }
        input
    }

    /// A misspelt action would never fire, which is hard to notice, so a debug build says so.
    #[track_caller]
    fn checked(&self, control: impl Into<Control>) -> Control {
        let control = control.into();
        if let Control::Action(name) = control {
            let names = || self.actions.iter().map(|action| action.name);
            debug_assert!(names().any(|known| known == name), "{}", Error::unknown("action", name, names()));
        }
        control
    }

    /// Whether it went down in this tick. Without releases, a repeat cannot be told from a press.
    pub fn pressed(&self, control: impl Into<Control>) -> bool {
        self.pressed.contains(&self.checked(control))
    }

    /// Whether it is down.
    pub fn held(&self, control: impl Into<Control>) -> bool {
        let control = self.checked(control);
        self.is_down(control) || self.pressed.contains(&control)
    }

    /// Whether it came up in this tick.
    pub fn released(&self, control: impl Into<Control>) -> bool {
        self.released.contains(&self.checked(control))
    }

    /// -1 while only `negative` is held, 1 while only `positive` is, and otherwise 0.
    pub fn axis(&self, negative: impl Into<Control>, positive: impl Into<Control>) -> f64 {
        match (self.held(negative), self.held(positive)) {
            (true, false) => -1.0,
            (false, true) => 1.0,
            _ => 0.0,
        }
    }

    /// Every press and repeat of this tick, in order. Turn-based games and menus want these.
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// The text that was typed in this tick, with its capitals and in the user's own alphabet.
    pub fn typed(&self) -> String {
        let characters =
            self.strokes.iter().filter_map(|stroke| if let Key::Char(c) = stroke.key { Some(c) } else { None });
        characters.filter(|character| !character.is_control()).collect()
    }

    /// Where the mouse is on the stage, in units, once it has moved.
    ///
    /// See [`Game::wants_mouse`](super::Game::wants_mouse).
    pub fn mouse(&self) -> Option<Vec2> {
        self.mouse
    }

    /// Whether the terminal reports key releases. It turns true at the first one.
    pub fn has_releases(&self) -> bool {
        self.has_releases
    }
}
