//! iTerm2's inline images.

use super::{STRING_TERMINATOR, put};
use crate::frame::Area;

/// Appends a PNG in base 64, to fill these cells from the cursor.
pub(super) fn write(png: &str, cells: Area, out: &mut Vec<u8>) {
    // xterm.js shows nothing unless it is told the size of the file.
    let size = png.trim_end_matches('=').len() * 3 / 4;
    put(out, format_args!("\x1b]1337;File=inline=1;size={size};width={};height={};", cells.width(), cells.height()));
    put(out, format_args!("preserveAspectRatio=0;doNotMoveCursor=1:{png}{STRING_TERMINATOR}"));
}
