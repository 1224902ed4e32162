//! Timed frames: all that an exporter is given.

use std::cell::{Cell, RefCell};

use flipcell_core::color::{ColorDepth, Shades};
use flipcell_core::error::{Error, ErrorKind, Result};
use flipcell_core::frame::Frame;
use flipcell_core::frame::downgrade::Downgrader;
use flipcell_core::geom::Size;
use flipcell_core::limits;
use flipcell_core::time::{Time, millis};

use super::cell_rasterizer::MissingGlyphs;
use super::delay_quantizer::DelayQuantizer;

/// Draws something at any time, provided that the times only grow.
pub trait FrameSource {
    fn frame_at(&mut self, time: Time) -> Result<SampledFrame<'_>>;
}

pub struct SampledFrame<'a> {
    pub frame: &'a Frame,
    /// The earliest that the frame may change.
    pub next_change: Time,
}

pub struct FrameSequence<'a> {
    /// Each pass over the sequence takes a new source of frames.
    pub frame_source: Box<dyn Fn(Shades) -> Box<dyn FrameSource + 'a> + 'a>,
    pub shades: Cell<Shades>,
    pub missing: MissingGlyphs,
    pub size: Size,
    /// The cells of the window that a game is given.
    pub window: Size,
    /// Each cell of its frames is one real pixel.
    pub is_of_pixels: bool,
    pub start: Time,
    pub duration: Time,
    /// How many times it plays, unless for ever.
    pub plays: Option<u32>,
    /// The time between samples. Without one, the source's own frames are taken.
    pub period: Option<Time>,
    /// What the last sample shows, so that a move that ends comes to rest where it should.
    pub last_moment: Option<Time>,
    pub depth: ColorDepth,
    /// Is told the share done, and says whether to go on.
    pub progress: RefCell<&'a mut dyn FnMut(f64) -> bool>,
}

/// How a format counts time.
#[derive(Clone, Copy)]
pub struct TimeBase {
    pub unit: Time,
    /// The shortest delay, in units.
    pub shortest: u64,
}

impl TimeBase {
    pub const MILLISECONDS: Self = Self { unit: millis(1), shortest: 1 };
    /// Browsers stretch a delay of ten milliseconds or less to a hundred.
    pub const BROWSERS: Self = Self { unit: millis(1), shortest: 11 };
}

/// Which of an export's passes over the sequence this is, for telling its progress.
#[derive(Clone, Copy)]
pub struct ExportPass {
    pub index: u32,
    pub count: u32,
}

impl ExportPass {
    pub const ONLY: Self = Self { index: 0, count: 1 };
    pub const FIRST_OF_TWO: Self = Self { index: 0, count: 2 };
    pub const SECOND_OF_TWO: Self = Self { index: 1, count: 2 };
}

impl<'a> FrameSequence<'a> {
    /// A sequence that plays once from the start.
    pub fn new(
        size: Size,
        duration: Time,
        fps: f64,
        progress: &'a mut dyn FnMut(f64) -> bool,
        frame_source: impl Fn(Shades) -> Box<dyn FrameSource + 'a> + 'a,
    ) -> Self {
        Self {
            frame_source: Box::new(frame_source),
            size,
            window: size,
            is_of_pixels: false,
            shades: Cell::default(),
            missing: MissingGlyphs::default(),
            start: Time::ZERO,
            duration,
            plays: Some(1),
            period: Some(Time::per_second(fps)),
            last_moment: None,
            depth: ColorDepth::TrueColor,
            progress: RefCell::new(progress),
        }
    }

    /// The whole length in units. Rounding it once, and each frame's start once, keeps errors from adding up.
    pub fn length(&self, beat: TimeBase) -> u64 {
        self.duration.rounded_count(beat.unit).max(beat.shortest)
    }

    /// Gives each different frame with its delay in units.
    pub fn each(&self, beat: TimeBase, pass: ExportPass, take: impl FnMut(&Frame, u64) -> Result<()>) -> Result<()> {
        let mut delay_quantizer = DelayQuantizer::new(beat, self.length(beat), take);
        self.sample(pass, &mut |frame, time| delay_quantizer.add(frame, time))?;
        delay_quantizer.finish()
    }

    /// Its first frame.
    pub fn still(&self) -> Result<Frame> {
        let mut frame_source = (self.frame_source)(self.shades.get());
        let shot = frame_source.frame_at(self.start)?;
        Ok(self.downgrader().apply(shot.frame).clone())
    }

    fn downgrader(&self) -> Downgrader {
        let has_unicode = true;
        Downgrader::new(self.depth, has_unicode)
    }

    /// Gives the frame at each time that it may have changed, counted from the sequence's start.
    fn sample(&self, pass: ExportPass, take: &mut dyn FnMut(&Frame, Time) -> Result<()>) -> Result<()> {
        let mut frame_source = (self.frame_source)(self.shades.get());
        let mut downgrader = self.downgrader();
        let mut time = Time::ZERO;
        let mut count = 0;
        loop {
            let shot = frame_source.frame_at(self.moment_shown_at(time))?;
            take(downgrader.apply(shot.frame), time)?;
            count += 1;
            limits::check(count, limits::FRAMES, "frames")?;
            time = self.next_sample(time, shot.next_change);
            self.report_progress(pass, time)?;
            if time >= self.duration {
                return Ok(());
            }
        }
    }

    /// The source's time for the sample at `time`.
    fn moment_shown_at(&self, time: Time) -> Time {
        let is_last = self.period.is_some_and(|period| time > Time::ZERO && time + period >= self.duration);
        match self.last_moment {
            Some(last_moment) if is_last => last_moment,
            _ => self.start + time,
        }
    }

    /// The first sample after `time` that can show a change in the source at `next_change`.
    fn next_sample(&self, time: Time, next_change: Time) -> Time {
        let change = (next_change - self.start).max(time + Time::INSTANT);
        match self.period {
            Some(period) => period * change.0.div_ceil(period.0),
            None => change,
        }
    }

    fn report_progress(&self, pass: ExportPass, time: Time) -> Result<()> {
        self.report_share((f64::from(pass.index) + time.share_of(self.duration)) / f64::from(pass.count))
    }

    pub fn report_share(&self, share: f64) -> Result<()> {
        let goes_on = (self.progress.borrow_mut())(share);
        if goes_on { Ok(()) } else { Err(Error::new(ErrorKind::Cancelled, "the export was stopped")) }
    }
}
