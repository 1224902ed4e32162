//! The terminal's cursor and colours, and the shortest bytes that change them.

use std::mem::swap;

use super::bytes::{CSI, ColorRole, FinalByte, OutputBuffer};
use crate::color::Color;
use crate::frame::{Cell, Style};

/// Marks a column or row that the terminal may have at any value. It is far past any real one, and safe to add to.
pub(super) const UNKNOWN: u32 = u32::MAX >> 8;

const UPPER_HALF: u32 = '▀' as u32;
const LOWER_HALF: u32 = '▄' as u32;
/// The one bit in which their codes differ.
const WHICH_HALF: u32 = UPPER_HALF ^ LOWER_HALF;

#[inline(always)]
pub(super) fn is_half_block(code: u32) -> bool {
    code | WHICH_HALF == LOWER_HALF
}

#[inline(always)]
pub(super) fn other_half(code: u32) -> u32 {
    code ^ WHICH_HALF
}

// Parameters of SGR.
const RESET_ALL: u8 = 0;
const NORMAL_INTENSITY: u8 = 22;

/// What the terminal is known to have set, and how it must be spoken to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pen {
    pub col: u32,
    pub row: u32,
    pub fg: Color,
    pub bg: Color,
    pub style: Style,
    /// The frame is somewhere in the scrolling text, so rows can only be reached from one another.
    pub relative: bool,
    /// Bold stands for a bright colour, so it comes and goes too often to be ended by a whole reset.
    pub bold_is_bright: bool,
    /// The terminal saves rows that leave the screen, and none should.
    pub spares_scrollback: bool,
}

impl Pen {
    /// As it is after a reset of attributes, with the cursor at the frame's first cell.
    pub const HOME: Self = Self {
        col: 0,
        row: 0,
        fg: Color::DEFAULT,
        bg: Color::DEFAULT,
        style: Style::PLAIN,
        relative: false,
        bold_is_bright: false,
        spares_scrollback: false,
    };

    /// [`HOME`](Self::HOME), for the same terminal.
    pub fn at_home(self) -> Self {
        Self { col: 0, row: 0, ..self.plain() }
    }

    /// As it is after a reset of attributes.
    #[inline(always)]
    fn plain(self) -> Self {
        Self { fg: Color::DEFAULT, bg: Color::DEFAULT, style: Style::PLAIN, ..self }
    }

    pub fn forget_column(&mut self) {
        self.col = UNKNOWN;
    }

    pub fn forget_position(&mut self) {
        self.col = UNKNOWN;
        self.row = UNKNOWN;
    }

    #[inline(always)]
    pub fn move_to(&mut self, col: u32, row: u32, out: &mut OutputBuffer<'_>) {
        if row != self.row {
            self.move_to_row(col, row, out);
        }
        match col {
            _ if col == self.col => {}
            0 => out.put(b"\r"),
            _ if col > self.col => out.csi(col - self.col, FinalByte::CursorRight),
            _ if col + 1 == self.col => out.put(b"\x08"),
            _ => out.csi(col + 1, FinalByte::CursorColumn),
        }
        self.col = col;
        self.row = row;
    }

    /// Goes down by line feeds. In a window that has just become shorter a cursor movement would stop at the bottom,
    /// and the way back would then lead past the frame's top, into someone else's lines.
    pub fn feed_lines_to(&mut self, row: u32, out: &mut OutputBuffer<'_>) {
        if row > self.row {
            out.put(b"\r");
            for _ in self.row..row {
                out.put(b"\n");
            }
            self.col = 0;
            self.row = row;
        }
    }

