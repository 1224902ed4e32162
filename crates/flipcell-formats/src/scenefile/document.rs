//! A scene file's text, for saying where in it something is.

use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use flipcell_core::error::{Diagnostic, Position, printable};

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
    pub fn split_line(self, offset: usize) -> (&'a str, &'a str) {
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
        let source = [before, after].concat();
        let marked = before.len()..source.len().min(before.len() + span.len());
        let snippet = Snippet::source(&source).line_start(line).annotation(AnnotationKind::Primary.span(marked));
        let picture = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        // The heading is in the form that editors jump to.
        let label = if diagnostic.is_warning { "warning: " } else { "" };
        printable(&format!("{}:{line}:{column}: {label}{}\n{picture}", self.path.display(), diagnostic.message))
    }
}
