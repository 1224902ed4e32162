//! An animation in a few rows at the cursor, behind a handle.

mod rows;
mod trail;

use std::fmt;
use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError, Weak};
use std::time::Duration;

use super::Terminal;
use super::guard::{Claim, Guard, News, lock};
use crate::animation::Show;
use crate::game::Command;
use crate::time::{Time, secs};
use rows::Rows;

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
        let Self { show, terminal, signals, is_shared } = self;
        let is_tidy = signals && !is_shared;
        _ = io::stdout().flush();
        let link: Arc<OnceLock<Weak<Shared>>> = Arc::default();
        let (listener, claim) = (link.clone(), Claim::Rows { quiet: is_tidy, signals });
        let tell = move |news| listener.get().and_then(Weak::upgrade).into_iter().for_each(|shared| shared.hear(&news));
        let guard = terminal.animates().then(|| Guard::claim(terminal.stream, claim, tell).ok()).flatten();
        if guard.is_none() && terminal.is_terminal() {
            _ = terminal.print(&show);
        }

        let rows = Rows::new(show, terminal, guard, is_tidy, is_shared);
        let shared = Arc::new(Shared { rows: Mutex::new(rows), changed: Condvar::new(), news: Mutex::default() });
        link.get_or_init(|| Arc::downgrade(&shared));
        let animated = shared.clone();
        _ = std::thread::Builder::new().name("flipcell inline".into()).spawn(move || animated.animate());
        Inline { shared }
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
    shared: Arc<Shared>,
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
        self.shared.change(|rows| {
            let now = rows.catch_up();
            rows.session.game_mut().command(Command::Send(event.into()), now)
        })
    }

    /// Shows one line of text beside the picture.
    pub fn set_message(&self, message: impl Into<String>) {
        self.shared.change(|rows| rows.message = message.into());
    }

    /// Prints a line above the picture, where it stays.
    pub fn println(&self, line: impl fmt::Display) {
        _ = self.writer().write_all(format!("{line}\n").as_bytes());
    }

    /// A writer that prints above the picture, for a logger or a child's output. It works after the end too.
    ///
    /// While a line is unfinished the picture is put away, so that a prompt can be answered.
    pub fn writer(&self) -> impl Write + Clone + Send + Sync + 'static + use<> {
        Writer(self.shared.clone())
    }

    /// Blocks until the show has ended, or the character's current clip has played through. A loop does not wait.
    pub fn wait(&self) {
        let mut rows = lock(&self.shared.rows);
        let now = rows.catch_up();
        let left = rows.guard.as_ref().map_or(Time::ZERO, |_| rows.session.game().settles(now) - now);
        drop(rows);
        std::thread::sleep(left.into());
    }

    /// Stops, leaving the picture as it is and the cursor below it.
    pub fn finish(self) {}

    /// Stops, and erases the picture.
    pub fn clear(self) {
        self.shared.change(|rows| rows.stop(false));
    }
}

impl Drop for Inline {
    fn drop(&mut self) {
        self.shared.change(|rows| rows.stop(true));
    }
}

impl fmt::Debug for Inline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inline").finish_non_exhaustive()
    }
}

#[derive(Clone)]
struct Writer(Arc<Shared>);

impl Write for Writer {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.0.change(|rows| rows.print(text)).map(|()| text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Shared {
    rows: Mutex<Rows>,
    changed: Condvar,
    /// Whether the process has been resumed. It has a lock of its own, since `rows` may be stuck on output.
    news: Mutex<bool>,
}

impl Shared {
    fn change<T>(&self, change: impl FnOnce(&mut Rows) -> T) -> T {
        let mut rows = lock(&self.rows);
        let result = change(&mut rows);
        rows.is_stale = true;
        self.changed.notify_one();
        result
    }

    fn hear(&self, news: &News) {
        *lock(&self.news) |= matches!(news, News::Resumed);
        if let Ok(mut rows) = self.rows.try_lock() {
            rows.is_stale = true;
        }
        self.changed.notify_one();
    }

    fn animate(&self) {
        let (mut rows, mut wake) = (lock(&self.rows), None);
        while let Some(guard) = rows.guard.clone().filter(|guard| !guard.has_ended()) {
            if std::mem::take(&mut *lock(&self.news)) {
                rows.lose_place();
                rows.is_stale = true;
            }
            let now = rows.catch_up();
            rows.is_stale |= wake.take_if(|wake| *wake <= now).is_some();
            let mut bytes = Vec::new();
            let ready = rows.paint_if_ready(now, &mut bytes);
            // A frame that is cut short loses the cursor, but the host must not hang on a blocked terminal.
            if !bytes.is_empty() && guard.write(&bytes, Duration::from_secs(2)).ok().flatten() != Some(bytes.len()) {
                rows.lose_place();
                rows.next_frame = guard.clock() + secs(2.0);
            }
            wake = wake.into_iter().chain(rows.session.next_wake()).min();
            let timeout = ready.or(wake).map_or(secs(3600.0), |deadline| deadline - guard.clock());
            rows = self.changed.wait_timeout(rows, timeout.into()).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}
