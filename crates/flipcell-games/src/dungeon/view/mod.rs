//! Draws the game: the title, and the level between its status line and its messages.

mod figures;
mod ground;
mod hud;
pub mod layout;
pub mod looks;
mod minimap;

use std::sync::LazyLock;

use flipcell::game::Menu;
use flipcell::map::Square;
use flipcell::prelude::*;

use super::art::{ART, DARK};
use super::bestiary::Kind;
use super::crawl::HER;
use super::{Dungeon, levels};
use crate::device::{self, Advice, LEAST, is_narrow};
use crate::logo::logo;
use crate::menus::{Menus, mute_hint};
use crate::panels::bar;
use figures::BEAT;
use layout::Layout;
use looks::LARGE;
pub use minimap::minimap;

const CONTROLS: Advice = Advice {
    keys: "Enter starts   wasd move   f strike   e drink   m map   p pause",
    buttons: "Tap to choose   Arrows move   Esc pauses",
};
/// The foot of the title's wall is this far above the middle of the window, so that the menu leaves the name clear.
const WALL_ABOVE_MIDDLE: f64 = 9.0;
/// In a window this wide, the map is drawn at twice its size.
const WIDE: u16 = 180;

/// The Mimic of the title screen, which wakes, bites and hides again.
pub static TITLE_MIMIC: LazyLock<Animation<Scene>> = LazyLock::new(|| {
    let script = [(secs(1.0), "wake"), (secs(3.5), "attack"), (secs(6.0), "hide")];
    ART.character(Kind::Mimic).animator().script(script).lasting(secs(8.0)).looped()
});

pub fn draw(game: &Dungeon, menus: &Menus, view: &View) -> Scene {
    let title = || group([title_hall(view), bar(CONTROLS.in_view(view), &mute_hint(view), view.size().rows - 1, view)]);
    menus.render(view.time(), title, || level(game, view))
}

/// The Princess and a Mimic on either side of the menu, under the game's name.
fn title_hall(view: &View) -> Scene {
    let now = view.time();
    let zoom = device::zoom(view.size(), LEAST.units(), LARGE.tile);
    let room = view.size().units() / zoom;
    // The origin is the middle of the foot of the wall. The menu does not shrink with the art.
    let origin = vec2(room.x / 2.0, room.y / 2.0 - WALL_ABOVE_MIDDLE / zoom.min(1.0)).round();
    // A narrow window has no room beside the menu, so they stand below it.
    let feet = if is_narrow(view.size()) { (room.y - origin.y - 6.0).round() } else { 20.0 };
    let floor = &LARGE.floors[0];
    let across = (origin.x / LARGE.tile).ceil() as i32;
    let down = (room.y / LARGE.tile).ceil() as i32;
    let tiles = Square::new(-across, -down).block_to(Square::new(across, down)).map(|tile| {
        let sprite = match tile.y {
            0.. => ground::ground(tile, floor),
            _ => &floor.wall,
        };
        sprite.at(Vec2::from(tile) * LARGE.tile)
    });
    let hall = group([
        group(tiles).tint(DARK.faded(0.35)),
        logo("DUNGEON").at((0, -12)),
        ART.character(Kind::Princess).animator().render(now).at((-29, feet)),
        group([TITLE_MIMIC.at(now)]).flip_x().at((29, feet)),
    ]);
    group([hall.at(origin)]).scale(zoom)
}

fn level(game: &Dungeon, view: &View) -> Scene {
    let now = view.time();
    let map_zoom = match view.size() {
        window if is_narrow(window) => 0.5,
        window if window.cols >= WIDE => 2.0,
        _ => 1.0,
    };
    let covered = if game.shows_map { f64::from(levels::WIDTH) * map_zoom + 1.0 } else { 0.0 };
    let layout = Layout::new(view.size(), covered, game.presenter.actors[HER].position.at(now));
    let map_corner = cell(f64::from(view.size().cols) - covered, 2);
    group([
        layout.place(group([ground::draw(game, &layout, now), figures::draw(game, &layout, now)])),
        figures::popups(game, &layout, now),
        game.shows_map.then(|| minimap(&game.crawl).scale(map_zoom).at(map_corner)).into(),
        hud::status(game, view),
        hud::message(game, &layout, view),
        game.shop.as_ref().map(Menu::render).into(),
    ])
}

pub fn next_change(game: &Dungeon, menus: &Menus, now: Time) -> Option<Time> {
    let beat = now - now % BEAT + BEAT;
    let title_mimic = TITLE_MIMIC.next_change(now).filter(|_| menus.is_at_title());
    [Some(beat), title_mimic, game.presenter.next_change(&game.crawl, now)].into_iter().flatten().min()
}
