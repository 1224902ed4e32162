//! Plays a show as a game.

mod overlay;
mod playhead;

use super::{Game, Key, TICK, Tick, View};
use crate::animation::{Animation, Animator, Show};
use crate::geom::{Size, cell};
use crate::scene::{Scene, Stage, group};
use crate::time::{Time, millis, secs};
use playhead::Playhead;

/// The keys that send a character's events, in order.
const EVENT_KEYS: &str = "1234567890abcdefghijklmnop";
/// How long the status line stays after a key.
const STATUS_LINGERS: Time = secs(1.5);
/// Art taller than the window scrolls by itself, a row at a time, until a key takes over.
const SCROLL_WAIT: Time = secs(1.0);
const SCROLL_PACE: Time = millis(125);

/// Something to tell a [`Player`] while it plays.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Command {
    /// Send this event to its character.
    Send(String),
    /// Play this instead, from the same position, and take down any notice.
    Replace(Box<Show>),
    /// Put this notice over the picture.
    Notice(String),
}

/// The [`Game`] that plays a [`Show`], with keys to pause, seek, step, reverse and change speed.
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
            scroll: None,
            window: Stage::CLASSIC,
            shows_help: false,
            status_until: Time::ZERO,
            notice: None,
            stays: false,
            bare: false,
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
        // Stopping just short leaves a one-shot's own last frame showing, rather than the next state's first.
        let end = self.animator.as_ref().map(|animator| animator.cycle_end(now + Time::INSTANT) - TICK);
        end.or_else(|| self.head.end(&self.animation)).unwrap_or(now)
    }

    /// Carries out a command at `now`. Returns false for an event that the show does not know.
    pub fn command(&mut self, command: Command, now: Time) -> bool {
        match command {
            Command::Send(event) => return self.send(&event, now),
            Command::Notice(notice) => self.notice = Some(notice),
            Command::Replace(show) => {
                let (position, cycle) = (self.position(now), self.animation.duration());
                let state = self.animator.as_ref().map(|animator| animator.state(position).to_owned());
                self.head.seek(if self.animation.is_endless() { position % cycle } else { position.min(cycle) }, now);
                self.put_aside = None;
                self.load(*show);
                self.notice = None;
                if let (Some(animator), Some(state)) = (&mut self.animator, state) {
                    animator.set_state(&state, Time::ZERO);
                }
            }
        }
        true
    }

    fn load(&mut self, show: Show) {
        self.animation = show.animation();
        self.animator = show.character().map(|character| character.animator());
        self.show = show;
    }

    fn position(&self, now: Time) -> Time {
        self.head.position(now, &self.animation)
    }

    fn send(&mut self, event: &str, now: Time) -> bool {
        let position = self.position(now);
        self.animator.as_mut().is_some_and(|animator| {
            animator.send(event, position);
            animator.character().events().contains(&event)
        })
    }

    /// When the show is over, if it ever is.
    fn end(&self) -> Option<Time> {
        let is_still = self.animation.next_change(Time::ZERO).is_none();
        let stays =
            self.stays || self.bare || self.shows_help || is_still || self.animator.is_some() || self.hidden_rows() > 0;
        self.head.end(&self.animation).filter(|_| !stays)
    }

    fn shows_status(&self, now: Time) -> bool {
        !self.bare && (self.stays || self.head.paused || self.animator.is_some() || now < self.status_until)
    }

    /// The part of the window that is left for the show.
    fn room(&self, window: Size) -> Size {
        let is_lasting = !self.bare && (self.stays || self.animator.is_some());
        Size::new(window.cols, window.rows - u16::from(is_lasting && window.rows > 1))
    }

    fn hidden_rows(&self) -> u16 {
        let room = self.room(self.window);
        self.show.stage().size_in(room).rows.saturating_sub(room.rows)
    }

    fn scrolled(&self, now: Time) -> u16 {
        let by_itself = if self.show.is_text() && !self.bare { (now - SCROLL_WAIT).count(SCROLL_PACE) } else { 0 };
        self.scroll.map_or(by_itself, u64::from).min(self.hidden_rows().into()) as u16
    }

    fn on_key(&mut self, key: Key, now: Time) {
        let position = self.position(now);
        let position = if self.animation.is_endless() || self.animator.is_some() {
            position
        } else {
            position.min(self.animation.duration())
        };
        self.head.seek(position, now);
        let jump = secs(1.0).min(self.animation.duration() / 4);
        let (tall, page) = (self.hidden_rows() > 0, i32::from(self.window.rows));
        match key {
            Key::Up if tall => return self.scroll_by(-1, now),
            Key::Down if tall => return self.scroll_by(1, now),
            Key::Home if tall => return self.scroll = Some(0),
            Key::End => return self.scroll = Some(self.hidden_rows()),
            Key::PageUp => return self.scroll_by(-page, now),
            Key::PageDown => return self.scroll_by(page, now),
            Key::Char('?') => return self.shows_help = !self.shows_help,
            Key::SPACE => self.head.paused = !self.head.paused,
            Key::Char('+' | '=') => self.head.speed = (self.head.speed * 2.0).min(16.0),
            Key::Char('-' | '_') => self.head.speed = (self.head.speed / 2.0).max(1.0 / 16.0),
            Key::Home => self.restart(self.show.clone(), now),
            Key::Tab => self.next_clip(1, now),
            Key::BackTab => self.next_clip(-1, now),
            _ if self.animator.is_some() => return self.send_by_key(key, now),
            Key::Char('r') => self.head.backwards = !self.head.backwards,
            Key::Left if !self.head.paused => self.head.seek(playhead::back(position, jump, &self.animation), now),
            Key::Right if !self.head.paused => self.head.seek(position + jump, now),
            Key::Left | Key::Up | Key::Char(',') => self.step(position, true, now),
            Key::Right | Key::Down | Key::Char('.') => self.step(position, false, now),
            _ => return,
        }
        self.status_until = now + STATUS_LINGERS;
    }

    fn scroll_by(&mut self, rows: i32, now: Time) {
        self.scroll = Some((i32::from(self.scrolled(now)) + rows).clamp(0, self.hidden_rows().into()) as u16);
    }

    /// Pauses on the neighbouring frame.
    fn step(&mut self, position: Time, backwards: bool, now: Time) {
        let (hold, framed) = (self.animation.hold(position), self.animation.is_framed());
        let target = match (backwards, framed) {
            (true, true) => playhead::back(hold.from, Time::INSTANT, &self.animation),
            (true, false) => playhead::back(position, TICK * 2, &self.animation),
            (false, true) => hold.end().unwrap_or(position),
            (false, false) => position + TICK * 2,
        };
        self.head.paused = true;
        self.head.seek(if framed { self.animation.hold(target).from } else { target }, now);
    }

    fn restart(&mut self, show: Show, now: Time) {
        self.load(show);
        self.head.seek(Time::ZERO, now);
        self.head.backwards = false;
    }

    /// Goes round the clips and, if the show is a character, that too.
    fn next_clip(&mut self, step: isize, now: Time) {
        if self.animator.is_some() {
            self.put_aside = Some(self.show.clone());
        }
        let names: Vec<&str> = self.show.sheet().iter().flat_map(|sheet| sheet.clips()).map(|(name, _)| name).collect();
        let stops = (names.len() + usize::from(self.put_aside.is_some())).max(1) as isize;
        let current = names.iter().position(|&name| Some(name) == self.show.clip_name());
        let current = current.or(self.put_aside.as_ref().map(|_| names.len()));
        let next = current.map_or(step.min(0), |index| index as isize + step).rem_euclid(stops);
        // Someone browsing the clips would not want a one-shot to end the program.
        let clip = names.get(next as usize).and_then(|name| self.show.clone().with_clip(name).ok()).map(Show::looped);
        if let Some(show) = clip.or_else(|| self.put_aside.take()) {
            self.restart(show, now);
        }
    }

    /// Each of a character's events, with the key that sends it.
    fn keyed_events(&self) -> impl Iterator<Item = (char, &str)> {
        EVENT_KEYS.chars().zip(self.show.character().map(|character| character.events()).unwrap_or_default())
    }

    fn send_by_key(&mut self, key: Key, now: Time) {
        let event = self.keyed_events().find(|&(c, _)| key == Key::Char(c)).map(|(_, event)| event.to_owned());
        event.map(|event| self.send(&event, now));
    }
}

