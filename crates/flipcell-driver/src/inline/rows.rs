//! Paints and erases the rows of a picture that follows the cursor.
//!
//! The user's text goes to the terminal untouched, and between writes the cursor is where that text has left it.
//! The picture is at the cursor if its line is empty, and otherwise below. We go down only by line feeds, and up only
//! by as many, so no resize that we have yet to hear of can lead us into what is above. At worst a stale picture stays.

use flipcell_core::encode::Encoder;
use flipcell_core::encode::pixels::{CursorMoves, Protocol};
use flipcell_core::frame::text_style::TextStyle;
use flipcell_core::frame::{Cell, Frame};
use flipcell_core::geom::Size;

use super::column::Edge;
use super::images::HeldImages;
use super::text_tracker::{LastGlyph, TextState, TextTracker};
use crate::modes::{Modes, Undo};
use crate::picture::{AT_SAVED_CURSOR, InlinePicture};
use crate::sequences::{self as seq, put};
use crate::settings::Settings;
use crate::terminals::Program;

/// A picture on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
struct ShownPicture {
    picture: Size,
    /// The window that it was drawn in.
    window: Size,
    /// It begins on the cursor's own row.
    is_at_cursor: bool,
    /// It is painted whole each time, so the encoder does not know it.
    is_exposed: bool,
}

/// How to leave the cursor's line and come back, without the terminal's forgetting that it is due to wrap.
#[derive(Clone, Copy)]
enum WayBack {
    Plain,
    /// Step back so many times before leaving, which is onto this glyph, and write it again on return.
    Rewrite(LastGlyph, u32),
}

#[derive(Debug)]
pub(super) struct CursorRows {
    pub hides_cursor: bool,
    encoder: Encoder,
    images: HeldImages,
    is_tmux: bool,
    is_kitty: bool,
    window: Size,
    modes: Modes,
    shown: Option<ShownPicture>,
    text_tracker: TextTracker,
    /// Something that the text tracker has not seen may be on the cursor's line.
    is_lost: bool,
    /// The text's colours have been reset for a picture.
    owes_pen: bool,
}

impl CursorRows {
    pub fn new(settings: &Settings, window: Size, hides_cursor: bool) -> Self {
        Self {
            hides_cursor,
            encoder: settings.encoder().relative(),
            images: HeldImages::default(),
            is_tmux: settings.program == Program::Tmux,
            is_kitty: settings.program == Program::Kitty,
            window,
            modes: Modes::default(),
            shown: None,
            text_tracker: TextTracker::new(window),
            is_lost: true,
            owes_pen: false,
        }
    }

    /// Anything may have happened on the screen.
    pub fn forget(&mut self) {
        self.shown = None;
        self.text_tracker.text_state.has_cleared = true;
        self.is_lost = true;
        self.modes = Modes::default();
        self.text_tracker.text_state.last_glyph = None;
        self.text_tracker.text_state.start_afresh();
    }

    /// `frame` is the last that was painted.
    pub fn resize(&mut self, window: Size, frame: Option<&Frame>, out: &mut Vec<u8>) {
        // Terminals differ over where a cursor goes whose line has come to fit exactly.
        if window.cols != self.window.cols && !self.is_tmux {
            self.text_tracker.text_state.last_glyph = None;
        }
        let has_shrunk = window.cols < self.window.cols || window.rows < self.window.rows;
        self.window = window;
        let text_state = &mut self.text_tracker.text_state;
        text_state.resize(window);
        text_state.has_cleared = true;
        text_state.room_below = text_state.room_below.min(window.rows - 1);
        let Some((shown, frame)) = self.shown.zip(frame) else { return };

        // If the picture's rows wrap until they fill the window, the cursor's own is pushed into the scrollback, and
        // the cursor is left somewhere in the picture. Only a blank row surely parts what comes next from that.
        text_state.room_below = text_state.room_below.saturating_add(rows_gained(frame, window.cols));
        let is_pushed_out = text_state.room_below >= window.rows;
        // When kitty shrinks, its cursor stays put while the rows scroll. The rest of a line would land in the picture.
        let has_slipped = self.is_kitty && has_shrunk && !text_state.is_line_empty();
        if is_pushed_out || has_slipped {
            let rows_of_text = if shown.is_at_cursor { 0 } else { self.rows_of_text() };
            self.erase(out);
            put(out, &seq::down(rows_of_text + u16::from(is_pushed_out)));
            self.text_tracker.text_state.start_afresh();
            self.text_tracker.text_state.room_below = self.text_tracker.text_state.room_below.min(window.rows - 1);
        }
    }

