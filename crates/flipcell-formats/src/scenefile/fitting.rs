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

/// A picture that is given a size is made to show against its background. A still one also loses its empty margins.
pub fn as_logo(sheet: Sheet, fields: Fields<'_>) -> Sheet {
    /// Each frame of a logo is kept once it has been drawn, which a long film must not be.
    const MOST_FRAMES: usize = 256;
    let frames = sheet.frames();
    let is_logo = key(fields).is_some() && frames.len() <= MOST_FRAMES && !frames.iter().any(Sprite::is_text);
    if let Some(node) = fields.get("keep_colors").filter(|_| !is_logo) {
        node.warn("this has no effect, since only a picture with a width or a height has its colours changed");
    }
    let keeps_colors = fields.is_on("keep_colors");
    if !is_logo {
        return sheet;
    }
    let is_still = frames.len() == 1;
    sheet.map(|picture| {
        let trimmed = if is_still { picture.trimmed() } else { picture.clone() };
        let had_margins = trimmed.size() != picture.size();
        if keeps_colors { trimmed } else { trimmed.readable(had_margins) }
    })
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