    /// Goes to another row, and to the column as well where one sequence can do both.
    #[inline(always)]
    fn move_to_row(&mut self, col: u32, row: u32, out: &mut OutputBuffer<'_>) {
        if row == self.row + 1 && col == 0 {
            out.put(b"\r\n");
            self.col = 0;
        } else if self.relative || (self.col.wrapping_sub(col) <= 1 && self.row != UNKNOWN) {
            let direction = if row > self.row { FinalByte::CursorDown } else { FinalByte::CursorUp };
            out.csi(row.abs_diff(self.row), direction);
        } else if col == 0 {
            out.csi(row + 1, FinalByte::CursorPosition);
            self.col = 0;
        } else {
            out.put(CSI);
            out.number(row + 1);
            out.number(col + 1);
            out.finish(FinalByte::CursorPosition);
            self.col = col;
        }
    }

    /// Whether `cell` is one byte long with the pen as it is.
    #[inline(always)]
    pub fn writes_cheaply(&self, cell: Cell) -> bool {
        let ink_is_right = cell.fg() == self.fg || cell.is_blank();
        cell.is_ascii() && cell.bg() == self.bg && ink_is_right && cell.style() == self.style
    }

    /// Writes a cell at the cursor. The caller keeps track of the column.
    #[inline(always)]
    pub fn write(&mut self, cell: Cell, out: &mut OutputBuffer<'_>) {
        let style = if cell.is_blank() { self.style_for_blank() } else { cell.style() };
        self.write_in(style, cell, out);
    }

    /// Its own style, unless that would show.
    #[inline(always)]
    pub fn style_for_blank(&self) -> Style {
        if self.style.intersects(Style::SEEN_ON_SPACE) { Style::PLAIN } else { self.style }
    }

    /// Writes a cell in a style that looks the same as its own.
    #[inline(always)]
    pub fn write_in(&mut self, style: Style, cell: Cell, out: &mut OutputBuffer<'_>) {
        let mut code = cell.code();
        let mut fg = cell.fg();
        let mut bg = cell.bg();
        if cell.is_blank() {
            fg = self.fg;
        } else if is_half_block(code) && style == Style::PLAIN {
            // The other half block, with the colours swapped, looks the same and may need fewer changes.
            let right_if_swapped = u8::from(fg == self.bg) + u8::from(bg == self.fg);
            let right_as_they_are = u8::from(fg == self.fg) + u8::from(bg == self.bg);
            if right_if_swapped > right_as_they_are && fg != Color::DEFAULT && bg != Color::DEFAULT {
                code = other_half(code);
                swap(&mut fg, &mut bg);
            }
        }
        self.set(fg, bg, style, out);
        out.glyph(code);
    }

    #[inline(always)]
    pub fn set(&mut self, fg: Color, bg: Color, style: Style, out: &mut OutputBuffer<'_>) {
        if fg == self.fg && bg == self.bg && style == self.style {
            return;
        }
        out.put(CSI);
        if style != self.style {
            self.change_style(style, out);
        }
        if fg != self.fg {
            out.color(fg, ColorRole::Text);
        }
        if bg != self.bg {
            out.color(bg, ColorRole::Background);
        }
        out.finish(FinalByte::GraphicRendition);
        self.fg = fg;
        self.bg = bg;
    }

    /// Writes the SGR parameters that lead to another style, which may reset the colours.
    #[inline(always)]
    fn change_style(&mut self, style: Style, out: &mut OutputBuffer<'_>) {
        let removed = self.style.without(style);
        if removed == Style::BOLD && self.bold_is_bright {
            out.byte(NORMAL_INTENSITY);
        } else if removed != Style::PLAIN {
            out.byte(RESET_ALL);
            *self = self.plain();
        }
        let added = style.without(self.style);
        for (attribute, parameter) in Style::SGR {
            if added.contains(attribute) {
                out.byte(parameter);
            }
        }
        self.style = style;
    }

    /// Returns to the terminal's own colours, without attributes.
    pub fn reset(&mut self, out: &mut OutputBuffer<'_>) {
        if self.fg != Color::DEFAULT || self.bg != Color::DEFAULT || self.style != Style::PLAIN {
            out.put(b"\x1b[0m");
            *self = self.plain();
        }
    }
}
