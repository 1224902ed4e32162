//! Plays text with escape sequences onto a page that grows as needed. Text art, `fx` and banners are all read here.

mod cells;
pub mod page;
pub mod screen;
pub mod vga;

use crate::color::Color;
use crate::error::Result;
use crate::frame::text_style::TextStyle;
use crate::frame::{self, Cell, Frame, Style};
use crate::geom::Size;
use crate::limits;
use vte::{Params, Perform};

use page::{CursorPosition, Page};

/// Each byte may become a cell, which takes many times the memory.
const MOST_BYTES: u64 = limits::DECODED_BYTES / 16;
const TAB_COLUMNS: usize = 8;
const BACKSPACE: u8 = 0x08;

// The final characters of control sequences, by their names in ECMA-48. Saving and restoring are ANSI.SYS's.
const CURSOR_UP: char = 'A';
const CURSOR_DOWN: char = 'B';
const CURSOR_RIGHT: char = 'C';
const CURSOR_LEFT: char = 'D';
const CURSOR_NEXT_LINE: char = 'E';
const CURSOR_PRECEDING_LINE: char = 'F';
const CURSOR_CHARACTER_ABSOLUTE: char = 'G';
const CURSOR_POSITION: char = 'H';
const CHARACTER_AND_LINE_POSITION: char = 'f';
const ERASE_IN_PAGE: char = 'J';
const ERASE_IN_LINE: char = 'K';
const ERASE_CHARACTER: char = 'X';
const REPEAT: char = 'b';
const LINE_POSITION_ABSOLUTE: char = 'd';
const SELECT_GRAPHIC_RENDITION: char = 'm';
const SAVE_CURSOR: char = 's';
const RESTORE_CURSOR: char = 'u';
/// PabloDraw's own, for colours beyond the sixteen.
const SELECT_RGB: char = 't';
// The final bytes of escape sequences.
const RESET_TO_INITIAL_STATE: u8 = b'c';
const DEC_SAVE_CURSOR: u8 = b'7';
const DEC_RESTORE_CURSOR: u8 = b'8';

// What the parameter of an erasure says.
const TO_THE_END: u16 = 0;
const FROM_THE_START: u16 = 1;
const ALL: u16 = 2;
// What the first parameter of `SELECT_RGB` says.
const PAPER: u16 = 0;
const INK: u16 = 1;

#[derive(Clone, Copy)]
pub struct Rules {
    /// The width of art. Plain text does not wrap.
    pub wrap: Option<u16>,
    /// The VGA palette on black, and wrapping as soon as a line is full.
    pub is_dos: bool,
    pub bold_is_bright: bool,
    /// Blink means a bright background.
    pub ice_colors: bool,
}

impl Rules {
    /// What is where nothing has been written.
    pub fn blank(self) -> Cell {
        self.cell(TextStyle::default(), ' '.into()).canonical()
    }
}

struct AnsiInterpreter {
    rules: Rules,
    page: Page,
    /// Text not yet placed, since the next character may combine with it.
    run: String,
    last_glyph: Option<u32>,
    cursor: CursorPosition,
    saved_cursor: CursorPosition,
    pen: TextStyle,
    is_over_limit: bool,
}

/// The page that the text leaves, which may be [over the limits](Page::check).
pub fn play(text: &str, rules: Rules) -> Result<Page> {
    limits::check(text.len() as u64, MOST_BYTES, "bytes of text")?;
    Ok(interpret(text, rules).page)
}

fn interpret(text: &str, rules: Rules) -> AnsiInterpreter {
    let mut interpreter = AnsiInterpreter {
        rules,
        page: Page::new(rules.blank(), rules.wrap.is_some()),
        run: String::new(),
        last_glyph: None,
        cursor: CursorPosition::default(),
        saved_cursor: CursorPosition::default(),
        pen: TextStyle::default(),
        is_over_limit: false,
    };
    _ = vte::Parser::new().advance_until_terminated(&mut interpreter, text.as_bytes());
    interpreter.place_run();
    interpreter
}

impl Frame {
    /// Text as a terminal of `cols` columns would show it, in a frame that is no wider than it needs.
    ///
    /// Colours, styles, cursor moves, backspaces and erasing are obeyed. It is cut to the largest stage.
    pub fn from_ansi(text: &str, cols: u16) -> Self {
        let wrap = Some(cols.clamp(1, limits::STAGE.cols));
        let rules = Rules { wrap, is_dos: false, bold_is_bright: false, ice_colors: false };
        let AnsiInterpreter { page, cursor, .. } = interpret(text, rules);
        // Blank lines at the end count too.
        let rows = page.end.row.max(cursor.row).min(limits::STAGE.rows.into());
        page.last_frame(Size::new(page.end.col.min(limits::STAGE.cols.into()) as u16, rows as u16))
    }
}

