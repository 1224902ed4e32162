//! Gives a flat scene depth.

use super::{Alteration, Scene};

const WHOLE_TURN: f64 = 360.0;
/// An angle that is smaller than this is none.
const UNSEEN: f64 = 0.001;

/// How thick a scene is, and how it is turned.
#[derive(Clone, Copy)]
pub(crate) struct Extrusion {
    /// In units.
    pub depth: f64,
    /// In degrees.
    pub turn: f64,
    pub tilt: f64,
}

impl Scene {
    /// Makes it a solid that is `depth` units thick, lit from the upper left, and turned about its middle.
    ///
    /// `turn` swings its right edge away from us, and `tilt` tips its top towards us, both in degrees. With both at 0 it
    /// faces us, and is the flat picture, drawn [crisply](Scene::crisp). It always stays within that picture's box.
    /// Block letters turn as pixels do. Other letters move, but keep their shape.
    ///
    /// ```
    /// use flipcell::prelude::*;
    ///
    /// let tile = rect(8.0, 8.0).fill(Color::hex(0x2f81f7));
    /// let turning_in = tween(90.0, 0.0, secs(1.0)).map(move |turn| tile.clone().extruded(2.0, turn, 0.0));
    /// let edge_on = Stage::new(8, 4).render(turning_in.at(secs(0.0)));
    /// assert!(edge_on.get(1, 2).unwrap().bg() == Color::DEFAULT && edge_on.get(4, 2).unwrap().bg() != Color::DEFAULT);
    /// ```
    pub fn extruded(self, depth: f64, turn: f64, tilt: f64) -> Self {
        let faces_us = [turn, tilt].iter().all(|angle| (angle + UNSEEN).rem_euclid(WHOLE_TURN) < 2.0 * UNSEEN);
        if faces_us || !(depth + turn + tilt).is_finite() {
            return self.crisp();
        }
        self.with(Alteration::Extruded(Extrusion { depth: depth.abs(), turn, tilt }))
    }
}
