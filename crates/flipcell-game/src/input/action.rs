//! Names for keys.

use flipcell_core::time::{Time, millis};

use crate::Key;

/// It lets a key that is tapped once a second keep another going.
const USUAL_CARRY: Time = millis(1100);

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
/// held for 1.1 s after each other key, or as long as its [`carry`](Action::carry) says.
#[derive(Clone, Debug)]
#[must_use]
pub struct Action {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub keys: Vec<Key>,
    /// Without releases, how long a press holds it. `None` leaves that to the key's repeats.
    pub(super) lasts: Option<Time>,
    pub(super) carry: Time,
    #[doc(hidden)]
    pub ended_by: Vec<&'static str>,
}

impl Action {
    /// An action that is held for as long as its key seems to be.
    pub fn hold(name: &'static str, keys: impl IntoIterator<Item = impl Into<Key>>) -> Self {
        let keys = keys.into_iter().map(Into::into).collect();
        Self { name, keys, lasts: None, carry: USUAL_CARRY, ended_by: Vec::new() }
    }

    /// An action that is held for `length` after each press.
    pub fn impulse(name: &'static str, keys: impl IntoIterator<Item = impl Into<Key>>, length: Time) -> Self {
        Self { lasts: Some(length), ..Self::hold(name, keys) }
    }

    /// An action that stays held once pressed.
    pub fn latch(name: &'static str, keys: impl IntoIterator<Item = impl Into<Key>>) -> Self {
        Self::impulse(name, keys, Time::MAX)
    }

    /// Without releases, sets how long it stays held once another key has ended its repeats. For running, make that
    /// as long as a jump.
    pub fn carry(self, carry: Time) -> Self {
        Self { carry, ..self }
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

impl Control {
    pub(super) fn is_action(self) -> bool {
        matches!(self, Self::Action(_))
    }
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
