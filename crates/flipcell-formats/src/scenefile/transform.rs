//! The keys that anything drawn may have: where it is, how it is changed, and when it shows.

use std::ops::RangeInclusive;

use flipcell_core::animation::Animation;
use flipcell_core::error::Result;
use flipcell_core::geom::cell;
use flipcell_core::scene::Scene;
use flipcell_core::time::{Time, secs};

use super::fields::{ANY_NUMBER, Fields, Node, SHARE};
use super::loader::Loader;
use super::values::{constant, number, scale, two};

pub const KEYS: &[&str] = &[
    "at", "cell", "scale", "rotate", "flip", "opacity", "tint", "mask", "in_cells", "start", "from", "until", "if",
    "unless", "effect", "pinned",
];

const STARTS: RangeInclusive<f64> = -1e6..=1e6;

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
        let start = fields.read("start", start);
        let scene = self.with_effects(scene, start.as_ref().map_or(0.0, |start| start.latest), fields);
        conditional(scheduled(self.placed(scene, fields), start, fields), fields)
    }

    fn placed(&mut self, mut scene: Animation<Scene>, fields: Fields<'a>) -> Animation<Scene> {
        if let Some(placed) = fields.read("at", |at| self.at(scene.clone(), at)) {
            scene = placed;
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
        if let Some(anchor) = fields.read("pinned", Node::parsed) {
            scene = scene.map(move |scene| scene.pinned(anchor));
        }
        scene
    }
}

/// A `start` in seconds, which may be negative.
struct Start {
    seconds: Animation<f64>,
    /// The latest among the copies.
    latest: f64,
}

fn start(node: Node<'_>) -> Option<Start> {
    let seconds = match node.as_str().filter(|_| node.is_word() && !node.is_variable()) {
        Some(text) => Animation::still(node.check(signed_seconds(text))?),
        None => number(node, STARTS)?,
    };
    let latest = node.largest_expected(&seconds).min(*STARTS.end());
    Some(Start { seconds, latest })
}

fn signed_seconds(text: &str) -> Result<f64> {
    match text.trim_start().strip_prefix('-') {
        Some(earlier) => Ok(-earlier.parse::<Time>()?.as_secs()),
        None => Ok(text.parse::<Time>()?.as_secs()),
    }
}

fn scheduled(mut scene: Animation<Scene>, start: Option<Start>, fields: Fields<'_>) -> Animation<Scene> {
    if let Some(Start { seconds, latest }) = start {
        scene = match constant(&seconds) {
            Some(wait @ 0.0..) => scene.delay(secs(wait)),
            _ => scene.starting_at(seconds, latest),
        };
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
        if let Some(is_on) = fields.read(key, condition) {
            scene = scene.shown_while(is_on.map(move |is_on| is_on == wanted));
        }
    }
    scene
}

/// A variable of any kind, or a formula.
fn condition(node: Node<'_>) -> Option<Animation<bool>> {
    if node.is_formula() {
        return Some(node.formula()?.map(|number| number != 0.0));
    }
    Some(node.variable()?.value.map(|value| value.is_on()))
}

/// `before` until `time`, and then its opposite.
fn switch(before: bool, time: Time) -> Animation<bool> {
    Animation::still(before).lasting(time).then(Animation::still(!before))
}

fn shown_if(scene: Scene, is_shown: bool) -> Scene {
    is_shown.then_some(scene).into()
}
