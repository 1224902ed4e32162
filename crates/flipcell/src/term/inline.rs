//! An animation in a few rows at the cursor, behind a handle.
//!
//! Between writes the cursor waits on the picture's first cell. Whatever a resize does to the rows below it, erasing
//! from there down and painting again is right, and nothing above is ever touched.

use std::fmt;
use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError, Weak};
use std::time::Duration;

use super::guard::{Claim, Guard, News, lock};
use super::pace::Pacer;
use super::{Terminal, sequences as seq};
use crate::game::{Command, Event, Player, Session, TICK};
use crate::{Color, Encoder, Frame, Show, Size, Stage, Style, Time, secs};

/// The longest that a blocked terminal may hold up the host's exit.
const LAST_WRITE: Duration = Duration::from_millis(300);

/// An [`Inline`] that has not started.
#[derive(Debug)]
#[must_use]
pub struct InlineBuilder {
    show: Show,
    terminal: Terminal,
    signals: bool,
    echo: bool,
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

    /// With `true`, typing is still echoed, as a prompt needs. By default it is kept unseen for whoever reads next.
    pub fn echo(self, echo: bool) -> Self {
        Self { echo, ..self }
    }

    /// Starts it in the background, and returns at once. It cannot fail: at worst nothing moves.
    pub fn start(self) -> Inline {
        let Self { show, terminal, signals, echo } = self;
        _ = io::stdout().flush();
        let link: Arc<OnceLock<Weak<Shared>>> = Arc::default();
        let (listener, claim) = (link.clone(), Claim::Rows { quiet: signals && !echo, signals });
        let tell = move |news| listener.get().and_then(Weak::upgrade).into_iter().for_each(|shared| shared.hear(&news));
        let guard = terminal.animates().then(|| Guard::claim(terminal.stream, claim, tell).ok()).flatten();
        if guard.is_none() && terminal.is_terminal() {
            _ = terminal.print(&show);
        }

        let stage = terminal.at_cursor(show.stage());
        let mut session = Session::from(Player::new(show.with_stage(stage)).bare());
        session.set_theme(terminal.theme());
        let (encoder, pacer) = (terminal.encoder().relative(), Pacer::blind(terminal.is_remote));
        let rows = Rows {
            session,
            stage,
            encoder,
            pacer,
            guard,
            terminal,
            hides_cursor: signals,
            message: String::new(),
            shown: None,
            line: Line::Unknown,
            is_stale: true,
            next_frame: Time::ZERO,
        };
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
        InlineBuilder { show: show.into(), terminal: Terminal::detect(), signals: true, echo: false }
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
                (rows.shown, rows.line, rows.is_stale) = (None, Line::Unknown, true);
            }
            let now = guard.clock();
            rows.session.advance(now);
            rows.is_stale |= wake.take_if(|wake| *wake <= now).is_some();
            let mut bytes = Vec::new();
            let ready = rows.paint_if_ready(now, &mut bytes);
            // A frame that is cut short loses the cursor, but the host must not hang on a blocked terminal.
            if !bytes.is_empty() && guard.write(&bytes, Duration::from_secs(2)).ok().flatten() != Some(bytes.len()) {
                (rows.shown, rows.line, rows.next_frame) = (None, Line::Unknown, guard.clock() + secs(2.0));
            }
            wake = wake.into_iter().chain(rows.session.next_wake()).min();
            let timeout = ready.or(wake).map_or(secs(3600.0), |deadline| deadline - guard.clock());
            rows = self.changed.wait_timeout(rows, timeout.into()).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

/// Where the cursor is, while no picture is shown.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    Unknown,
    Start,
    Unfinished,
}

struct Rows {
    session: Session<Player>,
    stage: Stage,
    terminal: Terminal,
    /// `None` if nothing moves here, or no longer does.
    guard: Option<Arc<Guard>>,
    encoder: Encoder,
    pacer: Pacer,
    hides_cursor: bool,
    message: String,
    /// The size of the picture on the screen, and of the window that it was drawn in.
    shown: Option<(Size, Size)>,
    line: Line,
    is_stale: bool,
    next_frame: Time,
}

impl Rows {
    fn catch_up(&mut self) -> Time {
        self.guard.iter().for_each(|guard| self.session.advance(guard.clock()));
        self.session.time()
    }

