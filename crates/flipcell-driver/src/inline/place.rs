//! The two places where an inline picture can be, behind one set of methods.

use flipcell_core::frame::Frame;
use flipcell_core::geom::Size;

use super::dock::{self, Dock};
use super::rows::CursorRows;
use super::text_tracker::TextState;
use crate::modes::Undo;
use crate::picture::InlinePicture;

#[derive(Debug)]
pub(super) enum Place {
    /// It follows the text, all of which must pass through the driver.
    AtCursor(CursorRows),
    /// It has the window's last rows, and anyone may print.
    Docked(Dock),
}

impl Place {
    /// What the text that has been seen has made of the terminal.
    pub fn text_state(&self) -> &TextState {
        match self {
            Self::AtCursor(rows) => rows.text_state(),
            Self::Docked(dock) => dock.text_state(),
        }
    }

    /// The most that a picture and its captions may take of this window.
    pub fn room_in(&self, window: Size) -> Size {
        let (spared_cols, spared_rows) = match self {
            Self::AtCursor(_) => (0, 1),
            // Wrapping is the program's to turn off, so nothing is written where it would matter.
            Self::Docked(_) => (1, dock::FEWEST_TEXT_ROWS + dock::GAP_ROWS),
        };
        Size::new(window.cols.saturating_sub(spared_cols).max(1), window.rows.saturating_sub(spared_rows).max(1))
    }

    pub fn has_room(&self, picture_rows: u16) -> bool {
        match self {
            Self::AtCursor(rows) => rows.has_room(picture_rows),
            Self::Docked(dock) => dock.has_room(picture_rows),
        }
    }

    /// Whether the last picture that was painted is still there, as far as is known.
    pub fn is_intact(&self) -> bool {
        match self {
            Self::AtCursor(rows) => rows.is_shown(),
            Self::Docked(dock) => dock.is_shown() && !dock.is_damaged(),
        }
    }

    pub fn paint(&mut self, picture: &InlinePicture, out: &mut Vec<u8>) {
        match self {
            Self::AtCursor(rows) => rows.paint(picture, out),
            Self::Docked(dock) => dock.paint(picture, out),
        }
    }

    /// Appends what must come before this text.
    pub fn prepare_for(&mut self, text: &[u8], out: &mut Vec<u8>) {
        match self {
            Self::AtCursor(rows) => rows.prepare_for(text, out),
            Self::Docked(dock) => dock.prepare_for(text, out),
        }
    }

    /// `frame` is the last that was painted.
    pub fn resize(&mut self, window: Size, frame: Option<&Frame>, is_text_flowing: bool, out: &mut Vec<u8>) {
        match self {
            Self::AtCursor(rows) => rows.resize(window, frame, out),
            Self::Docked(dock) => dock.resize(window, is_text_flowing, out),
        }
    }

    /// Anything may have happened on the screen.
    pub fn forget(&mut self) {
        match self {
            Self::AtCursor(rows) => rows.forget(),
            Self::Docked(dock) => dock.forget(),
        }
    }

    /// Erases the picture, and leaves the cursor at the start of an empty line.
    pub fn start_afresh(&mut self, out: &mut Vec<u8>) {
        match self {
            Self::AtCursor(rows) => rows.start_afresh(out),
            Self::Docked(dock) => dock.start_afresh(out),
        }
    }

    /// Replaces the picture by a last one, as ordinary lines.
    pub fn leave_behind(&mut self, picture: &InlinePicture, out: &mut Vec<u8>) {
        match self {
            Self::AtCursor(rows) => rows.leave_behind(picture, out),
            Self::Docked(dock) => dock.leave_behind(picture, out),
        }
    }

    /// Erases the picture, and undoes the modes.
    pub fn leave(&mut self, out: &mut Vec<u8>) {
        match self {
            Self::AtCursor(rows) => rows.leave(out),
            Self::Docked(dock) => dock.leave(out),
        }
    }

    /// `picture` is the last that was painted.
    pub fn undo(&self, picture: Option<&InlinePicture>) -> Undo {
        match self {
            Self::AtCursor(rows) => rows.undo(),
            Self::Docked(dock) => dock.undo(picture),
        }
    }
}
