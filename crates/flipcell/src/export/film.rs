//! Timed frames: all that an exporter is given.

use std::cell::RefCell;

use crate::color::ColorDepth;
use crate::error::{Error, ErrorKind, Result};
use crate::frame::Frame;
use crate::frame::limit::Limiter;
use crate::geom::Size;
use crate::limits;
use crate::time::Time;

/// Draws something at any time, provided that the times only grow.
pub trait Camera {
    /// The frame at `time`, and the earliest that it may change.
    fn shoot(&mut self, time: Time) -> Result<(&Frame, Time)>;
}

pub struct Film<'a> {
    /// Each pass over the film takes a new camera.
    pub camera: Box<dyn Fn() -> Box<dyn Camera + 'a> + 'a>,
    pub size: Size,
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
pub struct Beat {
    pub unit: Time,
    /// The shortest delay, in units.
    pub shortest: u64,
}

impl<'a> Film<'a> {
    /// A film that plays once from the start.
    pub fn new(
        size: Size,
        duration: Time,
        fps: f64,
        progress: &'a mut dyn FnMut(f64) -> bool,
        camera: impl Fn() -> Box<dyn Camera + 'a> + 'a,
    ) -> Self {
        let (camera, period, progress) = (Box::new(camera), Some(Time::per_second(fps)), RefCell::new(progress));
        Self {
            camera,
            size,
            start: Time::ZERO,
            duration,
            plays: Some(1),
            period,
            last_moment: None,
            depth: ColorDepth::TrueColor,
            progress,
        }
    }

    /// The whole length in units. Rounding it once, and each frame's start once, keeps errors from adding up.
    pub fn length(&self, beat: Beat) -> u64 {
        self.duration.rounded_count(beat.unit).max(beat.shortest)
    }

    /// Gives each different frame with its delay in units. This is pass `pass.0` of `pass.1`.
    ///
    /// A frame too brief for the format gives way to the next.
    pub fn each(&self, beat: Beat, pass: (u32, u32), mut take: impl FnMut(&Frame, u64) -> Result<()>) -> Result<()> {
        let (mut camera, mut limiter, length) = ((self.camera)(), Limiter::new(self.depth, true), self.length(beat));
        // `shown` is settled but for its end. `next` may still be replaced.
        let (mut shown, mut next) = (None::<(Frame, u64)>, None::<(Frame, u64)>);
        let mut settle = |next: Option<(Frame, u64)>, end: Option<u64>| {
            let is_new = next.as_ref().is_some_and(|(frame, _)| shown.as_ref().is_none_or(|(old, _)| old != frame));
            if let Some(next) = next.filter(|_| is_new) {
                let start = next.1;
                shown.replace(next).map_or(Ok(()), |(frame, from)| take(&frame, start - from))?;
            }
            end.zip(shown.as_ref()).map_or(Ok(()), |(end, (frame, from))| take(frame, end - from))
        };

        let (mut time, mut count) = (Time::ZERO, 0);
        loop {
            let is_last = self.period.is_some_and(|period| time > Time::ZERO && time + period >= self.duration);
            let (frame, change) = camera.shoot(self.last_moment.filter(|_| is_last).unwrap_or(self.start + time))?;
            let frame = limiter.apply(frame);
            let start = time.rounded_count(beat.unit).min(length - beat.shortest);
            match &mut next {
                Some((brief, from)) if start < *from + beat.shortest => brief.clone_from(frame),
                _ => settle(next.replace((frame.clone(), start)), None)?,
            }
            let change = (change - self.start).max(time + Time::INSTANT);
            time = self.period.map_or(change, |period| period * change.0.div_ceil(period.0));
            count += 1;
            limits::check(count, limits::FRAMES, "frames")?;
            if !(self.progress.borrow_mut())((f64::from(pass.0) + time.share_of(self.duration)) / f64::from(pass.1)) {
                return Err(Error::new(ErrorKind::Cancelled, "the export was stopped"));
            } else if time >= self.duration {
                return settle(next, Some(length));
            }
        }
    }

    /// Its first frame.
    pub fn still(&self) -> Result<Frame> {
        Ok(Limiter::new(self.depth, true).apply((self.camera)().shoot(self.start)?.0).clone())
    }
}
