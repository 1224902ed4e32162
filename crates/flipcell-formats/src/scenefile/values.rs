//! Numbers, points, colours, paints and playback rules.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use flipcell_core::animation::value::ValueKind;
use flipcell_core::animation::{Animation, Playback};
use flipcell_core::color::Color;
use flipcell_core::error::nearest;
use flipcell_core::geom::{Vec2, vec2};
use flipcell_core::scene::{Paint, Stop};
use flipcell_core::time::Time;

use super::fields::{ANY_NUMBER, Fields, LENGTH, Node};
use super::keys::animated;
use super::loader::Loader;

pub const PLAYBACK: &[&str] = &["playback", "repeat"];

/// The rule that `playback` and `repeat` give, if either is there.
pub fn playback(fields: Fields<'_>) -> Option<Playback> {
    let rule = fields.read("playback", Node::parsed::<Playback>);
    match fields.read("repeat", Node::whole) {
        Some(passes) => Some(rule.unwrap_or(Playback::LOOP).times(passes)),
        None => rule,
    }
}

/// What never changes is worked out once, rather than for every frame.
pub fn settled<T: Clone + Send + Sync + 'static>(animation: Animation<T>) -> Animation<T> {
    if animation.is_live() || animation.has_marks() || animation.next_change(Time::ZERO).is_some() {
        return animation;
    }
    Animation::still(animation.at(Time::ZERO)).lasting(animation.duration())
}

/// A number within a range, keys of such numbers, or a variable, which is held to the range.
pub fn number(node: Node<'_>, range: RangeInclusive<f64>) -> Option<Animation<f64>> {
    if node.is_variable() {
        return Some(
            node.numeric_variable()?.value.map(move |value| value.number().clamp(*range.start(), *range.end())),
        );
    }
    animated(node, |number| number.within(range.clone()))
}

/// Two numbers as a pair, either of which may have keys or be a variable, or keys of such pairs.
pub fn two(node: Node<'_>, what: &str, range: RangeInclusive<f64>) -> Option<Animation<Vec2>> {
    if node.is_table() {
        return animated(node, |pair| pair.pair(what, |half| half.within(range.clone())).map(|[x, y]| vec2(x, y)));
    }
    let [x, y] = node.pair(what, |half| number(half, range.clone()))?;
    Some(x.zip(y, vec2))
}

pub fn point(node: Node<'_>) -> Option<Animation<Vec2>> {
    two(node, "a point, as in [10, 4]", ANY_NUMBER)
}

impl<'a> Loader<'a> {
    pub fn color(&self, node: Node<'a>) -> Option<Color> {
        let name = node.string()?;
        if let Some(&color) = self.palette.get(name) {
            return color;
        }
        if node.is_variable() {
            return node.expected("a colour");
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
        if !node.is_variable() || node.as_str().is_some_and(|name| self.palette.contains_key(name)) {
            return animated(node, |color| self.color(color));
        }
        // A name is looked up when it is drawn, since each theme has its own palette.
        let palette: BTreeMap<String, Color> =
            self.palette.iter().filter_map(|(&name, &color)| Some((name.into(), color?))).collect();
        let var = node.variable_of_kind(ValueKind::Color(palette.keys().cloned().collect()))?;
        Some(var.value.map(move |value| palette.get(&value.to_string()).copied().unwrap_or_else(|| value.color())))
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
                let circle = center.zip(number(radius, LENGTH)?, |center, radius| (center, radius));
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
        let place = number(place, ANY_NUMBER);
        let color = self.animated_color(color);
        Some(place?.zip(color?, |place, color| Stop::from((place, color))))
    }
}
