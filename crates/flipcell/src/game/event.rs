//! What can happen to a game from outside.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::geom::Size;

/// A key. Letters are lower case whatever Shift and Caps Lock say, and a `char` converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Key {
    /// A character, such as `'a'`, `'?'` or `' '`.
    Char(char),
    /// A letter with Ctrl held. Ctrl-C and Ctrl-Z belong to the engine.
    Ctrl(char),
    /// A function key, from 1.
    F(u8),
    Up,
    Down,
    Left,
    Right,
    Enter,
    Esc,
    Tab,
    /// Shift-Tab.
    BackTab,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    MouseLeft,
    MouseMiddle,
    MouseRight,
    WheelUp,
    WheelDown,
}

/// The names that replay files use. They never change.
const NAMES: [(&str, Key); 21] = [
    ("space", Key::SPACE),
    ("up", Key::Up),
    ("down", Key::Down),
    ("left", Key::Left),
    ("right", Key::Right),
    ("enter", Key::Enter),
    ("esc", Key::Esc),
    ("tab", Key::Tab),
    ("backtab", Key::BackTab),
    ("backspace", Key::Backspace),
    ("delete", Key::Delete),
    ("insert", Key::Insert),
    ("home", Key::Home),
    ("end", Key::End),
    ("pageup", Key::PageUp),
    ("pagedown", Key::PageDown),
    ("mouse-left", Key::MouseLeft),
    ("mouse-middle", Key::MouseMiddle),
    ("mouse-right", Key::MouseRight),
    ("wheel-up", Key::WheelUp),
    ("wheel-down", Key::WheelDown),
];

impl Key {
    /// The space bar.
    pub const SPACE: Self = Self::Char(' ');

    /// Mouse buttons report their releases in every terminal.
    pub(crate) fn is_button(self) -> bool {
        matches!(self, Self::MouseLeft | Self::MouseMiddle | Self::MouseRight)
    }
}

impl From<char> for Key {
    fn from(c: char) -> Self {
        Self::Char(c.to_lowercase().next().unwrap_or(c))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMES.iter().find(|(_, key)| key == self), *self) {
            (Some((name, _)), _) => f.write_str(name),
            (_, Self::Char(c)) if c.is_whitespace() || c.is_control() => write!(f, "u+{:x}", u32::from(c)),
            (_, Self::Char(c)) => write!(f, "{c}"),
            (_, Self::Ctrl(c)) => write!(f, "ctrl-{}", Self::Char(c)),
            (_, Self::F(number)) => write!(f, "f{number}"),
            (_, other) => write!(f, "{other:?}"),
        }
    }
}

impl FromStr for Key {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let character = |name: &str| {
            let code = || char::from_u32(u32::from_str_radix(name.strip_prefix("u+")?, 16).ok()?);
            if name == "space" { Some(' ') } else { name.parse().ok().or_else(code) }
        };
        let key = NAMES.iter().find(|(known, _)| *known == name).map(|&(_, key)| key);
        key.or_else(|| character(name).map(Self::Char))
            .or_else(|| name.strip_prefix("ctrl-").and_then(character).map(Self::Ctrl))
            .or_else(|| name.strip_prefix('f')?.parse().ok().map(Self::F))
            .ok_or_else(|| Error::unknown("key", name, NAMES.map(|(name, _)| name)))
    }
}

/// One piece of input. A replay is these, with the tick at which each arrived.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down, or repeated.
    Press(Key),
    /// A key came up.
    Release(Key),
    /// The mouse is over this column and row of the window.
    MouseAt(u16, u16),
    /// The window has this size.
    Resize(Size),
    /// Whether key releases are reported from now on.
    Releases(bool),
    /// The window lost the keyboard, so every key counts as released.
    FocusLost,
}
