//! What an animation may know of the window that its show is in.

use super::Animation;
use super::now::Now;
use super::timing::Hold;
use crate::geom::{Size, Vec2};
use crate::scene::{Stage, Viewport};
use crate::time::Time;

/// A stage as it lies in a window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    /// The stage's size, in units.
    pub extent: Vec2,
    /// How much it is scaled.
    pub factor: f64,
    /// The cells of the window that it takes, which may be fewer than it needs.
    pub cells: Size,
}

impl Room {
    pub(crate) fn of(stage: Stage, window: Size) -> Self {
        Self {
            extent: stage.extent_in(window),
            factor: stage.plain_factor(window),
            cells: Viewport::plain(stage, window).visible_size(),
        }
    }
}

/// A window of 80x24, for an animation that is not part of a show.
impl Default for Room {
    fn default() -> Self {
        Self { extent: Stage::CLASSIC.units(), factor: 1.0, cells: Stage::CLASSIC }
    }
}

impl Animation<Room> {
    /// The room of the show that it becomes part of.
    #[doc(hidden)]
    pub fn room() -> Self {
        Self::from_live_parts(Time::ZERO, |_, now: Now<'_>| now.surroundings.room, |_, _| Hold::ALWAYS)
            .framed(true)
            .live(true)
    }
}
