//! Follows the text that is printed above a picture, to know when the picture would be in its way.

/// How far up the cursor is taken to be after a move to a place of its own choosing.
const SOMEWHERE: u32 = 200;

/// What the cursor's line holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Line {
    #[default]
    Empty,
    /// Text that has been gone back over, as a progress bar is.
    Rewound,
    /// Text that may be a prompt.
    Unfinished,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Sequence {
    #[default]
    None,
    Escape,
    /// With its first number, and whether that is complete.
    Control(u32, bool),
    String,
}

#[derive(Debug, Default)]
pub struct Trail {
    pub line: Line,
    /// The bytes since the line's start, which are at least its columns.
    length: usize,
    /// The rows of text below the cursor.
    rows_below: u32,
    is_on_alternate_screen: bool,
    /// The terminal has one place for a saved cursor, and the text is using it.
    has_saved_cursor: bool,
    /// The bytes that the last character still lacks.
    lacking: u32,
    sequence: Sequence,
}

impl Trail {
    pub fn follow(&mut self, text: &[u8]) {
        for &byte in text {
            self.sequence = match (self.sequence, byte) {
                (_, 0x1b) => Sequence::Escape,
                (Sequence::None, _) | (_, b'\n') => self.print(byte),
                (Sequence::Escape, b'[') => Sequence::Control(0, false),
                (Sequence::Escape, b']' | b'P' | b'_') => Sequence::String,
                (Sequence::Escape, b'7') => self.obey(0, b's'),
                (Sequence::Escape, b'M') => self.obey(1, b'A'),
                (Sequence::Escape, 0x30..) | (Sequence::String, 0x07) => Sequence::None,
                (Sequence::Control(number, false), b'0'..=b'9') => {
                    Sequence::Control((number * 10 + u32::from(byte - b'0')).min(9999), false)
                }
                (Sequence::Control(number, _), b';') => Sequence::Control(number, true),
                (Sequence::Control(number, _), 0x40..) => self.obey(number, byte),
                (sequence, _) => sequence,
            };
        }
    }

    fn print(&mut self, byte: u8) -> Sequence {
        self.lacking = if byte >= 0xc0 { byte.leading_ones() - 1 } else { self.lacking.saturating_sub(1) };
        match byte {
            b'\n' => (self.line, self.length, self.rows_below) = (Line::Empty, 0, self.rows_below.saturating_sub(1)),
            b'\r' if self.line != Line::Empty => (self.line, self.length) = (Line::Rewound, 0),
            b'\r' | 0x07 => {}
            _ if self.line == Line::Rewound => self.length += if byte == b'\t' { 8 } else { 1 },
            _ => self.line = Line::Unfinished,
        }
        Sequence::None
    }

    fn obey(&mut self, number: u32, action: u8) -> Sequence {
        match (action, number) {
            (b'A' | b'F', _) => self.rows_below = (self.rows_below + number.max(1)).min(SOMEWHERE),
            (b'B' | b'E', _) => self.rows_below = self.rows_below.saturating_sub(number.max(1)),
            (b'H' | b'f' | b'd', _) => self.rows_below = SOMEWHERE,
            (b's', _) => self.has_saved_cursor = true,
            (b'J', 0 | 2) => self.rows_below = 0,
            (b'h' | b'l', 47 | 1047 | 1049) => {
                *self = Self { is_on_alternate_screen: action == b'h', ..Self::default() }
            }
            _ => {}
        }
        Sequence::None
    }

    /// Whether everything below the cursor's line is free, and the cursor can be moved and put back.
    pub fn leaves_room(&self, cols: u16) -> bool {
        let is_busy = self.line == Line::Unfinished || self.length >= cols.into() || self.sequence != Sequence::None;
        !is_busy && self.lacking == 0 && self.rows_below == 0 && !self.is_on_alternate_screen && !self.has_saved_cursor
    }
}

#[test]
fn there_is_room_under_whole_lines_and_progress_bars_only() {
    for (text, has_room) in [
        ("a\n", true),
        ("a\n\x1b[0m\x1b]0;title\x07", true),
        ("10%\r20%", true),
        ("Name: ", false),
        ("\x1b7a\n", false),
        ("a\r█", true),
        ("a\r0123456789", false),
        ("a\n\x1b[3", false),
        ("a\nb\n\x1b[2AA\n", false),
        ("a\nb\n\x1b[2AA\nB\n", true),
        ("\x1b[?1049h\x1b[2J\n", false),
        ("\x1b[?1049h\x1b[9;9H:\x1b[?1049l", true),
    ] {
        let mut trail = Trail::default();
        text.as_bytes().chunks(2).for_each(|piece| trail.follow(piece));
        assert_eq!(trail.leaves_room(10), has_room, "{text:?}");
        trail.follow(b"\na\r\xe2\x96");
        assert!(!trail.leaves_room(10), "a character has been cut");
    }
}
