//! An animation in a few rows at the cursor, behind a handle.

#[cfg(feature = "indicatif")]
mod bars;
mod footer;
mod host;
mod writers;

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use super::Terminal;
use super::guard::{Claim, Guard};
use crate::animation::{Show, Value};
use crate::color::Theme;
use crate::driver::{InlineDriver, Motion};
use crate::error::Result;
use crate::time::Time;
use footer::Section;
use host::Host;
use writers::{Logger, Writer};

/// An [`Inline`] that has not started.
#[derive(Debug)]
#[must_use]
pub struct InlineBuilder {
    show: Show,
    terminal: Terminal,
    signals: bool,
    is_shared: bool,
    asks: bool,
    wants_sound: bool,
    theme: Option<Theme>,
    rows: Option<u16>,
}

impl InlineBuilder {
    /// Plays on this terminal, rather than on the one [detected](Terminal::detect) on standard output.
    pub fn terminal(self, terminal: Terminal) -> Self {
        Self { terminal, ..self }
    }

    /// Draws for this theme, whatever the terminal's is.
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme: Some(theme), ..self }
    }

    /// Lets the picture take up to this many rows. By default, one that is very tall shrinks to a third of the window.
    pub fn rows(self, rows: u16) -> Self {
        Self { rows: Some(rows), ..self }
    }

    /// With `true`, it asks the terminal once for its colours, to pick the theme and to blend with the background,
    /// and about its pixels if the picture wants them.
    ///
    /// It does not ask if input is waiting or being read, and does not wait for the reply. If your program is going
    /// to read the terminal at once, or start one that does, do that in [`suspend`](Inline::suspend).
    pub fn asks(self, asks: bool) -> Self {
        Self { asks, ..self }
    }

    /// With `true`, its show's sounds are played, unless the user has turned sound off or is over SSH. That needs the
    /// cargo feature `speaker`.
    pub fn sound(self, wants_sound: bool) -> Self {
        Self { wants_sound, ..self }
    }

    /// With `false`, installs no signal handlers, and so leaves the cursor and echo alone.
    ///
    /// By default it takes only the signals that the program has not, to tidy up before they have their usual effect.
    pub fn signals(self, signals: bool) -> Self {
        Self { signals, ..self }
    }

    /// With `true`, it shares the terminal with prompts and child processes.
    ///
    /// The cursor stays visible, on a line of its own above the picture, and typing is echoed there. Each frame is
    /// painted whole, which costs more bytes. By default, typing is kept unseen for whoever reads next,
    /// except after a prompt that was written through the picture.
    pub fn shared(self, is_shared: bool) -> Self {
        Self { is_shared, ..self }
    }

    /// Starts it in the background, and returns at once. It cannot fail: at worst nothing moves.
    pub fn start(self) -> Inline {
        let Self { show, mut terminal, signals, is_shared, asks, wants_sound, theme, rows } = self;
        if let Some(theme) = theme {
            terminal = terminal.with_theme(theme);
        }
        if let Some(rows) = rows {
            terminal = terminal.with_rows(rows);
        }
        _ = io::stdout().flush();
        let claim = Claim::Rows { hides_typing: signals && !is_shared, takes_signals: signals };
        let guard = if terminal.animates() { Guard::claim(terminal.stream, claim).ok() } else { None };
        if guard.is_none() {
            terminal = terminal.with_motion(Motion::Off);
        }
        let rows = InlineDriver::usual_rows(show.stage(), &terminal.settings, terminal.size());
        let settings = terminal.settings_for(show.stage(), rows);
        let driver = InlineDriver::new(show, &settings, terminal.size());
        let mut driver = driver.with_cursor(!signals).with_shared(is_shared).with_sound(wants_sound);
        if asks && driver.has_questions() && guard.as_ref().is_some_and(|guard| guard.open_question()) {
            driver.ask();
        }
        Inline { host: Host::start(driver, terminal, guard) }
    }
}

