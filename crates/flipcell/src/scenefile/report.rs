//! Collects a file's mistakes, so that they all come in one pass.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use crate::error::{Error, ErrorKind, Result};

const MOST_SHOWN: usize = 100;
/// The characters of a long line that are shown on each side of a mistake.
const CONTEXT: usize = 60;

/// The cause of a line's failing to parse, if it is one that comes from pasting or saving, and is hard to see.
fn slip(line: &str) -> Option<&'static str> {
    match line {
        _ if line.starts_with("```") => Some("this is a fence from Markdown; remove the line"),
        _ if line.contains('\r') => Some("the lines end with CR alone; save the file with LF or CRLF"),
        _ if line.contains(['“', '”', '‘', '’']) => Some("this line has curly quotes; use straight ones"),
        _ if line.contains(['\u{a0}', '\u{200b}', '\u{202f}', '\u{3000}']) => {
            Some("this line has a space that is not an ordinary one; type it again")
        }
        _ => None,
    }
}

/// The parser's commonest complaints, with the way out.
fn plainer(message: &str) -> &str {
    match message {
        _ if message.contains("must be quoted") => "this needs quotes, as in \"3s\" or \"red\"",
        _ if message.contains("escape") => "a backslash starts an escape; use 'single quotes', or / in a path",
        _ => message,
    }
}

pub struct Report<'a> {
    path: &'a Path,
    text: &'a str,
    /// In the order of the file: where, how long, whether it is only a warning, and what.
    notes: RefCell<BTreeSet<(usize, usize, bool, String)>>,
    /// Lines that did not parse. What is then missing from them is no further mistake.
    broken_lines: RefCell<BTreeSet<usize>>,
    kind: RefCell<ErrorKind>,
}

impl<'a> Report<'a> {
    pub fn new(path: &'a Path, text: &'a str) -> Self {
        Self {
            path,
            text,
            notes: RefCell::default(),
            broken_lines: RefCell::default(),
            kind: RefCell::new(ErrorKind::Invalid),
        }
    }

    /// Notes a mistake. It returns `None`, for a reader to pass on.
    pub fn error<T>(&self, span: Range<usize>, message: impl Display) -> Option<T> {
        self.note_error(span, &message);
        None
    }

    /// Apart from the generic functions, so that it is compiled once.
    #[inline(never)]
    fn note_error(&self, span: Range<usize>, message: &dyn Display) {
        let broken = self.broken_lines.borrow();
        if broken.is_empty() || !broken.contains(&self.line_start(span.start)) {
            self.notes.borrow_mut().insert((span.start, span.len(), false, message.to_string()));
        }
    }

    /// The value, or else the library's error as a mistake at `span`.
    pub fn check<T>(&self, span: Range<usize>, result: Result<T>) -> Option<T> {
        result.map(Some).unwrap_or_else(|error| {
            if matches!(error.kind(), ErrorKind::Limit | ErrorKind::Unsupported) {
                self.kind.replace(error.kind());
            }
            self.error(span, error)
        })
    }

    pub fn warn(&self, span: Range<usize>, message: impl Display) {
        self.notes.borrow_mut().insert((span.start, span.len(), true, message.to_string()));
    }

    pub fn syntax(&self, mistake: &toml::de::Error) {
        if self.notes.borrow().len() > MOST_SHOWN {
            return;
        }
        let span = mistake.span().unwrap_or_default();
        let start = self.line_start(span.start);
        let line = self.text[start..].lines().next().unwrap_or_default();
        let is_bare = |&(at, _): &(usize, &str)| line[..at].trim_end().ends_with(['=', ',', '[']);
        let hex =
            |(at, _): (usize, &str)| Some((at, line[at + 1..].bytes().take_while(u8::is_ascii_hexdigit).count() + 1));
        match line.match_indices('#').find(is_bare).and_then(hex).filter(|&(_, length)| length > 3) {
            Some((at, length)) => {
                let color = &line[at..at + length];
                self.error(
                    start + at..start + at + length,
                    format!("# starts a comment; quote the colour, as in \"{color}\""),
                )
            }
            None if mistake.message().contains("recurs") => self.error(
                span,
                format!("the nesting is over the limit of {} levels; flatten it", crate::limits::SCENE_DEPTH),
            ),
            None => self.error::<()>(span, slip(line).unwrap_or(plainer(mistake.message()))),
        };
        self.broken_lines.borrow_mut().insert(start);
    }

    fn line_start(&self, offset: usize) -> usize {
        self.text.as_bytes()[..offset.min(self.text.len())]
            .iter()
            .rposition(|&byte| byte == b'\n')
            .map_or(0, |end| end + 1)
    }

    fn render(&self, offset: usize, length: usize, label: &str, message: &str) -> String {
        let start = self.line_start(offset);
        let number = self.text[..start].matches('\n').count() + 1;
        let line = self.text[start..].lines().next().unwrap_or_default().replace('\t', " ");
        let (before, after) = line.split_at_checked(offset - start).unwrap_or((&line, ""));
        let column = before.chars().count();
        let before: String = before.chars().skip(column.saturating_sub(CONTEXT)).collect();
        let after: String = after.chars().take(CONTEXT).collect();
        let (indent, marks) =
            (crate::scene::text(before.as_str()).width() as usize, length.min(after.chars().count()).max(1));
        let (place, marker) =
            (format!("{}:{number}:{}", self.path.display(), column + 1), " ".repeat(indent) + &"^".repeat(marks));
        Error::invalid(format!("{place}: {label}{message}\n{number:>5} | {before}{after}\n      | {marker}"))
            .to_string()
    }

    /// The warnings, or else the errors.
    pub fn finish(&self) -> Result<Vec<String>> {
        let notes = self.notes.borrow();
        let of_kind = |warnings: bool| notes.iter().filter(move |note| note.2 == warnings);
        let rendered = |warnings: bool, label: &str| {
            let shown = of_kind(warnings)
                .take(MOST_SHOWN)
                .map(|(at, length, _, message)| self.render(*at, *length, label, message));
            shown.chain(of_kind(warnings).nth(MOST_SHOWN).map(|_| "and more".into())).collect::<Vec<_>>()
        };
        let errors = rendered(false, "");
        if errors.is_empty() {
            Ok(rendered(true, "warning: "))
        } else {
            Err(Error::new(*self.kind.borrow(), errors.join("\n")))
        }
    }
}
