//! Draws the level's tiles, and the marks of blows on them.

use flipcell::map::Square;
use flipcell::prelude::*;

use super::layout::Layout;
use super::looks::Floor;
use crate::dungeon::Dungeon;
use crate::dungeon::art::DARK;
use crate::dungeon::presenter::PopupKind;
use crate::panels::OFF_WHITE;

/// Tiles are fully lit within this many of the Princess, and then darken by a share for each tile further.
const FULL_LIGHT: f64 = 2.5;
const SHADE_PER_TILE: f64 = 0.07;
/// The shade of a tile that is remembered but out of sight.
const REMEMBERED_SHADE: f64 = 0.5;
/// Which ground each tile gets: mostly the plain one.
const GROUND_MIX: [usize; 7] = [0, 0, 0, 0, 0, 1, 2];
const WALLS_PER_FEATURE: i32 = 3;
pub const DANGER: Color = Color::hex(0xff3040);
const SWIPE_SHOWS: Time = millis(250);

pub fn draw(game: &Dungeon, layout: &Layout, now: Time) -> Scene {
    let Dungeon { crawl, presenter, .. } = game;
    let floor = &layout.look.floors[crawl.depth as usize - 1];
    let mut parts: Vec<Scene> =
        layout.tiles().map(|tile| picture(tile, game, floor, now).at(layout.corner_of(tile))).collect();

    // A gap is left where the tiles have their joints, so that they can be counted.
    let patch = |tile| rect(layout.look.tile - 1.0, layout.look.tile - 1.0).at(layout.corner_of(tile));
    for tile in crawl.creatures.iter().flat_map(|creature| crawl.threatened_by(creature)) {
        parts.extend([patch(tile).fill(DANGER.faded(0.4)), patch(tile).outline(DANGER.faded(0.7))]);
    }
    for popup in presenter.popups(now) {
        if let PopupKind::Swipe(tiles) = &popup.kind {
            let glare = 1.0 - (now - popup.since).share_of(SWIPE_SHOWS).min(1.0);
            parts.extend(tiles.iter().map(|&tile| patch(tile).fill(OFF_WHITE.faded(0.6 * glare))));
        }
    }
    group(parts)
}

/// A number that seems random, and is always the same for one tile.
fn variety(tile: Square) -> usize {
    Rng::new((i64::from(tile.x) * 1000 + i64::from(tile.y)).cast_unsigned()).int(0..1 << 16) as usize
}

pub fn ground(tile: Square, floor: &Floor) -> &Sprite {
    &floor.grounds[GROUND_MIX[variety(tile) % GROUND_MIX.len()]]
}

fn wall(tile: Square, floor: &Floor, now: Time) -> &Sprite {
    floor.feature.at(now).filter(|_| tile.x % WALLS_PER_FEATURE == 0).unwrap_or(&floor.wall)
}

fn picture(tile: Square, game: &Dungeon, floor: &Floor, now: Time) -> Scene {
    let Dungeon { crawl, presenter, .. } = game;
    if !crawl.explored.contains(&tile) {
        return (&floor.rocks[variety(tile) % floor.rocks.len()]).into();
    }
    let is_visible = crawl.visible.contains(&tile);
    let sprite = if tile == crawl.map.stairs {
        if presenter.is_locked(crawl) { &floor.grate } else { &floor.stairs }
    } else if crawl.map.is_floor(tile) {
        ground(tile, floor)
    } else if crawl.map.is_floor(tile + Square::DOWN) {
        wall(tile, floor, if is_visible { now } else { Time::ZERO })
    } else {
        &floor.wall_top
    };
    let distance = Vec2::from(tile - crawl.princess().tile).length();
    let shade = if is_visible { ((distance - FULL_LIGHT) * SHADE_PER_TILE).max(0.0) } else { REMEMBERED_SHADE };
    Scene::from(sprite).tint(DARK.faded(shade))
}
