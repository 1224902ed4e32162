//! Every escape sequence that the terminal layer sends, by name. Those that draw cells are the encoder's.

/// A mode: the bytes that turn it on, and those that turn it off.
pub type Switch = (&'static str, &'static str);

pub const ALTERNATE_SCREEN: Switch = ("\x1b[?1049h", "\x1b[?1049l");
pub const HIDDEN_CURSOR: Switch = ("\x1b[?25l", "\x1b[?25h");
pub const NO_WRAP: Switch = ("\x1b[?7l", "\x1b[?7h");
pub const FOCUS_REPORTS: Switch = ("\x1b[?1004h", "\x1b[?1004l");
pub const MOUSE: Switch = ("\x1b[?1000h\x1b[?1003h\x1b[?1006h", "\x1b[?1006l\x1b[?1003l\x1b[?1000l");
/// Flags 1, 2, 4 and 8: unambiguous keys, releases, the key's place on a US layout, and all of that for Enter too.
pub const KITTY_KEYS: Switch = ("\x1b[>15u", "\x1b[<u");
pub const WIN32_KEYS: Switch = ("\x1b[?9001h", "\x1b[?9001l");
pub const SYNCHRONIZED: Switch = ("\x1b[?2026h", "\x1b[?2026l");

/// Undoes what a frame that was cut short may have left: synchronized output, colours and a scrolling region.
pub const END_FRAME: &str = "\x1b[?2026l\x1b[0m\x1b[r";
pub const RESET_STYLE: &str = "\x1b[0m";
pub const ERASE_FROM_CURSOR: &str = "\x1b[J";
pub const ERASE_REST_OF_LINE: &str = "\x1b[K";
pub const ERASE_ROWS_BELOW: &str = "\x1b7\x1b[B\r\x1b[J\x1b8";
/// Saves and restores the cursor's place and colours.
pub const SAVED_CURSOR: Switch = ("\x1b7", "\x1b8");

pub const ASK_KITTY_KEYS: &str = "\x1b[?u";
/// Synchronized output and win32-input-mode. Terminal.app prints part of these.
pub const ASK_MODES: &str = "\x1b[?2026$p\x1b[?9001$p";
pub const ASK_BACKGROUND: &str = "\x1b]11;?\x1b\\";
/// Primary device attributes. Every terminal answers, so the reply shows that all earlier ones have come.
pub const FENCE: &str = "\x1b[c";
/// A cursor report, whose reply acknowledges a frame.
pub const ASK_ACK: &str = "\x1b[6n";

/// Scrolls until there are this many rows below the cursor, which keeps its column.
pub fn make_room(rows: u16) -> String {
    "\x1bD".repeat(rows.into()) + &vertically(rows, true)
}

/// Moves the cursor up, or down, by a number of rows that may be zero.
pub fn vertically(rows: u16, up: bool) -> String {
    if rows == 0 { String::new() } else { format!("\x1b[{rows}{}", if up { 'A' } else { 'B' }) }
}