    /// The picture with the message beside it or, if there is no room there, below.
    fn compose(&mut self, window: Size) -> Frame {
        let room = Size::new(window.cols, window.rows.saturating_sub(1).max(1));
        let size = self.stage.size_in(room).min(room);
        let wanted = crate::text(self.message.as_str()).width() + 1;
        let below =
            !self.message.is_empty() && u32::from(window.cols - size.cols) < wanted.min(24) && size.rows < window.rows;
        let mut frame = Frame::new(window.cols, size.rows + u16::from(below));
        if self.session.frame().size() != size {
            self.session.push(Event::Resize(size));
        }
        let picture = self.session.frame();
        frame.paper = picture.paper;
        for (line, row) in frame.cells.chunks_exact_mut(window.cols.into()).zip(picture.rows()) {
            line[..row.len()].copy_from_slice(row);
        }
        let (col, row) = if below { (0, size.rows) } else { (size.cols + 1, size.rows / 2) };
        frame.print(col, row, &self.message, Color::DEFAULT, Color::DEFAULT, Style::PLAIN);
        frame
    }

    /// Leaves the cursor at the start of a line, with nothing from there down.
    fn erase(&mut self, out: &mut Vec<u8>) {
        if self.shown.take().is_some() {
            out.extend(seq::ERASE_BELOW.bytes());
        } else if self.line == Line::Unknown {
            // A row of spaces wraps only if the host left a line unfinished, which finds a fresh one without asking.
            out.extend(" ".repeat(self.terminal.size().cols.into()).bytes().chain(seq::ERASE_BELOW.bytes()));
        }
        self.line = if self.line == Line::Unknown { Line::Start } else { self.line };
        self.guard.iter().for_each(|guard| guard.set_farewell(String::new()));
    }

    /// Paints the picture if it is stale, or else says when the byte budget will allow it.
    fn paint_if_ready(&mut self, now: Time, out: &mut Vec<u8>) -> Option<Time> {
        let guard = self.guard.clone().filter(|_| self.is_stale && self.line != Line::Unfinished)?;
        let ready = self.pacer.ready_at(now).max(self.next_frame);
        if ready > now {
            return Some(ready);
        }
        let (start, window) = (out.len(), self.terminal.size());
        let frame = self.compose(window);
        if self.shown != Some((frame.size(), window)) {
            self.erase(out);
            if self.hides_cursor {
                guard.switch_on(seq::HIDDEN_CURSOR, out);
                out.extend(seq::HIDDEN_CURSOR.0.bytes());
            }
            let below = frame.size().rows - 1;
            out.extend([seq::RESET_STYLE, &"\n".repeat(below.into()), &seq::vertically(below, true)].concat().bytes());
            guard.set_farewell([seq::RESET_STYLE, seq::NO_WRAP.1, &seq::vertically(below, false), "\r\n"].concat());
            self.encoder.reset();
            self.shown = Some((frame.size(), window));
        }
        let mut cells = Vec::new();
        self.encoder.encode(&frame, &mut cells);
        if !cells.is_empty() {
            out.extend(seq::NO_WRAP.0.bytes().chain(cells).chain(seq::NO_WRAP.1.bytes()));
        }
        self.pacer.sent(out.len() - start, now);
        (self.is_stale, self.next_frame) = (false, now + self.terminal.motion().frame_gap().max(TICK / 2));
        None
    }

    fn print(&mut self, text: &[u8]) -> io::Result<()> {
        let Some(guard) = self.guard.clone().filter(|guard| !guard.has_ended() && !text.is_empty()) else {
            return self.terminal.write(text);
        };
        let mut bytes = Vec::new();
        if self.shown.is_some() {
            self.erase(&mut bytes);
        }
        bytes.extend_from_slice(text);
        let line = if text.ends_with(b"\n") { Line::Start } else { Line::Unfinished };
        if line == Line::Unfinished && self.line != line && self.hides_cursor && str::from_utf8(text).is_ok() {
            bytes.splice(..0, seq::HIDDEN_CURSOR.1.bytes());
        }
        (self.line, self.is_stale) = (line, true);
        // Painting in the same write keeps the picture from flickering.
        let now = self.catch_up();
        self.paint_if_ready(now, &mut bytes);
        guard.write_anyway(&bytes, Duration::MAX).map(drop)
    }

    fn stop(&mut self, keep: bool) {
        let Some(guard) = self.guard.clone() else { return self.print_last_message(keep) };
        let mut bytes = Vec::new();
        if self.shown.is_some() || keep {
            self.erase(&mut bytes);
        }
        if keep {
            self.catch_up();
            let frame = self.compose(self.terminal.size());
            bytes.extend([if self.line == Line::Unfinished { "\n" } else { "" }, seq::RESET_STYLE].concat().bytes());
            self.encoder.encode_lines(&frame, &mut bytes);
        }
        _ = guard.write(&bytes, LAST_WRITE);
        guard.end();
        (self.guard, self.message) = (None, String::new());
    }

    /// Where nothing moved no message has shown, and the last one is usually the outcome.
    fn print_last_message(&mut self, keep: bool) {
        let message = std::mem::take(&mut self.message);
        if keep && !message.is_empty() && self.terminal.is_terminal() {
            _ = self.terminal.print_frame(&Stage::new(self.terminal.size().cols, 1).render(crate::text(message)));
        }
    }
}
