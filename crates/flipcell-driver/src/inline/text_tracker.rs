//! Follows the text that is printed above a picture, to know where the room beneath it begins.

use std::fmt;

use flipcell_core::frame::styled::TAB_STOP;
use flipcell_core::frame::text_style::TextStyle;
use flipcell_core::geom::Size;
use unicode_width::UnicodeWidthChar;
use vte::{Params, Parser, Perform};

use super::column::Column;

/// What questions end with.
const PROMPT_ENDS: &str = "?:>])$#›»❯…";
/// The private modes that switch to the alternate screen.
const ALTERNATE_SCREENS: [u16; 3] = [47, 1047, 1049];
/// How many columns terminals can differ by over one character that joins or changes an emoji.
const EMOJI_DOUBT: u32 = 2;

/// The glyph just before the cursor, as it would have to be written again.
#[derive(Clone, Copy, Debug)]
pub(super) struct LastGlyph {
    pub character: char,
    pub cells: u32,
    pub pen: TextStyle,
}

impl LastGlyph {
    /// What writes it again, and then goes back to the colours of `pen`.
    pub fn written_again(self, pen: TextStyle) -> String {
        if self.pen == pen {
            return self.character.to_string();
        }
        format!("{}{}{}", self.pen.sequence(), self.character, pen.sequence())
    }
}

/// What the text has made of the terminal.
#[derive(Debug)]
pub(super) struct TextState {
    pub column: Column,
    pub pen: TextStyle,
    pub last_glyph: Option<LastGlyph>,
    /// The rows of text below the cursor's, which a program that redraws its lines has gone back over.
    pub rows_below: u16,
    /// The rows that the window is known to have below the cursor's, whatever is on them.
    pub room_below: u16,
    /// The terminal may have dropped the images that it held, as it does when the screen is cleared.
    pub has_cleared: bool,
    /// How often the whole screen has been cleared.
    pub screens_cleared: u64,
    /// How often everything from the cursor down has been erased.
    pub erasures_below: u64,
    /// The line has gone back to its start, as a progress bar's does.
    pub is_being_redrawn: bool,
    /// The columns of the cursor's row that may hold text.
    extent: u32,
    height: u16,
    last_visible: char,
    is_on_alternate_screen: bool,
    has_margins: bool,
    /// The terminal has one place for a saved cursor, and the text is using it.
    has_saved_cursor: bool,
    /// The last byte ended a character or a sequence.
    is_whole: bool,
    /// The latest text may have touched another row than the one that it began on.
    has_left_row: bool,
}

pub(super) struct TextTracker {
    parser: Box<Parser>,
    pub text_state: TextState,
}

impl TextTracker {
    pub fn new(window: Size) -> Self {
        let text_state = TextState {
            column: Column::new(window.cols),
            pen: TextStyle::default(),
            last_glyph: None,
            rows_below: 0,
            room_below: 0,
            has_cleared: false,
            screens_cleared: 0,
            erasures_below: 0,
            is_being_redrawn: false,
            extent: 0,
            height: window.rows,
            last_visible: ' ',
            is_on_alternate_screen: false,
            has_margins: false,
            has_saved_cursor: false,
            is_whole: true,
            has_left_row: false,
        };
        Self { parser: Box::default(), text_state }
    }

    /// Follows some text, and says whether it surely keeps to the cursor's row.
    pub fn follow(&mut self, text: &[u8]) -> bool {
        let Some((last, most)) = text.split_last() else { return true };
        self.text_state.has_left_row = false;
        self.parser.advance(&mut self.text_state, most);
        self.text_state.is_whole = false;
        self.parser.advance(&mut self.text_state, &[*last]);
        self.text_state.is_whole && !self.text_state.has_left_row
    }
}

impl fmt::Debug for TextTracker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text_state.fmt(f)
    }
}

impl TextState {
    /// Whether the cursor is at the start of a line, with nothing from there on.
    pub fn is_line_empty(&self) -> bool {
        self.extent == 0 && self.column.get() == 0 && self.rows_below == 0
    }

    /// Whether the cursor's row has text to the right of it, as a progress bar that has gone back does.
    pub fn has_text_ahead(&self) -> bool {
        self.extent > self.column.get()
    }

    pub fn looks_like_prompt(&self) -> bool {
        self.column.get() > 0 && !self.has_text_ahead() && PROMPT_ENDS.contains(self.last_visible)
    }

    /// Whether sequences of ours can go between this text and the next.
    pub fn allows_drawing(&self) -> bool {
        self.is_between_sequences() && !self.has_taken_screen()
    }

    /// Whether the last byte ended a character or a sequence.
    pub fn is_between_sequences(&self) -> bool {
        self.is_whole
    }

    /// Whether the text is using what a picture needs: the main screen, its scrolling region or the saved cursor.
    pub fn has_taken_screen(&self) -> bool {
        self.is_on_alternate_screen || self.has_margins || self.has_saved_cursor
    }

    /// The cursor has been taken to a fresh line.
    pub fn start_afresh(&mut self) {
        self.rows_below = 0;
        self.line_feed();
    }

    pub fn resize(&mut self, window: Size) {
        self.height = window.rows;
        let old_width = self.column.width();
        let width = u32::from(window.cols);
        if width == old_width {
            return;
        }
        let has_text_ahead = self.has_text_ahead();
        // Rewrapping may turn each row into several. Counting too many leaves a stale picture, and too few erases.
        let from_this_row = if has_text_ahead { (self.extent - 1) / width } else { 0 };
        let rows_below = u32::from(self.rows_below) * old_width.div_ceil(width) + from_this_row;
        self.rows_below = rows_below.min(self.height.into()) as u16;
        self.column.resize(window.cols);
        self.extent = if has_text_ahead { self.extent.min(width) } else { self.column.get() };
    }

