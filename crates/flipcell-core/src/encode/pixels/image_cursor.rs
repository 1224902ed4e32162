//! Takes the cursor to where each image goes.

use super::put;

/// How the cells of a picture are reached.
#[derive(Clone, Copy, PartialEq)]
pub enum CursorMoves<'a> {
    /// It has the whole screen.
    Screen,
    /// It is among scrolling text, with the cursor on its first cell. These bytes return there from anywhere.
    Inline { home: &'a str },
}

pub(super) struct ImageCursor<'a> {
    pub out: &'a mut Vec<u8>,
    way: CursorMoves<'a>,
    /// Inline, the cursor's row, if that is known.
    row: Option<i32>,
    is_in_first_column: bool,
}

impl<'a> ImageCursor<'a> {
    pub fn new(way: CursorMoves<'a>, out: &'a mut Vec<u8>) -> Self {
        Self { out, way, row: Some(0), is_in_first_column: true }
    }

    pub fn go_to(&mut self, col: i32, row: i32) {
        let CursorMoves::Inline { home } = self.way else {
            return put(self.out, format_args!("\x1b[{};{}H", row + 1, col + 1));
        };
        if self.row.is_none() {
            self.out.extend_from_slice(home.as_bytes());
        } else if !self.is_in_first_column {
            self.out.push(b'\r');
        }
        // As for inline text, it goes down only by line feeds, and up only by as many.
        match row - self.row.unwrap_or(0) {
            down @ 0.. => self.out.extend(std::iter::repeat_n(b'\n', down as usize)),
            up => put(self.out, format_args!("\x1b[{}A", -up)),
        }
        if col > 0 {
            put(self.out, format_args!("\x1b[{col}C"));
        }
        self.row = Some(row);
        self.is_in_first_column = col == 0;
    }

    /// Text has been written along the row.
    pub fn forget_column(&mut self) {
        self.is_in_first_column = false;
    }

    /// Terminals differ over where an image leaves the cursor.
    pub fn forget_position(&mut self) {
        self.row = None;
    }

    pub fn finish(mut self) {
        if self.way != CursorMoves::Screen {
            self.go_to(0, 0);
        }
    }
}
