//! One sequence for several themes at once, so that their frames are cut at the same moments.

use flipcell_core::color::{ColorDepth, Shades, Theme};
use flipcell_core::error::Result;
use flipcell_core::frame::Frame;
use flipcell_core::geom::Size;
use flipcell_core::time::Time;

use super::sequence::{FrameSequence, FrameSource, SampledFrame};

/// A sequence whose frames have each theme's picture above the next one's. `None` is a theme that is not known.
pub fn in_themes<'a>(
    sequence: &'a FrameSequence<'_>,
    themes: &'a [Option<Theme>],
    progress: &'a mut dyn FnMut(f64) -> bool,
) -> FrameSequence<'a> {
    let size = Size::new(sequence.size.cols, sequence.size.rows * themes.len() as u16);
    let frame_source = move |_| -> Box<dyn FrameSource> {
        let frame_sources = themes.iter().map(|&theme| (sequence.frame_source)(Shades::of(theme))).collect();
        Box::new(Stacked { frame_sources, frame: Frame::unlimited(size) })
    };
    let FrameSequence { start, period, last_moment, .. } = *sequence;
    FrameSequence {
        start,
        period,
        last_moment,
        depth: ColorDepth::TrueColor,
        ..FrameSequence::new(size, sequence.duration, 1.0, progress, frame_source)
    }
}

struct Stacked<'a> {
    frame_sources: Vec<Box<dyn FrameSource + 'a>>,
    frame: Frame,
}

impl FrameSource for Stacked<'_> {
    fn frame_at(&mut self, time: Time) -> Result<SampledFrame<'_>> {
        let mut next_change = Time::MAX;
        self.frame.cells.clear();
        for frame_source in &mut self.frame_sources {
            let shot = frame_source.frame_at(time)?;
            self.frame.cells.extend_from_slice(&shot.frame.cells);
            next_change = next_change.min(shot.next_change);
        }
        Ok(SampledFrame { frame: &self.frame, next_change })
    }
}
