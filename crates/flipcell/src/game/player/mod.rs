//! Plays a show as a game.

mod game;
mod keys;
mod overlay;
mod playhead;
mod scroll;
mod sound;

use std::sync::OnceLock;

use super::TICK;
use crate::animation::{Animation, Animator, Show, Value};
use crate::error::Result;
use crate::geom::Size;
use crate::scene::{Medium, Scene, Stage};
use crate::time::Time;
use playhead::Playhead;
use sound::Ear;

/// Something to tell a [`Player`] while it plays.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Command {
    /// Send this event to its characters.
    Send(String),
    /// Play this instead, from the same position, and take down any notice.
    Replace(Box<Show>),
    /// Put this notice over the picture.
    Notice(String),
}

/// The [`Game`](super::Game) that plays a [`Show`], with keys to pause, seek, step, reverse and change speed.
///
/// It follows exact time, so it drops frames rather than run late, and sleeps while nothing changes. It ends
/// with its show, except that a still picture and a character stay until `q` or Esc.
#[derive(Clone, Debug)]
pub struct Player {
    show: Show,
    animation: Animation<Scene>,
    animator: Option<Animator>,
    /// The character, while one of its clips is shown instead.
    put_aside: Option<Show>,
    head: Playhead,
    ear: Ear,
    /// The rows scrolled, once a key has taken over.
    scroll: Option<u16>,
    window: Size,
    shows_help: bool,
    status_until: Time,
    notice: Option<String>,
    /// It has the timeline, and does not end.
    stays: bool,
    /// It draws the show and nothing else.
    bare: bool,
    has_text: OnceLock<bool>,
}

impl Player {
    /// A player at the start of a show.
    pub fn new(show: impl Into<Show>) -> Self {
        let show = show.into();
        Self {
            animation: show.animation(),
            animator: show.character().map(|character| character.animator()),
            put_aside: None,
            show,
            head: Playhead::starting(Time::ZERO),
            ear: Ear::default(),
            scroll: None,
            window: Stage::CLASSIC,
            shows_help: false,
            status_until: Time::ZERO,
            notice: None,
            stays: false,
            bare: false,
            has_text: OnceLock::new(),
        }
    }

    /// Always shows the timeline, and stays at the end, as someone editing the show wants.
    #[must_use]
    pub fn with_timeline(self) -> Self {
        Self { stays: true, ..self }
    }

    /// Draws the show and nothing else, for embedding.
    pub(crate) fn bare(self) -> Self {
        Self { bare: true, ..self }
    }

    /// When what is playing at `now` has been seen through: the show's end, or that of a character's cycle.
    pub(crate) fn settles(&self, now: Time) -> Time {
        let animators = self.animator.iter().chain(self.show.live.animators());
        // Stopping just short leaves a one-shot's own last frame showing, rather than the next state's first.
        let cycles = animators.map(|animator| animator.cycle_end(now + Time::INSTANT) - TICK);
        let end = self.head.end(&self.animation).filter(|_| self.animator.is_none());
        cycles.chain(end).max().unwrap_or(now).max(self.show.effect_end)
    }

    /// Sets a variable of its show at `now`.
    ///
    /// # Errors
    /// As [`Show::set`].
    pub fn set(&mut self, name: &str, value: impl Into<Value>, now: Time) -> Result<()> {
        let position = self.position(now);
        self.show.live.set(name, value.into(), position)?;
        self.animation = self.show.animation();
        Ok(())
    }

    /// An effect that is cut short would leave its letters scrambled or missing.
    pub(crate) fn skip_unfinished_effect(&mut self, now: Time) {
        if now < self.show.effect_end {
            self.skip();
        }
    }

    pub(crate) fn skip(&mut self) {
        self.lose_sound();
        self.show = self.show.clone().skipped();
        self.animation = self.show.animation();
    }

    /// Carries out a command at `now`. Returns false for an event that the show does not know.
    pub fn command(&mut self, command: Command, now: Time) -> bool {
        match command {
            Command::Send(event) => return self.send(&event, now),
            Command::Notice(notice) => self.notice = Some(notice),
            Command::Replace(show) => self.replace(*show, now),
        }
        true
    }

    /// Carries the position, and a character's state, over to another show.
    fn replace(&mut self, show: Show, now: Time) {
        let position = self.position(now);
        let state = self.animator.as_ref().map(|animator| animator.state(position).to_owned());
        self.head.seek(self.position_in_pass(now), now);
        self.put_aside = None;
        self.notice = None;
        self.load(show);
        if let (Some(animator), Some(state)) = (&mut self.animator, state) {
            animator.set_state(&state, Time::ZERO);
        }
    }

    fn load(&mut self, show: Show) {
        self.lose_sound();
        self.animation = show.animation();
        self.animator = show.character().map(|character| character.animator());
        self.show = show;
        self.has_text = OnceLock::new();
        self.lose_sound();
    }

    fn position(&self, now: Time) -> Time {
        self.head.position(now, &self.animation)
    }

    /// The position as the timeline has it: never more than the duration.
    fn position_in_pass(&self, now: Time) -> Time {
        let position = self.position(now);
        let duration = self.animation.duration();
        if self.animation.is_endless() { position % duration } else { position.min(duration) }
    }

    /// Sends an event to the characters, and says whether any knows it.
    fn send(&mut self, event: &str, now: Time) -> bool {
        let position = self.position(now);
        if let Some(animator) = &mut self.animator {
            animator.send(event, position);
        } else {
            let in_pass = self.position_in_pass(now);
            self.show.live.send(event, position, in_pass);
            self.animation = self.show.animation();
        }
        self.show.events().contains(&event)
    }

    /// Whether the status line is always there, and so has a row of its own.
    fn keeps_status(&self) -> bool {
        !self.bare && (self.stays || self.animator.is_some())
    }

    fn shows_status(&self, now: Time) -> bool {
        let is_called_up = self.head.paused || now < self.status_until;
        self.keeps_status() || (is_called_up && !self.bare)
    }

    /// The show's stage, as it is in a room on a medium.
    pub(crate) fn stage_on(&self, mut medium: Medium, room: Size) -> Stage {
        // The status line, or whatever it is embedded in, has the bottom row already.
        if self.keeps_status() || self.bare {
            medium.spare_rows = 0;
        }
        self.show.stage_on(medium, room, &self.has_text)
    }

    /// The part of the window that is left for the show.
    fn room(&self, window: Size) -> Size {
        if self.keeps_status() && window.rows > 1 { Size::new(window.cols, window.rows - 1) } else { window }
    }
}
