//! Scrolling over tile maps of any size.

use flipcell::game::Camera;
use flipcell::map::{Square, TileMap};
use flipcell::prelude::*;
use flipcell::{Canvas, Encoder};

use crate::drawing::{FRAMES, WINDOW, sprites};

/// The view of a square map that has a tile in every square, from so far to the right of its middle.
pub fn view(side: i32) -> impl Fn(f64) -> Scene {
    let tiles: Vec<_> = sprites().into_iter().map(flipcell::map::Tile::new).collect();
    let mut map = TileMap::new(side as u32, side as u32, (8, 8));
    let middle = Square::new(side / 2, side / 2);
    for square in Square::ZERO.block_to(Square::new(side - 1, side - 1)) {
        // The part in view is the same, whatever the size.
        let Square { x, y } = square - middle;
        map.set_tile("ground", square, &tiles[(x * x + 3 * y).rem_euclid(tiles.len() as i32) as usize]);
    }

    move |right| {
        let mut camera = Camera::new();
        camera.follow(map.bounds_of(middle).min + vec2(right, 0.0), 1.0);
        camera.view(map.render(Time::ZERO), Time::ZERO)
    }
}

/// Scrolls across such a map, from a scene to bytes.
pub fn scrolling(side: i32) -> impl FnMut() {
    let view = view(side);
    let stage = Stage::new(WINDOW.cols, WINDOW.rows);
    let mut canvas = Canvas::new();
    let mut encoder = Encoder::new();
    let mut bytes = Vec::new();
    move || {
        for frame in 0..FRAMES {
            bytes.clear();
            encoder.encode(canvas.render(&view(frame.into()), &stage), &mut bytes);
        }
    }
}
