//! The one error type, and the wording that its messages share.

use std::fmt;
use std::path::{Path, PathBuf};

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
/// `Debug` prints the same sentence as `Display`, so that an error returned from `main` is readable.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    path: Option<PathBuf>,
}

impl Error {
    /// An error with a message of your own.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), path: None }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// "unknown `what` `name`", followed by the nearest of `known` and the whole list.
    pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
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
        message += &match known.len() {
            0 => "; there are none".into(),
            1..=MOST_LISTED => format!("; choose from {}", known.join(", ")),
            n => format!("; choose from {} and {} more", known[..MOST_LISTED].join(", "), n - MOST_LISTED),
        };
        Self::invalid(message)
    }

    /// Names the file at fault, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.path.get_or_insert_with(|| path.as_ref().into());
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file at fault, if there is one.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.path.as_ref().map_or(String::new(), |path| format!("{}: ", path.display()));
        // Messages quote names from files, which must not be able to drive the terminal.
        let printable = |c: char| if c.is_control() && c != '\n' { char::REPLACEMENT_CHARACTER } else { c };
        f.write_str(&place.chars().chain(self.message.chars()).map(printable).collect::<String>())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        let message = match error.kind() {
            std::io::ErrorKind::NotFound => "no such file or folder; check the path".into(),
            std::io::ErrorKind::PermissionDenied => "permission denied; check its permissions".into(),
            std::io::ErrorKind::IsADirectory => "it is a folder; name a file".into(),
            std::io::ErrorKind::NotADirectory | std::io::ErrorKind::AlreadyExists => {
                "a file is in the way; choose another name".into()
            }
            std::io::ErrorKind::StorageFull => "the disk is full; make room, or write elsewhere".into(),
            _ => error.to_string(),
        };
        Self::new(ErrorKind::Io, message)
    }
}

/// The known word that `name` is most likely a slip for.
pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name: String = name.to_lowercase().chars().take(64).collect();
    let scored = known.into_iter().map(|word| (strsim::osa_distance(&name, &word.to_lowercase()), word));
    scored.filter(|&(slips, _)| slips <= (name.len() / 3).max(1)).min_by_key(|&(slips, _)| slips).map(|(_, word)| word)
}

/// Gives a fieldless enum its names, for `Display` and for a `FromStr` that suggests the nearest.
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
pub(crate) use named;