/// A show playing in a few rows at the cursor, while the program gets on with its work.
///
/// It reads the terminal only if it [may ask](InlineBuilder::asks), wakes only when the picture changes, and leaves
/// scrollback alone. Where there can be no [motion](super::Motion) it prints one still and at the end its last
/// message, and off a terminal it adds nothing. Dropping it [finishes](Inline::finish) it.
///
/// While it plays, print through it: with [`println`](Inline::println), a [`writer`](Inline::writer) or a
/// [`logger`](Inline::logger).
///
/// ```no_run
/// # let character = flipcell::Sheet::new([]);
/// let mascot = flipcell::term::Inline::start(character);
/// mascot.set_message("Compiling…");
/// mascot.println("warning: unused variable");
/// mascot.send("success");
/// mascot.finish();
/// ```
#[must_use = "it stops when dropped"]
pub struct Inline {
    host: Arc<Host>,
}

impl Inline {
    /// Starts a show, a sheet or a character, with the usual settings.
    pub fn start(show: impl Into<Show>) -> Self {
        Self::builder(show).start()
    }

    /// Prepares one, so that its settings can be changed.
    pub fn builder(show: impl Into<Show>) -> InlineBuilder {
        InlineBuilder {
            show: show.into(),
            terminal: Terminal::detect(),
            signals: true,
            is_shared: false,
            asks: false,
            wants_sound: false,
            theme: None,
            rows: None,
        }
    }

    /// Sends an event to the show's characters. Returns false if none knows it.
    pub fn send(&self, event: &str) -> bool {
        self.host.change(|driver, now| driver.send(event, now))
    }

    /// Sets a variable.
    ///
    /// # Errors
    /// As [`Show::set`].
    pub fn set(&self, name: &str, value: impl Into<Value>) -> Result<()> {
        let value = value.into();
        self.host.change(|driver, now| driver.set(name, value, now))
    }

    /// Skips a banner to its [still](Show::with_still) or, if it has chosen none, to its end.
    pub fn skip(&self) {
        self.host.change(|driver, now| driver.skip(now));
    }

    /// Shows lines of your own under the picture, written as a [message](Inline::set_message) is.
    pub fn set_footer(&self, lines: impl Into<String>) {
        self.host.set_footer(Section::OWN, lines.into());
    }

    /// Shows text beside the picture. It may have several lines and colours; other escape sequences are dropped.
    pub fn set_message(&self, message: impl Into<String>) {
        let message = message.into();
        self.host.change(|driver, _| driver.set_message(message));
    }

    /// Prints a line above the picture, where it stays.
    pub fn println(&self, line: impl fmt::Display) {
        _ = self.writer().write_all(format!("{line}\n").as_bytes());
    }

    /// A writer that prints above the picture, for a stream or a child's output. It works after the end too.
    ///
    /// An unfinished line shows as it grows, with the picture beneath. If it ends as a prompt does, typing shows too.
    pub fn writer(&self) -> impl Write + Clone + Send + Sync + 'static + use<> {
        Writer(self.host.clone())
    }

    /// A writer for a logger. It prints whole lines, which wait for an unfinished one to end rather than break it.
    pub fn logger(&self) -> impl Write + Clone + Send + Sync + 'static + use<> {
        Logger::new(self.host.clone())
    }

    /// Puts the picture away while `work` uses the terminal itself, for a prompt or a child process.
    pub fn suspend<T>(&self, work: impl FnOnce() -> T) -> T {
        self.host.lend(work)
    }

    /// Blocks until the show has ended, and each character's current clip has played through. A loop does not wait.
    pub fn wait(&self) {
        std::thread::sleep(self.time_left().into());
    }

    /// How long [`wait`](Inline::wait) would block, for a program that has its own way to sleep.
    pub fn time_left(&self) -> Time {
        self.host.change(|driver, now| driver.settles(now) - now)
    }

    /// Stops, leaving the picture as it is and the cursor below it.
    pub fn finish(self) {}

    /// Stops, and erases the picture.
    pub fn clear(self) {
        self.host.stop(false);
    }
}

impl Drop for Inline {
    fn drop(&mut self) {
        self.host.stop(true);
    }
}

impl fmt::Debug for Inline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inline").finish_non_exhaustive()
    }
}
