//! Which part of the level is where in the window.

use flipcell::map::Square;
use flipcell::prelude::*;

use super::looks::{LARGE, Look, SMALL};
use crate::device::LEAST;
use crate::dungeon::art::TILE;
use crate::dungeon::levels;

/// Whatever the window, she sees this many tiles in every direction.
pub const LEAST_REACH: i32 = 3;
/// The status line and the messages have a row each, so they never cover the action.
const BAR_ROWS: u16 = 2;

pub struct Layout {
    pub look: &'static Look,
    zoom: f64,
    /// The size of the picture of the level, before it is zoomed.
    room: Vec2,
    /// The point of the level at its top left.
    corner: Vec2,
}

impl Layout {
    /// The largest art that shows enough, centred on `feet` as far as the level's edges allow. The last `covered`
    /// columns are under the map, and she is kept out of them.
    pub fn new(window: Size, covered: f64, feet: Vec2) -> Self {
        let whole = cell(window.cols, window.rows - BAR_ROWS);
        let clear = whole - vec2(covered, 0.0);
        let large_zoom = (clear.x.min(clear.y) / f64::from(2 * LEAST_REACH + 1) / LARGE.tile).floor();
        let look: &Look = if large_zoom >= 1.0 { &LARGE } else { &SMALL };
        // A tile is a whole number of units, or hairlines would show between them.
        let small_zoom = (clear.x.min(clear.y) / f64::from(2 * LEAST_REACH + 1)).floor().max(1.0) / SMALL.tile;
        // Only a touch screen can be this small, and its real pixels lose nothing by it.
        let zoom = if window.holds(LEAST) { large_zoom.max(1.0) } else { small_zoom.min(1.0) };

        let middle = (feet / TILE - vec2(0.0, 0.5)) * look.tile;
        let level = vec2(f64::from(levels::WIDTH), f64::from(levels::HEIGHT)) * look.tile;
        let start = |middle: f64, seen: f64, level: f64| {
            if level < seen { (level - seen) / 2.0 } else { (middle - seen / 2.0).clamp(0.0, level - seen) }
        };
        let corner = vec2(start(middle.x, clear.x / zoom, level.x), start(middle.y, clear.y / zoom, level.y));
        Self { look, zoom, room: whole / zoom, corner: corner.round() }
    }

    /// An actor's position in the units of this art.
    pub fn point(&self, position: Vec2) -> Vec2 {
        (position / TILE * self.look.tile).round()
    }

    pub fn corner_of(&self, tile: Square) -> Vec2 {
        Vec2::from(tile) * self.look.tile
    }

    pub fn tiles(&self) -> impl Iterator<Item = Square> + use<> {
        let tile_at = |point: Vec2| {
            Square::new((point.x / self.look.tile).floor() as i32, (point.y / self.look.tile).floor() as i32)
        };
        tile_at(self.corner).block_to(tile_at(self.corner + self.room))
    }

    /// Where a point of the level is in the window.
    pub fn in_window(&self, point: Vec2) -> Vec2 {
        (point - self.corner) * self.zoom + cell(0, 1)
    }

    pub fn place(&self, level: Scene) -> Scene {
        group([level.shifted(-self.corner)]).scale(self.zoom).at(cell(0, 1))
    }
}
