//! Hosts a session in a page: passes its events on, and has its picture and its sound played.

use flipcell_core::geom::Size;
use flipcell_core::scene::{Graphics, Stage};
use flipcell_core::time::Time;
use flipcell_driver::fps_counter::FpsCounter;
use flipcell_game::{Event, Game, Session};
use serde_json::json;

use super::input::PageEvent;
use super::link;
use super::sound::Speaker;
use crate::canvas_painter::{CanvasPainter, cell_width_for};

pub struct WebHost<G> {
    session: Session<G>,
    /// How many of the stage's units a cell is wide. Over one, the game is drawn in real pixels.
    units_per_cell: u16,
    /// The picture's width on the screen.
    width: u32,
    canvas_painter: CanvasPainter,
    speaker: Speaker,
    fps_counter: FpsCounter,
    /// When the picture may next change.
    wake: Option<Time>,
}

impl<G: Game> WebHost<G> {
    pub fn new(mut session: Session<G>) -> Self {
        let stage = session.game().stage();
        let whole = stage.size().unwrap_or(Stage::CLASSIC);
        // Its text gets about as many cells as a terminal has.
        let most_units = (whole.cols / Stage::CLASSIC.cols).min(whole.rows / Stage::CLASSIC.rows).max(1);
        let units_per_cell = if stage.graphics() == Graphics::Off { 1 } else { most_units };
        let least = session.game().least_size();
        let cols = whole.cols.div_ceil(units_per_cell).max(least.cols);
        let rows = whole.rows.div_ceil(units_per_cell).max(least.rows);
        if !session.is_replay() {
            session.push(Event::Resize(Size::new(cols, rows)));
            session.push(Event::Releases(true));
        }
        Self {
            session,
            units_per_cell,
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
        json!({"actions": actions, "wantsMouse": game.wants_mouse(), "isReplay": self.session.is_replay()}).to_string()
    }

    /// `work` is how long the last step took.
    pub fn step(&mut self, now: Time, work: Time) -> Option<Time> {
        self.fps_counter.work += work;
        let lines = link::ask_text("news", "").unwrap_or_default();
        // After a sleep, time comes first, so that input is not given to a tick in the past.
        if self.wake.is_none_or(|wake| wake > now) {
            self.session.advance(now);
        }
        for event in lines.lines().filter_map(PageEvent::read) {
            self.handle(event);
        }
        self.session.advance(now);
        self.speaker.play(self.session.take_cues(), self.session.time());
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

    fn handle(&mut self, event: PageEvent) {
        match event {
            PageEvent::Events(events) => events.into_iter().for_each(|event| self.session.push(event)),
            PageEvent::Pointer { across, down } => {
                let size = self.session.size();
                let cell_at = |share: f64, cells: u16| ((share * f64::from(cells)) as u16).min(cells.saturating_sub(1));
                let (col, row) = self.session.plain_cell(cell_at(across, size.cols), cell_at(down, size.rows));
                self.session.push(Event::MouseAt(col, row));
            }
            PageEvent::Width(width) => self.width = width,
            PageEvent::Theme(theme) => self.session.set_theme(theme),
            PageEvent::Skip => {
                self.session.run_to_end();
                self.session.take_cues();
            }
        }
    }

    fn paint(&mut self) {
        let wish = if self.units_per_cell > 1 { Graphics::On } else { Graphics::Auto };
        let in_pixels = self.session.wants_pixels(wish);
        // A unit is then a whole number of pixels.
        let cell_width = cell_width_for(self.width, self.session.size()).next_multiple_of(self.units_per_cell);
        let painting = self.canvas_painter.paint(&mut self.session, cell_width, in_pixels);
        let about = json!({"width": painting.width(), "letters": painting.letters()});
        link::tell("paint", &about.to_string(), painting.rgba());
    }

    fn end(&self) {
        match self.session.fault() {
            Some(error) => link::tell("fail", &error.to_string(), &[]),
            None if self.session.has_replayed_all() => link::tell("verified", "", &[]),
            None => link::tell("end", "", &[]),
        }
    }
}
