//! Where a show came from: the files that were read for it, and what was wrong with them.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::error::{Diagnostic, printable};

/// Something that is missing from a file, or in doubt, with the way out. It prints as the program would say it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// A scene file's warnings name their own file and line.
    #[doc(hidden)]
    pub file: Option<PathBuf>,
    #[doc(hidden)]
    pub message: String,
    /// Its place, if it is a scene file's.
    #[doc(hidden)]
    pub diagnostic: Option<Diagnostic>,
}

impl Warning {
    /// What is wrong, and the way out.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: warning: ", printable(&file.to_string_lossy()))?;
        }
        f.write_str(&printable(&self.message))
    }
}

/// Text that a file has taken from somewhere that its author may have no business with.
#[derive(Clone, Debug)]
pub struct ForeignText {
    /// The path, as the scene file writes it.
    pub path: PathBuf,
    /// With its links followed.
    pub resolved: PathBuf,
}

/// Looks through the frames of a long animation that have yet to be decoded, and warns of any damage.
pub(crate) type Inspection = Box<dyn FnOnce(&Origin) + Send>;

#[derive(Default)]
struct Facts {
    files: Vec<PathBuf>,
    foreign_texts: Vec<ForeignText>,
    warnings: Vec<Warning>,
    inspections: Vec<Inspection>,
}

/// The files that a show was read from, and what was wrong with them. A show that was made in code has none.
///
/// Its clones share what they learn, since a long animation is decoded only as it plays.
#[derive(Clone, Default)]
pub struct Origin(Arc<Mutex<Facts>>);

impl Origin {
    fn facts(&self) -> MutexGuard<'_, Facts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The files that were read, in order: the one that was opened, and all that it names. Embedded ones are left out.
    pub fn files(&self) -> Vec<PathBuf> {
        self.facts().files.clone()
    }

    /// All that is missing from those files, or in doubt. A long animation has to be decoded for this, the first time.
    pub fn warnings(&self) -> Vec<Warning> {
        let inspections = std::mem::take(&mut self.facts().inspections);
        for inspect in inspections {
            inspect(self);
        }
        self.warnings_so_far()
    }

    /// The warnings that are known without further decoding. Damage in frames that are not drawn yet is left out.
    pub fn warnings_so_far(&self) -> Vec<Warning> {
        self.facts().warnings.clone()
    }

    #[doc(hidden)]
    pub fn foreign_texts(&self) -> Vec<ForeignText> {
        self.facts().foreign_texts.clone()
    }

    #[doc(hidden)]
    pub fn add_file(&self, path: &Path) {
        self.facts().files.push(path.into());
    }

    #[doc(hidden)]
    pub fn add_foreign_text(&self, text: ForeignText) {
        self.facts().foreign_texts.push(text);
    }

    #[doc(hidden)]
    pub fn add_warning(&self, warning: Warning) {
        self.facts().warnings.push(warning);
    }

    #[doc(hidden)]
    pub fn add_inspection(&self, inspection: Inspection) {
        self.facts().inspections.push(inspection);
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Origin").field("files", &self.files()).finish_non_exhaustive()
    }
}
