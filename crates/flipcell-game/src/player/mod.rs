//! The full-screen viewer: keys, a status line and scrolling, around a playing show.

mod game;
mod keys;
mod overlay;
mod scroll;

use flipcell_core::animation::instance::ShowInstance;
use flipcell_core::animation::{Show, Value};
use flipcell_core::error::Result;
use flipcell_core::geom::Size;
use flipcell_core::scene::Stage;
use flipcell_core::time::Time;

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
    instance: ShowInstance,
    /// The character, as it was before any event. It is kept while one of its clips is shown instead.
    character_show: Option<Show>,
    /// The rows scrolled, once a key has taken over.
    scroll: Option<u16>,
    window: Size,
    shows_help: bool,
    status_until: Time,
    notice: Option<String>,
    /// It has the timeline, and does not end.
    stays: bool,
    ends_at_any_key: bool,
}

impl Player {
    /// A player at the start of a show.
    pub fn new(show: impl Into<Show>) -> Self {
        let show = show.into();
        Self {
            character_show: show.character().map(|_| show.clone()),
            instance: ShowInstance::new(show),
            scroll: None,
            window: Stage::CLASSIC,
            shows_help: false,
            status_until: Time::ZERO,
            notice: None,
            stays: false,
            ends_at_any_key: false,
        }
    }

    /// Always shows the timeline, and stays at the end, as someone editing the show wants.
    #[must_use]
    pub fn with_timeline(self) -> Self {
        Self { stays: true, ..self }
    }

    /// Makes any key end it, as a screensaver does.
    pub fn end_at_any_key(&mut self) {
        self.ends_at_any_key = true;
    }

    #[doc(hidden)]
    pub fn set_muted(&mut self, is_muted: bool) {
        self.instance.set_muted(is_muted);
    }

    /// Sets a variable of its show at `now`.
    ///
    /// # Errors
    /// If the show has no such variable, or the value is not of its kind.
    pub fn set(&mut self, name: &str, value: impl Into<Value>, now: Time) -> Result<()> {
        self.instance.set(name, value.into(), now)
    }

    /// Carries out a command at `now`. Returns false for an event that the show does not know.
    pub fn command(&mut self, command: Command, now: Time) -> bool {
        match command {
            Command::Send(event) => return self.instance.send(&event, now),
            Command::Notice(notice) => self.notice = Some(notice),
            Command::Replace(show) => {
                self.notice = None;
                self.character_show = show.character().map(|_| (*show).clone());
                self.instance.replace(*show, now);
            }
        }
        true
    }

    fn show(&self) -> &Show {
        self.instance.show()
    }

    fn shows_character(&self) -> bool {
        self.show().character().is_some()
    }

    /// Whether the status line is always there, and so has a row of its own.
    fn keeps_status(&self) -> bool {
        self.stays || (self.shows_character() && !self.ends_at_any_key)
    }

    fn shows_status(&self, now: Time) -> bool {
        self.keeps_status() || self.instance.playhead.paused || now < self.status_until
    }

    /// The part of the window that is left for the show.
    fn room(&self, window: Size) -> Size {
        if self.keeps_status() && window.rows > 1 { Size::new(window.cols, window.rows - 1) } else { window }
    }
}
