//! An animation in a few rows at the cursor, behind a handle.

mod host;

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use super::Terminal;
use super::guard::{Claim, Guard};
use crate::animation::Show;
use crate::driver::{InlineDriver, Motion};
use host::Host;

/// An [`Inline`] that has not started.
#[derive(Debug)]
#[must_use]
pub struct InlineBuilder {
    show: Show,
    terminal: Terminal,
    signals: bool,
    is_shared: bool,
}

impl InlineBuilder {
    /// Plays on this terminal, rather than on the one [detected](Terminal::detect) on standard output.
    pub fn terminal(self, terminal: Terminal) -> Self {
        Self { terminal, ..self }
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
    /// painted whole, which costs more bytes. By default, typing is kept unseen for whoever reads next.
    pub fn shared(self, is_shared: bool) -> Self {
        Self { is_shared, ..self }
    }

    /// Starts it in the background, and returns at once. It cannot fail: at worst nothing moves.
    pub fn start(self) -> Inline {
        let Self { show, mut terminal, signals, is_shared } = self;
        _ = io::stdout().flush();
        let claim = Claim::Rows { hides_typing: signals && !is_shared, takes_signals: signals };
        let guard = if terminal.animates() { Guard::claim(terminal.stream, claim).ok() } else { None };
        if guard.is_none() {
            terminal = terminal.with_motion(Motion::Off);
        }
        let driver = InlineDriver::new(show, &terminal.settings, terminal.size());
        let driver = driver.with_cursor(!signals).with_shared(is_shared);
        Inline { host: Host::start(driver, terminal, guard) }
    }
}

/// A show playing in a few rows at the cursor, while the program gets on with its work.
///
/// It never reads the terminal, wakes only when the picture changes, and leaves scrollback alone. Where there can
/// be no [motion](super::Motion) it prints one still and at the end its last message, and off a terminal it adds nothing. Dropping it
/// [finishes](Inline::finish) it.
///
/// While it plays, print through it: with [`println`](Inline::println), or through a [`writer`](Inline::writer).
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
        InlineBuilder { show: show.into(), terminal: Terminal::detect(), signals: true, is_shared: false }
    }

    /// Sends an event to the character. Returns false if it does not know that event.
    pub fn send(&self, event: &str) -> bool {
        self.host.change(|driver, now| driver.send(event, now))
    }

    /// Shows one line of text beside the picture.
    pub fn set_message(&self, message: impl Into<String>) {
        let message = message.into();
        self.host.change(|driver, _| driver.set_message(message));
    }

    /// Prints a line above the picture, where it stays.
    pub fn println(&self, line: impl fmt::Display) {
        _ = self.writer().write_all(format!("{line}\n").as_bytes());
    }

    /// A writer that prints above the picture, for a logger or a child's output. It works after the end too.
    ///
    /// While a line is unfinished the picture is put away, so that a prompt can be answered.
    pub fn writer(&self) -> impl Write + Clone + Send + Sync + 'static + use<> {
        Writer(self.host.clone())
    }

    /// Blocks until the show has ended, or the character's current clip has played through. A loop does not wait.
    pub fn wait(&self) {
        let left = self.host.change(|driver, now| driver.settles(now) - now);
        std::thread::sleep(left.into());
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

#[derive(Clone)]
struct Writer(Arc<Host>);

impl Write for Writer {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.0.print(text)?;
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
