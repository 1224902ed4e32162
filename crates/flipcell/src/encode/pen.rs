//! The terminal's cursor and colours, and the shortest bytes that change them.

use crate::color::Color;
use crate::frame::glyph::{self, CODE};
use crate::frame::{Cell, Style};

/// Each byte in decimal with a `;` after it, padded to four bytes, and the length without padding.
const DECIMALS: [([u8; 4], u8); 256] = {
    let mut table = [([0; 4], 0); 256];
    let mut n = 0;
    while n < 256 {
        let [hundreds, tens, ones] = [b'0' + (n / 100) as u8, b'0' + (n / 10 % 10) as u8, b'0' + (n % 10) as u8];
        table[n] = match n {
            0..10 => ([ones, b';', 0, 0], 2),
            10..100 => ([tens, ones, b';', 0], 3),
            _ => ([hundreds, tens, ones, b';'], 4),
        };
        n += 1;
    }
    table
};

/// The most bytes that one cell can need: a move, a whole SGR sequence and a cluster.
pub(super) const MOST_PER_CELL: usize = 192;

/// Marks a column or row that the terminal may have at any value.
pub(super) const UNKNOWN: u32 = u32::MAX >> 8;

/// A buffer with room made beforehand, so that writing needs no check of capacity.
pub(super) struct Bytes<'a> {
    pub buffer: &'a mut [u8],
    pub len: usize,
}

impl Bytes<'_> {
    /// Moves what has been written to `out`, which makes the room again.
    pub fn flush(&mut self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.buffer[..std::mem::take(&mut self.len)]);
    }

    #[inline(always)]
    pub fn put<const N: usize>(&mut self, bytes: &[u8; N]) {
        self.put_first(bytes, N);
    }

    /// Stores all of `bytes`, which is one instruction, and keeps `count` of them.
    #[inline(always)]
    fn put_first<const N: usize>(&mut self, bytes: &[u8; N], count: usize) {
        self.buffer[self.len..self.len + N].copy_from_slice(bytes);
        self.len += count;
    }

    /// A parameter, with the `;` that [`finish`](Self::finish) replaces if it is the last.
    #[inline(always)]
    fn byte(&mut self, value: u8) {
        let (digits, count) = &DECIMALS[usize::from(value)];
        self.put_first(digits, usize::from(*count));
    }

    #[inline(always)]
    pub fn number(&mut self, value: u32) {
        if let Ok(byte) = u8::try_from(value) {
            return self.byte(byte);
        }
        self.byte((value / 100) as u8);
        self.len -= 1;
        self.put(&[b'0' + (value / 10 % 10) as u8, b'0' + (value % 10) as u8, b';']);
    }

    #[inline(always)]
    pub fn finish(&mut self, last: u8) {
        self.buffer[self.len - 1] = last;
    }

    /// A control sequence with one parameter, which is left out if it is the default of 1.
    #[inline(always)]
    pub fn csi(&mut self, parameter: u32, last: u8) {
        self.put(b"\x1b[");
        if parameter == 1 {
            return self.put(&[last]);
        }
        self.number(parameter);
        self.finish(last);
    }

    /// `layer` is 30 for text and 40 for the background.
    #[inline(always)]
    fn color(&mut self, color: Color, layer: u8) {
        let tens = b'0' + layer / 10;
        if color.is_rgb() {
            // Taking the room first, and bounding each length, leaves one check in place of four.
            let (room, mut len) = (&mut self.buffer[self.len..][..24], 5);
            room[..8].copy_from_slice(&[tens, b'8', b';', b'2', b';', 0, 0, 0]);
            for (digits, count) in color.channels().map(|channel| DECIMALS[usize::from(channel)]) {
                room[len..len + 4].copy_from_slice(&digits);
                len += usize::from(count & 7);
            }
            self.len += len;
            return;
        }
        match color.palette_index() {
            None => self.byte(layer + 9),
            Some(index @ 0..8) => self.byte(layer + index),
            Some(index @ 8..16) => self.byte(layer + 52 + index),
            Some(index) => {
                self.put(&[tens, b'8', b';', b'5', b';']);
                self.byte(index);
            }
        }
    }

    #[inline(always)]
    pub fn glyph(&mut self, code: u32) {
        match code {
            0..0x80 => self.put(&[code as u8]),
            0x800..0x1_0000 => {
                let bytes = [0xe0 | code >> 12, 0x80 | code >> 6 & 0x3f, 0x80 | code & 0x3f, 0].map(|byte| byte as u8);
                self.put_first(&bytes, 3);
            }
            _ => self.len += rare_glyph(code, &mut self.buffer[self.len..]),
        }
    }
}

