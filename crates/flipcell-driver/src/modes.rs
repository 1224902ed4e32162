//! The modes that a driver has set, and the bytes that undo them.

use super::sequences::{self as seq, Switch};

/// What puts a terminal back as a driver found it, once all of that driver's output so far has been written.
///
/// A driver that ends in the usual way writes this itself. A host keeps a copy for the other ways: a signal, a
/// crash, or a game that hangs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Undo {
    pub(crate) keeping: Vec<u8>,
    pub(crate) erasing: Vec<u8>,
    /// How many fences the terminal will have been sent, counting one among these bytes.
    #[doc(hidden)]
    pub fences: u32,
    /// The picture is of images, which the terminal would hold on to if it were left while the program is stopped.
    #[doc(hidden)]
    pub has_images: bool,
}

impl Undo {
    /// The bytes to write. An inline picture stays where it is, with the cursor below it.
    pub fn bytes(&self) -> &[u8] {
        &self.keeping
    }

    /// The same, but an inline picture is erased, as suits one that is going to be drawn again.
    pub fn erasing(&self) -> &[u8] {
        &self.erasing
    }
}

/// The modes that are on, in the order in which they were set.
#[derive(Debug, Default)]
pub(super) struct Modes {
    on: Vec<Switch>,
}

impl Modes {
    /// Appends the bytes that turn a mode on, unless it is on.
    pub fn switch_on(&mut self, mode: Switch, out: &mut Vec<u8>) {
        if !self.on.contains(&mode) {
            self.on.push(mode);
            seq::put(out, mode.on);
        }
    }

    /// Appends the bytes that turn a mode off, if it is on.
    pub fn switch_off(&mut self, mode: Switch, out: &mut Vec<u8>) {
        if self.on.contains(&mode) {
            self.on.retain(|other| *other != mode);
            seq::put(out, mode.off);
        }
    }

    /// Appends the bytes that turn them all off. The last goes first, since kitty's keys belong to one screen.
    pub fn write_undo(&self, out: &mut Vec<u8>) {
        for mode in self.on.iter().rev() {
            seq::put(out, mode.off);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.on.is_empty()
    }
}