    pub fn is_shown(&self) -> bool {
        self.shown.is_some()
    }

    pub fn text_state(&self) -> &TextState {
        &self.text_tracker.text_state
    }

    fn is_line_empty(&self) -> bool {
        self.text_tracker.text_state.is_line_empty()
    }

    /// Whether typing may be echoed at the cursor, unseen by us, and an Enter take it into the picture.
    pub fn is_exposed(&self) -> bool {
        self.text_tracker.text_state.looks_like_prompt()
    }

    pub fn allow_for_enter(&mut self) {
        self.text_tracker.text_state.column.allow_for_enter();
    }

    /// How many rows lie between the cursor and a picture that is below it, counting the cursor's.
    fn rows_of_text(&self) -> u16 {
        self.text_tracker.text_state.rows_below + 1
    }

    /// Whether a picture of so many rows can be painted now, out of the way of what has been printed.
    pub fn has_room(&self, rows: u16) -> bool {
        let fits = self.is_line_empty() || self.rows_of_text() + rows <= self.window.rows;
        fits && self.text_tracker.text_state.allows_drawing() && self.way_back().is_some()
    }

    fn way_back(&self) -> Option<WayBack> {
        let text_state = &self.text_tracker.text_state;
        match (text_state.last_glyph, text_state.column.edge()) {
            // tmux may tell of a resize a quarter of a second late, so there the column is never sure. But its cursor
            // waits past the last column rather than on it, so the same steps are right in any column.
            (Some(glyph), _) if self.is_tmux && !self.is_exposed() => Some(WayBack::Rewrite(glyph, glyph.cells)),
            (_, Edge::No) => Some(WayBack::Plain),
            (Some(glyph), Edge::Yes) if self.is_tmux => Some(WayBack::Rewrite(glyph, glyph.cells)),
            (Some(glyph), Edge::Yes) => Some(WayBack::Rewrite(glyph, glyph.cells - 1)),
            (_, Edge::Yes | Edge::Maybe) => None,
        }
    }

    /// Writes `body` from the first of so many rows below the text, and returns to the text.
    fn visit_below(&self, rows: u16, body: &[u8], out: &mut Vec<u8>) {
        let text_state = &self.text_tracker.text_state;
        let way_back = self.way_back();
        // After an Enter that was only echoed, the cursor is on what was the picture's first row.
        if self.is_exposed() && !text_state.has_text_ahead() && text_state.column.edge() == Edge::No {
            put(out, seq::ERASE_REST_OF_LINE);
        }
        if let Some(WayBack::Rewrite(_, steps)) = way_back {
            put(out, &seq::BACKSPACE.repeat(steps as usize));
        }
        // Without a way back we only ever erase. Then nothing moves before the save, which keeps a wait to wrap.
        if way_back.is_some() {
            put(out, &seq::make_room(text_state.rows_below + rows));
        }
        put(out, seq::SAVE_CURSOR);
        put(out, seq::RESET_STYLE);
        put(out, &seq::down(self.rows_of_text()));
        out.extend_from_slice(body);
        put(out, seq::RESTORE_CURSOR);
        if let Some(WayBack::Rewrite(glyph, _)) = way_back {
            put(out, &glyph.written_again(text_state.pen));
        }
    }

