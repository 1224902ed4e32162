//! Every escape sequence that the drivers send, by name. Those that draw cells are the encoder's.

/// A mode of the terminal, as the bytes that turn it on and those that turn it off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Switch {
    pub on: &'static str,
    pub off: &'static str,
}

/// It is cleared first, because GNU screen, mosh and the Linux console may have only the one screen.
/// That is done in two parts, since iTerm2 would save a screen that is erased at one go in its scrollback.
pub const ALTERNATE_SCREEN: Switch = Switch { on: "\x1b[?1049h", off: "\x1b[H\x1b[2K\x1b[2H\x1b[J\x1b[H\x1b[?1049l" };
pub const HIDDEN_CURSOR: Switch = Switch { on: "\x1b[?25l", off: "\x1b[?25h" };
pub const NO_WRAP: Switch = Switch { on: "\x1b[?7l", off: "\x1b[?7h" };
pub const FOCUS_REPORTS: Switch = Switch { on: "\x1b[?1004h", off: "\x1b[?1004l" };
/// Buttons, all movement, and reports in decimal.
pub const MOUSE: Switch = Switch { on: "\x1b[?1000h\x1b[?1003h\x1b[?1006h", off: "\x1b[?1006l\x1b[?1003l\x1b[?1000l" };
/// Flags 1, 2, 4, 8 and 16: unambiguous keys, releases, the key's place on a US layout, all of that for Enter too, and
/// the text that is typed.
pub const KITTY_KEYS: Switch = Switch { on: "\x1b[>31u", off: "\x1b[<u" };
pub const WIN32_KEYS: Switch = Switch { on: "\x1b[?9001h", off: "\x1b[?9001l" };
pub const SYNCHRONIZED: Switch = Switch { on: "\x1b[?2026h", off: "\x1b[?2026l" };

/// Undoes what a frame that was cut short may have left: synchronized output, colours and a scrolling region.
pub const END_FRAME: &str = "\x1b[?2026l\x1b[0m\x1b[r";
pub const RESET_STYLE: &str = "\x1b[0m";
pub const ERASE_FROM_CURSOR: &str = "\x1b[J";
pub const ERASE_REST_OF_LINE: &str = "\x1b[K";
/// Erases the cursor's row and those below. Given one erase from the top left corner, tmux and others would first
/// copy the screen into their history, so the first cell goes separately.
pub const ERASE_ROWS: &str = "\r\x1b[K\x1b[C\x1b[J\r";
pub const BACKSPACE: &str = "\x08";
/// Saves the cursor's place and colours.
pub const SAVE_CURSOR: &str = "\x1b7";
pub const RESTORE_CURSOR: &str = "\x1b8";
/// Lets the whole window scroll again. It takes the cursor to the top left corner.
pub const WHOLE_REGION: &str = "\x1b[r";
/// The same, with the cursor kept.
pub const END_REGION: &str = "\x1b7\x1b[r\x1b8";
/// Erases the rows below the cursor's, having made sure that there is one.
pub const ERASE_BELOW: &str = "\x1bD\x1b[A\x1b7\x1b[0m\x1b[B\r\x1b[J\x1b8";
/// Goes to the last row, as terminals stop there.
const TO_LAST_ROW: &str = "\x1b[9999H";
/// Moves down a row, scrolling if need be, and keeps the column.
const INDEX: &str = "\x1bD";

pub const ASK_KITTY_KEYS: &str = "\x1b[?u";
/// Synchronized output and win32-input-mode. Terminal.app prints part of these.
pub const ASK_MODES: &str = "\x1b[?2026$p\x1b[?9001$p";
/// The colours of the background and of text.
pub const ASK_COLORS: &str = "\x1b]11;?\x1b\\\x1b]10;?\x1b\\";
/// The terminal's name, the size of a cell, and sixel's colour registers.
pub const ASK_GRAPHICS: &str = "\x1b[>q\x1b[16t\x1b[?1;1;0S";
/// Whether an image of one pixel would do. Terminals that know no such strings print it, or take it for a title.
pub const ASK_KITTY_GRAPHICS: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
/// Primary device attributes. Every terminal answers, so the reply shows that all earlier ones have come.
pub const FENCE: &str = "\x1b[c";
/// A cursor report, whose reply acknowledges a frame.
pub const ASK_ACK: &str = "\x1b[6n";

/// Appends a sequence.
pub fn put(out: &mut Vec<u8>, sequence: &str) {
    out.extend_from_slice(sequence.as_bytes());
}

/// Scrolls until there are this many rows below the cursor, which keeps its column.
pub fn make_room(rows: u16) -> String {
    INDEX.repeat(rows.into()) + &up(rows)
}

/// Moves the cursor up by a number of rows that may be zero, which a terminal would take for one.
pub fn up(rows: u16) -> String {
    if rows == 0 { String::new() } else { format!("\x1b[{rows}A") }
}

/// Goes to the start of a lower row. Unlike a cursor movement it scrolls at the bottom, so it never falls short.
pub fn down(rows: u16) -> String {
    "\r".to_owned() + &"\n".repeat(rows.into())
}

/// Goes to this column of the cursor's row, counting from zero.
pub fn to_column(col: u32) -> String {
    format!("\x1b[{}G", col + 1)
}

/// Goes to the start of the first of the window's last so many rows, whatever its height.
pub fn to_first_of_last(rows: u16) -> String {
    TO_LAST_ROW.to_owned() + &up(rows - 1)
}

/// Takes the cursor up out of the window's last so many rows, if it is in them.
pub fn keep_above_last(rows: u16) -> String {
    if rows == 0 { String::new() } else { format!("\x1b[{rows}B{}", up(rows)) }
}

/// Lets only the window's first so many rows scroll. It takes the cursor to the top left corner.
pub fn region_of_first(rows: u16) -> String {
    format!("\x1b[1;{rows}r")
}

/// Goes to the start of the next line, unless the cursor is at the start of one, and erases from there on.
///
/// It needs no question: a row of spaces wraps only if it does not begin in the first column. They are written on the
/// row below, so that none can land on the text.
pub fn fresh_line(cols: u16) -> String {
    [INDEX, &" ".repeat(cols.into()), "\r", &up(1), ERASE_ROWS].concat()
}
