//! Guesses where a changed cell has come from.

use super::diff::{count, differs};
use crate::frame::Packed;

/// Searching for motion that is not there is the main cost, so each failure doubles the wait before the next try.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Backoff {
    wait: u8,
    length: u8,
}

impl Backoff {
    pub fn is_due(&mut self) -> bool {
        self.wait = self.wait.saturating_sub(1);
        self.wait == 0
    }

    /// A search that took the cost from `before` to `after` has failed unless it saved a good part.
    pub fn searched(&mut self, before: u32, after: u32) {
        self.length = if after < before - before / 3 { 0 } else { (self.length * 2).clamp(1, 32) };
        self.wait = self.length;
    }
}

/// The distance, up to `reach` either way, from which most of the 24 cells around `col` could have come in
/// `source`, and how many could. The nearest wins a tie.
pub(super) fn likeliest(source: &[Packed], next: &[Packed], col: usize, reach: usize) -> (usize, isize) {
    let (mut best, cols) = ((0, 0_isize), next.len());
    let Some([first, second, third]) = next[col..].first_chunk() else { return best };
    let start = col.saturating_sub(reach);
    for (from, run) in (start..).zip(source[start..cols.min(col + reach + 3)].windows(3)) {
        // Three cells rule out most guesses at once.
        if differs(&run[0], first) || differs(&run[1], second) || differs(&run[2], third) {
            continue;
        }
        let (before, after) = (col.min(from).min(8), (cols - col.max(from)).min(16));
        let alike = before + after - count(&source[from - before..from + after], &next[col - before..col + after]);
        let distance = from as isize - col as isize;
        if alike > best.0 || (alike == best.0 && distance.abs() <= best.1.abs()) {
            best = (alike, distance);
        }
    }
    best
}
