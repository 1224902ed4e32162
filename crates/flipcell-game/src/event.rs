//! What can happen to a game from outside.

use std::fmt;
use std::str::FromStr;

use flipcell_core::error::{Error, Result};
use flipcell_core::geom::Size;

/// A key. A `char` converts into one.
///
/// Letters are lower case whatever Shift and Caps Lock say, unless the game [wants capitals](crate::Game::wants_capitals).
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
    #[doc(alias = "Return")]
    Enter,
    #[doc(alias = "Escape")]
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
    ("space", Key::Space),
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
    /// The space bar, which is the character `' '`.
    #[allow(non_upper_case_globals, reason = "it is written and matched like the other keys")]
    pub const Space: Self = Self::Char(' ');
    /// Another spelling of [`Key::Space`].
    pub const SPACE: Self = Self::Space;

    /// The names of the keys that are no character.
    #[doc(hidden)]
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.into_iter().map(|(name, _)| name)
    }

    /// The key itself, whatever Shift and Caps Lock say.
    #[doc(hidden)]
    pub fn without_case(self) -> Self {
        let lower = |c: char| c.to_lowercase().next().unwrap_or(c);
        match self {
            Self::Char(c) => Self::Char(lower(c)),
            Self::Ctrl(c) => Self::Ctrl(lower(c)),
            other => other,
        }
    }

    /// The capital of a letter's key, if it has one that is a single character.
    pub(crate) fn capital(self) -> Self {
        let Self::Char(c) = self else { return self };
        let mut upper = c.to_uppercase();
        if upper.len() == 1 { upper.next().map_or(self, Self::Char) } else { self }
    }

    /// Why no terminal ever gives a game this key, and what to write instead.
    #[doc(hidden)]
    pub fn why_impossible(self) -> Option<&'static str> {
        const LAST_FUNCTION_KEY: u8 = 35;
        match self.without_case() {
            Self::Char(c) if c.is_control() => {
                Some("a control character is no key; write Key::Enter, Key::Tab, Key::Esc or Key::Ctrl with a letter")
            }
            Self::Ctrl(c) if c.is_control() => Some("Key::Ctrl takes the letter itself, as in Key::Ctrl('a')"),
            Self::Ctrl('c' | 'z') => Some("Ctrl-C and Ctrl-Z belong to the engine; choose another key"),
            Self::F(number) if number == 0 || number > LAST_FUNCTION_KEY => Some("function keys go from 1 to 35"),
            _ => None,
        }
    }

    /// Mouse buttons report their releases in every terminal.
    #[doc(hidden)]
    pub fn is_button(self) -> bool {
        matches!(self, Self::MouseLeft | Self::MouseMiddle | Self::MouseRight)
    }

    /// The wheel is never held: each notch is a press that is over at once.
    #[doc(hidden)]
    pub fn is_wheel(self) -> bool {
        matches!(self, Self::WheelUp | Self::WheelDown)
    }
}

impl From<char> for Key {
    fn from(c: char) -> Self {
        match c {
            '\r' | '\n' => Self::Enter,
            '\t' => Self::Tab,
            '\x1b' => Self::Esc,
            _ => Self::Char(c),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = NAMES.iter().find(|(_, key)| key == self) {
            return f.write_str(name);
        }
        match *self {
            Self::Char(c) if c.is_whitespace() || c.is_control() => write!(f, "u+{:x}", u32::from(c)),
            Self::Char(c) => write!(f, "{c}"),
            Self::Ctrl(c) => write!(f, "ctrl-{}", Self::Char(c)),
            Self::F(number) => write!(f, "f{number}"),
            other => write!(f, "{other:?}"),
        }
    }
}

impl FromStr for Key {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if let Some(&(_, key)) = NAMES.iter().find(|(known, _)| *known == name) {
            Ok(key)
        } else if let Some(c) = parse_char(name) {
            Ok(Self::Char(c))
        } else if let Some(c) = name.strip_prefix("ctrl-").and_then(parse_char) {
            Ok(Self::Ctrl(c))
        } else if let Some(Ok(number)) = name.strip_prefix('f').map(str::parse) {
            Ok(Self::F(number))
        } else {
            Err(Error::unknown("key", name, Self::names()))
        }
    }
}

/// Reads a character as a key's name has it: itself, `space`, or `u+` and its code in hex.
pub(super) fn parse_char(name: &str) -> Option<char> {
    if name == "space" {
        return Some(' ');
    }
    match name.strip_prefix("u+") {
        Some(hex) => char::from_u32(u32::from_str_radix(hex, 16).ok()?),
        None => name.parse().ok(),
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
    /// The mouse is this many half cells right of and below the centre of the view, where menus are drawn.
    ///
    /// It follows a `MouseAt` only in real pixels, where the one cannot be worked out from the other.
    #[doc(hidden)]
    MouseFromCenter(i16, i16),
    /// Whether the game is played by buttons on a touch screen from now on.
    TouchScreen(bool),
    /// The window has this size.
    Resize(Size),
    /// Whether key releases are reported from now on.
    Releases(bool),
    /// The window lost the keyboard, so every key counts as released.
    FocusLost,
    /// This character was typed. It comes just before the press of a key that is another character, as `a` is for `A`.
    Typed(char),
}

impl Event {
    /// What pressing a key gives, if that types these characters.
    #[doc(hidden)]
    pub fn of_press(key: Key, typed: &[char]) -> Vec<Self> {
        let is_plain = matches!(typed, &[only] if key == Key::Char(only));
        let text = typed.iter().filter(|character| !is_plain && !character.is_control());
        text.map(|&character| Self::Typed(character)).chain([Self::Press(key)]).collect()
    }
}
