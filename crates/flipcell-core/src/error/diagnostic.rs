//! One mistake or warning in a scene file, as data.

use std::path::{Path, PathBuf};

/// One mistake or warning in a scene file, for an editor to underline.
///
/// Lines and columns count from 1, and columns are in characters (Unicode scalar values). What is said of the file
/// as a whole starts and ends at line 1, column 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    #[doc(hidden)]
    pub file: PathBuf,
    #[doc(hidden)]
    pub start: Position,
    #[doc(hidden)]
    pub end: Position,
    #[doc(hidden)]
    pub message: String,
    #[doc(hidden)]
    pub is_warning: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Diagnostic {
    /// The scene file. Text that came from no file is called `scene`.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The line on which it starts.
    pub fn line(&self) -> usize {
        self.start.line
    }

    /// The column of its first character.
    pub fn column(&self) -> usize {
        self.start.column
    }

    /// The line on which it ends.
    pub fn end_line(&self) -> usize {
        self.end.line
    }

    /// The column just after its last character.
    pub fn end_column(&self) -> usize {
        self.end.column
    }

    /// What is wrong and the way out, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Whether the file loads in spite of it.
    pub fn is_warning(&self) -> bool {
        self.is_warning
    }
}
