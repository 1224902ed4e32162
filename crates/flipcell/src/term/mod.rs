//! Playing in a terminal, full screen or inline.
//!
//! Whatever happens, the terminal is put back exactly once: on return, on a panic in any thread, on `exit`, and on
//! the signals INT, TERM, HUP and QUIT. Nothing can be done about KILL; after it, type `reset`.

mod decode;
mod fullscreen;
mod guard;
mod inline;
mod log;
mod pace;
mod sequences;
mod settings;
#[cfg_attr(unix, path = "sys/unix.rs")]
#[cfg_attr(windows, path = "sys/windows.rs")]
mod sys;

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};

use crate::animation::{Animation, Show};
use crate::color::ColorDepth;
use crate::error::Result;
use crate::frame::Frame;
use crate::game::{Game, Player, Session};
use crate::geom::Size;
use crate::scene::{Scale, Scene, Stage};
use crate::time::Time;
pub use fullscreen::Report;
pub use inline::{Inline, InlineBuilder};
pub use log::log;
pub use settings::{Motion, Terminal};

/// Plays an animation on the whole screen, until it ends or `q` is pressed. See [`Terminal::play`].
///
/// # Errors
/// If the terminal fails, or another session has it.
pub fn play(animation: impl Into<Animation<Scene>>, stage: Stage) -> Result<()> {
    Terminal::detect().play(Show::new(animation, stage))
}

/// Runs a game, or a [`Session`] of one, on the whole screen, until it quits or Ctrl-C is pressed, and gives it back.
///
/// # Errors
/// If there is no terminal, it fails, or another session has it.
pub fn run<G: Game>(game: impl Into<Session<G>>) -> Result<G> {
    Terminal::detect().run(game.into())
}

impl Terminal {
    /// Plays a show on the whole screen with a [`Player`]. Where there can be no motion, it prints one frame.
    ///
    /// # Errors
    /// If the terminal fails, or another session has it.
    pub fn play(&self, show: impl Into<Show>) -> Result<()> {
        let show = show.into();
        if !self.animates() {
            return self.print(&show);
        }
        let (_, messages) = mpsc::channel::<()>();
        fullscreen::run(self, Player::new(show).into(), self.motion().frame_gap(), messages, |_, (), _| {})?
            .0
            .finish()?;
        Ok(())
    }

    /// Runs a session on the whole screen, and gives its game back.
    ///
    /// # Errors
    /// If there is no terminal, it fails, or another session has it; and as [`Session::finish`].
    pub fn run<G: Game>(&self, session: Session<G>) -> Result<G> {
        self.run_with(session, mpsc::channel::<()>().1, |_, (), _| {})
    }

    /// Like [`run`](Terminal::run), and wakes to hand each message from other threads to `deliver`, with the time.
    ///
    /// Messages are taken as fast as they are sent, and those that come after the end are dropped.
    ///
    /// # Errors
    /// As [`run`](Terminal::run).
    pub fn run_with<G: Game, M: Send + 'static>(
        &self,
        session: Session<G>,
        messages: Receiver<M>,
        deliver: impl FnMut(&mut G, M, Time),
    ) -> Result<G> {
        fullscreen::run(self, session, Time::ZERO, messages, deliver)?.0.finish()
    }

    /// Prints a show's [still](Show::still) as lines of text. A reader that has gone away is no error.
    ///
    /// # Errors
    /// If the output cannot be written.
    pub fn print(&self, show: &Show) -> Result<()> {
        let stage = self.at_cursor(show.stage());
        let room =
            Size::new(self.size().cols, if show.stage().scale() == Scale::Fit { self.size().rows } else { u16::MAX });
        let size = if stage.size().is_some() { stage.size_in(room) } else { self.size() };
        let mut canvas = crate::render::Canvas::new();
        canvas.set_theme(self.theme());
        let size = if self.is_terminal() { size.min(Size::new(room.cols, u16::MAX)) } else { size };
        self.print_frame(canvas.render_in(&show.animation().at(show.still()), &stage, size))
    }

    /// Prints a frame as lines of text, in as many colours as the output takes.
    ///
    /// # Errors
    /// If the output cannot be written.
    pub fn print_frame(&self, frame: &Frame) -> Result<()> {
        let mut bytes = Vec::new();
        if self.color() == ColorDepth::None {
            let mut plain = frame.clone();
            plain
                .cells
                .iter_mut()
                .for_each(|cell| *cell = crate::frame::Cell(*cell).with_style(crate::frame::Style::PLAIN).0);
            self.encoder().encode_lines(&plain, &mut bytes);
        } else {
            self.encoder().encode_lines(frame, &mut bytes);
        }
        match self.write(&bytes) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }

    /// Writes to its stream, as ordinary output.
    fn write(&self, bytes: &[u8]) -> io::Result<()> {
        let out: &mut dyn Write =
            if matches!(self.stream, sys::Stream::Stdout) { &mut io::stdout() } else { &mut io::stderr() };
        out.write_all(bytes).and_then(|()| out.flush())
    }

    /// A stage as it is shown among other output, where it may shrink but does not grow to fill the window.
    fn at_cursor(&self, stage: Stage) -> Stage {
        let scale = if stage.scale() == Scale::Fit { Scale::Shrink } else { stage.scale() };
        stage.with_scale(scale).with_mode(self.mode().unwrap_or(stage.mode()))
    }
}
