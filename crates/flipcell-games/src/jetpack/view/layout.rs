//! Where the world is in the window.

use flipcell::prelude::*;

use crate::device;
use crate::jetpack::art::ART;
use crate::jetpack::field::FIELD;

/// The height of the world, in units.
const HEIGHT: f64 = 48.0;
const UNITS_PER_ROW: f64 = 2.0;

/// How the world sits in the window. A larger one shows it at a whole multiple of its size, and more of what is ahead.
pub struct Layout {
    pub zoom: f64,
    /// The size of the window, in the world's units.
    pub room: Vec2,
    /// The space above the world, which centres it to the nearest row.
    margin: f64,
}

impl Layout {
    pub fn new(window: Size) -> Self {
        let zoom = device::zoom(window, vec2(FIELD, HEIGHT), ART.places[0].floor.size().x);
        let room = window.units() / zoom;
        let spare_rows = (room.y - HEIGHT) / UNITS_PER_ROW;
        let margin = (spare_rows / 2.0).floor().max(0.0) * UNITS_PER_ROW;
        Self { zoom, room, margin }
    }

    pub fn place(&self, world: Scene) -> Scene {
        group([world.shifted((0.0, self.margin))]).scale(self.zoom)
    }

    /// The height in the world that is half way down the window.
    pub fn middle(&self) -> f64 {
        self.room.y / 2.0 - self.margin
    }

    /// The row of the window at this height in the world.
    pub fn row(&self, y: f64) -> u16 {
        ((y + self.margin) * self.zoom / UNITS_PER_ROW) as u16
    }
}
