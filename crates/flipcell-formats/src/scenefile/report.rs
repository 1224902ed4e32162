//! Collects a file's mistakes, so that they all come in one pass.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::error::Error as _;
use std::fmt::Display;
use std::ops::Range;

use flipcell_core::error::{Diagnostic, Error, ErrorKind, Result};

use super::document::Document;
use super::syntax;

const MOST_SHOWN: usize = 100;
/// The span of what is said about the file as a whole.
pub const WHOLE_FILE: Range<usize> = 0..0;

pub struct Mistakes<'a> {
    document: Document<'a>,
    /// A set, since a file is read once for each theme.
    notes: RefCell<BTreeSet<Note>>,
    /// Where the lines that did not parse start. What is then missing from them is no further mistake.
    broken_lines: RefCell<BTreeSet<usize>>,
    kind: Cell<ErrorKind>,
    mistakes: Cell<usize>,
    /// The first error met that has a source.
    cause: OnceCell<Error>,
}

/// Notes sort in the order of the file.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Note {
    start: usize,
    end: usize,
    is_warning: bool,
    message: String,
}

/// A file's mistakes, or its warnings.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub diagnostics: Vec<Diagnostic>,
    /// Each as people read it, and then a word about those left out.
    pub quotes: Vec<String>,
}

impl<'a> Mistakes<'a> {
    pub fn new(document: Document<'a>) -> Self {
        Self {
            document,
            notes: RefCell::default(),
            broken_lines: RefCell::default(),
            kind: Cell::new(ErrorKind::Invalid),
            mistakes: Cell::new(0),
            cause: OnceCell::new(),
        }
    }

    /// Notes a mistake. It is not generic, so that it is compiled once.
    #[inline(never)]
    pub fn error(&self, span: Range<usize>, message: &dyn Display) {
        let broken = self.broken_lines.borrow();
        if broken.is_empty() || !broken.contains(&self.document.line_start(span.start)) {
            let note = Note { start: span.start, end: span.end, is_warning: false, message: message.to_string() };
            let is_new = self.notes.borrow_mut().insert(note);
            self.mistakes.set(self.mistakes.get() + usize::from(is_new));
        }
    }

    pub fn count(&self) -> usize {
        self.mistakes.get()
    }

    /// A part of the file, as it is written.
    pub fn source(&self, span: Range<usize>) -> &str {
        self.document.text.get(span).unwrap_or_default()
    }

    /// Whether it has more mistakes than can be shown. Each further name that is misspelt would be held against all
    /// the others for nothing.
    pub fn is_full(&self) -> bool {
        self.mistakes.get() > MOST_SHOWN
    }

    /// Notes one of the library's errors as a mistake, keeping its kind and its source.
    pub fn failure(&self, span: Range<usize>, error: Error) {
        self.error(span, &error);
        if matches!(error.kind(), ErrorKind::Limit | ErrorKind::Unsupported) {
            self.kind.set(error.kind());
        }
        if error.source().is_some() {
            self.cause.get_or_init(|| error);
        }
    }

    pub fn warn(&self, span: Range<usize>, message: String) {
        self.notes.borrow_mut().insert(Note { start: span.start, end: span.end, is_warning: true, message });
    }

    /// Notes what the parser has found. Says whether the rest of the file can still be made sense of.
    pub fn syntax(&self, mistakes: &[toml::de::Error]) -> bool {
        let start_of = |mistake: &toml::de::Error| mistake.span().map_or(0, |span| span.start);
        let Some(first) = mistakes.iter().min_by_key(|mistake| start_of(mistake)) else { return true };
        let offset = start_of(first);
        let Some(bracket) = syntax::unclosed_bracket(self.document, offset) else {
            mistakes.iter().for_each(|mistake| self.syntax_mistake(mistake));
            return true;
        };
        let (opening, closing) = if self.source(bracket..bracket + 1) == "[" { ('[', ']') } else { ('{', '}') };
        self.error(bracket..bracket + 1, &format!("this {opening} is never closed; add a {closing}"));
        self.cause.get_or_init(|| Error::invalid(first.message()).with_source(first.clone()));
        false
    }

    fn syntax_mistake(&self, mistake: &toml::de::Error) {
        if self.notes.borrow().len() > MOST_SHOWN {
            return;
        }
        let span = mistake.span().unwrap_or_default();
        let line_start = self.document.line_start(span.start);
        let line = self.document.line(span.start);
        if let Some(color) = syntax::bare_color(line) {
            let span = line_start + color.start..line_start + color.end;
            self.error(span, &format!("# starts a comment; quote the colour, as in \"{}\"", &line[color]));
        } else {
            let explanation = syntax::explain(self.document, span.start, mistake.message());
            self.error(span, &explanation.as_deref().unwrap_or(mistake.message()));
        }
        self.broken_lines.borrow_mut().insert(line_start);
        self.cause.get_or_init(|| Error::invalid(mistake.message()).with_source(mistake.clone()));
    }

    /// The warnings, or else the mistakes as one error.
    pub fn finish(&self) -> Result<Findings> {
        let mistakes = self.findings(|note| !note.is_warning);
        if mistakes.diagnostics.is_empty() {
            return Ok(self.findings(|note| note.is_warning));
        }
        let error = Error::new(self.kind.get(), mistakes.quotes.join("\n")).with_diagnostics(mistakes.diagnostics);
        match self.cause.get() {
            Some(cause) => Err(error.with_source_of(cause)),
            None => Err(error),
        }
    }

    fn findings(&self, is_wanted: fn(&Note) -> bool) -> Findings {
        let mut findings = Findings::default();
        for note in self.notes.borrow().iter().filter(|note| is_wanted(note)) {
            if findings.diagnostics.len() == MOST_SHOWN {
                findings.quotes.push("and more".into());
                break;
            }
            let span = note.start..note.end;
            let mut diagnostic = self.document.mistake(span.clone(), &note.message);
            diagnostic.is_warning = note.is_warning;
            findings.quotes.push(self.document.quote(&diagnostic, span));
            findings.diagnostics.push(diagnostic);
        }
        findings
    }
}
