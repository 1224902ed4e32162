//! Paints and erases the rows of an inline picture.
//!
//! Between writes the cursor waits on the picture's first cell. Whatever a resize does to the rows below it, erasing
//! from there down and painting again is right, and nothing above is ever touched.
//!
//! Where the terminal is shared, echo and prompts can appear at the cursor unseen by us. So there it waits on a line
//! of its own above the picture, its column is kept, and each frame is painted whole.

use super::trail::{Line, Trail};
use crate::driver::modes::{Modes, Undo};
use crate::driver::sequences::{self as seq, put};
use crate::encode::Encoder;
use crate::frame::Frame;
use crate::geom::Size;

/// The size of a picture on the screen, and of the window that it was drawn in.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Shown {
    picture: Size,
    window: Size,
}

#[derive(Debug)]
pub(super) struct Rows {
    pub hides_cursor: bool,
    pub is_shared: bool,
    encoder: Encoder,
    modes: Modes,
    shown: Option<Shown>,
    trail: Trail,
    /// Something that the trail has not seen may be on the cursor's line.
    is_lost: bool,
}

impl Rows {
    pub fn new(encoder: Encoder) -> Self {
        Self {
            hides_cursor: true,
            is_shared: false,
            encoder: encoder.relative(),
            modes: Modes::default(),
            shown: None,
            trail: Trail::default(),
            is_lost: true,
        }
    }

    /// Anything may have happened on the screen.
    pub fn forget(&mut self) {
        self.shown = None;
        self.is_lost = true;
        self.modes = Modes::default();
    }

    /// Whether a picture would be out of the way of what has been printed.
    pub fn has_room(&self, window: Size) -> bool {
        self.trail.leaves_room(window.cols) && (self.is_shared || self.trail.line == Line::Empty)
    }

    fn write_eraser(&self, out: &mut Vec<u8>) {
        if self.shown.is_none() {
            return;
        }
        if !self.is_shared {
            put(out, "\r");
        }
        put(out, if self.trail.line == Line::Rewound { seq::ERASE_ROWS_BELOW } else { seq::ERASE_FROM_CURSOR });
    }

    fn erase(&mut self, out: &mut Vec<u8>) {
        self.write_eraser(out);
        self.shown = None;
    }

    /// Erases the picture, and leaves the cursor at the start of an empty line.
    fn start_afresh(&mut self, window: Size, out: &mut Vec<u8>) {
        self.erase(out);
        if self.trail.line != Line::Empty {
            put(out, "\r\n");
        } else if self.is_lost {
            // A row of spaces wraps only if a line was left unfinished, which finds a fresh one without asking.
            put(out, &" ".repeat(window.cols.into()));
            put(out, "\r");
            put(out, seq::ERASE_FROM_CURSOR);
        }
        self.is_lost = false;
    }

    pub fn paint(&mut self, frame: &Frame, window: Size, out: &mut Vec<u8>) {
        let shown = Some(Shown { picture: frame.size(), window });
        if self.is_shared {
            self.paint_below(frame, out);
        } else {
            if self.shown != shown {
                self.make_room(frame.size().rows, window, out);
            }
            self.paint_changes(frame, out);
        }
        self.shown = shown;
    }

    fn make_room(&mut self, rows: u16, window: Size, out: &mut Vec<u8>) {
        self.start_afresh(window, out);
        if self.hides_cursor {
            self.modes.switch_on(seq::HIDDEN_CURSOR, out);
        }
        put(out, seq::RESET_STYLE);
        put(out, &seq::make_room(rows - 1));
        self.encoder.reset();
    }

    fn paint_changes(&mut self, frame: &Frame, out: &mut Vec<u8>) {
        let mut cells = Vec::new();
        self.encoder.encode(frame, &mut cells);
        if !cells.is_empty() {
            put(out, seq::NO_WRAP.on);
            out.append(&mut cells);
            put(out, seq::NO_WRAP.off);
        }
    }

    fn paint_below(&mut self, frame: &Frame, out: &mut Vec<u8>) {
        // After an Enter that was only echoed, the cursor is on what was the picture's first row.
        if self.trail.line == Line::Empty {
            put(out, seq::ERASE_REST_OF_LINE);
        }
        put(out, &seq::make_room(frame.size().rows));
        put(out, seq::SAVE_CURSOR);
        put(out, seq::RESET_STYLE);
        let mut lines = Vec::new();
        self.encoder.encode_lines(frame, &mut lines);
        for line in lines.split(|&byte| byte == b'\n').take(frame.size().rows.into()) {
            put(out, "\r\n");
            out.extend_from_slice(line);
            put(out, seq::ERASE_REST_OF_LINE);
        }
        put(out, seq::ERASE_FROM_CURSOR);
        put(out, seq::RESTORE_CURSOR);
    }

    pub fn print(&mut self, text: &[u8], out: &mut Vec<u8>) {
        self.erase(out);
        self.trail.follow(text);
        // It may be a prompt.
        if self.trail.line != Line::Empty {
            self.modes.switch_off(seq::HIDDEN_CURSOR, out);
        }
        out.extend_from_slice(text);
        self.is_lost = self.is_shared || (self.is_lost && !text.contains(&b'\n'));
    }

    /// Replaces the picture by a last one, as ordinary lines.
    pub fn leave_behind(&mut self, frame: &Frame, window: Size, out: &mut Vec<u8>) {
        self.start_afresh(window, out);
        put(out, seq::RESET_STYLE);
        self.encoder.encode_lines(frame, out);
    }

    /// Erases the picture, and undoes the modes.
    pub fn leave(&mut self, out: &mut Vec<u8>) {
        self.erase(out);
        self.modes.write_undo(out);
        self.modes = Modes::default();
    }

    pub fn undo(&self) -> Undo {
        let mut undo = Undo::default();
        self.write_eraser(&mut undo.erasing);
        match self.shown {
            Some(shown) if !self.is_shared => {
                put(&mut undo.keeping, seq::RESET_STYLE);
                put(&mut undo.keeping, seq::NO_WRAP.off);
                put(&mut undo.keeping, &seq::down(shown.picture.rows - 1));
                put(&mut undo.keeping, "\r\n");
            }
            _ => self.write_eraser(&mut undo.keeping),
        }
        self.modes.write_undo(&mut undo.keeping);
        self.modes.write_undo(&mut undo.erasing);
        undo
    }
}
