//! Shows and games as cameras.

use super::film::{Camera, Shot};
use crate::animation::{Animation, Show};
use crate::color::Theme;
use crate::error::Result;
use crate::frame::Mode;
use crate::game::{Event, Game, Session};
use crate::geom::Size;
use crate::render::Canvas;
use crate::scene::{Scene, Stage};
use crate::time::Time;

pub type MakeCamera<'a> = Box<dyn Fn(&Setup) -> Box<dyn Camera + 'a> + 'a>;

pub enum Source<'a> {
    Show(Box<Show>),
    Session { camera: MakeCamera<'a>, size: Size, duration: Time },
}

impl Source<'_> {
    /// The moment that stands for it in a still.
    pub fn still(&self) -> Time {
        match self {
            Self::Show(show) => show.still(),
            Self::Session { .. } => Time::ZERO,
        }
    }
}

pub struct ShowCamera {
    pub animation: Animation<Scene>,
    pub stage: Stage,
    pub size: Size,
    pub canvas: Canvas,
}

impl Camera for ShowCamera {
    fn shoot(&mut self, time: Time) -> Result<Shot<'_>> {
        let next_change = self.animation.next_change(time).unwrap_or(Time::MAX);
        let frame = self.canvas.render_in(&self.animation.at(time), &self.stage, self.size);
        Ok(Shot { frame, next_change })
    }
}

/// What a session is filmed with.
pub struct Setup {
    pub size: Size,
    pub theme: Theme,
    pub mode: Option<Mode>,
}

pub fn film_session<G: Game>(mut session: Session<G>, setup: &Setup) -> impl Camera + use<G> {
    session.push(Event::Resize(setup.size));
    session.set_theme(setup.theme);
    if let Some(mode) = setup.mode {
        session.set_mode(mode);
    }
    session
}

impl<G: Game> Camera for Session<G> {
    fn shoot(&mut self, time: Time) -> Result<Shot<'_>> {
        self.run_until(time);
        if let Some(fault) = self.fault() {
            return Err(fault);
        }
        let next_change = self.next_wake().filter(|_| !self.is_over()).unwrap_or(Time::MAX);
        Ok(Shot { frame: self.frame(), next_change })
    }
}
