//! Wrapping, padding and cutting a text's lines, with their spans.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::{Text, text};
use crate::sprite::line_ranges;

impl Text {
    /// Pads it with spaces into a solid box, `cols` wider and `rows` taller on each side. Align it first.
    pub fn padded(self, cols: u16, rows: u16) -> Self {
        let width = self.width() as usize;
        let margin = usize::from(cols);
        let blank_lines = std::iter::repeat_n(0..0, rows.into());
        let mut padded = self.emptied();
        for line in blank_lines.clone().chain(line_ranges(&self.content)).chain(blank_lines) {
            // Lines past the largest stage are not drawn or measured, so one of them may be wider.
            let spare = width.saturating_sub(text(&self.content[line.clone()]).width() as usize);
            let before = (spare as f64 * self.align) as usize;
            padded.content += &" ".repeat(margin + before);
            padded.push_part(&self, line);
            padded.content += &" ".repeat(margin + spare - before);
            padded.content.push('\n');
        }
        padded
    }

    /// Breaks its lines at spaces, so that none is wider than `cols`. A word that is wider is broken too.
    pub fn wrapped(mut self, cols: u16) -> Self {
        // A tab has no one width until its line is known.
        self.content = self.content.replace('\t', " ");
        // Each control character is drawn in one column, but textwrap would take Esc for the start of a colour.
        let measured = self.content.replace(|c: char| c.is_ascii_control() && c != '\n' && c != '\r', "?");
        let mut end = 0;
        let lines = textwrap::wrap(&measured, usize::from(cols.max(1))).into_iter().map(|line| {
            // Only white space lies between one line and the next.
            let start = end + measured[end..].find(&*line).unwrap_or(0);
            end = start + line.len();
            start..end
        });
        self.of_lines(lines)
    }

    /// Keeps at most `rows` lines. If there were more, the last ends with an ellipsis, and is no wider for it.
    pub fn shortened(self, rows: u16) -> Self {
        let rows = rows.max(1);
        if self.height() <= rows.into() {
            return self;
        }
        let mut lines: Vec<Range<usize>> = line_ranges(&self.content).take(rows.into()).collect();
        let width = self.of_lines(lines.iter().cloned()).width();
        if let Some(last) = lines.last_mut() {
            let last_line = &self.content[last.clone()];
            if text(last_line).width() >= width {
                last.end -= last_line.graphemes(true).next_back().map_or(0, str::len);
            }
        }
        let mut shortened = self.of_lines(lines);
        shortened.content.push('…');
        shortened
    }

    /// Keeps only its last `rows` lines.
    pub(crate) fn last_lines(&self, rows: usize) -> Self {
        let surplus = self.content.lines().count().saturating_sub(rows);
        self.of_lines(line_ranges(&self.content).skip(surplus))
    }

    /// These parts of it, each on a line.
    fn of_lines(&self, lines: impl IntoIterator<Item = Range<usize>>) -> Self {
        let mut joined = self.emptied();
        for (index, line) in lines.into_iter().enumerate() {
            if index > 0 {
                joined.content.push('\n');
            }
            joined.push_part(self, line);
        }
        joined
    }
}
