//! Paints a picture in the window's last rows, under a scrolling region that holds everyone else's text.
//!
//! Anyone may print at any moment, unseen by us. So each output is complete in itself: it saves the cursor, paints,
//! and puts the cursor back, and it changes no mode but the region. Nothing is assumed about where the cursor is.
//!
//! Text that we do see is followed all the same, for what a saved cursor cannot keep: a sequence that is half
//! written, and the wait to wrap after a glyph in the last column.

use flipcell_core::encode::Encoder;
use flipcell_core::encode::pixels::CursorMoves;
use flipcell_core::geom::Size;

use super::column::Edge;
use super::images::HeldImages;
use super::text_tracker::{TextState, TextTracker};
use crate::modes::Undo;
use crate::picture::InlinePicture;
use crate::sequences::{self as seq, put};
use crate::settings::Settings;
use crate::terminals::Program;

/// Blank rows between the region and the picture. A resize ends the region, and a line that is printed before we
/// hear of it then takes the cursor here, rather than into the picture.
pub(super) const GAP_ROWS: u16 = 1;
/// The rows that are left for text. A region cannot have fewer.
pub(super) const FEWEST_TEXT_ROWS: u16 = 2;

#[derive(Debug)]
pub(super) struct Dock {
    encoder: Encoder,
    images: HeldImages,
    is_kitty: bool,
    window: Size,
    /// How many rows lie under the region, while there is one.
    rows: Option<u16>,
    /// Others may have erased part of the picture, so the next is painted whole.
    is_damaged: bool,
    /// A frame has been painted while the cursor waited to wrap, which most terminals then forget.
    has_lost_wrap: bool,
    text_tracker: TextTracker,
}

impl Dock {
    pub fn new(settings: &Settings, window: Size) -> Self {
        Self {
            encoder: settings.encoder().relative(),
            images: HeldImages::default(),
            is_kitty: settings.program == Program::Kitty,
            window,
            rows: None,
            is_damaged: false,
            has_lost_wrap: false,
            text_tracker: TextTracker::new(window),
        }
    }

    pub fn text_state(&self) -> &TextState {
        &self.text_tracker.text_state
    }

    pub fn is_shown(&self) -> bool {
        self.rows.is_some()
    }

    pub fn is_damaged(&self) -> bool {
        self.is_damaged
    }

    pub fn note_damage(&mut self) {
        self.is_damaged = true;
    }

    /// The host has written the [undo](Self::undo).
    pub fn forget(&mut self) {
        self.rows = None;
        self.text_tracker.text_state.has_cleared = true;
    }

    /// The terminal has ended the region, and moved the picture to wherever its rewrapping took it.
    ///
    /// With `is_text_flowing`, some may have been on its way to the terminal at that moment.
    pub fn resize(&mut self, window: Size, is_text_flowing: bool, out: &mut Vec<u8>) {
        let before = std::mem::replace(&mut self.window, window);
        self.has_lost_wrap = false;
        self.text_tracker.text_state.resize(window);
        self.text_tracker.text_state.has_cleared = true;
        let Some(rows) = self.rows.take() else { return };
        self.images.write_lift(out);
        put(out, seq::END_REGION);
        let may_have_slipped = self.is_kitty && (window.rows < before.rows || window.cols < before.cols);
        if may_have_slipped && is_text_flowing {
            // Going back up could erase a line. A piece of the picture in the scrollback is the lesser harm.
            put(out, seq::ERASE_REST_OF_LINE);
        } else if may_have_slipped {
            write_kitty_correction(before, window, rows, out);
        }
        put(out, seq::ERASE_BELOW);
    }

    /// Whether a picture of so many rows can be painted now, without harm to the text that has been seen.
    pub fn has_room(&self, rows: u16) -> bool {
        let text_state = self.text_state();
        let fits = FEWEST_TEXT_ROWS + GAP_ROWS + rows <= self.window.rows;
        // A progress bar can be full for minutes, and its column is certain. Other text goes on in a moment.
        let can_leave_cursor = text_state.column.edge() == Edge::No || text_state.is_being_redrawn;
        fits && can_leave_cursor && text_state.allows_drawing()
    }

    /// Call it only when there [is room](Self::has_room).
    pub fn paint(&mut self, picture: &InlinePicture, out: &mut Vec<u8>) {
        let rows = GAP_ROWS + picture.rows_needed();
        let may_have_lost_images =
            std::mem::take(&mut self.text_tracker.text_state.has_cleared) && picture.pixels().is_some();
        let mut bytes = Vec::new();
        if may_have_lost_images || !self.images.suits(picture) {
            self.leave(&mut bytes);
        } else if self.rows != Some(rows) {
            self.erase(&mut bytes);
        }
        let body = self.body(picture, rows);
        if body.is_empty() {
            return;
        }
        // The region may have gone without our knowing, and text may have come down to these rows.
        put(&mut bytes, seq::END_REGION);
        put(&mut bytes, &seq::make_room(rows));
        put(&mut bytes, seq::SAVE_CURSOR);
        put(&mut bytes, seq::RESET_STYLE);
        bytes.extend(body);
        put(&mut bytes, &seq::region_of_first(self.window.rows - rows));
        put(&mut bytes, seq::RESTORE_CURSOR);
        self.rows = Some(rows);
        self.has_lost_wrap = self.text_state().column.edge() == Edge::Yes;

        // The cursor is visible, and must not be seen on its travels.
        put(out, seq::SYNCHRONIZED.on);
        out.extend(bytes);
        put(out, seq::SYNCHRONIZED.off);
    }

