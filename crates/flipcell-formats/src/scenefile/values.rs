//! Numbers, points and playback rules.

use std::ops::RangeInclusive;

use flipcell_core::animation::{Animation, Playback};
use flipcell_core::geom::{Vec2, vec2};
use flipcell_core::time::Time;

use super::fields::{ANY_NUMBER, Fields, Node};
use super::keys::keyed;

pub const PLAYBACK: &[&str] = &["playback", "repeat"];

/// The rule that `playback` and `repeat` give, if either is there.
pub fn playback(fields: Fields<'_>) -> Option<Playback> {
    let rule = fields.read("playback", Node::parsed::<Playback>);
    match fields.read("repeat", Node::whole) {
        Some(passes) => Some(rule.unwrap_or(Playback::LOOP).times(passes)),
        None => rule,
    }
}

/// Its one value, if nothing can ever change that.
pub fn constant<T: 'static>(animation: &Animation<T>) -> Option<T> {
    let can_change = animation.is_live() || animation.has_marks() || animation.next_change(Time::ZERO).is_some();
    (!can_change).then(|| animation.at(Time::ZERO))
}

/// What never changes is worked out once, rather than for every frame.
pub fn settled<T: Clone + Send + Sync + 'static>(animation: Animation<T>) -> Animation<T> {
    match constant(&animation) {
        Some(value) => Animation::still(value).lasting(animation.duration()),
        None => animation,
    }
}

/// A number within a range, or keys of such numbers. A variable or a formula is held to the range.
pub fn number(node: Node<'_>, range: RangeInclusive<f64>) -> Option<Animation<f64>> {
    if node.is_variable() || node.is_formula() {
        return Some(node.driver()?.map(move |number| number.clamp(*range.start(), *range.end())));
    }
    if node.is_table() {
        return keyed(node, &[], |value| number(value, range.clone()));
    }
    node.within(range).map(Animation::still)
}

/// An angle in degrees.
pub fn angle(node: Node<'_>) -> Option<Animation<f64>> {
    const WHOLE_TURN: f64 = 360.0;
    if node.is_formula() { node.formula_with_period(Some(WHOLE_TURN)) } else { number(node, ANY_NUMBER) }
}

/// Two numbers as a pair, or keys of such pairs.
pub fn two(node: Node<'_>, what: &str, range: RangeInclusive<f64>) -> Option<Animation<Vec2>> {
    if node.is_table() {
        return keyed(node, &[], |pair| two(pair, what, range.clone()));
    }
    let [x, y] = node.pair(what, |half| number(half, range.clone()))?;
    Some(x.zip(y, vec2))
}

/// One factor or a pair of them, with or without keys.
pub fn scale(node: Node<'_>) -> Option<Animation<Vec2>> {
    if node.is_array() {
        point(node)
    } else if node.is_table() {
        keyed(node, &[], scale)
    } else {
        Some(number(node, ANY_NUMBER)?.map(|factor| vec2(factor, factor)))
    }
}

pub fn point(node: Node<'_>) -> Option<Animation<Vec2>> {
    two(node, "a point, as in [10, 4]", ANY_NUMBER)
}