fn rare_glyph(code: u32, room: &mut [u8]) -> usize {
    let mut buffer = [0; 4];
    let text = glyph::text(code, &mut buffer);
    room[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}

/// What the terminal is known to have set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pen {
    pub col: u32,
    pub row: u32,
    pub fg: Color,
    pub bg: Color,
    pub style: Style,
    /// The frame is somewhere in the scrolling text, so rows can only be reached from one another.
    pub relative: bool,
}

const UPPER_HALF: u32 = '▀' as u32;
const LOWER_HALF: u32 = '▄' as u32;

impl Pen {
    /// As it is after a reset of attributes, with the cursor at the frame's first cell.
    pub const fn home(relative: bool) -> Self {
        Self { col: 0, row: 0, fg: Color::DEFAULT, bg: Color::DEFAULT, style: Style::PLAIN, relative }
    }

    #[inline(always)]
    pub fn move_to(&mut self, col: u32, row: u32, out: &mut Bytes<'_>) {
        if row != self.row {
            if row == self.row + 1 && col == 0 {
                out.put(b"\r\n");
                self.col = 0;
            } else if self.relative || (col == self.col && self.row != UNKNOWN) {
                out.csi(row.abs_diff(self.row), if row > self.row { b'B' } else { b'A' });
            } else if col == 0 {
                out.csi(row + 1, b'H');
                self.col = 0;
            } else {
                out.put(b"\x1b[");
                out.number(row + 1);
                out.number(col + 1);
                out.finish(b'H');
                self.col = col;
            }
        }
        match col {
            _ if col == self.col => {}
            0 => out.put(b"\r"),
            _ if col > self.col => out.csi(col - self.col, b'C'),
            _ if col + 1 == self.col => out.put(b"\x08"),
            _ => out.csi(col + 1, b'G'),
        }
        (self.col, self.row) = (col, row);
    }

    /// Whether `cell` is one byte long with the pen as it is.
    #[inline(always)]
    pub fn writes_cheaply(&self, cell: Cell) -> bool {
        let ink_is_right = cell.fg() == self.fg || cell.is_blank();
        cell.glyph() & 0xff_ffff < 0x80 && cell.bg() == self.bg && ink_is_right && cell.style() == self.style
    }

    /// Writes a cell at the cursor. The caller keeps track of the column.
    #[inline(always)]
    pub fn write(&mut self, cell: Cell, out: &mut Bytes<'_>) {
        let is_unseen = cell.is_blank() && self.style.0 & Style::SEEN_ON_SPACE.0 == 0;
        self.write_in(if is_unseen { self.style } else { cell.style() }, cell, out);
    }

    /// Writes a cell in a style that looks the same as its own.
    #[inline(always)]
    pub fn write_in(&mut self, style: Style, cell: Cell, out: &mut Bytes<'_>) {
        let (mut code, mut fg, mut bg) = (cell.glyph() & CODE, cell.fg(), cell.bg());
        if cell.is_blank() {
            fg = self.fg;
        } else if code | (UPPER_HALF ^ LOWER_HALF) == LOWER_HALF && style == Style::PLAIN {
            // The other half block with its colours swapped looks the same, and may need fewer changes.
            let swaps = u8::from(fg == self.bg) + u8::from(bg == self.fg);
            let keeps = u8::from(fg == self.fg) + u8::from(bg == self.bg);
            if swaps > keeps && fg != Color::DEFAULT && bg != Color::DEFAULT {
                (code, fg, bg) = (code ^ UPPER_HALF ^ LOWER_HALF, bg, fg);
            }
        }
        self.set(fg, bg, style, out);
        out.glyph(code);
    }

    #[inline(always)]
    pub fn set(&mut self, fg: Color, bg: Color, style: Style, out: &mut Bytes<'_>) {
        if fg == self.fg && bg == self.bg && style == self.style {
            return;
        }
        out.put(b"\x1b[");
        if style != self.style {
            if !style.contains(self.style) {
                out.byte(0);
                *self = Self { col: self.col, row: self.row, ..Self::home(self.relative) };
            }
            let added = Style::SGR.iter().filter(|(one, _)| style.contains(*one) && !self.style.contains(*one));
            added.for_each(|&(_, parameter)| out.byte(parameter));
        }
        if fg != self.fg {
            out.color(fg, 30);
        }
        if bg != self.bg {
            out.color(bg, 40);
        }
        out.finish(b'm');
        (self.fg, self.bg, self.style) = (fg, bg, style);
    }

    /// Returns to the terminal's own colours, without attributes.
    pub fn reset(&mut self, out: &mut Bytes<'_>) {
        if (self.fg, self.bg, self.style) != (Color::DEFAULT, Color::DEFAULT, Style::PLAIN) {
            out.put(b"\x1b[0m");
            *self = Self { col: self.col, row: self.row, ..Self::home(self.relative) };
        }
    }
}