    /// What turns the last so many rows into the picture, from anywhere. It is empty if they show it already.
    fn body(&mut self, picture: &InlinePicture, rows: u16) -> Vec<u8> {
        let is_whole = std::mem::take(&mut self.is_damaged) || self.rows.is_none();
        let corner = seq::to_first_of_last(rows - GAP_ROWS);
        let mut body = Vec::new();
        if is_whole {
            self.images.write_lift(&mut body);
            self.images.note_lifted();
            self.encoder.reset();
            put(&mut body, &seq::to_first_of_last(rows));
            put(&mut body, seq::ERASE_FROM_CURSOR);
            // kitty's slip can be worked out only if the last row surely has something on it.
            if self.is_kitty {
                put(&mut body, &seq::to_first_of_last(1));
                put(&mut body, " ");
            }
        }
        let mut changes = Vec::new();
        self.encoder.encode_relative(&picture.frame, &mut changes);
        self.images.paint(picture, CursorMoves::Inline { home: &corner }, true, &mut changes);
        if !changes.is_empty() {
            put(&mut body, &corner);
            body.extend(changes);
        }
        body
    }

    /// Appends what must come before this text.
    pub fn prepare_for(&mut self, text: &[u8], out: &mut Vec<u8>) {
        let before = self.text_state();
        let can_interrupt = before.is_between_sequences();
        let last_glyph = before.last_glyph;
        let pen = before.pen;
        let screens_cleared = before.screens_cleared;
        let erasures = before.erasures_below;
        self.text_tracker.follow(text);

        let after = &self.text_tracker.text_state;
        self.is_damaged |= after.erasures_below != erasures;
        // Many terminals copy a screen that is cleared into their scrollback, picture and all.
        let needs_screen = after.has_taken_screen() || after.screens_cleared != screens_cleared;
        if needs_screen && can_interrupt {
            self.erase(out);
        }
        let ends_wait = matches!(text.first(), Some(b'\r' | b'\n'));
        if std::mem::take(&mut self.has_lost_wrap)
            && !ends_wait
            && let Some(glyph) = last_glyph
        {
            let first_cell = u32::from(self.window.cols).saturating_sub(glyph.cells);
            put(out, &seq::to_column(first_cell));
            put(out, &glyph.written_again(pen));
        }
    }

    fn write_eraser(&self, out: &mut Vec<u8>) {
        let Some(rows) = self.rows else { return };
        put(out, seq::SAVE_CURSOR);
        put(out, seq::WHOLE_REGION);
        put(out, seq::RESET_STYLE);
        put(out, &seq::to_first_of_last(rows));
        put(out, seq::ERASE_FROM_CURSOR);
        put(out, seq::RESTORE_CURSOR);
    }

    fn erase(&mut self, out: &mut Vec<u8>) {
        if self.is_shown() {
            self.images.write_lift(out);
        }
        self.write_eraser(out);
        self.rows = None;
    }

    /// Erases the picture, and gives its rows back to the text.
    pub fn leave(&mut self, out: &mut Vec<u8>) {
        self.erase(out);
        self.images.free(out);
    }

    /// Erases the picture, and leaves the cursor at the start of an empty line.
    pub fn start_afresh(&mut self, out: &mut Vec<u8>) {
        self.erase(out);
        self.write_fresh_line(out);
        self.text_tracker.text_state.start_afresh();
        self.has_lost_wrap = false;
    }

    fn write_fresh_line(&self, out: &mut Vec<u8>) {
        let text_state = self.text_state();
        // The cursor is on or above a progress bar, which looks like the start of an empty line from there.
        if text_state.has_text_ahead() || text_state.rows_below > 0 {
            put(out, &seq::down(text_state.rows_below + 1));
        }
        put(out, &seq::fresh_line(self.window.cols));
    }

    /// Replaces the picture by a last one, as ordinary lines under the text.
    pub fn leave_behind(&mut self, picture: &InlinePicture, out: &mut Vec<u8>) {
        self.start_afresh(out);
        self.images.free(out);
        self.encoder.reset();
        put(out, seq::RESET_STYLE);
        picture.write_for_good(self.encoder.clone(), out);
    }

    /// `picture` is the last that was painted. One of characters can be left under the text.
    pub fn undo(&self, picture: Option<&InlinePicture>) -> Undo {
        let mut undo = self.images.undo(false);
        self.write_eraser(&mut undo.erasing);
        self.write_eraser(&mut undo.keeping);
        if let Some(picture) = picture.filter(|picture| self.is_shown() && picture.pixels().is_none()) {
            self.write_fresh_line(&mut undo.keeping);
            put(&mut undo.keeping, seq::RESET_STYLE);
            self.encoder.clone().encode_lines(&picture.frame, &mut undo.keeping);
        }
        undo
    }
}

/// When rows no longer fit, kitty scrolls them without moving its cursor, which so slips down towards the picture.
/// This takes it back by as much as it has surely slipped, and out of a dock of so many rows in any case.
fn write_kitty_correction(before: Size, after: Size, dock_rows: u16, out: &mut Vec<u8>) {
    // In a wider window, lines that were wrapped may have made up for the rows that have gone.
    if after.cols <= before.cols {
        put(out, &seq::up(before.rows.saturating_sub(after.rows).min(dock_rows)));
    }
    put(out, &seq::keep_above_last(dock_rows.min(after.rows - 1)));
}
