//! The sky, the skyline and the floor, which slide past at their own speeds.

use flipcell::game::Camera;
use flipcell::prelude::*;

use super::art::ART;
use super::field::BOTTOM;

const DUSK: [(f64, Color); 3] =
    [(0.0, Color::hex(0x1b1744)), (0.55, Color::hex(0x5a3378)), (1.0, Color::hex(0xd8707a))];
/// The height of one course of bricks.
const COURSE: f64 = 4.0;

/// Fills a view of the size `room`. In a tall window, the clouds go on upwards and the bricks downwards.
pub fn scenery(camera: &Camera, room: Vec2, now: Time) -> Scene {
    let layer = |sprite: &Sprite, top: f64, depth: f64| camera.backdrop(sprite, top, depth, room.x, now);

    // The sky starts a whole view above the world, and its paint is measured from there.
    let dusk = Paint::linear((0.0, room.y + 4.0), (0.0, room.y + 34.0), DUSK);
    let sky = rect(room.x, 2.0 * room.y).at((0.0, -room.y)).fill(dusk);
    let mountains = layer(&ART.mountains, 22.0, 0.12);
    let city = layer(&ART.city, 31.0, 0.4);
    let overcast = rect(room.x, room.y).at((0.0, 3.0 - room.y)).fill(ART.clouds.pixel(0, 0));
    let clouds = layer(&ART.clouds, 2.0, 0.6);

    let last_course = ((room.y - BOTTOM) / COURSE) as u16;
    let floor = (0..=last_course).map(|course| layer(&ART.bricks, BOTTOM + COURSE * f64::from(course), 1.0));
    group([sky, mountains, city, overcast, clouds, group(floor)])
}