    fn write_eraser(&self, out: &mut Vec<u8>) {
        if self.shown.is_some() {
            self.images.write_lift(out);
        }
        match self.shown {
            Some(shown) if shown.is_at_cursor => put(out, seq::ERASE_ROWS),
            // Where a resize has left no telling how far the text goes, the picture stays.
            Some(_) if self.rows_of_text() < self.window.rows => {
                self.visit_below(1, seq::ERASE_FROM_CURSOR.as_bytes(), out);
            }
            Some(_) | None => {}
        }
    }

    fn erase(&mut self, out: &mut Vec<u8>) {
        self.write_eraser(out);
        self.shown = None;
    }

    /// Erases the picture, and leaves the cursor at the start of an empty line.
    pub fn start_afresh(&mut self, out: &mut Vec<u8>) {
        self.erase(out);
        if !self.is_line_empty() && !self.is_exposed() {
            put(out, &seq::down(self.rows_of_text()));
        } else if self.is_lost || self.is_exposed() {
            put(out, &seq::fresh_line(self.window.cols));
        }
        self.text_tracker.text_state.start_afresh();
        self.is_lost = false;
    }

    /// Call it only when there [is room](Self::has_room).
    pub fn paint(&mut self, picture: &InlinePicture, out: &mut Vec<u8>) {
        if picture.pixels().is_none() {
            return self.paint_unsynchronized(picture, out);
        }
        // The old image and the new must not be seen together, nor the gap between them.
        let mut bytes = Vec::new();
        self.paint_unsynchronized(picture, &mut bytes);
        if !bytes.is_empty() {
            out.extend([seq::SYNCHRONIZED.on.as_bytes(), &bytes, seq::SYNCHRONIZED.off.as_bytes()].concat());
        }
    }

    fn paint_unsynchronized(&mut self, picture: &InlinePicture, out: &mut Vec<u8>) {
        let frame = &picture.frame;
        let is_at_cursor = self.is_line_empty();
        let shown =
            ShownPicture { picture: frame.size(), window: self.window, is_at_cursor, is_exposed: self.is_exposed() };
        let may_have_lost_images =
            std::mem::take(&mut self.text_tracker.text_state.has_cleared) && picture.pixels().is_some();
        if may_have_lost_images || !self.images.suits(picture) {
            self.erase(out);
            self.images.free(out);
        }
        if self.shown != Some(shown) {
            self.make_room(shown, picture.rows_needed(), out);
            self.images.note_lifted();
        } else if shown.is_exposed {
            // An Enter that we have not seen may have moved it.
            self.images.write_lift(out);
            self.images.note_lifted();
        }
        self.shown = Some(shown);
        let last_row = picture.rows_needed() - 1 + if is_at_cursor { 0 } else { self.rows_of_text() };
        self.text_tracker.text_state.room_below = self.text_tracker.text_state.room_below.max(last_row);

        let mut body = if shown.is_exposed { self.whole(frame) } else { self.changes(frame) };
        self.add_images(picture, shown, &mut body);
        if body.is_empty() {
            return;
        }
        // A command of kitty's alone cannot wrap.
        if picture.pixels().is_none() || !body.starts_with(b"\x1b_") {
            body = [seq::NO_WRAP.on.as_bytes(), &body, seq::NO_WRAP.off.as_bytes()].concat();
        }
        if is_at_cursor {
            out.extend(body);
        } else {
            self.visit_below(picture.rows_needed(), &body, out);
        }
    }

    fn add_images(&mut self, picture: &InlinePicture, shown: ShownPicture, body: &mut Vec<u8>) {
        let Some(dialect) = picture.dialect() else { return };
        // Below text, the saved cursor is the text's own.
        let below = [seq::RESTORE_CURSOR, seq::RESET_STYLE, &seq::down(self.rows_of_text())].concat();
        let way = if shown.is_at_cursor { AT_SAVED_CURSOR } else { CursorMoves::Inline { home: &below } };
        let mut images = Vec::new();
        self.images.paint(picture, way, false, &mut images);
        if shown.is_exposed {
            put(body, &below);
        } else if shown.is_at_cursor && dialect.protocol != Protocol::Kitty && !images.is_empty() {
            put(body, seq::SAVE_CURSOR);
        }
        body.extend(images);
    }

