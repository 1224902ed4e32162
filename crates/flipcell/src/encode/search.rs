//! Guesses where a changed cell has come from.

use super::diff::{count, differs};
use crate::frame::Packed;

/// The most frames between two searches.
const LONGEST_WAIT: u8 = 32;
/// A search has failed unless it saves one part in this many of the cost.
const SUCCESS_SHARE: u32 = 3;

/// How many cells must be equal before a guess is looked at closely. These few rule out most guesses at once.
const PROBE: usize = 3;
/// The cells before a changed one that a guess is judged by.
const WINDOW_BEFORE: usize = 8;
/// And those from the changed one on.
const WINDOW_AFTER: usize = 16;

/// Searching for motion that is not there is the main cost, so each failure doubles the wait before the next try.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Backoff {
    /// The frames that are left to wait.
    wait: u8,
    /// What that started from.
    length: u8,
}

impl Backoff {
    /// Counts a frame, and says whether to search in it.
    pub fn is_due(&mut self) -> bool {
        self.wait = self.wait.saturating_sub(1);
        self.wait == 0
    }

    /// Notes that a search took the cost from `before` to `after`.
    pub fn searched(&mut self, before: u32, after: u32) {
        let succeeded = after < before - before / SUCCESS_SHARE;
        self.length = if succeeded { 0 } else { (self.length * 2).clamp(1, LONGEST_WAIT) };
        self.wait = self.length;
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Guess {
    /// How far to the right the cells come from.
    pub distance: isize,
    /// How many cells of the window agree with that.
    pub alike: usize,
}

/// The distance, up to `reach` either way, from which most of the cells around `col` could have come in `source`.
/// The nearest wins a tie.
pub(super) fn likeliest(source: &[Packed], next: &[Packed], col: usize, reach: usize) -> Guess {
    let cols = next.len();
    let mut best = Guess::default();
    let Some([first, second, third]) = next[col..].first_chunk::<PROBE>() else { return best };
    let start = col.saturating_sub(reach);
    let end = cols.min(col + reach + PROBE);
    for (from, run) in (start..).zip(source[start..end].windows(PROBE)) {
        if differs(&run[0], first) || differs(&run[1], second) || differs(&run[2], third) {
            continue;
        }
        let before = col.min(from).min(WINDOW_BEFORE);
        let after = (cols - col.max(from)).min(WINDOW_AFTER);
        let unlike = count(&source[from - before..from + after], &next[col - before..col + after]);
        let guess = Guess { distance: from as isize - col as isize, alike: before + after - unlike };
        if guess.alike > best.alike || (guess.alike == best.alike && guess.distance.abs() <= best.distance.abs()) {
            best = guess;
        }
    }
    best
}
