//! The keys that anything drawn may have: where it is, how it is changed, and when it shows.

use std::ops::RangeInclusive;

use flipcell_core::animation::Animation;
use flipcell_core::error::Result;
use flipcell_core::geom::cell;
use flipcell_core::scene::{Anchor, Scene};
use flipcell_core::time::{Time, secs};

use super::depth::extruded;
use super::fields::{ANY_NUMBER, Fields, Node, SHARE};
use super::loader::Loader;
use super::values::{angle, number, scale, two};

pub const KEYS: &[&str] = &[
    "at", "cell", "scale", "rotate", "flip", "opacity", "tint", "mask", "in_cells", "start", "from", "until", "if",
    "unless", "effect", "pinned", "mode",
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
        if let Some(angle) = fields.read("rotate", angle) {
            scene = scene.zip(angle, Scene::rotate);
        }
        scene = extruded(scene, fields);
        if let Some(tint) = fields.read("tint", |color| self.animated_color(color)) {
            scene = scene.zip(tint, Scene::tint);
        }
        if let Some(opacity) = fields.read("opacity", |node| number(node, SHARE)) {
            scene = scene.zip(opacity, Scene::opacity);
        }
        if let Some(mode) = fields.read("mode", Node::parsed) {
            scene = scene.map(move |scene| scene.in_mode(mode));
        }
        let start = fields.read("start", start);
        let latest_start = start.as_ref().map_or(0.0, |start| start.latest);
        self.latest_start = self.latest_start.max(secs(latest_start));
        self.note_entrance(fields, secs(latest_start));
        let scene = self.with_effects(scene, latest_start, fields);
        let scene = self.placed(scene, fields);
        let waits_in_each_pass = latest_start > 0.0 && scene.is_endless() && self.scope.stage.get().is_seamless;
        if let Some(node) = fields.get("start").filter(|_| waits_in_each_pass) {
            node.warn("this waits at the start of each pass, and so the loop has a seam; make the start negative");
        }
        conditional(scheduled(scene, start, fields), fields)
    }

    /// A still should not show something that is being typed, or is fading in.
    fn note_entrance(&mut self, fields: Fields<'a>, start: Time) {
        let keyed = ["reveal", "opacity"].into_iter().filter_map(|key| fields.get(key)).filter(|node| node.is_table());
        for share in keyed.filter_map(|node| number(node, SHARE)).filter(|share| !share.is_endless()) {
            let end = share.duration();
            if share.at(Time::ZERO) < share.at(end) {
                self.reveals_end = self.reveals_end.max(start + end);
            }
        }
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
        if let Some(anchor) = fields.read("pinned", anchor) {
            scene = scene.map(move |scene| scene.pinned(anchor));
        }
        scene
    }
}

fn anchor(node: Node<'_>) -> Option<Anchor> {
    if node.as_str().is_some() { node.parsed() } else { node.expected("a place such as \"center\" or \"top-left\"") }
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
        scene = scene.starting_at(seconds, latest);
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
