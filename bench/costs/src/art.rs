//! Sprites and a map that need no files.

use flipcell::game::Camera;
use flipcell::map::{Square, TileMap};
use flipcell::prelude::*;

const SPRITE_SIDE: u32 = 8;
pub const SPRITE_KINDS: u32 = 8;

/// An arbitrary colour for each number.
pub fn tone(number: u32) -> (u8, u8, u8) {
    let [r, g, b, ..] = Rng::new(number.into()).bits().to_le_bytes();
    (r, g, b)
}

pub fn color(number: u32) -> Color {
    let (r, g, b) = tone(number);
    Color::rgb(r, g, b)
}

/// The number of a pixel's tone, in a round sprite of three stripes.
pub fn sprite_pixel(index: u32, x: u32, y: u32) -> Option<u32> {
    // Distances are doubled, so that a pixel's centre is a whole number.
    let dx = (2 * x + 1).abs_diff(SPRITE_SIDE);
    let dy = (2 * y + 1).abs_diff(SPRITE_SIDE);
    let is_inside = dx * dx + dy * dy < SPRITE_SIDE * SPRITE_SIDE;
    let stripe = y / 3;
    is_inside.then_some(index % SPRITE_KINDS * 3 + stripe)
}

pub fn sprites() -> Vec<Sprite> {
    let sprite = |kind| {
        Sprite::from_fn(SPRITE_SIDE, SPRITE_SIDE, |x, y| sprite_pixel(kind, x, y).map_or(Color::TRANSPARENT, color))
    };
    (0..SPRITE_KINDS).map(sprite).collect()
}

/// The view of a square map that has a tile in every square, from so far to the right of its middle.
pub fn map_view(side: i32) -> impl Fn(f64) -> Scene {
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
