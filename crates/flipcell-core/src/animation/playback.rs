//! The one playback rule, shared by animations, clips and scene files.

use std::str::FromStr;

use crate::error::{Error, Result};

/// Which way something plays, and how many times.
///
/// It counts passes, and a pass goes one way: `PING_PONG.times(2)` is there and back. It parses from
/// `once`, `loop`, `reverse`, `ping-pong` and `ping-pong-reverse`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Playback {
    starts_backwards: bool,
    alternates: bool,
    passes: Option<u32>,
}

impl Playback {
    /// Forwards, for ever.
    pub const LOOP: Self = Self { starts_backwards: false, alternates: false, passes: None };
    /// Forwards once, and then it holds.
    pub const ONCE: Self = Self::LOOP.times(1);
    /// Backwards, for ever.
    pub const REVERSE: Self = Self::LOOP.reversed();
    /// Forwards and backwards in turn, for ever.
    pub const PING_PONG: Self = Self { alternates: true, ..Self::LOOP };

    /// This rule, starting in the other direction: `PING_PONG.reversed()` goes from the end to the start and back.
    pub const fn reversed(self) -> Self {
        Self { starts_backwards: !self.starts_backwards, ..self }
    }

    /// This rule, ending after so many passes, and at least one: `LOOP.times(3)` plays three times.
    pub const fn times(self, passes: u32) -> Self {
        Self { passes: Some(if passes == 0 { 1 } else { passes }), ..self }
    }

    /// This rule, repeating without end.
    pub const fn forever(self) -> Self {
        Self { passes: None, ..self }
    }

    /// The number of passes, unless it is endless.
    pub const fn passes(self) -> Option<u32> {
        self.passes
    }

    /// Whether it turns round after each pass.
    pub(crate) fn alternates(self) -> bool {
        self.alternates
    }

    /// Whether the pass of this number, from 0, goes backwards.
    pub(crate) fn is_backwards(self, pass: u64) -> bool {
        let has_turned = self.alternates && pass % 2 == 1;
        self.starts_backwards != has_turned
    }

    /// The number of passes if it ends, or else the number before it repeats itself.
    pub(crate) fn finite_passes(self) -> u32 {
        let per_cycle = if self.alternates { 2 } else { 1 };
        self.passes.unwrap_or(per_cycle)
    }

    /// Itself if it ends, or else one cycle.
    pub(crate) fn finite(self) -> Self {
        self.times(self.finite_passes())
    }

    /// One cycle, however many passes it had.
    pub(crate) fn one_cycle(self) -> Self {
        self.forever().finite()
    }
}

impl FromStr for Playback {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().replace(['-', '_', ' '], "").as_str() {
            "once" => Ok(Self::ONCE),
            "loop" | "forward" => Ok(Self::LOOP),
            "reverse" => Ok(Self::REVERSE),
            "pingpong" => Ok(Self::PING_PONG),
            "pingpongreverse" => Ok(Self::PING_PONG.reversed()),
            _ => Err(Error::unknown("playback", name, ["once", "loop", "reverse", "ping-pong", "ping-pong-reverse"])),
        }
    }
}
