//! What a pattern or a change may know of a cell.

use super::Effect;
use crate::color::{Color, Theme};
use crate::geom::{Bounds, Size, Vec2, cell};
use crate::rng::Rng;
use crate::time::Time;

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
    pub(super) order: f64,
    pub(super) size: Size,
    pub(super) room: Bounds,
    pub(super) theme: Theme,
    pub(super) progress: f64,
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
    pub fn heading(&self) -> Vec2 {
        self.effect.direction.heading()
    }

    /// How far through the picture it is in that direction, from 0 to 1.
    pub fn along(&self) -> f64 {
        let heading = self.heading();
        let share = if heading.x == 0.0 { self.shares().y } else { self.shares().x };
        if heading.x + heading.y < 0.0 { 1.0 - share } else { share }
    }

    /// Its place among the cells that have something in them, in reading order, from 0 to 1.
    pub fn order(&self) -> f64 {
        self.order
    }

    /// The number of its row or, if the effect goes up or down, of its column.
    pub fn lane(&self) -> u16 {
        if self.heading().x == 0.0 { self.col } else { self.row }
    }

    /// The time since this pass began.
    pub fn time(&self) -> Time {
        self.effect.duration.scaled(self.progress)
    }

    /// A number from 0 to 1 that is this cell's own. Each `salt` gives another.
    pub fn random(&self, salt: u64) -> f64 {
        self.shared_random(u64::from(self.row) << u16::BITS | u64::from(self.col), !salt)
    }

    /// The same, for all the cells that give one `key`, such as their [lane](Spot::lane).
    pub fn shared_random(&self, key: u64, salt: u64) -> f64 {
        let seed = Rng::new(self.effect.seed ^ salt.wrapping_mul(SPREADS[1])).bits();
        Rng::new(seed ^ key.wrapping_mul(SPREADS[0])).float(0.0..1.0)
    }

    /// The colour `share` of the way through the effect's colours.
    pub fn color(&self, share: f64) -> Color {
        let colors = &self.effect.colors;
        let place = share.clamp(0.0, 1.0) * (colors.len() - 1) as f64;
        let index = place as usize;
        let color = colors[index].mix(colors[(index + 1).min(colors.len() - 1)], place - index as f64);
        if self.effect.adapts_colors && self.theme == Theme::Light {
            color.mix(Color::hex(0), DARKENING)
        } else {
            color
        }
    }

    /// How far across and down the picture it is, each from 0 to 1.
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
