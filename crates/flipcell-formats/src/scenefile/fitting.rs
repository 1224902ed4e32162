//! `width` and `height`, which size a picture or a title in place of a scale.

use flipcell_core::animation::{Animation, Sheet};
use flipcell_core::geom::Vec2;
use flipcell_core::scene::Scene;
use flipcell_core::sprite::Sprite;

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

/// A still picture that is given a size loses its empty margins, and is made to show against its background.
pub fn as_logo(sheet: Sheet, fields: Fields<'_>) -> Sheet {
    let is_logo = key(fields).is_some() && matches!(sheet.frames(), [only] if !only.is_text());
    if let Some(node) = fields.get("keep_colors").filter(|_| !is_logo) {
        node.warn("this has no effect, since only a still picture with a width or a height has its colours changed");
    }
    match (is_logo, fields.is_on("keep_colors")) {
        (false, _) => sheet,
        (true, true) => sheet.map(Sprite::trimmed),
        (true, false) => sheet.map(|picture| picture.trimmed().readable()),
    }
}

/// A picture at the `width` or `height` that it is given, if any. That is the size of a box around all its frames.
pub fn fitted(picture: Animation<Scene>, sheet: &Sheet, fields: Fields<'_>) -> Option<Animation<Scene>> {
    let Some(key) = key(fields) else { return Some(picture) };
    if sheet.frames().iter().any(Sprite::is_text) {
        return key.error("text art keeps its size; leave this out, or draw it in pixels");
    }
    let size = sheet.bounds().size();
    Some(picture.zip(room(fields), move |picture, room| picture.scale(factor(size, room)).crisp()))
}
