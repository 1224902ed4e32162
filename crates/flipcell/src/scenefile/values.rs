//! Colours, paints, easings, playback rules and keyframes.

use super::fields::{Fields, Node, all};
use super::loader::Loader;
use crate::animation::{Animation, Ease, Keyframes, Lerp, Playback};
use crate::color::Color;
use crate::error::nearest;
use crate::geom::Vec2;
use crate::scene::{Paint, Stop};
use crate::time::Time;

pub const PLAYBACK: &[&str] = &["playback", "repeat"];

/// The rule that `playback` and `repeat` give, if either is there.
pub fn playback(fields: Fields<'_>) -> Option<Playback> {
    let (rule, passes) = (fields.read("playback", Node::parsed::<Playback>), fields.read("repeat", Node::whole));
    passes.map(|passes| rule.unwrap_or(Playback::LOOP).times(passes)).or(rule)
}

fn ease(node: Node<'_>) -> Option<Ease> {
    if !node.is_table() {
        return node.parsed();
    }
    let kinds = ["bezier", "steps", "spring"];
    match node.fields(&[&kinds])?.one_of(&kinds)? {
        ("steps", count) => count.within(1.0..=1e6).map(|count| Ease::Steps(count as u32)),
        ("spring", bounciness) => bounciness.within(0.0..=1.0).map(Ease::Spring),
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
    let (usual, rule, list) = (fields.read("ease", ease).unwrap_or_default(), playback(fields), fields.need("keys")?);
    let mut latest = Time::ZERO;
    let key = |key: Node<'a>| match key.one_or_more()[..] {
        [at, value, ref own @ ..] if own.len() < 2 => {
            let (time, value, ease) = (at.time(), read(value), own.first().map_or(Some(usual), |&own| ease(own)));
            if time? < std::mem::replace(&mut latest, time?) {
                return at.error("this key is earlier than the one before it; put them in order");
            }
            Some((time?, value?, ease?))
        }
        _ => key.error("expected a key, as in [\"1.5s\", value] or [\"1.5s\", value, \"out-quad\"]"),
    };
    let keys = all(list.items()?.into_iter().map(key))?;
    let (time, first, _) = keys.first().cloned().or_else(|| list.error("this needs at least one key"))?;
    let keyframes = keys.windows(2).fold(Keyframes::new(time, first), |keyframes, pair| {
        // Between equal values nothing moves, and saying so lets a player sleep.
        keyframes.key(pair[1].0, pair[1].1.clone(), if pair[0].1 == pair[1].1 { Ease::Steps(1) } else { pair[1].2 })
    });
    Some(rule.into_iter().fold(keyframes.into(), Animation::playback))
}

/// Two numbers as a pair, either of which may have keys, or keys of such pairs.
pub fn two<'a>(node: Node<'a>, what: &str, read: impl Fn(Node<'a>) -> Option<f64> + Copy) -> Option<Animation<Vec2>> {
    if node.is_table() {
        return animated(node, |pair| pair.pair(what, read).map(|[x, y]| (x, y).into()));
    }
    node.pair(what, |number| animated(number, read)).map(|[x, y]| x.zip(y, crate::vec2))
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
        match (name.parse(), nearest(name, self.palette.keys().copied())) {
            (Err(_), Some(near)) => node.error(format!("unknown colour {name:?} (did you mean {near:?}?)")),
            (parsed, _) => node.check(parsed),
        }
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
                Some(
                    from.zip(to, |from, to| (from, to)).zip(stops?, |(from, to), stops| Paint::linear(from, to, stops)),
                )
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
        let stop = |item: Node<'a>| {
            if !item.is_array() {
                return Some(self.animated_color(item)?.map(Stop::from));
            }
            let [place, color] = item.tuple("a place and a colour, as in [0.5, \"gold\"]")?;
            let (place, color) = (animated(place, Node::number), self.animated_color(color));
            Some(place?.zip(color?, |place, color| (place, color).into()))
        };
        all(node.items()?.into_iter().map(stop)).map(Animation::all)
    }
}
