//! The part of the level that is in play. Lengths are in units, and speeds in units a second.

use flipcell::prelude::*;

/// The width of the world that the rules know about. A wider window only shows more of what is coming.
pub const FIELD: f64 = 80.0;
/// The sky.
pub const TOP: f64 = 4.0;
/// The floor.
pub const BOTTOM: f64 = 44.0;
/// How far into the field the hero is, until he steers.
pub const HOME: f64 = 16.0;

/// What every entity can see during a tick.
#[derive(Clone, Default)]
pub struct Shared {
    pub now: Time,
    /// The length of the tick, in seconds.
    pub dt: f64,
    /// The left edge of the field.
    pub left: f64,
    /// How far the field has moved in this tick.
    pub scrolled: f64,
    /// Where the keys point: each part is -1, 0 or 1.
    pub steer: Vec2,
    /// Where the hero is.
    pub hero: Vec2,
    /// The magnets' pull, which the hero takes on his next turn.
    pub pull: Vec2,
    /// See [`Rules::magnet_pull`](super::rules::Rules::magnet_pull).
    pub magnet_pull: f64,
}

impl Shared {
    /// The right edge of the field.
    pub fn right(&self) -> f64 {
        self.left + FIELD
    }
}
