//! Hosts a session in a page: passes its events on, and has its picture and its sound played.

mod input;
mod sound;
mod window;

use flipcell_core::error::Result;
use flipcell_core::geom::Vec2;
use flipcell_core::scene::Graphics;
use flipcell_core::time::Time;
use flipcell_driver::fps_counter::FpsCounter;
use flipcell_game::{Event, Game, Key, Session};
use serde_json::{Value, json};

use crate::canvas_painter::{CanvasPainter, cell_width_for};
use input::PageEvent;
use sound::Speaker;
use window::PageWindow;

/// Has the page call its function of this name, with some text and some bytes.
pub type TellPage = fn(&str, &str, &[u8]);

/// A game on a canvas, with no I/O of its own. The other end is `page/page.js`.
pub struct WebHost<G> {
    session: Session<G>,
    tell: TellPage,
    window: PageWindow,
    /// The room that there is for the picture, in CSS pixels.
    room: Option<Vec2>,
    is_touch_screen: bool,
    /// What the page was last told about the game's needs.
    told_state: Value,
    /// The picture's width on the screen.
    width: u32,
    canvas_painter: CanvasPainter,
    speaker: Speaker,
    fps_counter: FpsCounter,
    /// When the picture may next change.
    wake: Option<Time>,
}

impl<G: Game> WebHost<G> {
    /// Gives a session the window that suits its stage.
    pub fn new(mut session: Session<G>, tell: TellPage) -> Self {
        let window = PageWindow::of(session.game(), None);
        if !session.is_replay() {
            session.push(Event::Resize(window.size));
            session.push(Event::Releases(true));
        }
        Self {
            session,
            tell,
            window,
            room: None,
            is_touch_screen: false,
            told_state: Value::Null,
            width: 0,
            canvas_painter: CanvasPainter::default(),
            speaker: Speaker::default(),
            fps_counter: FpsCounter::default(),
            wake: Some(Time::ZERO),
        }
    }

    /// What the page needs to know to choose its buttons, as JSON.
    pub fn description(&self) -> String {
        let game = self.session.game();
        let actions = game.actions().into_iter().map(|action| {
            let keys = Vec::from_iter(action.keys.iter().map(ToString::to_string));
            json!({"name": action.name, "keys": keys})
        });
        let actions = Vec::from_iter(actions);
        json!({"actions": actions, "isReplay": self.session.is_replay()}).to_string()
    }

    /// Takes the page's events, one on each line, and gives the time of the next step. `work` is how long the last took.
    pub fn step(&mut self, lines: &str, now: Time, work: Time) -> Option<Time> {
        self.fps_counter.work += work;
        // After a sleep, time comes first, so that input is not given to a tick in the past.
        if self.wake.is_none_or(|wake| wake > now) {
            self.session.advance(now);
        }
        for event in lines.lines().filter_map(PageEvent::read) {
            self.handle(event);
        }
        self.session.advance(now);
        self.fit_window();
        self.tell_state();
        if let Some(samples) = self.speaker.mix(self.session.take_cues(), self.session.time()) {
            (self.tell)("sound", "", &samples);
        }
        // A screen may refresh more often than the game ticks.
        if !lines.is_empty() || self.wake.is_some_and(|wake| wake <= now) {
            self.paint();
            if let Some(meter) = self.fps_counter.count(0, now) {
                self.session.set_meter(meter);
            }
        }
        if self.session.is_over() {
            self.end();
            return None;
        }
        self.wake = self.session.next_wake();
        self.fps_counter.plan(self.wake, now);
        if self.speaker.is_silent() { self.wake } else { Some(now) }
    }

    /// Gives the game back.
    ///
    /// # Errors
    /// As [`Session::finish`].
    pub fn finish(self) -> Result<G> {
        self.session.finish()
    }

    fn handle(&mut self, event: PageEvent) {
        match event {
            PageEvent::Events(events) => {
                for event in events {
                    self.push(event);
                }
            }
            PageEvent::Pointer { across, down } => {
                let size = self.session.size();
                let cell_at = |share: f64, cells: u16| ((share * f64::from(cells)) as u16).min(cells.saturating_sub(1));
                if self.session.needs_mouse() {
                    self.session.move_mouse(cell_at(across, size.cols), cell_at(down, size.rows));
                }
            }
            PageEvent::Width(width) => self.width = width,
            PageEvent::Room(room) => self.room = Some(room),
            PageEvent::TouchScreen(is_touch_screen) => {
                self.is_touch_screen = is_touch_screen;
                self.session.push(Event::TouchScreen(is_touch_screen));
            }
            PageEvent::Mute(is_muted) => self.session.set_muted(is_muted),
            PageEvent::Theme(theme) => self.session.set_theme(theme),
            PageEvent::Skip => {
                self.session.run_to_end();
                self.session.take_cues();
            }
        }
    }

    /// The page tells of every click, since a sleeping game may have opened a menu that it has yet to hear of.
    fn push(&mut self, event: Event) {
        let is_click = matches!(event, Event::Press(Key::MouseLeft | Key::MouseMiddle | Key::MouseRight));
        if !is_click || self.session.needs_mouse() {
            self.session.push(event);
        }
    }

    /// A phone may have been turned, or the game may have found that it can do with less room.
    fn fit_window(&mut self) {
        let window = PageWindow::of(self.session.game(), self.room.filter(|_| self.is_touch_screen));
        if window != self.window && !self.session.is_replay() {
            self.window = window;
            self.session.push(Event::Resize(window.size));
        }
    }

    fn tell_state(&mut self) {
        let state = json!({
            "needsMouse": self.session.needs_mouse(),
            "needsText": self.session.needs_text(),
            "isMuted": self.session.is_muted(),
            "cols": self.session.size().cols,
        });
        if state != self.told_state {
            (self.tell)("state", &state.to_string(), &[]);
            self.told_state = state;
        }
    }

    fn paint(&mut self) {
        let wish = if self.window.units_per_cell > 1 { Graphics::On } else { Graphics::Auto };
        let in_pixels = self.session.wants_pixels(wish);
        // A unit is then a whole number of pixels.
        let cell_width = cell_width_for(self.width, self.session.size()).next_multiple_of(self.window.units_per_cell);
        let painting = self.canvas_painter.paint(&mut self.session, cell_width, in_pixels);
        let about = json!({"width": painting.width(), "letters": painting.letters()});
        (self.tell)("paint", &about.to_string(), painting.rgba());
    }

    fn end(&self) {
        match self.session.fault() {
            Some(error) => (self.tell)("fail", &error.to_string(), &[]),
            None if self.session.has_replayed_all() => (self.tell)("verified", "", &[]),
            None => (self.tell)("end", "", &[]),
        }
    }
}
