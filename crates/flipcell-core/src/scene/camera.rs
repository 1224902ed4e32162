//! The camera of a scene file.

use super::{Scene, group};
use crate::geom::Vec2;

/// Where a stage's camera is at one moment.
#[derive(Clone, Copy, Debug)]
pub struct StageCamera {
    /// How far it has moved.
    pub pan: Vec2,
    /// How many times as large things look.
    pub zoom: f64,
    /// The middle of the stage, which zooming leaves where it is.
    pub center: Vec2,
}

impl StageCamera {
    /// A layer as the camera sees it. With a `parallax` of 0 that is far enough away never to move or grow.
    pub fn view(self, layer: Scene, parallax: f64) -> Scene {
        let zoom = libm::pow(self.zoom, parallax);
        let origin = self.center - (self.center + self.pan * parallax) * zoom;
        // Moving by whole samples keeps a pan a pure shift: nothing shimmers, and the terminal is sent less.
        if zoom == 1.0 { layer.snapped().at(origin) } else { group([layer]).scale(zoom).at(origin) }
    }
}
