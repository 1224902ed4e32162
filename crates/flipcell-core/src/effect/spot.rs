//! What a pattern or a change may know of a cell.

use super::{Effect, Piece};
use crate::color::{Color, Theme};
use crate::geom::{Bounds, Size, Vec2, cell};
use crate::rng::Rng;
use crate::time::Time;

/// Patterns and changes take this many cells at a time, so that what is the same for all is worked out once.
pub(super) const BATCH: usize = 64;
/// How far a preset's colours go towards black on a light theme.
const DARKENING: f64 = 0.4;
/// Large odd numbers, which keep the seeds of neighbours apart.
const SPREADS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f];

/// Where a cell is in its picture, and the options of the effect that is on it. Places are in units from the picture's corner.
#[derive(Clone, Copy, Debug)]
pub struct Spot<'a> {
    pub(super) effect: &'a Effect,
    pub(super) col: u16,
    pub(super) row: u16,
    /// Its number among the cells that take part, and how many those are.
    pub(super) index: usize,
    pub(super) count: usize,
    pub(super) size: Size,
    pub(super) room: Bounds,
    pub(super) theme: Theme,
    pub(super) time: Time,
}

/// A number from 0 to 1 for each key.
#[derive(Clone, Copy)]
pub(super) struct Randoms {
    seed: u64,
}

impl Randoms {
    #[inline]
    fn of_key(self, key: u64) -> f64 {
        Rng::new(self.seed ^ key.wrapping_mul(SPREADS[0])).float(0.0..1.0)
    }

    #[inline]
    pub fn of_cell(self, col: u16, row: u16) -> f64 {
        self.of_key(u64::from(row) << u16::BITS | u64::from(col))
    }
}

impl Spot<'_> {
    /// Its middle.
    pub fn position(&self) -> Vec2 {
        cell(f64::from(self.col) + 0.5, f64::from(self.row) + 0.5)
    }

    /// The picture's size.
    pub fn size(&self) -> Vec2 {
        self.size.units()
    }

    /// All that can be seen, which is where things can fly from.
    pub fn room(&self) -> Bounds {
        self.room
    }

    /// A step of one unit in the effect's direction.
    #[inline]
    pub fn heading(&self) -> Vec2 {
        self.effect.direction.heading()
    }

    /// How far through the picture it is in that direction, from 0 to 1.
    #[inline]
    pub fn along(&self) -> f64 {
        let heading = self.heading();
        let share = if heading.x == 0.0 { self.shares().y } else { self.shares().x };
        if heading.x + heading.y < 0.0 { 1.0 - share } else { share }
    }

    /// Its place among the cells that have something in them, in reading order, from 0 to 1.
    pub fn order(&self) -> f64 {
        self.index as f64 / (self.count.max(2) - 1) as f64
    }

    /// The number of its row or, if the effect goes up or down, of its column.
    pub fn lane(&self) -> u16 {
        if self.heading().x == 0.0 { self.col } else { self.row }
    }

    /// The time since this pass began.
    pub fn time(&self) -> Time {
        self.time
    }

    /// A number from 0 to 1 that is this cell's own. Each `salt` gives another.
    #[inline]
    pub fn random(&self, salt: u64) -> f64 {
        self.randoms(salt).of_cell(self.col, self.row)
    }

    /// A random number from 0 to 1 that is shared by all the cells that give one `key`, such as their [lane](Spot::lane).
    #[inline]
    pub fn shared_random(&self, key: u64, salt: u64) -> f64 {
        self.randoms(!salt).of_key(key)
    }

    /// What [`random`](Spot::random) gives with one salt, for any cell.
    #[inline]
    pub(super) fn randoms(&self, salt: u64) -> Randoms {
        Randoms { seed: Rng::new(self.effect.seed ^ (!salt).wrapping_mul(SPREADS[1])).bits() }
    }

    /// The colour `share` of the way through the effect's colours.
    #[inline]
    pub fn color(&self, share: f64) -> Color {
        let colors = &self.effect.colors;
        let last = colors.len() as i32 - 1;
        let place = share.clamp(0.0, 1.0) * f64::from(last);
        let index = place as i32;
        let color = colors[index as usize].mix(colors[last.min(index + 1) as usize], place - f64::from(index));
        if self.effect.adapts_colors && self.theme == Theme::Light {
            color.mix(Color::hex(0), DARKENING)
        } else {
            color
        }
    }

    /// The spot of a cell that comes so many later.
    #[inline(always)]
    pub(super) fn moved_to(self, piece: &Piece, later: usize) -> Self {
        Self { col: piece.col, row: piece.row, index: self.index + later, ..self }
    }

    /// How far across and down the picture it is, each from 0 to 1.
    #[inline]
    pub(super) fn shares(&self) -> Vec2 {
        let share = |place: u16, count: u16| f64::from(place) / f64::from(count.max(2) - 1);
        Vec2 { x: share(self.col, self.size.cols), y: share(self.row, self.size.rows) }
    }

    /// The way from it to just outside the room, against the effect's direction.
    pub(super) fn to_upstream_edge(self) -> Vec2 {
        let heading = self.heading();
        let edge = if heading.x + heading.y > 0.0 { self.room.min } else { self.room.max };
        let way = edge - self.position() - heading;
        Vec2 { x: way.x * heading.x.abs(), y: way.y * heading.y.abs() }
    }
}