    fn line_feed(&mut self) {
        self.column.start_line();
        self.is_being_redrawn = false;
        self.last_visible = ' ';
        self.last_glyph = None;
        self.go_down(1);
    }

    fn go_down(&mut self, rows: u16) {
        self.extent = if rows <= self.rows_below { self.column.width() } else { 0 };
        self.rows_below = self.rows_below.saturating_sub(rows);
        self.room_below = self.room_below.saturating_sub(rows);
        self.has_left_row = true;
    }

    fn go_up(&mut self, rows: u16) {
        self.extent = self.column.width();
        self.rows_below = self.rows_below.saturating_add(rows).min(self.height);
        self.has_left_row = true;
    }

    /// Erases in the row, by the parameter that EL and ED share.
    fn erase(&mut self, part: u16) {
        match part {
            0 => self.extent = self.extent.min(self.column.get()),
            2 => self.extent = 0,
            _ => {}
        }
    }

    fn move_cursor(&mut self, action: char, first: u16, second: u16) {
        let count = first.max(1);
        match action {
            'A' | 'F' => self.go_up(count),
            'B' | 'E' => self.go_down(count),
            // Nothing is known of the row, so any number may be below it.
            'H' | 'f' | 'd' => self.go_up(self.height),
            _ => {}
        }
        let count = u32::from(count);
        match action {
            'C' => self.column.shift(|col| col + count),
            'D' => self.column.shift(|col| col.saturating_sub(count)),
            'E' | 'F' => self.column.set(0),
            'G' => self.column.set(count - 1),
            'H' | 'f' => self.column.set(second.saturating_sub(1).into()),
            _ => self.column.shift(|col| col),
        }
    }
}

impl Perform for TextState {
    fn print(&mut self, character: char) {
        self.is_whole = true;
        let cells = character.width().unwrap_or(0) as u32;
        let alters_emoji = matches!(character, '\u{200d}' | '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}');
        if alters_emoji {
            self.column.doubt(EMOJI_DOUBT);
        }
        if self.column.advance(cells) {
            self.go_down(1);
        }
        self.extent = self.extent.max(self.column.get());
        // The last character of a cluster cannot be written again by itself, and a broken one has no width to trust.
        let is_flag_half = matches!(character, '\u{1f1e6}'..='\u{1f1ff}');
        let stands_alone = cells > 0 && !alters_emoji && !is_flag_half && character != char::REPLACEMENT_CHARACTER;
        let follows_joiner = self.last_visible == '\u{200d}';
        self.last_glyph = (stands_alone && !follows_joiner).then_some(LastGlyph { character, cells, pen: self.pen });
        if character != ' ' {
            self.last_visible = character;
        }
    }

    fn execute(&mut self, byte: u8) {
        const TAB: u32 = TAB_STOP as u32;
        self.is_whole = true;
        match byte {
            b'\n' | b'\x0b' | b'\x0c' => self.line_feed(),
            b'\r' => {
                self.column.set(0);
                self.is_being_redrawn = true;
            }
            b'\x08' => self.column.shift(|col| col.saturating_sub(1)),
            b'\t' => self.column.shift(|col| (col / TAB + 1) * TAB),
            _ => return,
        }
        self.last_glyph = None;
    }

    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], _: bool, action: char) {
        self.is_whole = true;
        let mut numbers = params.iter().map(|param| param[0]);
        let first = numbers.next().unwrap_or(0);
        let second = numbers.next().unwrap_or(0);
        match (intermediates, action) {
            ([], 'm') => return self.pen.select_graphics(params),
            ([b'?'], 'h' | 'l') if ALTERNATE_SCREENS.contains(&first) => {
                self.is_on_alternate_screen = action == 'h';
                self.has_saved_cursor = false;
                self.start_afresh();
            }
            ([_, ..], _) => return,
            ([], 'A'..='H' | 'f' | 'd') => self.move_cursor(action, first, second),
            ([], 'K') => self.erase(first),
            ([], 'J') => {
                self.has_cleared |= first >= 2;
                self.screens_cleared += u64::from(first == 2);
                self.erasures_below += u64::from(first == 0);
                self.erase(first);
                self.rows_below = if matches!(first, 0 | 2) { 0 } else { self.rows_below };
                self.has_left_row = true;
            }
            ([], 'L') => self.go_up(first.max(1)),
            ([], 'r') => {
                self.has_margins = second > 0 && second < self.height;
                self.move_cursor('H', 1, 1);
            }
            ([], 's') => {
                self.has_saved_cursor = true;
                self.has_left_row = true;
            }
            ([], _) => self.has_left_row = true,
        }
        self.last_glyph = None;
    }

    fn esc_dispatch(&mut self, intermediates: &[u8], _: bool, byte: u8) {
        self.is_whole = true;
        match (intermediates, byte) {
            // The end of a string, and the choice of a character set.
            ([], b'\\') | ([_, ..], _) => return,
            ([], b'7') => self.has_saved_cursor = true,
            ([], b'c') => {
                self.has_cleared = true;
                self.screens_cleared += 1;
            }
            ([], b'D') => self.go_down(1),
            ([], b'E') => self.line_feed(),
            ([], b'M') => self.go_up(1),
            _ => {}
        }
        self.has_left_row = true;
        self.last_glyph = None;
    }

    fn osc_dispatch(&mut self, _: &[&[u8]], is_ended_by_bell: bool) {
        self.is_whole = is_ended_by_bell;
    }
}