    fn make_room(&mut self, wanted: ShownPicture, rows: u16, out: &mut Vec<u8>) {
        self.encoder.reset();
        if !wanted.is_at_cursor {
            return self.erase(out);
        }
        self.start_afresh(out);
        if self.hides_cursor {
            self.modes.switch_on(seq::HIDDEN_CURSOR, out);
        }
        put(out, seq::RESET_STYLE);
        self.owes_pen = true;
        put(out, &seq::make_room(rows - 1));
    }

    fn changes(&mut self, frame: &Frame) -> Vec<u8> {
        let mut cells = Vec::new();
        self.encoder.encode_relative(frame, &mut cells);
        cells
    }

    /// Each row replaces whatever was there, without a moment in which it is blank.
    fn whole(&mut self, frame: &Frame) -> Vec<u8> {
        let mut lines = Vec::new();
        self.encoder.encode_lines(frame, &mut lines);
        lines.pop();
        let lines: Vec<&[u8]> = lines.split(|&byte| byte == b'\n').collect();
        let mut cells = lines.join(format!("{}\r\n", seq::ERASE_REST_OF_LINE).as_bytes());
        put(&mut cells, seq::ERASE_FROM_CURSOR);
        cells
    }

    /// Appends what must come before this text.
    pub fn prepare_for(&mut self, text: &[u8], out: &mut Vec<u8>) {
        let mut eraser = Vec::new();
        self.write_eraser(&mut eraser);
        let was_apart = self.shown.is_some_and(|shown| !shown.is_at_cursor) && !self.is_exposed();
        let pen = self.text_tracker.text_state.pen;

        // Most of a stream only lengthens its row, and the picture need not move for that.
        let keeps_to_row = self.text_tracker.follow(text);
        if !(was_apart && keeps_to_row && self.way_back().is_some()) {
            out.extend(eraser);
            self.shown = None;
        }
        if std::mem::take(&mut self.owes_pen) && pen != TextStyle::default() {
            put(out, &pen.sequence());
        }
        // It may be a prompt.
        if !self.is_line_empty() {
            self.modes.switch_off(seq::HIDDEN_CURSOR, out);
        }
        self.is_lost &= !text.contains(&b'\n');
    }

    /// Replaces the picture by a last one, as ordinary lines.
    pub fn leave_behind(&mut self, picture: &InlinePicture, out: &mut Vec<u8>) {
        self.start_afresh(out);
        self.images.free(out);
        self.encoder.reset();
        put(out, seq::RESET_STYLE);
        picture.write_for_good(self.encoder.clone(), out);
    }

    /// Erases the picture, and undoes the modes.
    pub fn leave(&mut self, out: &mut Vec<u8>) {
        self.erase(out);
        self.images.free(out);
        self.modes.write_undo(out);
        self.modes = Modes::default();
    }

    pub fn undo(&self) -> Undo {
        let mut undo = self.images.undo(self.shown.is_some_and(|shown| !shown.is_exposed));
        self.write_eraser(&mut undo.erasing);
        match self.shown {
            Some(shown) if !shown.is_exposed => {
                let above = if shown.is_at_cursor { 0 } else { self.rows_of_text() };
                put(&mut undo.keeping, seq::RESET_STYLE);
                put(&mut undo.keeping, seq::NO_WRAP.off);
                put(&mut undo.keeping, &seq::down(above + shown.picture.rows));
            }
            _ => self.write_eraser(&mut undo.keeping),
        }
        self.modes.write_undo(&mut undo.keeping);
        self.modes.write_undo(&mut undo.erasing);
        undo
    }
}

/// How many more rows a frame takes once a terminal has wrapped it at `cols`.
fn rows_gained(frame: &Frame, cols: u16) -> u16 {
    let last_used = frame.rows().map(|row| row.iter().rposition(|&cell| Cell(cell) != Cell::BLANK).unwrap_or(0));
    let gained: usize = last_used.map(|col| col / usize::from(cols)).sum();
    gained.try_into().unwrap_or(u16::MAX)
}
