//! Shows and games as sources of frames.

use flipcell_core::animation::instance::ShowInstance;
use flipcell_core::animation::{Origin, Show};
use flipcell_core::color::Shades;
use flipcell_core::error::Result;
use flipcell_core::frame::Mode;
use flipcell_core::geom::Size;
use flipcell_core::limits;
use flipcell_core::render::Canvas;
use flipcell_core::scene::{Graphics, Medium, Viewport};
use flipcell_core::sound::Cue;
use flipcell_core::time::{Time, secs};
use flipcell_game::{Event, Game, Session};

use super::raster_as_frame::RasterAsFrame;
use super::sequence::{FrameSource, SampledFrame};

pub type MakeFrameSource<'a> = Box<dyn Fn(Setup) -> Box<dyn FrameSource + 'a> + 'a>;
/// Gives the cues up to a time, in a window of a size.
pub type Listen<'a> = Box<dyn Fn(Time, Size) -> Result<Vec<Cue>> + 'a>;

pub enum ExportSource<'a> {
    Show(Box<Show>),
    Session {
        frame_source: MakeFrameSource<'a>,
        listen: Listen<'a>,
        size: Size,
        least_size: Size,
        /// How far it had been run when it was handed over.
        played: Time,
        duration: Time,
        graphics: Graphics,
    },
}

impl ExportSource<'_> {
    pub fn origin(&self) -> Origin {
        match self {
            Self::Show(show) => show.origin().clone(),
            Self::Session { .. } => Origin::default(),
        }
    }

    /// The moment that stands for it in a still.
    pub fn still(&self) -> Time {
        match self {
            Self::Show(show) => show.still(),
            Self::Session { played, .. } => *played,
        }
    }

    /// The earliest moment that it can show.
    pub fn earliest(&self) -> Time {
        match self {
            Self::Show(_) => Time::ZERO,
            Self::Session { played, .. } => *played,
        }
    }

    /// The sounds that it asks for before `end`.
    pub fn cues(&self, end: Time, window: Size) -> Result<Vec<Cue>> {
        match self {
            Self::Show(show) => {
                let heard = show.listen(Time::ZERO..end);
                check_cues(if heard.is_whole() { 0 } else { limits::CUES + 1 })?;
                Ok(show.soundtrack.cues(&heard))
            }
            Self::Session { listen, .. } => listen(end, window),
        }
    }

    /// What its stage wants of real pixels.
    pub fn graphics(&self) -> Graphics {
        match self {
            Self::Show(show) => show.stage().graphics(),
            Self::Session { graphics, .. } => *graphics,
        }
    }
}

pub struct ShowFrames {
    pub instance: ShowInstance,
    pub viewport: Viewport,
    pub canvas: Canvas,
    pub raster_as_frame: Option<RasterAsFrame>,
}

impl FrameSource for ShowFrames {
    fn frame_at(&mut self, time: Time) -> Result<SampledFrame<'_>> {
        let next_change = self.instance.next_picture(time).unwrap_or(Time::MAX);
        let scene = self.instance.scene(time, self.viewport.window);
        let frame = match &mut self.raster_as_frame {
            Some(raster_as_frame) => raster_as_frame.of(self.canvas.rasterize_viewport(&scene, self.viewport)),
            None => self.canvas.render_viewport(&scene, self.viewport),
        };
        Ok(SampledFrame { frame, next_change })
    }
}

/// What a session is sampled with.
pub struct Setup {
    pub size: Size,
    pub shades: Shades,
    pub mode: Option<Mode>,
    pub medium: Medium,
    pub raster_as_frame: Option<RasterAsFrame>,
}

struct SessionFrames<G> {
    session: Session<G>,
    medium: Medium,
    raster_as_frame: Option<RasterAsFrame>,
}

pub fn sample_session<G: Game>(mut session: Session<G>, setup: Setup) -> impl FrameSource + use<G> {
    session.push(Event::Resize(setup.size));
    session.set_shades(setup.shades);
    if let Some(mode) = setup.mode {
        session.set_mode(mode);
    }
    SessionFrames { session, medium: setup.medium, raster_as_frame: setup.raster_as_frame }
}

pub fn listen_to<G: Game>(mut session: Session<G>, end: Time, window: Size) -> Result<Vec<Cue>> {
    /// A session keeps only so many cues.
    const STRETCH: Time = secs(1.0);
    session.push(Event::Resize(window));
    let mut cues = Vec::new();
    while session.time() < end && !session.is_over() {
        session.run_until(end.min(session.time() + STRETCH));
        cues.append(&mut session.take_cues());
        check_cues(cues.len() as u64)?;
    }
    session.fault().map_or(Ok(cues), Err)
}

fn check_cues(count: u64) -> Result<()> {
    limits::check_or(count, limits::CUES, "cues or more", "export a part of it, or use fewer sounds")
}

impl<G: Game> FrameSource for SessionFrames<G> {
    fn frame_at(&mut self, time: Time) -> Result<SampledFrame<'_>> {
        let session = &mut self.session;
        session.run_until(time);
        if let Some(fault) = session.fault() {
            return Err(fault);
        }
        let next_change = session.next_wake().filter(|_| !session.is_over()).unwrap_or(Time::MAX);
        let frame = match &mut self.raster_as_frame {
            Some(raster_as_frame) => raster_as_frame.of(session.raster_on(self.medium)),
            None => session.frame_on(self.medium),
        };
        Ok(SampledFrame { frame, next_change })
    }
}