impl Game for Player {
    fn tick(&mut self, tick: &mut Tick) {
        let now = tick.time();
        self.window = tick.size();
        for &key in tick.input().keys() {
            match key {
                Key::Char('q') | Key::Esc => tick.quit(),
                _ => self.on_key(key, now),
            }
        }
        // One tick's grace lets the very last frame be drawn.
        if self.end().is_some_and(|end| now >= end + TICK) {
            tick.quit();
        }
    }

    fn render(&self, view: &View) -> Scene {
        let position = self.position(view.time());
        let picture = match &self.animator {
            Some(animator) => animator.render(position).shifted(self.show.anchor()),
            None => self.animation.at(position),
        };
        let placed = self.show.stage().place(picture, self.room(view.size()));
        group([placed.shifted(-cell(0, self.scrolled(view.time()))), self.overlay(view)])
    }

    fn stage(&self) -> Stage {
        self.show.stage().unsized_copy()
    }

    fn next_change(&self, now: Time) -> Option<Time> {
        let picture = match &self.animator {
            Some(_) if self.head.paused => None,
            Some(animator) => {
                let position = self.position(now);
                animator.next_change(position).map(|time| now + (time - position).scaled(1.0 / self.head.speed))
            }
            None => self.head.next_change(now, &self.animation),
        };
        let moves = !self.head.paused && self.head.end(&self.animation).is_none_or(|end| now < end);
        let timeline = (self.shows_status(now) && self.animator.is_none() && moves).then_some(now + millis(100));
        let scrolls =
            self.scroll.is_none() && self.show.is_text() && !self.bare && self.scrolled(now) < self.hidden_rows();
        let scroll = scrolls.then(|| SCROLL_WAIT + SCROLL_PACE * (u64::from(self.scrolled(now)) + 1));
        let status = Some(self.status_until).filter(|&until| until > now);
        let end = self.end().map(|end| if now < end { end } else { now });
        [picture, timeline, scroll, status, end].into_iter().flatten().min()
    }
}
