//! Turns the terminal's bytes into keys and replies, the same wherever they are split.
//!
//! This cuts the stream into whole sequences and reads the replies. termina reads the keys and the mouse.

use std::time::Duration;

use termina::event::{KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEventKind};

use crate::color::{Color, Theme};
use crate::game::{Event, Key};

const ESC: u8 = 0x1b;
/// Nothing that we ask for is longer. Past this, a sequence is dropped as noise.
const LONGEST_SEQUENCE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Incoming {
    Event(Event),
    Reply(Reply),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reply {
    Fence,
    Ack,
    KittyKeys,
    Synchronized,
    Win32Keys,
    Theme(Theme),
}

#[derive(Debug, Default)]
pub(super) struct Decoder {
    pending: Vec<u8>,
    /// Keys that are down, by the terminal's code. Shift may be let go first, and the release must still match.
    down: Vec<(u32, Key)>,
    /// Reads the sequences that win32-input-mode has wrapped up as keys, a byte at a time.
    wrapped: Option<Box<Decoder>>,
    has_seen_release: bool,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], out: &mut Vec<Incoming>) {
        let mut pending = std::mem::take(&mut self.pending);
        pending.extend_from_slice(bytes);
        let mut rest = &pending[..];
        while let Some(length) = sequence_length(rest) {
            self.read(&rest[..length], out);
            rest = &rest[length..];
        }
        pending.drain(..pending.len() - rest.len());
        self.pending = pending;
    }

    /// How long to wait for the rest of what has begun, before calling [`give_up`](Self::give_up).
    pub fn patience(&self) -> Option<Duration> {
        match self.pending[..] {
            [] => None,
            [ESC] => Some(Duration::from_millis(50)),
            _ => Some(Duration::from_secs(1)),
        }
    }

    /// A lone ESC was the Esc key. An unfinished sequence is dropped.
    pub fn give_up(&mut self, out: &mut Vec<Incoming>) {
        if std::mem::take(&mut self.pending) == [ESC] {
            out.push(Incoming::Event(Event::Press(Key::Esc)));
        }
    }

    fn read(&mut self, sequence: &[u8], out: &mut Vec<Incoming>) {
        let text = str::from_utf8(sequence).unwrap_or_default();
        let csi = text.strip_prefix("\x1b[").unwrap_or_default();
        let supports = |mode: &str| csi.strip_prefix(mode).is_some_and(|state| matches!(state, "1$y" | "2$y"));
        let reply = match csi.as_bytes() {
            _ if supports("?2026;") => Some(Reply::Synchronized),
            _ if supports("?9001;") => Some(Reply::Win32Keys),
            [b'?', .., b'c'] => Some(Reply::Fence),
            [b'?', .., b'u'] => Some(Reply::KittyKeys),
            [b'0'..=b'9', .., b'R'] => Some(Reply::Ack),
            [b'0'..=b'9', .., b'_'] => return self.read_win32(csi, out),
            [b'0'..=b'9', .., b'u'] => return self.read_kitty(csi, out),
            [b'?' | b'>', ..] => None,
            _ if matches!(sequence, [ESC, b']' | b'P' | b'_' | b'^', ..]) => theme(text).map(Reply::Theme),
            _ => return self.read_plain(sequence, out),
        };
        out.extend(reply.map(Incoming::Reply));
    }

    fn read_plain(&mut self, sequence: &[u8], out: &mut Vec<Incoming>) {
        match parse(if sequence == b"\n" { b"\r" } else { sequence }) {
            Some(termina::Event::Key(event)) => self.emit(key(event), event.kind != KeyEventKind::Release, out),
            Some(termina::Event::FocusOut) => out.push(Incoming::Event(Event::FocusLost)),
            Some(termina::Event::Mouse(mouse)) => {
                let button = |button| match button {
                    MouseButton::Left => Key::MouseLeft,
                    MouseButton::Middle => Key::MouseMiddle,
                    MouseButton::Right => Key::MouseRight,
                };
                let change = match mouse.kind {
                    MouseEventKind::Down(which) => Some(Event::Press(button(which))),
                    MouseEventKind::Up(which) => Some(Event::Release(button(which))),
                    MouseEventKind::ScrollUp => Some(Event::Press(Key::WheelUp)),
                    MouseEventKind::ScrollDown => Some(Event::Press(Key::WheelDown)),
                    _ => None,
                };
                out.extend([Event::MouseAt(mouse.column, mouse.row)].into_iter().chain(change).map(Incoming::Event));
            }
            _ => {}
        }
    }

    /// `code:shifted:base;modifiers:kind u`
    fn read_kitty(&mut self, csi: &str, out: &mut Vec<Incoming>) {
        let Some(termina::Event::Key(mut event)) = parse(format!("\x1b[{csi}").as_bytes()) else { return };
        let mut codes =
            csi.split([';', 'u']).next().unwrap_or_default().split(':').map(|code| code.parse::<u32>().ok());
        let (code, base) = (codes.next().flatten(), codes.nth(1).flatten().and_then(char::from_u32));
        // On a layout without Latin letters, the key in the place of W still steers.
        if let (KeyCode::Char('\u{100}'..), Some(base)) = (event.code, base) {
            event.code = KeyCode::Char(base);
        }
        self.track(code.unwrap_or_default(), key(event), event.kind != KeyEventKind::Release, out);
    }

    /// `virtual key;scan code;character;down;modifiers;repeats _`
    fn read_win32(&mut self, csi: &str, out: &mut Vec<Incoming>) {
        let mut fields = csi.trim_end_matches('_').split(';').map(|field| field.parse::<u32>().unwrap_or(0));
        let [virtual_key, _, character, down, modifiers] = std::array::from_fn(|_| fields.next().unwrap_or(0));
        let typed = char::from_u32(character).filter(|&c| c != '\0').map(String::from);
        if virtual_key == 0 {
            return self
                .wrapped
                .get_or_insert_default()
                .feed(typed.filter(|_| down == 1).unwrap_or_default().as_bytes(), out);
        }
        let named = match virtual_key {
            0x08 => Some(Key::Backspace),
            0x09 if modifiers & 0x10 != 0 => Some(Key::BackTab),
            0x21..=0x28 => Some(
                [Key::PageUp, Key::PageDown, Key::End, Key::Home, Key::Left, Key::Up, Key::Right, Key::Down]
                    [virtual_key as usize - 0x21],
            ),
            0x2d => Some(Key::Insert),
            0x2e => Some(Key::Delete),
            0x70..=0x7b => Some(Key::F((virtual_key - 0x6f) as u8)),
            _ => typed.and_then(|typed| {
                if let termina::Event::Key(event) = parse(typed.as_bytes())? { key(event) } else { None }
            }),
        };
        self.track(virtual_key, named, down == 1, out);
    }

    fn track(&mut self, code: u32, key: Option<Key>, is_down: bool, out: &mut Vec<Incoming>) {
        let was = self.down.iter().position(|&(known, _)| known == code).map(|index| self.down.swap_remove(index).1);
        if is_down && was != key && self.has_seen_release {
            self.emit(was, false, out);
        }
        self.down.extend(key.filter(|_| is_down).map(|key| (code, key)));
        self.emit(if is_down { key } else { was.or(key) }, is_down, out);
    }

    /// Releases are believed in only once one has come, since a multiplexer may accept the protocol and drop them.
    fn emit(&mut self, key: Option<Key>, is_down: bool, out: &mut Vec<Incoming>) {
        let Some(key) = key else { return };
        out.push(Incoming::Event(if is_down { Event::Press(key) } else { Event::Release(key) }));
        if !is_down && !std::mem::replace(&mut self.has_seen_release, true) {
            out.push(Incoming::Event(Event::Releases(true)));
        }
    }
}

