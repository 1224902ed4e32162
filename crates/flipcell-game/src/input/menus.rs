//! The input as menus and text fields take it.

use flipcell_core::geom::{CELL_HEIGHT, Vec2};

use super::{Control, Input, Intent, Stroke};
use crate::Key;

/// What a game has open to take keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Prompt {
    Menu,
    /// A text field, and whether anything has been typed in it in this tick that was surely meant for it.
    TextField {
        has_typing: bool,
    },
}

/// Where a cell is from the centre of the view, in half cells, since that may lie on the edge of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FromCenter {
    pub right: i16,
    pub down: i16,
}

impl FromCenter {
    /// `center` is in the window's units.
    pub fn of_cell(col: u16, row: u16, center: Vec2) -> Self {
        let offset = |cell: u16, center: f64| (2.0 * f64::from(cell) - (2.0 * center).ceil()) as i16;
        Self { right: offset(col, center.x), down: offset(row, center.y / CELL_HEIGHT) }
    }

    /// Its column and row in a box of this size that is pinned to the centre, if it is in that.
    pub fn within(self, cols: usize, rows: usize) -> Option<(usize, usize)> {
        let along = |offset: i16, length: usize| {
            let place = (i64::from(offset) + length as i64 + 1).div_euclid(2);
            usize::try_from(place).ok().filter(|&place| place < length)
        };
        along(self.right, cols).zip(along(self.down, rows))
    }
}

impl Input {
    /// Notes that a menu or a field is open, so that the host reports clicks, and keys are not taken for play.
    pub(crate) fn open_prompt(&self, prompt: Prompt) {
        self.prompt.set(Some(prompt));
    }

    /// This tick's strokes, each with whom it is for.
    pub(crate) fn strokes_for_prompt(&self) -> impl Iterator<Item = (Stroke, Intent)> {
        self.strokes.iter().filter_map(|&stroke| {
            let key = stroke.identity();
            if self.is_first_version {
                return (key != Key::Esc && !key.is_button()).then_some((stroke, Intent::Meant));
            }
            Some((stroke, self.leftovers.intent(stroke, self.reports_release_of(key), self.now)))
        })
    }

    /// Whether a key went down, rather than being known to repeat.
    pub(crate) fn went_down(&self, key: Key) -> bool {
        self.pressed.contains(&Control::Key(key))
    }

    pub(crate) fn mouse_from_center(&self) -> Option<FromCenter> {
        self.mouse_from_center.filter(|_| !self.is_first_version)
    }

    /// Whether this is the first press since the window lost the focus. A click then may be only to come back to it.
    pub(crate) fn is_returning(&self) -> bool {
        self.is_returning
    }

    /// Whether this tick's input may have opened a menu, which makes itself known only in the next.
    pub(crate) fn may_have_opened_prompt(&self) -> bool {
        self.has_lost_focus || !self.strokes.is_empty()
    }

    pub(crate) fn has_mouse_moved(&self) -> bool {
        self.has_mouse_moved
    }

    pub(crate) fn needs_mouse(&self) -> bool {
        // A click that closes a menu must still be heard to end.
        let buttons = [Key::MouseLeft, Key::MouseMiddle, Key::MouseRight].map(Control::Key);
        self.wants_mouse
            || self.prompt.get() == Some(Prompt::Menu)
            || buttons.into_iter().any(|button| self.is_down(button))
    }

    pub(crate) fn needs_text(&self) -> bool {
        matches!(self.prompt.get(), Some(Prompt::TextField { .. }))
    }

    /// Learns from the tick that is over which keys are in use in play.
    pub(super) fn note_leftovers(&mut self) {
        let prompt = self.prompt.take();
        self.leftovers.note(&self.strokes, prompt.is_some(), self.has_releases, self.now);
        if prompt == Some(Prompt::TextField { has_typing: true }) {
            self.leftovers.forget();
        }
    }
}
