//! Shows and games as cameras.

use super::film::Camera;
use crate::animation::{Animation, Show};
use crate::color::Theme;
use crate::error::Result;
use crate::frame::Frame;
use crate::game::{Game, Session};
use crate::geom::Size;
use crate::render::Canvas;
use crate::scene::{Scene, Stage};
use crate::time::Time;

pub type MakeCamera<'a> = Box<dyn Fn(&Setup) -> Box<dyn Camera + 'a> + 'a>;

pub enum Source<'a> {
    Show(Box<Show>),
    Session { camera: MakeCamera<'a>, size: Size, duration: Time },
}

pub struct ShowCamera {
    pub animation: Animation<Scene>,
    pub stage: Stage,
    pub size: Size,
    pub canvas: Canvas,
}

impl Camera for ShowCamera {
    fn shoot(&mut self, time: Time) -> Result<(&Frame, Time)> {
        let change = self.animation.next_change(time).unwrap_or(Time::MAX);
        Ok((self.canvas.render_in(&self.animation.at(time), &self.stage, self.size), change))
    }
}

/// What a session is filmed with.
pub struct Setup {
    pub size: Size,
    pub theme: Theme,
    pub mode: Option<crate::frame::Mode>,
}

pub fn film_session<G: Game>(mut session: Session<G>, setup: &Setup) -> impl Camera + use<G> {
    session.push(crate::game::Event::Resize(setup.size));
    session.set_theme(setup.theme);
    setup.mode.into_iter().for_each(|mode| session.set_mode(mode));
    session
}

impl<G: Game> Camera for Session<G> {
    fn shoot(&mut self, time: Time) -> Result<(&Frame, Time)> {
        self.run_until(time);
        self.fault().map_or(Ok(()), Err)?;
        let change = self.next_wake().filter(|_| !self.is_over()).unwrap_or(Time::MAX);
        Ok((self.frame(), change))
    }
}
