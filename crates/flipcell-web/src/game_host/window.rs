//! Chooses the window that a game has in a page.

use flipcell_core::geom::{CELL_HEIGHT, Size, Vec2};
use flipcell_core::scene::{Graphics, Stage};
use flipcell_game::Game;

/// The width of a cell, in CSS pixels, whose letters are 12 pixels tall.
const READABLE_CELL: f64 = 7.4;
/// A stage of pixels keeps this many columns for its text, however narrow the screen is.
const FEWEST_COLS: u16 = 48;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PageWindow {
    pub size: Size,
    /// How many of the stage's units a cell is wide. Over one, the game is drawn in real pixels.
    pub units_per_cell: u16,
}

impl PageWindow {
    /// The stage's size, or 80x24. `small_room` is the picture's room on a touch screen, in CSS pixels. There the game
    /// gets fewer and larger cells, if its stage is of pixels or it has said how small a window it can be played in.
    pub fn of(game: &impl Game, small_room: Option<Vec2>) -> Self {
        let stage = game.stage();
        let least = game.least_size();
        let whole = stage.size().unwrap_or(Stage::CLASSIC);
        let cells_in = |length: f64| ((length / READABLE_CELL) as u16).max(1);
        let readable = small_room.map(|room| Size::new(cells_in(room.x), cells_in(room.y / CELL_HEIGHT)));

        // Its text gets about as many cells as a terminal has.
        let most_units = (whole.cols / Stage::CLASSIC.cols).min(whole.rows / Stage::CLASSIC.rows).max(1);
        let mut units_per_cell = if stage.graphics() == Graphics::Off { 1 } else { most_units };
        let is_of_pixels = stage.size().is_some() && (units_per_cell > 1 || stage.graphics() == Graphics::On);
        if let Some(readable) = readable.filter(|_| is_of_pixels) {
            let wanted = whole.cols.div_ceil(readable.cols).max(whole.rows.div_ceil(readable.rows));
            units_per_cell = units_per_cell.max(wanted.min(whole.cols / FEWEST_COLS));
        }

        let mut size = Size::new(whole.cols.div_ceil(units_per_cell), whole.rows.div_ceil(units_per_cell));
        if let Some(readable) = readable.filter(|_| stage.size().is_none() && least != Size::default()) {
            size = size.min(readable);
        }
        Self { size: Size::new(size.cols.max(least.cols), size.rows.max(least.rows)), units_per_cell }
    }
}
