//! An animation in a few rows under the program's output, behind a handle.

#[cfg(feature = "indicatif")]
mod bars;
mod footer;
mod frame_writer;
mod host;
mod writers;

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use flipcell_core::animation::{Show, Value};
use flipcell_core::color::Theme;
use flipcell_core::error::Result;
use flipcell_core::time::Time;
use flipcell_driver::{InlineDriver, Motion, Placement};

use super::guard::{Claim, Guard, RowsClaim};
use super::sys::Tty;
use super::{Terminal, question};
use footer::Section;
use host::InlineHost;
use writers::{Logger, Writer};

/// An [`Inline`] that has not started.
#[derive(Debug)]
#[must_use]
pub struct InlineBuilder {
    show: Show,
    terminal: Terminal,
    placement: Placement,
    signals: bool,
    is_shared: bool,
    locks_stderr: bool,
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
    /// [`start`](InlineBuilder::start) then waits for the reply, for at most a second. No key is ever lost to that: it
    /// does not ask if input is waiting or being read, or where the system would not let it put a key back.
    pub fn asks(self, asks: bool) -> Self {
        Self { asks, ..self }
    }

    /// With `true`, its show's sounds are played, unless the user has turned sound off or is over SSH. That needs the
    /// cargo feature `speaker`.
    pub fn sound(self, wants_sound: bool) -> Self {
        Self { wants_sound, ..self }
    }

    /// With `false`, installs no signal handlers.
    ///
    /// By default it takes only the signals that the program has not, to tidy up before they have their usual effect.
    pub fn signals(self, signals: bool) -> Self {
        Self { signals, ..self }
    }

    /// With `true`, the picture stays while your program reads single keys, as a menu or a line editor does.
    ///
    /// By default it steps aside then, since a pager or an editor begins in the same way. With this set, run those in
    /// [`suspend`](Inline::suspend).
    pub fn shared(self, is_shared: bool) -> Self {
        Self { is_shared, ..self }
    }

    /// With [`Placement::AtCursor`], the picture follows the text down the window instead of being docked at its foot.
    ///
    /// Choose that only if everything on the terminal goes through [`println`](Inline::println), a
    /// [`writer`](Inline::writer) or a [`logger`](Inline::logger). Typing is then kept unseen for whoever reads next.
    pub fn placement(self, placement: Placement) -> Self {
        Self { placement, ..self }
    }

    /// For a host in another language. It has no `eprintln!` to keep clear of, and a child that it forked during a
    /// frame would find the lock held for ever.
    #[doc(hidden)]
    pub fn without_stderr_lock(self) -> Self {
        Self { locks_stderr: false, ..self }
    }

    /// Starts it in the background. It cannot fail: at worst nothing moves.
    ///
    /// One picture moves on a terminal at a time. Another gets a still, and a line on standard error that says why.
    pub fn start(mut self) -> Inline {
        if let Some(theme) = self.theme {
            self.terminal = self.terminal.with_theme(theme);
        }
        if let Some(rows) = self.rows {
            self.terminal = self.terminal.with_rows(rows);
        }
        _ = io::stdout().flush();
        let mut driver = self.driver();
        let mut guard = None;
        if driver.is_moving() {
            if self.asks {
                question::ask(&mut driver, self.terminal.stream);
            }
            match Guard::claim(self.terminal.stream, self.claim()) {
                Ok(claimed) => guard = Some(claimed),
                Err(error) => {
                    _ = writeln!(io::stderr(), "flipcell: this picture cannot move: {error}");
                    self.terminal = self.terminal.with_motion(Motion::Off);
                    driver = self.driver();
                }
            }
        }
        Inline { host: InlineHost::start(driver, self.terminal, guard, self.locks_stderr) }
    }

    fn driver(&self) -> InlineDriver {
        let stage = self.show.stage();
        let window = self.terminal.size();
        let rows = InlineDriver::usual_rows(stage, &self.terminal.settings, window);
        let settings = self.terminal.settings_for(stage, rows);
        let driver = match self.placement {
            Placement::Docked => InlineDriver::docked(&self.show, &settings, window),
            _ => InlineDriver::new(&self.show, &settings, window),
        };
        driver.with_cursor(!self.signals).with_sound(self.wants_sound)
    }

