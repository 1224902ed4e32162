//! A part of a scene that has any number of sprites, and gives only those in view.

use std::sync::{Arc, Weak};

use super::{Content, Scene};
use crate::geom::{Bounds, Vec2};
use crate::sprite::Sprite;
use crate::time::Time;

/// Two tilings that have the same version draw the same.
#[derive(Clone)]
pub(crate) struct TilingVersion {
    /// What holds the tiles. While this points to it, a change moves it elsewhere.
    pub tiles: Weak<dyn Send + Sync>,
    /// The time, if any tile is animated.
    pub moment: Option<Time>,
}

impl PartialEq for TilingVersion {
    fn eq(&self, other: &Self) -> bool {
        Weak::ptr_eq(&self.tiles, &other.tiles) && self.moment == other.moment
    }
}

pub(crate) trait Tiling: Send + Sync {
    fn version(&self) -> TilingVersion;

    fn bounds(&self) -> Bounds;

    fn is_text(&self) -> bool;

    /// How far it is moved when this is the middle of the view.
    fn shift(&self, view_center: Vec2) -> Vec2;

    /// Gives each sprite that may show in a view, with its top left corner, in the order of drawing.
    fn each(&self, view: Bounds, draw: &mut dyn FnMut(&Sprite, Vec2));
}

impl Scene {
    pub(crate) fn tiled(tiling: impl Tiling + 'static) -> Self {
        Self::new(Content::Tiled(Arc::new(tiling)))
    }
}
