//! The sky, the skyline and the floor, which slide past at their own speeds.

use flipcell::game::Camera;
use flipcell::prelude::*;

use crate::jetpack::art::ART;
use crate::jetpack::course::Course;
use crate::jetpack::field::BOTTOM;
use crate::jetpack::places::Place;
use crate::panels::NAVY;

/// The height of one row of the floor.
const FLOOR_ROW_HEIGHT: f64 = 4.0;
/// How wide the shadow is in which one place meets the next.
const SEAM: f64 = 14.0;

/// Fills a view of the size `room` with the places that the camera sees.
pub fn along(course: &Course, camera: &Camera, room: Vec2, now: Time) -> Scene {
    let left = camera.position().x.round();
    let first = course.place_at(left - SEAM);
    let mut parts = vec![scenery(&ART.places[first], camera, room, now)];
    if let Some(border) = course.borders.get(first).map(|border| border - left)
        && border < room.x + SEAM
    {
        let column = |x: f64, width: f64| rect(width, 2.0 * room.y).at((x, -room.y));
        let next = scenery(&ART.places[first + 1], camera, room, now);
        let shadow = [NAVY.faded(0.0), NAVY, NAVY.faded(0.0)];
        let seam = column(border - SEAM, 2.0 * SEAM).fill(Paint::linear((0.0, 0.0), (2.0 * SEAM, 0.0), shadow));
        parts.extend([next.mask(column(border, room.x + SEAM)), seam]);
    }
    group(parts)
}

/// One place. In a tall window, its ceiling goes on upwards and its ground downwards.
pub fn scenery(place: &Place, camera: &Camera, room: Vec2, now: Time) -> Scene {
    let strip = |sprite: &Sprite, top: f64, depth: f64| camera.backdrop(sprite, top, depth, room.x, now);

    // The sky starts a whole view above the world, and its paint is measured from there.
    let [high, middle, low] = place.sky;
    let paint = Paint::linear((0.0, room.y + 4.0), (0.0, room.y + 34.0), [(0.0, high), (0.55, middle), (1.0, low)]);
    let sky = rect(room.x, 2.0 * room.y).at((0.0, -room.y)).fill(paint);
    let layers = place.layers.iter().map(|layer| strip(&layer.sprite, layer.top, layer.depth));
    let overhead = rect(room.x, room.y).at((0.0, 3.0 - room.y)).fill(place.ceiling.pixel(0, 0));
    let ceiling = strip(&place.ceiling, 2.0, 0.6);

    let floor = strip(&place.floor, BOTTOM, 1.0);
    let last_row = ((room.y - BOTTOM) / FLOOR_ROW_HEIGHT) as u16;
    let ground = (1..=last_row).map(|row| strip(&place.ground, BOTTOM + FLOOR_ROW_HEIGHT * f64::from(row), 1.0));
    group([sky, group(layers), overhead, ceiling, floor, group(ground)])
}
