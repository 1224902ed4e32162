//! Guesses where a changed cell has come from.

use super::diff::{Diff, count, differs};
use crate::frame::Packed;

/// How many cells must be equal before a guess is looked at closely. These few rule out most guesses at once.
const PROBE: usize = 3;
/// How many changed cells are looked through for one that would be easy to recognise.
const LANDMARK_TRIES: usize = 8;
/// The cells before a changed one that a guess is judged by.
const WINDOW_BEFORE: usize = 8;
/// And those from the changed one on.
const WINDOW_AFTER: usize = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Guess {
    /// How far to the right the cells come from.
    pub distance: isize,
    /// How many cells of the window agree with that.
    pub alike: usize,
}

/// The start of a probe that takes in a changed cell at `from` or beyond. It spans an edge if one is near, since
/// cells that are all alike could have come from anywhere.
pub(super) fn landmark(wrong: &Diff, next: &[Packed], mut from: usize) -> Option<usize> {
    let last = next.len().checked_sub(PROBE)?;
    let mut found = None;
    for _ in 0..LANDMARK_TRIES {
        let Some(col) = wrong.first(from) else { break };
        let start = col.saturating_sub(1).min(last);
        found = Some(start);
        if differs(&next[start], &next[start + 1]) || differs(&next[start + 1], &next[start + 2]) {
            break;
        }
        from = col + 1;
    }
    found
}

/// The distance, up to `reach` either way, from which most of the cells around a [`landmark`] could have come in
/// `source`. The nearest wins a tie.
pub(super) fn likeliest(source: &[Packed], next: &[Packed], col: usize, reach: usize) -> Guess {
    let cols = next.len();
    let mut best = Guess::default();
    let Some([first, second, third]) = next[col..].first_chunk::<PROBE>() else { return best };
    let start = col.saturating_sub(reach);
    let end = cols.min(col + reach + PROBE);
    for (from, run) in (start..).zip(source[start..end].windows(PROBE)) {
        // One branch for two cells is nearly always taken, and so foreseen.
        if differs(&run[0], first) | differs(&run[1], second) || differs(&run[2], third) {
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