/// The length of the whole sequence or character that `bytes` starts with, if all of it is there.
fn sequence_length(bytes: &[u8]) -> Option<usize> {
    let bytes = &bytes[..bytes.len().min(LONGEST_SEQUENCE)];
    let find = |from: usize, ends: fn(&u8) -> bool| Some(from + bytes[from..].iter().position(ends)?);
    let length = match *bytes {
        [] | [ESC] => None,
        [ESC, ..0x20 | 0x80.., ..] => Some(1),
        [ESC, b'[', b'M', ..] => (bytes.len() >= 6).then_some(6),
        [ESC, b'[', b'[', ..] => (bytes.len() >= 4).then_some(4),
        // A control character cuts a sequence short, and is not part of it.
        [ESC, b'[' | b'O', ..] => {
            find(2, |byte| !(0x20..0x40).contains(byte)).map(|end| end + usize::from(bytes[end] >= 0x40))
        }
        [ESC, b']' | b'P' | b'_' | b'^', ..] => find(2, |&byte| byte < 0x20).and_then(|end| match bytes[end..] {
            [0x07, ..] => Some(end + 1),
            [ESC, b'\\', ..] => Some(end + 2),
            [ESC] => None,
            _ => Some(end),
        }),
        [ESC, ..] => Some(2),
        [first, ..] => {
            let wanted = if first < 0xc0 { 1 } else { first.leading_ones().min(4) as usize };
            let present = 1 + bytes[1..].iter().take(wanted - 1).take_while(|&&byte| byte & 0xc0 == 0x80).count();
            (present == wanted || present < bytes.len()).then_some(present)
        }
    };
    length.or((bytes.len() == LONGEST_SEQUENCE).then_some(LONGEST_SEQUENCE))
}

