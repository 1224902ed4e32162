//! A part of a scene that has any number of sprites, and gives only those in view.

use std::sync::Arc;

use super::{Content, Scene};
use crate::geom::{Bounds, Vec2};
use crate::sprite::Sprite;

pub(crate) trait Tiling: Send + Sync {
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
