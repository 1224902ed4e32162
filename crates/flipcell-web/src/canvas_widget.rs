//! A show on a canvas, among a page's other content.

use flipcell_core::animation::Show;
use flipcell_core::geom::Size;
use flipcell_core::scene::{Graphics, Stage};
use flipcell_core::time::Time;
use flipcell_driver::{Settings, WidgetDriver};

use crate::canvas_painter::{CanvasPainter, Painting, cell_width_for};

/// A cell's width on a page that has not chosen one, in CSS pixels.
const USUAL_CELL_WIDTH: u16 = 8;
/// On such a page, a small picture grows by whole factors to no more than this.
const USUAL_PICTURE_SIDE: u16 = 128;
/// A larger picture shrinks to this. It is full HD, at one pixel to a unit.
const LARGEST_ON_PAGE: Size = Size::new(1920, 540);

/// A [`WidgetDriver`] that is painted, rather than printed.
#[derive(Debug)]
pub struct CanvasWidget {
    /// Takes the show's events and variables, and says when to paint again.
    pub driver: WidgetDriver,
    graphics: Graphics,
    painter: CanvasPainter,
}

impl CanvasWidget {
    /// Plays a show, a sheet or a character.
    pub fn new(show: impl Into<Show>, settings: &Settings) -> Self {
        let driver = WidgetDriver::new(show, settings);
        let is_picture = driver.stage().picture_frames.is_some();
        let graphics = match settings.graphics() {
            Graphics::Auto if is_picture => Graphics::On,
            chosen => chosen,
        };
        Self { driver, graphics, painter: CanvasPainter::default() }
    }

    /// Its width and height on a page that has chosen neither, in CSS pixels.
    pub fn natural_size(&self) -> (u32, u32) {
        let cells = self.cells();
        let longest_side = cells.cols.max(cells.rows * 2).max(1);
        let cell_width = match self.driver.stage().picture_frames {
            Some(_) => (USUAL_PICTURE_SIDE / longest_side).clamp(1, USUAL_CELL_WIDTH),
            None => USUAL_CELL_WIDTH,
        };
        (u32::from(cells.cols) * u32::from(cell_width), u32::from(cells.rows) * 2 * u32::from(cell_width))
    }

    /// Its picture, of about this many pixels across.
    pub fn painting(&mut self, width: u32, now: Time) -> &Painting {
        let cells = self.cells();
        let session = self.driver.session_at(cells, now);
        let in_pixels = session.wants_pixels(self.graphics);
        self.painter.paint(session, cell_width_for(width, cells), in_pixels)
    }

    fn cells(&self) -> Size {
        let stage = self.driver.stage();
        stage.size_in(stage.size().unwrap_or(Stage::CLASSIC).min(LARGEST_ON_PAGE)).min(LARGEST_ON_PAGE)
    }
}
