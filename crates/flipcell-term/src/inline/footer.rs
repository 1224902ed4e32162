//! The lines under a picture, to which several parts of a program may each add their own.

use std::collections::BTreeMap;

/// One part's lines. Sections stand in the order in which they were made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Section(u64);

impl Section {
    /// The program's own lines, which come last.
    pub const OWN: Self = Self(u64::MAX);

    #[cfg(feature = "indicatif")]
    pub fn new() -> Self {
        use std::sync::atomic::{AtomicU64, Ordering};

        static MADE: AtomicU64 = AtomicU64::new(0);
        Self(MADE.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Default)]
pub(super) struct Footer(BTreeMap<Section, String>);

impl Footer {
    /// Replaces a section, and gives the whole.
    pub fn set(&mut self, section: Section, lines: String) -> String {
        if lines.is_empty() {
            self.0.remove(&section);
        } else {
            self.0.insert(section, lines);
        }
        self.0.values().map(String::as_str).collect::<Vec<_>>().join("\x1b[0m\n")
    }
}
