//! `width` and `height`, which size a picture or a title in place of a scale.

use flipcell_core::animation::Animation;
use flipcell_core::geom::Vec2;

use super::fields::{Fields, LENGTH, Node};
use super::values::number;

pub const KEYS: &[&str] = &["width", "height"];

/// The first of the two keys that a table has.
pub fn key(fields: Fields<'_>) -> Option<Node<'_>> {
    fields.get("width").or(fields.get("height"))
}

/// The box that something is to fit, in units. A side that is not given has no end.
pub fn room(fields: Fields<'_>) -> Animation<Vec2> {
    let side = |key| fields.read(key, |node| number(node, LENGTH)).unwrap_or(Animation::still(f64::INFINITY));
    side("width").zip(side("height"), |x, y| Vec2 { x, y })
}

/// The largest factor by which a size fits in a room.
pub fn factor(size: Vec2, room: Vec2) -> f64 {
    (room.x / size.x).min(room.y / size.y)
}
