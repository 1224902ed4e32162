//! The keys, the mouse and the named actions, as one tick sees them.

mod action;
mod leftovers;
mod menus;
mod tracking;

use std::cell::Cell;

use flipcell_core::error::Error;
use flipcell_core::geom::Vec2;
use flipcell_core::time::Time;

use super::{Game, Key};
pub use action::{Action, Control};
pub(crate) use leftovers::Intent;
use leftovers::Leftovers;
pub(crate) use menus::{FromCenter, Prompt};
use tracking::Held;

/// A key that went down or repeated.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    /// A character is as it was typed.
    pub typed: Key,
    /// The key itself, without case. Of several characters that one press types, only the last has it.
    pub key: Option<Key>,
    pub repeat: Repeat,
}

impl Stroke {
    fn identity(&self) -> Key {
        self.key.unwrap_or(self.typed)
    }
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
/// In a debug build, asking about something that can never be pressed panics, and says what to write instead. That is
/// an action that the game has not named, Ctrl-C, or a mouse button in a game that does not want the mouse.
#[derive(Clone, Debug, Default)]
pub struct Input {
    actions: Vec<Action>,
    held: Vec<Held>,
    pressed: Vec<Control>,
    released: Vec<Control>,
    keys: Vec<Key>,
    strokes: Vec<Stroke>,
    /// What the next press types has been given.
    is_press_typed: bool,
    mouse: Option<Vec2>,
    mouse_from_center: Option<FromCenter>,
    has_mouse_moved: bool,
    has_releases: bool,
    has_lost_focus: bool,
    /// No key or button had been pressed since the focus was lost, when this tick began.
    is_returning: bool,
    is_touch_screen: bool,
    /// The time of the tick.
    now: Time,
    /// What has taken this tick's keys, if anything has.
    prompt: Cell<Option<Prompt>>,
    leftovers: Leftovers,
    wants_capitals: bool,
    wants_mouse: bool,
    /// It comes from a replay of the first version, and must mean what it meant then.
    pub(super) is_first_version: bool,
}

impl Input {
    pub(super) fn new(game: &impl Game) -> Self {
        let mut input = Self {
            actions: game.actions(),
            wants_capitals: game.wants_capitals(),
            wants_mouse: game.wants_mouse(),
            ..Self::default()
        };
        for index in 0..input.actions.len() {
            for &name in &input.actions[index].ended_by {
                input.checked(name);
            }
            input.actions[index].keys = input.actions[index].keys.iter().map(|&key| input.checked_key(key)).collect();
        }
        input
    }

    /// What can never be pressed would just never fire, which is hard to notice, so a debug build says so.
    #[track_caller]
    fn checked(&self, control: impl Into<Control>) -> Control {
        match control.into() {
            Control::Key(key) => Control::Key(self.checked_key(key)),
            Control::Action(name) => {
                let names = || self.actions.iter().map(|action| action.name);
                debug_assert!(names().any(|known| known == name), "{}", Error::unknown("action", name, names()));
                Control::Action(name)
            }
        }
    }

    #[track_caller]
    fn checked_key(&self, key: Key) -> Key {
        if cfg!(debug_assertions) {
            let lacks_mouse = (key.is_button() || key.is_wheel()) && !self.wants_mouse;
            let advice = "the game does not ask for the mouse; make Game::wants_mouse return true";
            if let Some(reason) = key.why_impossible().or(lacks_mouse.then_some(advice)) {
                panic!("Key::{key:?} can never be pressed: {reason}");
            }
        }
        self.in_games_case(key)
    }

    /// A key as the game knows it: with its case only if it wants capitals.
    fn in_games_case(&self, key: Key) -> Key {
        if self.wants_capitals && matches!(key, Key::Char(_)) { key } else { key.without_case() }
    }

    /// Whether it went down in this tick. Without releases, a repeat cannot be told from a press.
    #[track_caller]
    pub fn pressed(&self, control: impl Into<Control>) -> bool {
        self.pressed.contains(&self.checked(control))
    }

    /// Whether it is down.
    #[track_caller]
    pub fn held(&self, control: impl Into<Control>) -> bool {
        let control = self.checked(control);
        self.is_down(control) || self.pressed.contains(&control)
    }

    /// Whether it came up in this tick.
    #[track_caller]
    pub fn released(&self, control: impl Into<Control>) -> bool {
        self.released.contains(&self.checked(control))
    }

    /// -1 while only `negative` is held, 1 while only `positive` is, and otherwise 0.
    #[track_caller]
    pub fn axis(&self, negative: impl Into<Control>, positive: impl Into<Control>) -> f64 {
        match (self.held(negative), self.held(positive)) {
            (true, false) => -1.0,
            (false, true) => 1.0,
            _ => 0.0,
        }
    }

    /// Every press and repeat of this tick, in order. Turn-based games and menus want these.
    ///
    /// A letter is lower case, so `Key::Char('Q')` is among them only if the game [wants capitals](Game::wants_capitals).
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// The text that was typed in this tick, with its capitals and in the user's own alphabet.
    pub fn typed(&self) -> String {
        let characters =
            self.strokes.iter().filter_map(|stroke| if let Key::Char(c) = stroke.typed { Some(c) } else { None });
        characters.filter(|character| !character.is_control()).collect()
    }

    /// Where the mouse is on the stage, in units, once it has moved.
    ///
    /// It is always `None` unless the game [wants the mouse](Game::wants_mouse). A click is the key [`Key::MouseLeft`].
    pub fn mouse(&self) -> Option<Vec2> {
        self.mouse
    }

    /// Whether the window lost the keyboard in this tick, which is a good time to pause.
    ///
    /// tmux passes that on only with `set -g focus-events on`.
    pub fn lost_focus(&self) -> bool {
        self.has_lost_focus && !self.is_first_version
    }

    /// Whether the game is played by buttons on a touch screen, as in a page on a phone. Hints can then name those.
    pub fn is_touch_screen(&self) -> bool {
        self.is_touch_screen
    }

    /// Whether the terminal reports key releases. It turns true at the first one.
    pub fn has_releases(&self) -> bool {
        self.has_releases
    }
}
