//! Drives a session on the alternate screen.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::Terminal;
use super::decode::{Incoming, Reply};
use super::guard::{Claim, Guard, News};
use super::pace::Pacer;
use super::sequences as seq;
use crate::color::Theme;
use crate::encode::Encoder;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Event, Game, Meter, Session, TICK, Tick, View};
use crate::geom::Size;
use crate::scene::Scene;
use crate::time::{Time, millis, secs};

/// The longest that the loop waits on blocked output before it looks at the keys again.
const WRITE_SLICE: Duration = Duration::from_millis(8);

/// However fast keys and messages come, the game ticks and draws after this many.
const MOST_MAIL: usize = 4096;

/// What a terminal said about itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How long its answers take, if it gives any.
    pub round_trip: Option<Time>,
    /// It can show each frame all at once.
    pub synchronized_output: bool,
    /// It has the kitty keyboard protocol, which reports key releases.
    pub kitty_keys: bool,
    /// It has win32-input-mode, which reports key releases.
    pub win32_keys: bool,
    /// Its theme, by its background colour.
    pub theme: Option<Theme>,
}

impl Terminal {
    /// Asks the terminal about itself, which takes a moment on the alternate screen.
    ///
    /// # Errors
    /// As [`run`](Terminal::run).
    pub fn probe(&self) -> Result<Report> {
        struct Wait;
        impl Game for Wait {
            fn tick(&mut self, tick: &mut Tick) {
                if tick.time() >= millis(400) {
                    tick.quit();
                }
            }

            fn render(&self, _: &View) -> Scene {
                Scene::EMPTY
            }
        }
        Ok(run(self, Wait.into(), Time::ZERO, mpsc::channel::<()>().1, |_, (), _| {})?.1)
    }
}

enum Mail<M> {
    News(News),
    Message(M),
}

/// Runs a session until it is over, drawing no more often than every `frame_gap`.
pub(super) fn run<G: Game, M: Send + 'static>(
    terminal: &Terminal,
    mut session: Session<G>,
    frame_gap: Time,
    messages: Receiver<M>,
    mut deliver: impl FnMut(&mut G, M, Time),
) -> Result<(Session<G>, Report)> {
    if !terminal.is_terminal() {
        return Err(Error::new(
            ErrorKind::Io,
            "this needs a terminal that can move its cursor; run it without a pipe, and with TERM set",
        ));
    }
    let (post, mailbox) = mpsc::channel();
    let news = post.clone();
    let guard = Guard::claim(terminal.stream, Claim::Screen, move |item| _ = news.send(Mail::News(item)))?;
    let mut screen = Screen::new(terminal, guard, &mut session);
    std::thread::Builder::new()
        .spawn(move || messages.into_iter().try_for_each(|message| post.send(Mail::Message(message))).is_ok())?;

    let (mut wake, mut next_frame, mut mail) = (Some(Time::ZERO), Time::ZERO, None);
    loop {
        // Time comes first, so that input after a sleep is not given to a tick in the past.
        let now = screen.guard.clock();
        // Where frames are spaced out the loop oversleeps on purpose, and that time is not to be written off.
        if frame_gap > Time::ZERO {
            session.run_until(now)
        } else {
            session.advance(now)
        }
        let earliest = if mail.is_some() { now } else { next_frame };
        screen.is_stale |= wake.take_if(|wake| *wake <= now).is_some();
        for item in mail.take().into_iter().chain(mailbox.try_iter().take(MOST_MAIL)) {
            match item {
                Mail::News(News::Quit) => return Ok((session, screen.report)),
                Mail::News(news) => screen.hear(news, &mut session)?,
                Mail::Message(message) => {
                    let time = session.time();
                    deliver(session.game_mut(), message, time);
                    screen.is_stale = true;
                }
            }
        }
        if session.is_over() {
            return Ok((session, screen.report));
        }
        let ready = screen.pacer.ready_at(now).max(next_frame);
        if screen.is_stale && screen.unsent.is_empty() && ready <= now {
            screen.draw(&mut session, now);
            next_frame = now + frame_gap;
        } else if screen.is_stale {
            screen.encoder.search_next_time();
        }
        screen.flush()?;

        wake = wake.into_iter().chain(session.next_wake()).min();
        screen.tally.rests |= wake.is_none_or(|wake| wake > now + TICK * 2);
        let retry = (!screen.unsent.is_empty()).then_some(now).or(screen.is_stale.then_some(ready));
        mail = match wake.map(|wake| wake.max(earliest)).into_iter().chain(retry).min() {
            Some(deadline) => mailbox.recv_timeout((deadline - screen.guard.clock()).into()).ok(),
            None => mailbox.recv().ok(),
        };
    }
}

/// The alternate screen, and what is known of the terminal behind it.
struct Screen<'a> {
    terminal: &'a Terminal,
    guard: Arc<Guard>,
    encoder: Encoder,
    pacer: Pacer,
    report: Report,
    size: Size,
    unsent: Vec<u8>,
    /// The game may look different from the last frame.
    is_stale: bool,
    tally: Tally,
}

/// The frames drawn since the meter was last set.
#[derive(Default)]
struct Tally {
    since: Time,
    frames: u64,
    work: Time,
    bytes: usize,
    /// The game has asked for fewer frames meanwhile, so a count would say nothing about keeping up.
    rests: bool,
}

