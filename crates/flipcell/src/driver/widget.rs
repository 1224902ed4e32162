//! Drives a show inside someone else's layout.

use super::canvas_painter::{CanvasPainter, Painting};
use super::inline::most_rows;
use super::settings::{Motion, Settings};
use crate::animation::instance::ShowInstance;
use crate::animation::{Show, Value};
use crate::color::{ColorDepth, Theme};
use crate::error::Result;
use crate::game::{Event, Session};
use crate::geom::Size;
use crate::scene::{Graphics, Stage};
use crate::time::Time;

/// A cell's width on a page that has not chosen one, in CSS pixels.
const USUAL_CELL_WIDTH: u16 = 8;
/// On such a page, a small picture grows by whole factors to no more than this.
const USUAL_PICTURE_SIDE: u16 = 128;
/// A larger picture shrinks to this. It is full HD, at one pixel to a unit.
const LARGEST_ON_PAGE: Size = Size::new(1920, 540);
/// The most pixels that are painted for one frame. Beyond them, the page stretches the canvas.
const MOST_PIXELS: f64 = 1.5e6;

/// A show that another library lays out and prints, such as Ink or Rich, or that a web page shows on a canvas.
///
/// The host asks for [`lines`](WidgetDriver::lines) or a [`painting`](WidgetDriver::painting) after each change, and at
/// each [`next_wake`](WidgetDriver::next_wake). Without [motion](Motion) it shows its still, and then what each event
/// and variable leads to.
#[derive(Debug)]
pub struct WidgetDriver {
    session: Session<ShowInstance>,
    /// The show's own.
    stage: Stage,
    still: Time,
    settings: Settings,
    canvas_painter: CanvasPainter,
    /// The host's time when it last called.
    clock: Time,
}

impl WidgetDriver {
    /// Plays a show, a sheet or a character.
    pub fn new(show: impl Into<Show>, settings: &Settings) -> Self {
        let show = show.into();
        let stage = show.stage();
        let still = show.still();
        let mut session = Session::from(ShowInstance::new(show.with_stage(settings.at_cursor(stage))));
        session.game_mut().set_muted(true);
        session.set_theme(settings.theme());
        Self {
            session,
            stage,
            still,
            settings: settings.clone(),
            canvas_painter: CanvasPainter::default(),
            clock: Time::ZERO,
        }
    }

    /// Sends an event to the show's characters. Returns false if none knows it.
    pub fn send(&mut self, event: &str, now: Time) -> bool {
        self.change(now, |instance, time| instance.send(event, time))
    }

    /// Sets a variable.
    ///
    /// # Errors
    /// As [`Show::set`].
    pub fn set(&mut self, name: &str, value: impl Into<Value>, now: Time) -> Result<()> {
        self.change(now, |instance, time| instance.set(name, value.into(), time))
    }

    /// Changes the theme.
    pub fn set_theme(&mut self, theme: Theme) {
        self.session.set_theme(theme);
    }

    /// Changes the colour depth of its lines.
    pub fn set_color(&mut self, color: ColorDepth) {
        self.settings = self.settings.clone().with_color(color);
    }

    /// Changes the motion.
    pub fn set_motion(&mut self, motion: Motion, now: Time) {
        self.catch_up(now);
        self.settings = self.settings.clone().with_motion(motion);
    }

    /// Its picture as lines of coloured text, sized as an inline one is, in at most so many columns.
    pub fn lines(&mut self, most_cols: u16, now: Time) -> Vec<String> {
        let window = self.settings.window(Size::new(most_cols, 0));
        let room = Size::new(window.cols, most_rows(self.stage, &self.settings, window).unwrap_or(u16::MAX));
        let medium = self.settings.medium_of_cells(super::terminal_replies::Claims::default());
        self.resize(self.session.game().viewport(room, medium).visible_size(), now);
        self.settings.lines_of(self.session.frame_on(medium))
    }

    /// The cells that it last took. Lines end with their last glyph, and so may be shorter.
    pub fn size(&self) -> Size {
        self.session.size()
    }

    /// Its width and height on a page that has chosen neither, in CSS pixels.
    pub fn natural_size(&self) -> (u32, u32) {
        let cells = self.size_on_page();
        let longest_side = cells.cols.max(cells.rows * 2).max(1);
        let cell_width = match self.stage.picture_frames {
            Some(_) => (USUAL_PICTURE_SIDE / longest_side).clamp(1, USUAL_CELL_WIDTH),
            None => USUAL_CELL_WIDTH,
        };
        (u32::from(cells.cols) * u32::from(cell_width), u32::from(cells.rows) * 2 * u32::from(cell_width))
    }

    /// Its picture for a canvas, of about this many pixels across.
    pub fn painting(&mut self, width: u32, now: Time) -> &Painting {
        let cells = self.size_on_page();
        self.resize(cells, now);
        let is_picture = self.stage.picture_frames.is_some();
        let wish = self.settings.graphics();
        let in_pixels =
            self.session.wants_pixels(if is_picture && wish == Graphics::Auto { Graphics::On } else { wish });
        self.canvas_painter.paint(&mut self.session, cell_width_for(width, cells), in_pixels)
    }

    /// When the picture may next change by itself.
    pub fn next_wake(&self) -> Option<Time> {
        let wake = self.session.next_wake().filter(|_| self.settings.animates())?;
        Some(self.clock + (wake - self.session.time()).max(self.settings.motion().frame_gap()))
    }

    fn size_on_page(&self) -> Size {
        let stage = self.settings.at_cursor(self.stage);
        stage.size_in(stage.size().unwrap_or(Stage::CLASSIC).min(LARGEST_ON_PAGE)).min(LARGEST_ON_PAGE)
    }

    fn resize(&mut self, size: Size, now: Time) {
        if self.session.size() != size {
            self.session.push(Event::Resize(size));
        }
        self.catch_up(now);
    }

    /// Brings the show up to `now` if it moves, and at least to its still if it does not. Gives its time.
    fn catch_up(&mut self, now: Time) -> Time {
        let passed = now - self.clock;
        self.clock += passed;
        self.session.run_until(if self.settings.animates() { self.session.time() + passed } else { self.still });
        self.session.time()
    }

    fn change<T>(&mut self, now: Time, change: impl FnOnce(&mut ShowInstance, Time) -> T) -> T {
        let time = self.catch_up(now);
        let result = change(self.session.game_mut(), time);
        if !self.settings.animates() {
            self.session.run_until(self.session.game().settles(time));
        }
        result
    }
}

/// The width of cell that gives a window at least so many pixels across, as far as that can be afforded.
pub(crate) fn cell_width_for(pixels: u32, window: Size) -> u16 {
    let affordable = (MOST_PIXELS / (window.area().max(1) as f64 * 2.0)).sqrt() as u32;
    pixels.div_ceil(window.cols.max(1).into()).min(affordable).max(1) as u16
}
