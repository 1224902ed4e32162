//! The boxes and bars of text that both games use.

use flipcell::Text;
use flipcell::prelude::*;

pub const GOLD: Color = Color::hex(0xffcc33);
pub const OFF_WHITE: Color = Color::hex(0xf0ecf8);
pub const NAVY: Color = Color::hex(0x15112b);
/// What is left of a heart or a bar that has been used up.
pub const EMPTY_GAUGE: Color = Color::hex(0x3a3050);

/// A heading and some lines in a box, centred across the window with its top at `row`.
pub fn card(heading: &str, lines: &str, row: u16, view: &View) -> Scene {
    let middle = view.size().cols / 2;
    // The heading is laid over the first of the two blank lines.
    let body = text(format!("\n\n{lines}")).centered().padded(3, 1).color(OFF_WHITE).background(NAVY);
    let heading = text(heading).centered().bold().color(GOLD).background(NAVY);
    group([body.at(cell(middle, row)), heading.at(cell(middle, row + 1))])
}

/// A line of text on a bar across the window, with more at its right end.
pub fn bar(left: &str, right: &str, row: u16, view: &View) -> Scene {
    let cols = view.size().cols;
    let styled = |words: &str| text(words).color(OFF_WHITE).background(NAVY);
    let strip = styled(&" ".repeat(cols.into()));
    let right = styled(right).right_aligned().at(cell(cols - 1, 0));
    let left = styled(left).at(cell(1, 0));
    group([strip.into(), right, left]).at(cell(0, row))
}

/// A bar at the foot of the window, which grows upwards if its words must wrap. `right` is shown if there is room.
pub fn footer(words: Text, right: &str, view: &View) -> Scene {
    const MARGINS: u16 = 2;
    let Size { cols, rows } = view.size();
    // As a span, the words keep any colour of their own.
    let words = (text("") + words).wrapped(cols - MARGINS).color(OFF_WHITE).background(NAVY);
    let top = rows.saturating_sub(words.height().max(1) as u16);
    let has_room = words.width() as usize + right.len() + 2 * usize::from(MARGINS) <= usize::from(cols);
    let bars = (top..rows).map(|row| bar("", if has_room && row == top { right } else { "" }, row, view));
    group![bars, words.at(cell(1, top))]
}

/// A row of `most` hearts for a bar, of which the first `full` have this colour.
pub fn hearts(full: usize, most: usize, color: Color) -> Scene {
    let row = |count, color| text("♥".repeat(count)).color(color).background(NAVY);
    group([row(most, EMPTY_GAUGE), row(full, color)])
}
