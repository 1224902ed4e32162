//! Colours, paints, easings, playback rules and keyframes.

use super::fields::{Fields, Node};
use super::loader::Loader;
use crate::animation::{Animation, Ease, Keyframes, Lerp, Playback};
use crate::color::Color;
use crate::error::nearest;
use crate::geom::{Vec2, vec2};
use crate::scene::{Paint, Stop};
use crate::time::Time;

pub const PLAYBACK: &[&str] = &["playback", "repeat"];
const MOST_STEPS: f64 = 1e6;

/// The rule that `playback` and `repeat` give, if either is there.
pub fn playback(fields: Fields<'_>) -> Option<Playback> {
    let rule = fields.read("playback", Node::parsed::<Playback>);
    match fields.read("repeat", Node::whole) {
        Some(passes) => Some(rule.unwrap_or(Playback::LOOP).times(passes)),
        None => rule,
    }
}

fn ease(node: Node<'_>) -> Option<Ease> {
    if !node.is_table() {
        return node.parsed();
    }
    let kinds = ["bezier", "steps", "spring"];
    match node.fields(&[&kinds])?.one_of(&kinds)? {
        ("steps", count) => count.within(1.0..=MOST_STEPS).map(|count| Ease::Steps(count as u32)),
        ("spring", bounciness) => bounciness.share().map(Ease::Spring),
        (_, points) => {
            let [x1, y1, x2, y2] = points.tuple("four numbers: x1, y1, x2, y2")?.map(Node::number);
            Some(Ease::Bezier(x1?, y1?, x2?, y2?))
        }
    }
}

/// A value, or a table of keys of such values.
pub fn animated<'a, T: Lerp + PartialEq>(node: Node<'a>, read: impl Fn(Node<'a>) -> Option<T>) -> Option<Animation<T>> {
    if !node.is_table() {
        return read(node).map(Animation::still);
    }
    let fields = node.fields(&[&["keys", "ease"], PLAYBACK])?;
    let usual_ease = fields.read("ease", ease).unwrap_or_default();
    let rule = playback(fields);
    let list = fields.need("keys")?;
    let keys = keys(list, usual_ease, read)?;
    let Some(first) = keys.first() else {
        return list.error("this needs at least one key");
    };
    let mut keyframes = Keyframes::new(first.time, first.value.clone());
    for (before, key) in keys.iter().zip(&keys[1..]) {
        // Between equal values nothing moves, and saying so lets a player sleep.
        let ease = if before.value == key.value { Ease::Steps(1) } else { key.ease };
        keyframes = keyframes.key(key.time, key.value.clone(), ease);
    }
    let animation = Animation::from(keyframes);
    match rule {
        Some(rule) => Some(animation.playback(rule)),
        None => Some(animation),
    }
}

struct Key<T> {
    time: Time,
    value: T,
    /// How it is reached from the key before.
    ease: Ease,
}

fn keys<'a, T>(list: Node<'a>, usual_ease: Ease, read: impl Fn(Node<'a>) -> Option<T>) -> Option<Vec<Key<T>>> {
    let mut time_before = Time::ZERO;
    list.list(|key| {
        let (at, value, ease) = match key.one_or_more()[..] {
            [at, value] => (at, value, Some(usual_ease)),
            [at, value, own] => (at, value, ease(own)),
            _ => return key.error("expected a key, as in [\"1.5s\", value] or [\"1.5s\", value, \"out-quad\"]"),
        };
        // Every part is read before any `?`, so that each reports its own mistake.
        let value = read(value);
        let time = at.time()?;
        let is_in_order = time >= time_before;
        time_before = time;
        if !is_in_order {
            return at.error("this key is earlier than the one before it; put them in order");
        }
        Some(Key { time, value: value?, ease: ease? })
    })
}

/// Two numbers as a pair, either of which may have keys, or keys of such pairs.
pub fn two<'a>(node: Node<'a>, what: &str, read: impl Fn(Node<'a>) -> Option<f64> + Copy) -> Option<Animation<Vec2>> {
    if node.is_table() {
        return animated(node, |pair| pair.pair(what, read).map(|[x, y]| vec2(x, y)));
    }
    let [x, y] = node.pair(what, |number| animated(number, read))?;
    Some(x.zip(y, vec2))
}

pub fn point(node: Node<'_>) -> Option<Animation<Vec2>> {
    two(node, "a point, as in [10, 4]", Node::number)
}

impl<'a> Loader<'a> {
    pub fn color(&self, node: Node<'a>) -> Option<Color> {
        let name = node.string()?;
        if let Some(&color) = self.palette.get(name) {
            return color;
        }
        let parsed = name.parse();
        if parsed.is_err()
            && let Some(near) = nearest(name, self.palette.keys().copied())
        {
            return node.error(format!("unknown colour {name:?} (did you mean {near:?}?)"));
        }
        node.check(parsed)
    }

    pub fn animated_color(&self, node: Node<'a>) -> Option<Animation<Color>> {
        animated(node, |color| self.color(color))
    }

    pub fn paint(&self, node: Node<'a>) -> Option<Animation<Paint>> {
        if !node.is_table() || node.peek("keys").is_some() {
            return Some(self.animated_color(node)?.map(Paint::from));
        }
        let fields = node.fields(&[&["linear", "radial", "center", "stops", "keys"]])?;
        let stops = fields.need("stops").and_then(|stops| self.stops(stops));
        match fields.one_of(&["linear", "radial"])? {
            ("linear", ends) => {
                let [from, to] = ends.pair("two points, as in [[0, 0], [0, 48]]", point)?;
                let ends = from.zip(to, |from, to| (from, to));
                Some(ends.zip(stops?, |(from, to), stops| Paint::linear(from, to, stops)))
            }
            (_, radius) => {
                let center = fields.read("center", point).unwrap_or(Animation::still(Vec2::ZERO));
                let circle = center.zip(animated(radius, Node::length)?, |center, radius| (center, radius));
                Some(circle.zip(stops?, |(center, radius), stops| Paint::radial(center, radius, stops)))
            }
        }
    }

    /// Colours spread evenly, or pairs of a place and a colour.
    fn stops(&self, node: Node<'a>) -> Option<Animation<Vec<Stop>>> {
        node.list(|item| self.stop(item)).map(Animation::all)
    }

    fn stop(&self, node: Node<'a>) -> Option<Animation<Stop>> {
        if !node.is_array() {
            return Some(self.animated_color(node)?.map(Stop::from));
        }
        let [place, color] = node.tuple("a place and a colour, as in [0.5, \"gold\"]")?;
        let place = animated(place, Node::number);
        let color = self.animated_color(color);
        Some(place?.zip(color?, |place, color| Stop::from((place, color))))
    }
}