impl<'a> Screen<'a> {
    fn new<G: Game>(terminal: &'a Terminal, guard: Arc<Guard>, session: &mut Session<G>) -> Self {
        session.set_theme(terminal.theme());
        terminal.mode().into_iter().for_each(|mode| session.set_mode(mode));
        let (encoder, pacer, report, size) =
            (terminal.encoder(), Pacer::new(Time::ZERO), Report::default(), Size::default());
        let mut screen = Self {
            terminal,
            guard,
            encoder,
            pacer,
            report,
            size,
            unsent: Vec::new(),
            is_stale: true,
            tally: Tally::default(),
        };
        screen.enter(session);
        screen
    }

    /// Sets modes and asks questions. The first frame follows at once, and clears anything that they printed.
    fn enter<G: Game>(&mut self, session: &mut Session<G>) {
        self.unsent.clear();
        let mouse = session.game().wants_mouse().then_some(seq::MOUSE);
        for mode in
            [seq::ALTERNATE_SCREEN, seq::HIDDEN_CURSOR, seq::NO_WRAP, seq::FOCUS_REPORTS].into_iter().chain(mouse)
        {
            self.guard.switch_on(mode, &mut self.unsent);
        }
        if self.terminal.program != "Apple_Terminal" {
            self.unsent.extend([seq::ASK_KITTY_KEYS, seq::ASK_MODES].concat().bytes());
        }
        if self.terminal.chosen_theme.is_none() {
            self.unsent.extend(seq::ASK_BACKGROUND.bytes());
        }
        self.guard.fence(&mut self.unsent);
        self.pacer = Pacer::new(self.guard.clock());
        self.resize(session);
    }

    /// Even at the same size the terminal may have cut or moved what it showed, so everything is painted again.
    fn resize<G: Game>(&mut self, session: &mut Session<G>) {
        let size = self.terminal.size();
        if std::mem::replace(&mut self.size, size) != size {
            session.push(Event::Resize(size));
        }
        self.encoder.reset();
        self.is_stale = true;
    }

    fn hear<G: Game>(&mut self, news: News, session: &mut Session<G>) -> Result<()> {
        match news {
            News::Incoming(Incoming::Event(event)) => session.push(event),
            News::Incoming(Incoming::Reply(reply)) => self.learn(reply, session),
            News::Resized => self.resize(session),
            News::Resumed => {
                session.push(Event::Releases(false));
                self.enter(session);
            }
            News::Gone | News::Quit => return Err(Error::new(ErrorKind::Io, "the terminal has gone away")),
        }
        Ok(())
    }

    fn learn<G: Game>(&mut self, reply: Reply, session: &mut Session<G>) {
        match reply {
            Reply::Ack => self.pacer.acknowledged(self.guard.clock()),
            Reply::Synchronized => self.report.synchronized_output = true,
            Reply::Win32Keys => self.report.win32_keys = true,
            Reply::KittyKeys => {
                self.report.kitty_keys = true;
                self.guard.switch_on(seq::KITTY_KEYS, &mut self.unsent);
            }
            Reply::Theme(theme) => {
                self.report.theme = Some(theme);
                session.set_theme(self.terminal.chosen_theme.unwrap_or(theme));
                self.is_stale = true;
            }
            Reply::Fence => {
                self.pacer.answered(self.guard.clock());
                self.report.round_trip = self.pacer.round_trip();
                // WezTerm offers win32-input-mode everywhere, but it works only on Windows.
                let works = cfg!(windows) || self.terminal.program != "WezTerm";
                if self.report.win32_keys && !self.report.kitty_keys && works {
                    self.guard.switch_on(seq::WIN32_KEYS, &mut self.unsent);
                }
            }
        }
    }

    fn draw<G: Game>(&mut self, session: &mut Session<G>, now: Time) {
        let start = Instant::now();
        let (begin, end) = if self.report.synchronized_output { seq::SYNCHRONIZED } else { ("", "") };
        self.unsent.extend(begin.bytes());
        self.encoder.encode(session.frame(), &mut self.unsent);
        if self.unsent.len() == begin.len() {
            self.unsent.clear();
        } else {
            self.unsent.extend(end.bytes().chain(if self.pacer.wants_acks() { seq::ASK_ACK } else { "" }.bytes()));
            self.pacer.sent(self.unsent.len(), now);
        }
        self.is_stale = false;

        if self.tally.rests {
            self.tally = Tally { since: now, ..Tally::default() };
            return;
        }
        let Tally { since, frames, work, bytes, .. } = &mut self.tally;
        (*frames, *work, *bytes) = (*frames + 1, *work + start.elapsed().into(), *bytes + self.unsent.len());
        if now - *since >= secs(1.0) {
            let fps = (*frames as f64 / (now - *since).as_secs()).min(60.0);
            session.set_meter(Meter {
                fps,
                target_fps: 60.0,
                frame_time: *work / *frames,
                bytes: *bytes / *frames as usize,
            });
            self.tally = Tally { since: now, ..Tally::default() };
        }
    }

    fn flush(&mut self) -> Result<()> {
        if !self.unsent.is_empty() {
            let written = self.guard.write(&self.unsent, WRITE_SLICE)?.unwrap_or(self.unsent.len());
            self.unsent.drain(..written);
        }
        Ok(())
    }
}

impl Drop for Screen<'_> {
    fn drop(&mut self) {
        self.guard.end();
    }
}
