//! Draws the level itself: its tiles, its creatures, and the small map of it.

use flipcell::map::Square;
use flipcell::prelude::*;

use super::actor::Actor;
use super::art::{ART, BLOOD, DARK, TILE};
use super::rules::{HER, Rules};
use super::{Dungeon, levels};
use crate::panels::{GOLD, NIGHT, PAPER};

/// Tiles are fully lit within this many of the Princess, and then darken by a share for each tile further.
const FULL_LIGHT: f64 = 2.5;
const SHADE_PER_TILE: f64 = 0.08;
/// The shade of a tile that is remembered but out of sight.
const REMEMBERED_SHADE: f64 = 0.62;
/// Which floor each tile gets, in turn: mostly the plain one.
const FLOOR_MIX: [usize; 7] = [0, 0, 0, 0, 0, 1, 2];
const WALLS_PER_TORCH: usize = 4;

const MAP_FLOOR: Color = Color::hex(0x5a5484);
const MAP_STAIRS: Color = Color::hex(0x5dffd2);

/// Everything in the level, in world units.
pub fn world(game: &Dungeon, now: Time) -> Scene {
    let Dungeon { rules, theater, .. } = game;
    let tiles = rules.explored.iter().map(|&tile| draw_tile(tile, rules, now));
    let floaters = theater.floaters.iter().map(|floater| floater.at(now));
    group([group(tiles), actors(game, now), theater.particles.render(now), group(floaters)])
}

fn draw_tile(tile: Square, rules: &Rules, now: Time) -> Scene {
    let is_visible = rules.visible.contains(&tile);
    // A number that seems random, and is always the same for one tile.
    let variety = (tile.x * 7 + tile.y * 13) as usize;
    let sprite = if tile == rules.map.stairs {
        &ART.stairs
    } else if rules.map.is_floor(tile) {
        &ART.floors[FLOOR_MIX[variety % FLOOR_MIX.len()]]
    } else if !rules.map.is_floor(tile + Square::DOWN) {
        &ART.wall_top
    } else if is_visible && variety.is_multiple_of(WALLS_PER_TORCH) {
        ART.torch.at(now).unwrap_or(&ART.wall)
    } else {
        &ART.wall
    };
    let distance = Vec2::from(tile - rules.princess().tile).length();
    let shade = if is_visible { ((distance - FULL_LIGHT) * SHADE_PER_TILE).max(0.0) } else { REMEMBERED_SHADE };
    sprite.at(Vec2::from(tile) * TILE).tint(DARK.faded(shade))
}

pub fn in_sight(game: &Dungeon) -> impl Iterator<Item = &Actor> {
    let everyone = game.theater.actors.iter().zip(&game.rules.creatures);
    everyone.filter(|(_, creature)| game.rules.visible.contains(&creature.tile)).map(|(actor, _)| actor)
}

fn actors(game: &Dungeon, now: Time) -> Scene {
    let mut actors: Vec<&Actor> = in_sight(game).collect();
    // The dead lie beneath, and nearer creatures overlap further ones. The Princess is never hidden.
    actors.sort_by_key(|&actor| {
        let is_princess = std::ptr::eq(actor, &game.theater.actors[HER]);
        let is_alive = actor.health > 0;
        let nearness = actor.position.at(now).y as i32;
        (is_princess, is_alive, nearness)
    });
    group(actors.iter().map(|actor| actor.render(now)))
}

/// What has been explored, at one pixel a tile.
pub fn small_map(rules: &Rules) -> Scene {
    // A cell is two pixels tall, so the height is made even.
    let height = (levels::HEIGHT as u32).next_multiple_of(2);
    Sprite::from_fn(levels::WIDTH as u32, height, |x, y| map_color(Square::new(x as i32, y as i32), rules)).into()
}

fn map_color(tile: Square, rules: &Rules) -> Color {
    let seen_occupant = rules.occupant(tile).filter(|_| rules.visible.contains(&tile));
    match seen_occupant {
        Some(HER) => PAPER,
        Some(index) if rules.creatures[index].looks_like_chest() => GOLD,
        Some(_) => BLOOD,
        None if !rules.explored.contains(&tile) || !rules.map.is_floor(tile) => NIGHT.faded(0.8),
        None if tile == rules.map.stairs => MAP_STAIRS,
        None => MAP_FLOOR,
    }
}
