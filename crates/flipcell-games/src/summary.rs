//! How a run has gone.

use std::fmt;

/// The facts of a game's latest run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The seed of its levels.
    pub seed: u64,
    /// Its score so far.
    pub score: u32,
    /// How it has ended.
    pub outcome: Outcome,
}

/// How a run has ended. It prints as `won`, `lost` or `unfinished`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The player has won.
    Won,
    /// The player has lost.
    Lost,
    /// It has not ended, or not begun.
    Unfinished,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Unfinished => "unfinished",
        })
    }
}
