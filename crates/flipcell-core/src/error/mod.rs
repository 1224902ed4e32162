//! The one error type, and the wording that its messages share.

mod diagnostic;

use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

pub use diagnostic::Diagnostic;
#[doc(hidden)]
pub use diagnostic::Position;

/// A result whose error is flipcell's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or the terminal could not be read or written.
    Io,
    /// A value, name or file is wrong or damaged.
    Invalid,
    /// The input may be sound, but this version or these cargo features cannot read it.
    Unsupported,
    /// The input is larger than one of the [`limits`](crate::limits).
    Limit,
    /// The caller asked to stop.
    Cancelled,
}

/// What went wrong, in which file, and the way out.
///
/// `Debug` prints the same sentence as `Display`, so that an error returned from `main` is readable. What the system
/// or a decoder reported is its [`source`](std::error::Error::source). Errors are equal if their kinds, files and
/// messages are.
#[derive(Clone)]
pub struct Error {
    /// Boxed, so that every `Result` stays small.
    details: Box<Details>,
}

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    path: Option<PathBuf>,
    source: Option<Cause>,
    diagnostics: Vec<Diagnostic>,
}

/// Shared, because few errors can be cloned. It is only ever read, so no panic can leave it half changed.
struct Cause(AssertUnwindSafe<Arc<dyn std::error::Error + Send + Sync>>);

impl Clone for Cause {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(Arc::clone(&self.0)))
    }
}

impl Error {
    /// An error with a message of your own.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let details = Details { kind, message: message.into(), path: None, source: None, diagnostics: Vec::new() };
        Self { details: Box::new(details) }
    }

    #[doc(hidden)]
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// "unknown `what` `name`", followed by the nearest of `known` and the whole list.
    #[doc(hidden)]
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::unknown_among(what, name, &mut known.into_iter())
    }

    /// The work of [`unknown`](Self::unknown), compiled once rather than for each caller.
    fn unknown_among(what: &str, name: &str, known: &mut dyn Iterator<Item = &str>) -> Self {
        const MOST_LISTED: usize = 40;
        let known: Vec<&str> = known.collect();
        let mut message = format!("unknown {what} {name:?}");
        if let Some(near) = nearest(name, known.iter().copied()) {
            message += &format!(" (did you mean {near:?}?)");
        }
        if known.is_empty() {
            message += "; there are none";
        } else if known.len() <= MOST_LISTED {
            message += &format!("; choose from {}", known.join(", "));
        } else {
            let listed = known[..MOST_LISTED].join(", ");
            message += &format!("; choose from {listed} and {} more", known.len() - MOST_LISTED);
        }
        Self::invalid(message)
    }

    /// Keeps what the system or another library reported.
    #[doc(hidden)]
    pub fn with_source(mut self, source: impl std::error::Error + Send + Sync + 'static) -> Self {
        self.details.source = Some(Cause(AssertUnwindSafe(Arc::new(source))));
        self
    }

    /// Keeps the source of an error that this one puts in other words.
    #[doc(hidden)]
    pub fn with_source_of(mut self, other: &Self) -> Self {
        self.details.source = other.details.source.clone();
        self
    }

    #[doc(hidden)]
    pub fn with_diagnostics(mut self, diagnostics: Vec<Diagnostic>) -> Self {
        self.details.diagnostics = diagnostics;
        self
    }

    /// Names the file at fault, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.details.path.get_or_insert_with(|| path.as_ref().into());
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.details.kind
    }

    /// The file at fault, if there is one.
    pub fn path(&self) -> Option<&Path> {
        self.details.path.as_deref()
    }

    /// The mistakes in a scene file that did not load, in the order of the file: the first 100, as in the message.
    /// Other errors have none.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.details.diagnostics
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.kind() == other.kind() && self.path() == other.path() && self.details.message == other.details.message
    }
}

impl Eq for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = self.path() {
            write!(f, "{}: ", printable(&path.to_string_lossy()).replace('\n', "\u{fffd}"))?;
        }
        f.write_str(&printable(&self.details.message))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        let Cause(AssertUnwindSafe(source)) = self.details.source.as_ref()?;
        Some(source.as_ref())
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let message = match error.kind() {
            io::ErrorKind::NotFound => "no such file or folder; check the path".into(),
            io::ErrorKind::PermissionDenied => "permission denied; check its permissions".into(),
            io::ErrorKind::IsADirectory => "it is a folder; name a file".into(),
            io::ErrorKind::NotADirectory | io::ErrorKind::AlreadyExists => {
                "a file is in the way; choose another name".into()
            }
            io::ErrorKind::StorageFull => "the disk is full; make room, or write elsewhere".into(),
            _ => error.to_string(),
        };
        Self::new(ErrorKind::Io, message).with_source(error)
    }
}

/// The text without control characters. Messages quote names from files, which must not be able to drive the terminal.
#[doc(hidden)]
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

/// The known word that `name` is most likely a slip for.
#[doc(hidden)]
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// Comparing takes time in proportion to length, and a name from a file may have any length.
    const MOST_COMPARED: usize = 64;
    const LETTERS_PER_SLIP: usize = 3;

    let name: String = name.to_lowercase().chars().take(MOST_COMPARED).collect();
    let most_slips = (name.chars().count() / LETTERS_PER_SLIP).max(1);
    let scored = known.into_iter().map(|word| (word, strsim::osa_distance(&name, &word.to_lowercase())));
    let (word, slips) = scored.min_by_key(|&(_, slips)| slips)?;
    (slips <= most_slips).then_some(word)
}

/// Gives a fieldless enum its names, for `Display` and for a `FromStr` that suggests the nearest.
#[doc(hidden)]
#[macro_export]
macro_rules! named {
    ($type:ident, $what:literal, { $($name:literal $(| $alias:literal)* => $case:ident),+ $(,)? }) => {
        impl std::str::FromStr for $type {
            type Err = $crate::error::Error;

            fn from_str(name: &str) -> $crate::error::Result<Self> {
                match name.trim().to_ascii_lowercase().replace('_', "-").as_str() {
                    $($name $(| $alias)* => Ok(Self::$case),)+
                    _ => Err($crate::error::Error::unknown($what, name, [$($name),+])),
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$case => $name),+ })
            }
        }
    };
}
#[doc(hidden)]
pub use named;