fn parse(sequence: &[u8]) -> Option<termina::Event> {
    // Only sequences that end as a key or a mouse report does are handed over, so no fragment is read as typing.
    let is_sound = match sequence {
        [ESC, b'[', b'M', _, _, _] | [ESC, b'[', b'[', _] => true,
        [ESC, b'[' | b'O', body @ .., 0x40..0x7f] => {
            let body = body.strip_prefix(b"<").filter(|_| sequence[1] == b'[').unwrap_or(body);
            body.iter().all(|byte| matches!(byte, b'0'..=b';')) && (sequence[1] == b'[' || body.is_empty())
        }
        [ESC, b'[' | b'O', ..] => false,
        _ => str::from_utf8(sequence).is_ok(),
    };
    let mut parser = termina::Parser::default();
    is_sound.then(|| parser.parse(sequence, false)).and_then(|()| parser.pop())
}

fn key(event: KeyEvent) -> Option<Key> {
    let plain = match event.code {
        KeyCode::Char(c) if event.modifiers.contains(Modifiers::CONTROL) => Key::Ctrl(c.to_ascii_lowercase()),
        KeyCode::Char(c) => c.into(),
        KeyCode::Function(number) => Key::F(number),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Enter => Key::Enter,
        KeyCode::Escape => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Insert => Key::Insert,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    };
    Some(plain)
}

/// The theme that a reply of the form `OSC 11;rgb:rrrr/gggg/bbbb` shows.
fn theme(reply: &str) -> Option<Theme> {
    let channels = reply.strip_prefix("\x1b]11;rgb")?.split_once(':')?.1;
    let mut channels = channels.split('/').map(|digits| u8::from_str_radix(digits.get(..2)?, 16).ok());
    Some(Theme::of(Color::rgb(channels.next()??, channels.next()??, channels.next()??)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn decode<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Vec<Incoming> {
        let (mut decoder, mut out) = (Decoder::default(), Vec::new());
        pieces.into_iter().for_each(|piece| decoder.feed(piece, &mut out));
        decoder.give_up(&mut out);
        out
    }

    fn read(text: &str) -> String {
        let whole = decode([text.as_bytes()]);
        assert_eq!(decode(text.as_bytes().chunks(1)), whole, "split");
        let name = |incoming: &Incoming| match incoming {
            Incoming::Event(Event::Press(key)) => format!("+{key}"),
            Incoming::Event(Event::Release(key)) => format!("-{key}"),
            Incoming::Event(event) => format!("{event:?}"),
            Incoming::Reply(reply) => format!("{reply:?}"),
        };
        whole.iter().map(name).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn legacy_keys() {
        assert_eq!(read("aÉ\r\x1b[A\x1bOB\x1b[5~\x03\x1b"), "+a +é +enter +up +down +pageup +ctrl-c +esc");
    }

    #[test]
    fn esc_before_a_mouse_report_and_unfinished_sequences() {
        assert_eq!(read("\x1b\x1b[<35;1;1M"), "+esc MouseAt(0, 0)");
        assert_eq!(read("\x1b[1;"), "");
        assert_eq!(read("\x1b]11;rgb\x03"), "+ctrl-c");
    }

    #[test]
    fn replies_are_never_keys() {
        let replies =
            "\x1b[?0u\x1b[?2026;2$y\x1b[?2026;4$y\x1b]11;rgb:ffff/ffff/eeee\x07\x1b_Gi=1;OK\x1b\\\x1b[?62;cq\x1b[3;4R";
        assert_eq!(read(replies), "KittyKeys Synchronized Theme(Light) Fence +q Ack");
    }

    #[test]
    fn a_release_matches_its_press_whatever_the_modifiers() {
        assert_eq!(read("\x1b[47:63;2u\x1b[47;1:3u"), "+? -? Releases(true)");
        assert_eq!(read("\x1b[99;5u\x1b[99;1:3u"), "+ctrl-c -ctrl-c Releases(true)");
        assert_eq!(read("\x1b[1094::119u"), "+w");
    }

    #[test]
    fn win32_keys_and_the_sequences_wrapped_in_them() {
        assert_eq!(read("\x1b[65;30;97;1;0;1_\x1b[65;30;97;0;0;1_\x1b[38;0;0;1;0;1_"), "+a -a Releases(true) +up");
        let wrapped: String = "\x1b[<0;3;2M".bytes().map(|byte| format!("\x1b[0;0;{byte};1;0;1_")).collect();
        assert_eq!(read(&wrapped), "MouseAt(2, 1) +mouse-left");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_bytes_read_the_same_wherever_they_are_split(
            bytes in prop::collection::vec(prop_oneof![
                4 => prop::sample::select(&b"\x1b\x1b\x1b[[[]OP<?>;;:0123MmuRc~_A\\\x07"[..]),
                1 => any::<u8>(),
            ], 0..400),
            size in 1..9usize,
        ) {
            prop_assert_eq!(decode(bytes.chunks(size)), decode([&bytes[..]]));
        }
    }
}