    fn claim(&self) -> Claim {
        // If single keys are being read already, and our output goes to no pager, it is this program that reads them.
        let reads_keys_itself =
            || io::stdout().is_terminal() && Tty::open(self.terminal.stream).is_ok_and(|tty| tty.gives_single_keys());
        let yields_to_keys = self.placement == Placement::Docked && !self.is_shared && !reads_keys_itself();
        Claim::Rows(RowsClaim { placement: self.placement, takes_signals: self.signals, yields_to_keys })
    }
}

/// A show playing at the foot of the window, while the program gets on with its work.
///
/// The program, its libraries and its children go on printing and prompting as they always have, in a scrolling
/// region above the picture. It steps aside for a pager, an editor or a menu. Dropping it [finishes](Inline::finish)
/// it, which leaves the picture under the text.
///
/// Where there can be no [motion](super::Motion) it prints one still and at the end its last message, and off a
/// terminal it adds nothing.
///
/// ```no_run
/// # let character = flipcell::Sheet::new([]);
/// let mascot = flipcell::term::Inline::start(character);
/// mascot.set_message("Compiling…");
/// println!("warning: unused variable");
/// mascot.send("success");
/// mascot.finish();
/// ```
#[must_use = "it stops when dropped"]
pub struct Inline {
    host: Arc<InlineHost>,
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
            placement: Placement::Docked,
            signals: true,
            is_shared: false,
            locks_stderr: true,
            asks: false,
            wants_sound: false,
            theme: None,
            rows: None,
        }
    }

    /// Sends an event to the show's characters. Returns false if none knows it.
    pub fn send(&self, event: &str) -> bool {
        self.host.change(|driver, now| driver.send(event, now)).unwrap_or(false)
    }

    /// Sets a variable.
    ///
    /// # Errors
    /// If the show has no such variable, or the value is not of its kind.
    pub fn set(&self, name: &str, value: impl Into<Value>) -> Result<()> {
        let value = value.into();
        self.host.change(|driver, now| driver.set(name, value, now)).unwrap_or(Ok(()))
    }

    /// Skips a banner to its [still](Show::still).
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
    /// It is not buffered, so an unfinished line shows as it grows.
    pub fn writer(&self) -> impl Write + Clone + Send + Sync + 'static + use<> {
        Writer(self.host.clone())
    }

    /// A writer for a logger. It prints whole lines, which wait for an unfinished one to end rather than break it.
    pub fn logger(&self) -> impl Write + Clone + Send + Sync + 'static + use<> {
        Logger::new(self.host.clone())
    }

    /// Puts the picture away while `work` has the whole window.
    pub fn suspend<T>(&self, work: impl FnOnce() -> T) -> T {
        self.host.lend(work)
    }

    /// Blocks until the show has ended, and each character's current clip has played through. A scene that loops
    /// plays to the end of its pass, and then stays on its [still](Show::still).
    ///
    /// A banner that is waited for as soon as it has started plays at the cursor, which is where it will be left.
    pub fn wait(&self) {
        let wait = self.begin_wait();
        std::thread::sleep(wait.time_left().into());
    }

    /// The first half of [`wait`](Inline::wait), for a program that has its own way to sleep. Drop it on waking.
    pub fn begin_wait(&self) -> Wait {
        Wait { time_left: self.host.begin_wait(), host: self.host.clone() }
    }

    /// Stops, and leaves the picture as it is under the text, with the cursor below it.
    pub fn finish(self) {}

    /// Stops, and erases the picture.
    pub fn clear(self) {
        self.host.stop(false);
    }
}

/// The time in which a program does nothing but wait for its [`Inline`]. See [`Inline::begin_wait`].
#[must_use]
pub struct Wait {
    host: Arc<InlineHost>,
    time_left: Time,
}

impl Wait {
    /// How long there was to go when it began.
    pub fn time_left(&self) -> Time {
        self.time_left
    }
}

impl Drop for Wait {
    fn drop(&mut self) {
        self.host.end_wait();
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
