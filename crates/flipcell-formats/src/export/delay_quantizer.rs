//! Turns samples into frames with delays that a format can hold.

use flipcell_core::error::Result;
use flipcell_core::frame::Frame;
use flipcell_core::time::Time;

use super::sequence::TimeBase;

/// Joins samples that are alike, and lets one too brief for the format give way to the next.
pub struct DelayQuantizer<F> {
    beat: TimeBase,
    /// The sequence's length in units.
    length: u64,
    /// Is given each frame with its delay in units.
    take: F,
    /// It will be shown, but its end is not known yet.
    settled: Option<Cut>,
    /// It follows the settled one, and may yet be replaced.
    candidate: Option<Cut>,
}

struct Cut {
    frame: Frame,
    /// In units.
    start: u64,
}

impl<F: FnMut(&Frame, u64) -> Result<()>> DelayQuantizer<F> {
    pub fn new(beat: TimeBase, length: u64, take: F) -> Self {
        Self { beat, length, take, settled: None, candidate: None }
    }

    pub fn add(&mut self, frame: &Frame, time: Time) -> Result<()> {
        let latest_start = self.length - self.beat.shortest;
        let start = time.rounded_count(self.beat.unit).min(latest_start);
        if let Some(candidate) = &mut self.candidate
            && start < candidate.start + self.beat.shortest
        {
            candidate.frame.clone_from(frame);
            return Ok(());
        }
        self.settle_candidate()?;
        self.candidate = Some(Cut { frame: frame.clone(), start });
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.settle_candidate()?;
        self.end_settled(self.length)
    }

    fn settle_candidate(&mut self) -> Result<()> {
        let Some(candidate) = self.candidate.take() else {
            return Ok(());
        };
        if self.settled.as_ref().is_none_or(|settled| settled.frame != candidate.frame) {
            self.end_settled(candidate.start)?;
            self.settled = Some(candidate);
        }
        Ok(())
    }

    fn end_settled(&mut self, end: u64) -> Result<()> {
        match self.settled.take() {
            Some(settled) => (self.take)(&settled.frame, end - settled.start),
            None => Ok(()),
        }
    }
}