impl AnsiInterpreter {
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

    fn place(&mut self, glyph: u32) {
        let cell = self.rules.cell(self.pen, glyph);
        self.wrap_for(cell.width());
        self.page.put(self.cursor, cell);
        self.cursor.col += cell.width();
        // DOS wraps as soon as a line is full, without waiting for another character.
        self.wrap_for(if self.rules.is_dos { 1 } else { 0 });
        self.last_glyph = Some(glyph);
    }

    fn place_run(&mut self) {
        let run = std::mem::take(&mut self.run);
        for glyph in frame::glyphs(&run) {
            self.place(glyph);
        }
        self.is_over_limit = self.page.check().is_err();
    }

    /// What erasing leaves: the pen's background, and nothing else of it.
    fn erased(&self) -> Cell {
        self.rules.cell(TextStyle { fg: None, style: Style::PLAIN, ..self.pen }, ' '.into()).canonical()
    }

    fn erase_in_line(&mut self, part: u16) {
        let cols = match part {
            TO_THE_END => self.cursor.col..usize::MAX,
            FROM_THE_START => 0..self.cursor.col + 1,
            _ => 0..usize::MAX,
        };
        self.page.erase(self.cursor.row, cols, self.erased());
    }

    fn erase_in_page(&mut self, part: u16) {
        match part {
            TO_THE_END => self.page.erase_rows(self.cursor.row + 1..usize::MAX),
            FROM_THE_START => self.page.erase_rows(0..self.cursor.row),
            ALL => {
                self.page.clear();
                self.cursor = CursorPosition::default();
                return;
            }
            _ => return,
        }
        self.erase_in_line(part);
    }

    fn select_rgb(&mut self, numbers: &[u16]) {
        let &[which, r, g, b] = numbers else { return };
        let color = Some(Color::rgb(r as u8, g as u8, b as u8));
        match which {
            PAPER => self.pen.bg = color,
            INK => self.pen.fg = color,
            _ => {}
        }
    }
}

impl Perform for AnsiInterpreter {
    fn print(&mut self, c: char) {
        if !c.is_control() {
            self.run.push(c);
        }
    }

    fn terminated(&self) -> bool {
        self.is_over_limit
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

    fn esc_dispatch(&mut self, intermediates: &[u8], _: bool, byte: u8) {
        self.place_run();
        match (intermediates, byte) {
            ([], RESET_TO_INITIAL_STATE) => {
                self.pen = TextStyle::default();
                self.erase_in_page(ALL);
            }
            ([], DEC_SAVE_CURSOR) => self.saved_cursor = self.cursor,
            ([], DEC_RESTORE_CURSOR) => self.cursor = self.saved_cursor,
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], _: bool, action: char) {
        self.place_run();
        if !intermediates.is_empty() {
            return;
        }
        let number = |index: usize| params.iter().nth(index).map_or(0, |param| param[0]);
        // Counts and positions start at 1, and one that is missing or 0 means 1.
        let count = usize::from(number(0).max(1));
        let CursorPosition { col, row } = self.cursor;
        match action {
            SELECT_GRAPHIC_RENDITION => self.pen.select_graphics(params),
            SELECT_RGB => self.select_rgb(&params.iter().map(|param| param[0]).collect::<Vec<_>>()),
            CURSOR_UP => self.cursor.row = row.saturating_sub(count),
            CURSOR_DOWN => self.cursor.row += count,
            CURSOR_RIGHT => self.cursor.col = (col + count).min(self.rules.wrap.map_or(usize::MAX, usize::from)),
            CURSOR_LEFT => self.cursor.col = col.saturating_sub(count),
            CURSOR_NEXT_LINE => self.cursor = CursorPosition { col: 0, row: row + count },
            CURSOR_PRECEDING_LINE => self.cursor = CursorPosition { col: 0, row: row.saturating_sub(count) },
            CURSOR_CHARACTER_ABSOLUTE => self.cursor.col = count - 1,
            LINE_POSITION_ABSOLUTE => self.cursor.row = count - 1,
            CURSOR_POSITION | CHARACTER_AND_LINE_POSITION => {
                self.cursor = CursorPosition { row: count - 1, col: number(1).saturating_sub(1).into() };
                if self.cursor == CursorPosition::default() {
                    self.page.go_home();
                }
            }
            ERASE_IN_PAGE => self.erase_in_page(number(0)),
            ERASE_IN_LINE => self.erase_in_line(number(0)),
            ERASE_CHARACTER => self.page.erase(row, col..col + count, self.erased()),
            REPEAT => {
                for glyph in self.last_glyph.into_iter().cycle().take(count) {
                    self.place(glyph);
                }
            }
            SAVE_CURSOR => self.saved_cursor = self.cursor,
            RESTORE_CURSOR => self.cursor = self.saved_cursor,
            _ => {}
        }
    }
}
