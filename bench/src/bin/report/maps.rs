//! Scrolling over tile maps of any size.

use flipcell::game::Camera;
use flipcell::map::{Square, TileMap};
use flipcell::prelude::*;
use flipcell::{Canvas, Encoder};

use crate::drawing::{FRAMES, WINDOW, sprites};

/// Scrolls across the middle of a square map that has a tile in every square, from a scene to bytes.
pub fn scrolling(side: i32) -> impl FnMut() {
    let tiles: Vec<_> = sprites().into_iter().map(flipcell::map::Tile::new).collect();
    let mut map = TileMap::new(side as u32, side as u32, (8, 8));
    let middle = Square::new(side / 2, side / 2);
    for square in Square::ZERO.block_to(Square::new(side - 1, side - 1)) {
        // The part in view is the same, whatever the size.
        let Square { x, y } = square - middle;
        map.set_tile("ground", square, &tiles[(x * x + 3 * y).rem_euclid(tiles.len() as i32) as usize]);
    }

    let stage = Stage::new(WINDOW.cols, WINDOW.rows);
    let mut camera = Camera::new();
    let mut canvas = Canvas::new();
    let mut encoder = Encoder::new();
    let mut bytes = Vec::new();
    move || {
        for frame in 0..FRAMES {
            camera.follow(map.bounds_of(middle).min + vec2(f64::from(frame), 0.0), 1.0);
            bytes.clear();
            encoder.encode(canvas.render(&camera.view(map.render(Time::ZERO), Time::ZERO), &stage), &mut bytes);
        }
    }
}
