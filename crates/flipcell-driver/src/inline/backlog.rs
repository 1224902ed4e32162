//! Log lines that wait for an unfinished line to end, so that they do not land in the middle of it.

use flipcell_core::time::{Time, secs};

/// A line that has not grown for this long is ended, rather than keep the log waiting.
const PATIENCE: Time = secs(2.0);
/// The same goes once this many bytes are waiting.
const MOST_BYTES: usize = 16 * 1024;

#[derive(Debug, Default)]
pub(super) struct Backlog {
    pub bytes: Vec<u8>,
    /// When waiting ends, once that has been worked out.
    deadline: Option<Time>,
}

impl Backlog {
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(self).bytes
    }

    /// The line that it waits for has grown.
    pub fn wait_afresh(&mut self) {
        self.deadline = None;
    }

    pub fn is_overdue(&mut self, now: Time) -> bool {
        !self.is_empty() && (*self.deadline.get_or_insert(now + PATIENCE) <= now || self.bytes.len() > MOST_BYTES)
    }

    pub fn deadline(&self) -> Option<Time> {
        self.deadline
    }
}
