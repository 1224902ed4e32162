//! Writes control sequences and glyphs. The names of the sequences are those of ECMA-48.

use crate::color::{Color, FIRST_BRIGHT, FIRST_FIXED};
use crate::frame::glyph;

/// The most bytes that one cell can need: a move, a whole SGR sequence and a cluster.
pub(super) const MOST_PER_CELL: usize = 192;

/// Bytes are held until there are this many, which spares a copy for each few.
pub(super) const MOST_HELD: usize = 2048;

/// What every control sequence begins with.
pub(super) const CSI: &[u8; 2] = b"\x1b[";

/// The last byte of a control sequence, which says what it does.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum FinalByte {
    InsertCharacters = b'@',
    CursorUp = b'A',
    CursorDown = b'B',
    CursorRight = b'C',
    CursorColumn = b'G',
    CursorPosition = b'H',
    DeleteLines = b'M',
    DeleteCharacters = b'P',
    /// SGR, which sets colours and attributes.
    GraphicRendition = b'm',
    /// DEC's DECSTBM.
    ScrollRegion = b'r',
}

/// What a colour is for, as the SGR parameter that makes it black.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum ColorRole {
    Text = 30,
    Background = 40,
}

// How far other SGR parameters are from a layer's black.
const TO_DEFAULT: u8 = 9;
const TO_BRIGHT_BLACK: u8 = 60;

/// A number's digits and a `;`, padded so that one instruction copies them.
#[derive(Clone, Copy)]
struct Decimal {
    text: [u8; 4],
    len: u8,
}

const DECIMALS: [Decimal; 256] = {
    let mut table = [Decimal { text: [0; 4], len: 0 }; 256];
    let mut number = 0;
    while number < table.len() {
        let hundreds = digit(number as u32 / 100);
        let tens = digit(number as u32 / 10);
        let ones = digit(number as u32);
        table[number] = match number {
            0..10 => Decimal { text: [ones, b';', 0, 0], len: 2 },
            10..100 => Decimal { text: [tens, ones, b';', 0], len: 3 },
            _ => Decimal { text: [hundreds, tens, ones, b';'], len: 4 },
        };
        number += 1;
    }
    table
};

/// The last decimal digit of a number.
#[inline(always)]
const fn digit(number: u32) -> u8 {
    b'0' + (number % 10) as u8
}

/// A buffer with room made beforehand, so that writing needs no check of capacity.
pub(super) struct OutputBuffer<'a> {
    pub buffer: &'a mut [u8],
    pub len: usize,
    /// Where they go in the end.
    pub sink: &'a mut Vec<u8>,
}

impl<'a> OutputBuffer<'a> {
    pub fn new(buffer: &'a mut [u8], sink: &'a mut Vec<u8>) -> Self {
        Self { buffer, len: 0, sink }
    }

    /// Moves what has been written to the sink.
    #[inline(always)]
    pub fn flush(&mut self) {
        self.sink.extend_from_slice(&self.buffer[..self.len]);
        self.len = 0;
    }

    /// Sees to it that the longest row would fit.
    #[inline(always)]
    pub fn make_room(&mut self) {
        if self.len > MOST_HELD {
            self.flush();
        }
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
    pub fn byte(&mut self, value: u8) {
        let decimal = &DECIMALS[usize::from(value)];
        self.put_first(&decimal.text, usize::from(decimal.len));
    }

    /// A parameter that may be as large as any row or column.
    #[inline(always)]
    pub fn number(&mut self, value: u32) {
        if let Ok(byte) = u8::try_from(value) {
            return self.byte(byte);
        }
        // The hundreds, without their `;`, and then the last two digits.
        self.byte((value / 100) as u8);
        self.len -= 1;
        self.put(&[digit(value / 10), digit(value), b';']);
    }

    /// Ends a control sequence that has at least one parameter.
    #[inline(always)]
    pub fn finish(&mut self, command: FinalByte) {
        self.buffer[self.len - 1] = command as u8;
    }

    /// A control sequence with one parameter, which is left out if it is the default of 1.
    #[inline(always)]
    pub fn csi(&mut self, parameter: u32, command: FinalByte) {
        self.put(CSI);
        if parameter == 1 {
            return self.put(&[command as u8]);
        }
        self.number(parameter);
        self.finish(command);
    }

    /// The SGR parameters that set a colour.
    #[inline(always)]
    pub fn color(&mut self, color: Color, layer: ColorRole) {
        let black = layer as u8;
        let tens = b'0' + black / 10;
        if color.is_rgb() {
            return self.rgb(color, tens);
        }
        match color.palette_index() {
            None => self.byte(black + TO_DEFAULT),
            Some(index @ 0..FIRST_BRIGHT) => self.byte(black + index),
            Some(index @ FIRST_BRIGHT..FIRST_FIXED) => self.byte(black + TO_BRIGHT_BLACK + (index - FIRST_BRIGHT)),
            Some(index) => {
                self.put(&[tens, b'8', b';', b'5', b';']);
                self.byte(index);
            }
        }
    }

    /// `38;2;r;g;b;` or `48;2;r;g;b;`, of which `tens` is the first digit.
    #[inline(always)]
    fn rgb(&mut self, color: Color, tens: u8) {
        // Taking the room first, and bounding each length by a mask, leaves one check in place of four.
        const ROOM: usize = 24;
        const LENGTH_MASK: u8 = 0b111;

        let room = &mut self.buffer[self.len..][..ROOM];
        let padded_start = [tens, b'8', b';', b'2', b';', 0, 0, 0];
        room[..padded_start.len()].copy_from_slice(&padded_start);
        let mut len = "38;2;".len();
        for decimal in color.channels().map(|channel| DECIMALS[usize::from(channel)]) {
            room[len..len + decimal.text.len()].copy_from_slice(&decimal.text);
            len += usize::from(decimal.len & LENGTH_MASK);
        }
        self.len += len;
    }

    /// A glyph in UTF-8. ASCII takes one byte, and blocks, lines and braille three.
    #[inline(always)]
    pub fn glyph(&mut self, code: u32) {
        match code {
            0..0x80 => self.put(&[code as u8]),
            0x800..0x1_0000 => {
                let lead = 0b1110_0000 | (code >> 12);
                let continuation = |bits: u32| 0b1000_0000 | (bits & 0b11_1111);
                let padded = [lead, continuation(code >> 6), continuation(code), 0];
                self.put_first(&padded.map(|byte| byte as u8), 3);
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
