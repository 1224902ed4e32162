//! Mouse reports, as xterm defines them.

use flipcell_game::{Event, Key};

use super::keys::Parameters;

/// The bits of a report that say which modifier keys are held.
const MODIFIERS: u32 = 4 | 8 | 16;
/// The oldest encoding adds this to each number, to make it printable.
const X10_OFFSET: u8 = 32;
/// The oldest encoding gives this as the button for any release.
const X10_RELEASE: u32 = 3;

pub struct MouseReport {
    button: u32,
    /// Counted from 1, as is the row.
    col: u32,
    row: u32,
    is_down: bool,
}

impl MouseReport {
    /// `CSI < button;column;row M`, or `m` for a release.
    pub fn decimal(parameters: Parameters<'_>, last: u8) -> Option<Self> {
        Some(Self {
            button: parameters.field(0)? & !MODIFIERS,
            col: parameters.field(1)?,
            row: parameters.field(2)?,
            is_down: last == b'M',
        })
    }

    /// `CSI M` and three bytes, from a terminal that lacks the decimal form.
    pub fn x10(bytes: [u8; 3]) -> Self {
        let [button, col, row] = bytes.map(|byte| u32::from(byte.saturating_sub(X10_OFFSET)));
        let button = button & !MODIFIERS;
        let is_down = button != X10_RELEASE;
        Self { button: if is_down { button } else { 0 }, col, row, is_down }
    }

    /// Where the mouse is, and then what its button did, if anything.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let from_zero = |place: u32| u16::try_from(place.saturating_sub(1)).unwrap_or(u16::MAX);
        let place = Event::MouseAt(from_zero(self.col), from_zero(self.row));
        let change = self.key().map(if self.is_down { Event::Press } else { Event::Release });
        std::iter::once(place).chain(change)
    }

    /// Other numbers mean movement, or buttons that games are not told about.
    fn key(&self) -> Option<Key> {
        match self.button {
            0 => Some(Key::MouseLeft),
            1 => Some(Key::MouseMiddle),
            2 => Some(Key::MouseRight),
            64 if self.is_down => Some(Key::WheelUp),
            65 if self.is_down => Some(Key::WheelDown),
            _ => None,
        }
    }
}
