//! Scenes that keep their size and their place in view.

use super::{Alteration, Scene, Text, group};
use crate::geom::{Affine, Bounds, CELL_HEIGHT, Vec2, cell, vec2};

/// A corner of the view, the middle of an edge, or its centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

crate::named!(Anchor, "anchor", {
    "top-left" => TopLeft,
    "top" => Top,
    "top-right" => TopRight,
    "left" => Left,
    "center" => Center,
    "right" => Right,
    "bottom-left" => BottomLeft,
    "bottom" => Bottom,
    "bottom-right" => BottomRight,
});

impl Anchor {
    /// How far across a box it is, and how far down.
    fn shares(self) -> Vec2 {
        let across = match self {
            Self::TopLeft | Self::Left | Self::BottomLeft => 0.0,
            Self::Top | Self::Center | Self::Bottom => 0.5,
            Self::TopRight | Self::Right | Self::BottomRight => 1.0,
        };
        let down = match self {
            Self::TopLeft | Self::Top | Self::TopRight => 0.0,
            Self::Left | Self::Center | Self::Right => 0.5,
            Self::BottomLeft | Self::Bottom | Self::BottomRight => 1.0,
        };
        vec2(across, down)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Pin {
    anchor: Anchor,
    /// Those of what is pinned.
    bounds: Bounds,
    margin: Vec2,
}

impl Pin {
    /// What puts the scene in its place in a room, on whole cells.
    pub fn map_in(&self, room: Bounds) -> Affine {
        let spare = room.size() - self.bounds.size();
        let shares = self.anchor.shares();
        let origin = room.min + vec2(spare.x * shares.x, spare.y * shares.y) - self.bounds.min;
        // Where the room ends in the middle of a cell, the nearer edge of that is taken.
        let nearest = |cells: f64| (cells - 0.5).ceil();
        Affine { origin: cell(nearest(origin.x), nearest(origin.y / CELL_HEIGHT)) + self.margin, ..Affine::IDENTITY }
    }
}

impl Scene {
    /// Pins it to the edge or the middle of the stage, at the window's own scale. However the stage is scaled and
    /// wherever a camera looks, it stays there, with its rows and columns as they were written: a HUD.
    ///
    /// The position that it has when it is pinned becomes its margin.
    ///
    /// ```
    /// use flipcell::prelude::*;
    ///
    /// let hud = group![text("lives 3").pinned(Anchor::TopLeft), text("99").at((-1, 0)).pinned(Anchor::BottomRight)];
    /// let mut canvas = flipcell::Canvas::new();
    /// assert_eq!(canvas.render_in(&hud, &Stage::new(120, 20), Size::new(12, 2)).to_string(), "lives 3\n         99\n");
    /// ```
    pub fn pinned(self, anchor: Anchor) -> Self {
        let margin = self.position;
        let scene = self.at(Vec2::ZERO);
        let pin = Pin { anchor, bounds: scene.bounds(), margin };
        group([scene]).with(Alteration::Pinned(pin))
    }
}

impl Text {
    /// The text as a [pinned](Scene::pinned) scene.
    pub fn pinned(self, anchor: Anchor) -> Scene {
        Scene::from(self).pinned(anchor)
    }
}
