//! Turns the terminal's bytes into keys and replies, the same wherever they are split.

mod framing;
mod keys;
mod layouts;
mod mouse;
mod replies;
#[cfg(test)]
mod tests;

use flipcell_core::time::{Time, millis, secs};
use flipcell_game::{Event, Key};

use framing::ESC;
use keys::{KeyReport, Parameters, Win32Record};
use mouse::MouseReport;
pub use replies::Reply;

/// How long a lone ESC is held, in case it begins a sequence.
const ESC_WAIT: Time = millis(50);
/// How long the rest of a sequence may take to come.
const SEQUENCE_WAIT: Time = secs(1.0);
/// No finger lets go of a key this soon.
const SHORTEST_TAP: Time = millis(15);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Incoming {
    Event(Event),
    Reply(Reply),
}

impl Incoming {
    pub const CTRL_C: Self = Self::Event(Event::Press(Key::Ctrl('c')));
    pub const CTRL_Z: Self = Self::Event(Event::Press(Key::Ctrl('z')));
}

#[derive(Debug)]
struct DownKey {
    code: u32,
    key: Key,
    pressed_at: Time,
}

#[derive(Debug, Default)]
pub struct Decoder {
    /// The start of a sequence whose rest has not come.
    pending: Vec<u8>,
    last_fed: Time,
    /// Shift may be let go before a key is, and the release must still match the press.
    down: Vec<DownKey>,
    /// Reads the sequences that win32-input-mode has wrapped up as keys, a byte at a time.
    wrapped: Option<Box<Decoder>>,
    first_half: Option<u16>,
    has_seen_release: bool,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], now: Time, out: &mut Vec<Incoming>) {
        self.last_fed = now;
        let mut pending = std::mem::take(&mut self.pending);
        pending.extend_from_slice(bytes);
        let mut rest = &pending[..];
        while let Some(length) = framing::length(rest) {
            self.read(&rest[..length], out);
            rest = &rest[length..];
        }
        pending.drain(..pending.len() - rest.len());
        self.pending = pending;
    }

    /// When to call [`expire`](Self::expire), unless more has come by then.
    pub fn next_wake(&self) -> Option<Time> {
        match self.pending[..] {
            [] => None,
            [ESC] => Some(self.last_fed + ESC_WAIT),
            _ => Some(self.last_fed + SEQUENCE_WAIT),
        }
    }

    /// Stops waiting, if it is time. A lone ESC was the Esc key, and an unfinished sequence is dropped.
    pub fn expire(&mut self, now: Time, out: &mut Vec<Incoming>) {
        let is_due = self.next_wake().is_some_and(|wake| wake <= now);
        if is_due && std::mem::take(&mut self.pending) == [ESC] {
            out.push(Incoming::Event(Event::Press(Key::Esc)));
        }
    }

    fn read(&mut self, sequence: &[u8], out: &mut Vec<Incoming>) {
        // This is the one sequence that need not be text.
        if let [ESC, b'[', b'M', button, col, row] = *sequence {
            return out.extend(MouseReport::x10([button, col, row]).events().map(Incoming::Event));
        }
        let Ok(text) = str::from_utf8(sequence) else { return };
        if let Some(reply) = Reply::parse(text) {
            if reply == Reply::Fence && replies::lists_sixel(text) {
                out.push(Incoming::Reply(Reply::Sixel));
            }
            return out.push(Incoming::Reply(reply));
        }
        let stroke = match *sequence {
            // The Linux console's first five function keys.
            [ESC, b'[', b'[', letter @ b'A'..=b'E'] => Some(KeyReport::press(Key::F(letter - b'A' + 1))),
            [ESC, b'[', .., last @ 0x40..0x7f] => return self.read_control(&text[2..text.len() - 1], last, out),
            [ESC, b'O', letter] => keys::lettered(letter).map(KeyReport::press),
            // Strings that we did not ask for, and fragments, are never typing.
            [ESC, b'[' | b'O' | b']' | b'P' | b'_' | b'^', ..] => None,
            // Games are not told about Alt.
            [ESC, with_alt] => Some(KeyReport::of_character(with_alt.into())),
            _ => text.chars().next().map(KeyReport::of_character),
        };
        if let Some(stroke) = stroke {
            self.follow(stroke, out);
        }
    }

    /// `CSI body last`
    fn read_control(&mut self, body: &str, last: u8, out: &mut Vec<Incoming>) {
        if let (Some(numbers), b'M' | b'm') = (body.strip_prefix('<'), last) {
            if let Some(report) = MouseReport::decimal(Parameters(numbers), last) {
                out.extend(report.events().map(Incoming::Event));
            }
            return;
        }
        if !body.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b':' | b';')) {
            return;
        }
        let parameters = Parameters(body);
        match last {
            b'O' if body.is_empty() => out.push(Incoming::Event(Event::FocusLost)),
            b'u' => self.follow(keys::kitty(parameters), out),
            b'_' => self.read_win32(Win32Record::new(parameters), out),
            _ => self.follow(keys::functional(parameters, last), out),
        }
    }

    fn read_win32(&mut self, mut record: Win32Record, out: &mut Vec<Incoming>) {
        record.join_halves(&mut self.first_half);
        let is_wrapped = record.virtual_key == 0;
        if !is_wrapped {
            let mut stroke = record.stroke();
            if self.is_made_up_release(&stroke) {
                self.down.retain(|down| Some(down.code) != stroke.code);
                stroke.key = None;
            }
            self.follow(stroke, out);
        } else if let Some(character) = record.character.filter(|_| record.is_down) {
            self.wrapped.get_or_insert_default().feed(character.to_string().as_bytes(), self.last_fed, out);
        }
    }

    /// Around a terminal that reports no releases, such as Git Bash's, Windows sends one straight after each letter, and
    /// none for an arrow. Until a real one has come, keys are better timed out.
    fn is_made_up_release(&self, stroke: &KeyReport) -> bool {
        let was_held =
            |down: &DownKey| Some(down.code) == stroke.code && self.last_fed >= down.pressed_at + SHORTEST_TAP;
        !stroke.is_down && !self.has_seen_release && !self.down.iter().any(was_held)
    }

    /// Reports a stroke, so that each release names the key that its press did.
    fn follow(&mut self, stroke: KeyReport, out: &mut Vec<Incoming>) {
        let KeyReport { code, key, is_down, text } = stroke;
        let place = self.down.iter().position(|down| Some(down.code) == code);
        let was = place.map(|index| self.down.swap_remove(index).key);
        if !is_down {
            return self.release(was.or(key), out);
        }
        // A key that repeats under other modifiers has become another key.
        if was != key && self.has_seen_release {
            self.release(was, out);
        }
        let Some(key) = key else { return };
        if let Some(code) = code {
            self.down.push(DownKey { code, key, pressed_at: self.last_fed });
        }
        out.extend(Event::of_press(key, &text).into_iter().map(Incoming::Event));
    }

    /// Releases are believed in only once one has come, since a multiplexer may accept the protocol and drop them.
    fn release(&mut self, key: Option<Key>, out: &mut Vec<Incoming>) {
        let Some(key) = key else { return };
        out.push(Incoming::Event(Event::Release(key)));
        if !self.has_seen_release {
            self.has_seen_release = true;
            out.push(Incoming::Event(Event::Releases(true)));
        }
    }
}
