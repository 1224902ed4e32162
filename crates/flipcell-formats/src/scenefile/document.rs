//! A scene file's text, for saying where in it something is.

use std::ops::Range;
use std::path::Path;

use flipcell_core::error::{Diagnostic, Position, printable};
use flipcell_core::scene::text;

/// The characters of a long line that are shown on each side of a mistake.
const CONTEXT: usize = 60;

#[derive(Clone, Copy)]
pub struct Document<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl<'a> Document<'a> {
    /// Where the line that holds this byte starts.
    pub fn line_start(self, offset: usize) -> usize {
        let before = &self.text.as_bytes()[..offset.min(self.text.len())];
        before.iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1)
    }

    /// The line that holds this byte, without its ending.
    pub fn line(self, offset: usize) -> &'a str {
        self.text[self.line_start(offset)..].lines().next().unwrap_or_default()
    }

    /// What the line has before this byte, and from it on.
    fn split_line(self, offset: usize) -> (&'a str, &'a str) {
        let line = self.line(offset);
        line.split_at_checked(offset - self.line_start(offset)).unwrap_or((line, ""))
    }

    fn position(self, offset: usize) -> Position {
        let earlier_lines = self.text[..self.line_start(offset)].matches('\n').count();
        let (before, _) = self.split_line(offset);
        Position { line: earlier_lines + 1, column: before.chars().count() + 1 }
    }

    pub fn mistake(self, span: Range<usize>, message: &str) -> Diagnostic {
        Diagnostic {
            file: self.path.into(),
            start: self.position(span.start),
            end: self.position(span.end),
            message: printable(message),
            is_warning: false,
        }
    }

    /// A diagnostic as people read it: its place and message, its line, and marks under `span`.
    pub fn quote(self, diagnostic: &Diagnostic, span: Range<usize>) -> String {
        let Position { line, column } = diagnostic.start;
        let (before, after) = self.split_line(span.start);
        let untabbed = |c: char| if c == '\t' { ' ' } else { c };
        let hidden = before.chars().count().saturating_sub(CONTEXT);
        let before: String = before.chars().skip(hidden).map(untabbed).collect();
        let after: String = after.chars().take(CONTEXT).map(untabbed).collect();

        let indent = " ".repeat(text(before.as_str()).width() as usize);
        let marks = "^".repeat(span.len().min(after.chars().count()).max(1));
        let label = if diagnostic.is_warning { "warning: " } else { "" };
        let heading = format!("{}:{line}:{column}: {label}{}", self.path.display(), diagnostic.message);
        printable(&format!("{heading}\n{line:>5} | {before}{after}\n      | {indent}{marks}"))
    }
}
