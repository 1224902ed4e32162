//! The stage's camera, and how each `[[draw]]` follows it.

use std::ops::RangeInclusive;

use flipcell_core::animation::Animation;
use flipcell_core::formula::{Formula, Input};
use flipcell_core::geom::{Vec2, vec2};
use flipcell_core::scene::{Scene, StageCamera};

use super::fields::{Fields, Node};
use super::loader::Loader;
use super::values::{constant, number};

const ZOOMS: RangeInclusive<f64> = 0.001..=1000.0;
const PARALLAXES: RangeInclusive<f64> = -100.0..=100.0;

impl<'a> Loader<'a> {
    pub fn camera(&mut self, node: Node<'a>) -> Option<Animation<StageCamera>> {
        let fields = node.fields(&[&["pan", "zoom"]])?;
        let pan = fields.read("pan", |pan| self.position(pan)).unwrap_or(Animation::still(Vec2::ZERO));
        let zoom = fields.read("zoom", |zoom| number(zoom, ZOOMS)).unwrap_or(Animation::still(1.0));
        let extent = match self.scope.stage.get().extent {
            Some(extent) => Animation::still(extent),
            None => Formula::input(Input::Width).animation(0).zip(Formula::input(Input::Height).animation(0), vec2),
        };
        let motion = pan.zip(zoom, |pan, zoom| (pan, zoom));
        Some(motion.zip(extent, |(pan, zoom), extent| StageCamera { pan, zoom, center: extent / 2.0 }))
    }

    /// A `[[draw]]` as the camera sees it.
    pub fn seen_by_camera(&self, layer: Animation<Scene>, fields: Fields<'a>) -> Animation<Scene> {
        let parallax = fields.read("parallax", |node| number(node, PARALLAXES)).unwrap_or(Animation::still(1.0));
        let is_pinned = fields.get("pinned").is_some();
        match (&self.camera, fields.get("parallax")) {
            (None, Some(node)) => node.warn("this has no effect, since there is no [camera]; add one, with a pan"),
            (_, Some(node)) if is_pinned => node.warn("this has no effect, since what is pinned ignores the camera"),
            _ => {}
        }
        let Some(camera) = self.camera.clone().filter(|_| !is_pinned) else { return layer };
        if constant(&parallax) == Some(0.0) {
            return layer;
        }
        let view = camera.zip(parallax, |camera, parallax| (camera, parallax));
        layer.zip(view, |layer, (camera, parallax)| camera.view(layer, parallax))
    }
}
