//! Plays text with escape sequences onto a page that grows as needed.

use vte::{Params, Perform};

use super::Budget;
use crate::error::Result;
use crate::frame::pen::Pen;
use crate::frame::{self, Cell, Frame};
use crate::limits;
use crate::sprite::Sprite;

/// Each byte may become a cell, which takes many times the memory.
const MOST_BYTES: u64 = limits::DECODED_BYTES / 16;
const TAB_COLUMNS: usize = 8;
const BACKSPACE: u8 = 0x08;

// The final characters of control sequences, by their names in ECMA-48. Saving and restoring are ANSI.SYS's.
const CURSOR_UP: char = 'A';
const CURSOR_DOWN: char = 'B';
const CURSOR_RIGHT: char = 'C';
const CURSOR_LEFT: char = 'D';
const CURSOR_CHARACTER_ABSOLUTE: char = 'G';
const CURSOR_POSITION: char = 'H';
const CHARACTER_AND_LINE_POSITION: char = 'f';
const ERASE_IN_PAGE: char = 'J';
const SELECT_GRAPHIC_RENDITION: char = 'm';
const SAVE_CURSOR: char = 's';
const RESTORE_CURSOR: char = 'u';
/// The parameter of [`ERASE_IN_PAGE`] that erases all of it.
const WHOLE_PAGE: usize = 2;

#[derive(Clone, Copy)]
pub struct Rules {
    /// The width of art. Plain text does not wrap.
    pub wrap: Option<u16>,
    /// The VGA palette on black, bold as brightness, and wrapping as soon as a line is full.
    pub is_dos: bool,
    /// Blink means a bright background.
    pub ice_colors: bool,
}

#[derive(Clone, Copy, Default)]
struct Place {
    col: usize,
    row: usize,
}

struct Page {
    rules: Rules,
    /// Each cell written, in order.
    cells: Vec<(Place, Cell)>,
    /// Text not yet placed, since the next character may combine with it.
    run: String,
    cursor: Place,
    saved_cursor: Place,
    pen: Pen,
}

pub fn read(text: &str, rules: Rules, budget: &mut Budget) -> Result<Sprite> {
    limits::check(text.len() as u64, MOST_BYTES, "bytes of text")?;
    let mut page = Page {
        rules,
        cells: Vec::new(),
        run: String::new(),
        cursor: Place::default(),
        saved_cursor: Place::default(),
        pen: Pen::default(),
    };
    vte::Parser::new().advance(&mut page, text.as_bytes());
    page.place_run();

    let end = page.end();
    let cols = rules.wrap.map_or(end.col as u64, u64::from);
    let size = budget.add(cols, end.row as u64)?;
    let mut frame = Frame::new(size.cols, size.rows);
    let blank = Pen::default().cell(' '.into(), rules).canonical();
    frame.cells.fill(blank.0);
    for (place, cell) in page.cells {
        if let Ok(col) = place.col.try_into()
            && let Ok(row) = place.row.try_into()
        {
            frame.set(col, row, cell);
        }
    }
    Ok(Sprite::from_frame(&frame))
}

impl Page {
    /// The first column and the first row past all that is written.
    fn end(&self) -> Place {
        let mut end = Place::default();
        for (place, cell) in &self.cells {
            // Spaces at the end of a line of plain text cannot be seen, so they must not change its size.
            if self.rules.wrap.is_some() || *cell != Cell::BLANK {
                end.col = end.col.max(place.col + cell.width());
                end.row = end.row.max(place.row + 1);
            }
        }
        end
    }

    fn new_line(&mut self) {
        self.cursor.col = 0;
        self.cursor.row += 1;
    }

    /// Goes to the next line unless `width` more columns fit on this one.
    fn wrap_for(&mut self, width: usize) {
        if self.rules.wrap.is_some_and(|wrap| self.cursor.col + width > wrap.into()) {
            self.new_line();
        }
    }

    fn place_run(&mut self) {
        let run = std::mem::take(&mut self.run);
        for glyph in frame::glyphs(&run) {
            let cell = self.pen.cell(glyph, self.rules);
            self.wrap_for(cell.width());
            self.cells.push((self.cursor, cell));
            self.cursor.col += cell.width();
            // DOS wraps as soon as a line is full, without waiting for another character.
            self.wrap_for(if self.rules.is_dos { 1 } else { 0 });
        }
    }
}

impl Perform for Page {
    fn print(&mut self, c: char) {
        self.run.push(c);
    }

    fn execute(&mut self, byte: u8) {
        self.place_run();
        match byte {
            b'\n' => self.new_line(),
            b'\r' => self.cursor.col = 0,
            b'\t' => self.cursor.col = (self.cursor.col + 1).next_multiple_of(TAB_COLUMNS),
            BACKSPACE => self.cursor.col = self.cursor.col.saturating_sub(1),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], _: bool, action: char) {
        self.place_run();
        if !intermediates.is_empty() {
            return;
        }
        // Counts and positions start at 1, and one that is missing or 0 means 1.
        let number = |index: usize| params.iter().nth(index).map_or(1, |param| usize::from(param[0]).max(1));
        let first = number(0);
        match action {
            SELECT_GRAPHIC_RENDITION => self.pen.select_graphics(params),
            CURSOR_UP => self.cursor.row = self.cursor.row.saturating_sub(first),
            CURSOR_DOWN => self.cursor.row += first,
            CURSOR_RIGHT => {
                let margin = self.rules.wrap.map_or(usize::MAX, usize::from);
                self.cursor.col = (self.cursor.col + first).min(margin);
            }
            CURSOR_LEFT => self.cursor.col = self.cursor.col.saturating_sub(first),
            CURSOR_CHARACTER_ABSOLUTE => self.cursor.col = first - 1,
            CURSOR_POSITION | CHARACTER_AND_LINE_POSITION => self.cursor = Place { row: first - 1, col: number(1) - 1 },
            ERASE_IN_PAGE if first == WHOLE_PAGE => {
                self.cells.clear();
                self.cursor = Place::default();
            }
            SAVE_CURSOR => self.saved_cursor = self.cursor,
            RESTORE_CURSOR => self.cursor = self.saved_cursor,
            _ => {}
        }
    }
}
