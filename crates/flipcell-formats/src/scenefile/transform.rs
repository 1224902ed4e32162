//! The keys that anything drawn may have: where it is, how it is changed, and when it shows.

use flipcell_core::animation::Animation;
use flipcell_core::geom::{Vec2, cell, vec2};
use flipcell_core::scene::Scene;
use flipcell_core::time::Time;

use super::fields::{ANY_NUMBER, Fields, Node, SHARE};
use super::keys::animated;
use super::loader::Loader;
use super::values::{number, point, two};

pub const KEYS: &[&str] = &[
    "at", "cell", "scale", "rotate", "flip", "opacity", "tint", "mask", "in_cells", "start", "from", "until", "if",
    "unless", "effect",
];

type Flip = fn(Scene) -> Scene;

const FLIPS: [(&str, Flip); 3] = [("x", Scene::flip_x), ("y", Scene::flip_y), ("xy", |scene| scene.flip_x().flip_y())];

impl<'a> Loader<'a> {
    /// The changes are made in this order, whatever their order in the file.
    pub fn transformed(&mut self, mut scene: Animation<Scene>, fields: Fields<'a>) -> Animation<Scene> {
        if let Some(flip) = fields.read("flip", |node| node.choice("flip", &FLIPS)) {
            scene = scene.map(flip);
        }
        if let Some(mask) = fields.read("mask", |shape| self.shape(shape)) {
            scene = scene.zip(mask, Scene::mask);
        }
        if let Some(factors) = fields.read("scale", scale) {
            scene = scene.zip(factors, |scene, by| scene.scale_xy(by.x, by.y));
        }
        if let Some(angle) = fields.read("rotate", |node| number(node, ANY_NUMBER)) {
            scene = scene.zip(angle, Scene::rotate);
        }
        if let Some(tint) = fields.read("tint", |color| self.animated_color(color)) {
            scene = scene.zip(tint, Scene::tint);
        }
        if let Some(opacity) = fields.read("opacity", |node| number(node, SHARE)) {
            scene = scene.zip(opacity, Scene::opacity);
        }
        let scene = self.with_effects(scene, fields);
        conditional(scheduled(placed(scene, fields), fields), fields)
    }
}

/// One factor or a pair of them, with or without keys.
fn scale(node: Node<'_>) -> Option<Animation<Vec2>> {
    if node.is_array() {
        return point(node);
    }
    if node.is_variable() {
        return Some(number(node, ANY_NUMBER)?.map(|by| vec2(by, by)));
    }
    animated(node, |value| if value.is_array() { value.point() } else { value.number().map(|by| vec2(by, by)) })
}

fn placed(mut scene: Animation<Scene>, fields: Fields<'_>) -> Animation<Scene> {
    if let Some(at) = fields.read("at", point) {
        scene = scene.zip(at, Scene::at);
    }
    if let Some(node) = fields.get("cell") {
        if let Some(place) = two(node, "a column and a row, as in [30, 13]", ANY_NUMBER) {
            scene = scene.zip(place, |scene, place| scene.at(cell(place.x, place.y)));
        }
        if fields.get("at").is_some() {
            node.reject("\"at\" and \"cell\" cannot go together; keep one");
        }
    }
    if fields.is_on("in_cells") {
        scene = scene.map(Scene::in_cells);
    }
    scene
}

fn scheduled(mut scene: Animation<Scene>, fields: Fields<'_>) -> Animation<Scene> {
    if let Some(start) = fields.read("start", Node::time) {
        scene = scene.delay(start);
    }
    if let Some(from) = fields.read("from", Node::time) {
        scene = scene.zip(switch(false, from), shown_if).marked_within(from..Time::MAX);
    }
    if let Some(until) = fields.read("until", Node::time) {
        scene = scene.zip(switch(true, until), shown_if).marked_within(Time::ZERO..until);
    }
    scene
}

pub fn conditional(mut scene: Animation<Scene>, fields: Fields<'_>) -> Animation<Scene> {
    for (key, wanted) in [("if", true), ("unless", false)] {
        if let Some(var) = fields.read(key, Node::variable) {
            scene = scene.shown_while(var.value.map(move |value| value.is_on() == wanted));
        }
    }
    scene
}

/// `before` until `time`, and then its opposite.
fn switch(before: bool, time: Time) -> Animation<bool> {
    Animation::still(before).lasting(time).then(Animation::still(!before))
}

fn shown_if(scene: Scene, is_shown: bool) -> Scene {
    is_shown.then_some(scene).into()
}
