//! The small map of the level.

use flipcell::map::Square;
use flipcell::prelude::*;

use crate::dungeon::art::BLOOD;
use crate::dungeon::crawl::{Crawl, HER};
use crate::dungeon::levels;
use crate::panels::{GOLD, NAVY, OFF_WHITE};

const MAP_FLOOR: Color = Color::hex(0x5a5484);
const MAP_STAIRS: Color = Color::hex(0x5dffd2);

/// What has been explored, at one pixel a tile.
pub fn minimap(crawl: &Crawl) -> Scene {
    // A cell is two pixels tall, so the height is made even.
    let height = (levels::HEIGHT as u32).next_multiple_of(2);
    Sprite::from_fn(levels::WIDTH as u32, height, |x, y| map_color(Square::new(x as i32, y as i32), crawl)).into()
}

fn map_color(tile: Square, crawl: &Crawl) -> Color {
    let seen_occupant = crawl.occupant(tile).filter(|_| crawl.visible.contains(&tile));
    match seen_occupant {
        Some(HER) => OFF_WHITE,
        Some(index) if crawl.creatures[index].looks_like_chest() => GOLD,
        Some(_) => BLOOD,
        None if !crawl.explored.contains(&tile) || !crawl.map.is_floor(tile) => NAVY.faded(0.8),
        None if tile == crawl.map.stairs => MAP_STAIRS,
        None => MAP_FLOOR,
    }
}
