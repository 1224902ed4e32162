//! Draws the level itself: its tiles and its creatures.

use flipcell::map::Square;
use flipcell::prelude::*;

use crate::dungeon::Dungeon;
use crate::dungeon::art::{ART, BLOOD, DARK, TILE};
use crate::dungeon::crawl::{Crawl, HER};
use crate::dungeon::loot::Loot;
use crate::dungeon::presenter::{POPUP_DURATION, Popup, PopupKind};
use crate::panels::OFF_WHITE;

/// Tiles are fully lit within this many of the Princess, and then darken by a share for each tile further.
const FULL_LIGHT: f64 = 2.5;
const SHADE_PER_TILE: f64 = 0.08;
/// The shade of a tile that is remembered but out of sight.
const REMEMBERED_SHADE: f64 = 0.62;
/// Which floor each tile gets, in turn: mostly the plain one.
const FLOOR_MIX: [usize; 7] = [0, 0, 0, 0, 0, 1, 2];
const WALLS_PER_TORCH: usize = 4;

/// Everything in the level, in world units.
pub fn world(game: &Dungeon, now: Time) -> Scene {
    let Dungeon { crawl, presenter, .. } = game;
    let tiles = crawl.explored.iter().map(|&tile| draw_tile(tile, crawl, now));
    let actors = presenter.in_sight(crawl, now).into_iter().map(|index| {
        let actor = &presenter.actors[index];
        actor.with_flash_and_fade(actor.animator.render(now), now).at(actor.position.at(now).round())
    });
    let popups = presenter.popups(now).map(|popup| draw_popup(popup, now));
    group([group(tiles), group(actors), presenter.particles.render(now), group(popups)])
}

fn draw_tile(tile: Square, crawl: &Crawl, now: Time) -> Scene {
    let is_visible = crawl.visible.contains(&tile);
    // A number that seems random, and is always the same for one tile.
    let variety = (tile.x * 7 + tile.y * 13) as usize;
    let sprite = if tile == crawl.map.stairs {
        &ART.stairs
    } else if crawl.map.is_floor(tile) {
        &ART.floors[FLOOR_MIX[variety % FLOOR_MIX.len()]]
    } else if !crawl.map.is_floor(tile + Square::DOWN) {
        &ART.wall_top
    } else if is_visible && variety.is_multiple_of(WALLS_PER_TORCH) {
        ART.torch.at(now).unwrap_or(&ART.wall)
    } else {
        &ART.wall
    };
    let distance = Vec2::from(tile - crawl.princess().tile).length();
    let shade = if is_visible { ((distance - FULL_LIGHT) * SHADE_PER_TILE).max(0.0) } else { REMEMBERED_SHADE };
    sprite.at(Vec2::from(tile) * TILE).tint(DARK.faded(shade))
}

/// A number that rises over a head, or loot that rises out of a chest.
fn draw_popup(popup: &Popup, now: Time) -> Scene {
    let (picture, height): (Scene, f64) = match popup.kind {
        PopupKind::Damage(blow) => {
            let color = if blow.target == HER { BLOOD } else { OFF_WHITE };
            (text(format!("-{}", blow.damage)).bold().color(color).centered().into(), 10.0)
        }
        PopupKind::Loot(Loot::Gold(_)) => ((&ART.gold).into(), 2.0),
        PopupKind::Loot(_) => ((&ART.potion).into(), 2.0),
        PopupKind::Swipe(_) => return Scene::EMPTY,
    };
    let start = popup.feet - vec2(0.0, height);
    let path = tween(start, start - vec2(0.0, 6.0), POPUP_DURATION).ease(Ease::OutQuad);
    picture.at(path.at(now - popup.since).round())
}
