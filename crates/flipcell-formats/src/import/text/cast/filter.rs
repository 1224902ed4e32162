//! Does for the emulator what it lacks: it blanks concealed text, and holds a synchronized update back until its end.

use flipcell_core::frame::text_style::TextStyle;
use flipcell_core::time::{Time, secs};
use unicode_width::UnicodeWidthChar;
use vte::{Params, Parser, Perform};

const SYNCHRONIZED_OUTPUT: u16 = 2026;
/// Terminals give up on an update that does not end. tmux waits longest, and this long.
const LONGEST_UPDATE: Time = secs(1.0);

#[derive(Default)]
pub struct OutputFilter {
    parser: Parser,
    modes: Modes,
    /// The output of an update that has not ended, and when that began.
    held: String,
    held_since: Time,
}

#[derive(Default)]
struct Modes {
    style: TextStyle,
    saved_style: TextStyle,
    is_updating: bool,
    /// The last character was text, and no part of a sequence.
    has_printed: bool,
}

impl OutputFilter {
    /// Takes output, and gives what is to be shown at `now`.
    pub fn feed(&mut self, output: &str, now: Time) -> String {
        let mut shown = String::new();
        if self.modes.is_updating && now > self.held_since + LONGEST_UPDATE {
            shown = self.finish();
        }
        for character in output.chars() {
            let was_updating = self.modes.is_updating;
            self.modes.has_printed = false;
            self.parser.advance(&mut self.modes, character.encode_utf8(&mut [0; 4]).as_bytes());
            let out = if was_updating { &mut self.held } else { &mut shown };
            if self.modes.has_printed && self.modes.style.is_concealed {
                out.extend(std::iter::repeat_n(' ', character.width().unwrap_or(0)));
            } else {
                out.push(character);
            }
            match (was_updating, self.modes.is_updating) {
                (false, true) => self.held_since = now,
                (true, false) => shown += &self.finish(),
                _ => {}
            }
        }
        shown
    }

    /// Ends any update, and gives its output.
    pub fn finish(&mut self) -> String {
        self.modes.is_updating = false;
        std::mem::take(&mut self.held)
    }
}

impl Perform for Modes {
    fn print(&mut self, _: char) {
        self.has_printed = true;
    }

    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], _: bool, action: char) {
        match (intermediates, action) {
            ([], 'm') => self.style.select_graphics(params),
            ([b'?'], 'h' | 'l') if params.iter().any(|mode| mode == [SYNCHRONIZED_OUTPUT]) => {
                self.is_updating = action == 'h'
            }
            _ => {}
        }
    }

    /// Saving the cursor, restoring it, and resetting the terminal.
    fn esc_dispatch(&mut self, intermediates: &[u8], _: bool, byte: u8) {
        match (intermediates, byte) {
            ([], b'7') => self.saved_style = self.style,
            ([], b'8') => self.style = self.saved_style,
            ([], b'c') => self.style = TextStyle::default(),
            _ => {}
        }
    }
}
