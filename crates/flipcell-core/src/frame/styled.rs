//! Lines of cells from a coloured message, which must not be able to move the cursor.

use vte::{Params, Perform};

use super::text_style::TextStyle;
use super::{Cell, glyphs};
use crate::limits;

pub const TAB_STOP: usize = 8;

/// A line's glyphs, of which a wide one is a single cell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StyledLine {
    pub cells: Vec<Cell>,
    pub width: usize,
}

/// The lines of `text`, as far as the largest stage could show them.
///
/// Colours and styles are obeyed, and so are newlines and tabs. Every other escape sequence and control is dropped.
pub fn lines(text: &str) -> Vec<StyledLine> {
    let mut reader = StyledTextParser::default();
    vte::Parser::new().advance(&mut reader, text.as_bytes());
    reader.end_run();
    if reader.line.width > 0 {
        reader.end_line();
    }
    reader.lines
}

#[derive(Default)]
struct StyledTextParser {
    lines: Vec<StyledLine>,
    line: StyledLine,
    /// The characters since the pen last changed. They are cut into glyphs together, since several may make one.
    run: String,
    pen: TextStyle,
}

impl StyledTextParser {
    fn end_run(&mut self) {
        for glyph in glyphs(&self.run) {
            if self.line.width >= limits::STAGE.cols.into() {
                break;
            }
            let cell = self.pen.ink(glyph);
            self.line.cells.push(cell);
            self.line.width += cell.width();
        }
        self.run.clear();
    }

    fn end_line(&mut self) {
        self.end_run();
        let line = std::mem::take(&mut self.line);
        if self.lines.len() < limits::STAGE.rows.into() {
            self.lines.push(line);
        }
    }
}

impl Perform for StyledTextParser {
    fn print(&mut self, c: char) {
        if !c.is_control() {
            self.run.push(c);
        }
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\n' => self.end_line(),
            b'\t' => {
                self.end_run();
                self.run = " ".repeat(TAB_STOP - self.line.width % TAB_STOP);
            }
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], _: bool, action: char) {
        if action == 'm' && intermediates.is_empty() {
            self.end_run();
            self.pen.select_graphics(params);
        }
    }
}
