//! The screens and keys of the first rules, which have no menus and no sound. They stay as they were released.

mod world;

use flipcell::game::Camera;
use flipcell::prelude::*;

use super::art::{ART, BLOOD, TILE};
use super::bestiary::Kind;
use super::crawl::{DEPTHS, Deed, HER};
use super::log::MESSAGES;
use super::view::{TITLE_MIMIC, minimap};
use super::{Dungeon, levels, step_for};
use crate::Outcome;
use crate::device::LEAST;
use crate::logo::logo;
use crate::panels::{NAVY, bar, card};
use world::world;

const KEYS: &str = "Arrows or wasd move and fight    Space waits    m map\nEnter starts    Ctrl-C quits";
const HEALTH_PER_HEART: usize = 4;
/// Where the hearts start: in the gap that the status line leaves for them.
const HEARTS_COLUMN: u16 = 14;

pub fn on_key(game: &mut Dungeon, key: Key, tick: &Tick) {
    let is_playing = game.has_started && !game.crawl.is_over();
    match key {
        Key::Char('m') | Key::Tab => game.shows_map = !game.shows_map,
        Key::Esc | Key::Char('q') if !is_playing => tick.quit(),
        Key::Enter if !is_playing => *game = Dungeon { has_started: true, ..Dungeon::under_first_rules(game.seed) },
        _ if is_playing => {
            if let Some(step) = step_for(key) {
                let happenings = game.crawl.take_turn(Deed::Step(step));
                game.presenter.perform(happenings, &game.crawl, tick.time());
            }
        }
        _ => {}
    }
}

pub fn draw(game: &Dungeon, view: &View) -> Scene {
    if game.has_started { draw_level(game, view) } else { draw_title(view) }
}

/// It is laid out for the smallest window, and centred in a larger one.
fn draw_title(view: &View) -> Scene {
    let now = view.time();
    let middle = view.size().cols / 2;
    let top = (view.size().rows - LEAST.rows) / 2;
    let cast = group([
        logo("DUNGEON").at((0, 2)),
        ART.character(Kind::Princess).animator().render(now).at((-10, 30)),
        TITLE_MIMIC.at(now).at((8, 30)),
    ]);
    group([cast.at(cell(middle, top)), card("Not every chest is a chest", KEYS, top + 16, view)])
}

/// The status line and the messages have rows of their own, so they never cover the action.
fn draw_level(game: &Dungeon, view: &View) -> Scene {
    let messages_row = view.size().rows - MESSAGES as u16;
    let room = cell(view.size().cols, messages_row - 1);
    let map_corner = vec2(room.x - f64::from(levels::WIDTH) - 1.0, 4.0);
    let map = game.shows_map.then(|| minimap(&game.crawl).at(map_corner));
    group([
        action(game, room, view.time()).at(cell(0, 1)),
        map.into(),
        status(game, view),
        messages(game, messages_row, view),
        ending(game, view).into(),
    ])
}

/// As much of the level as fits in `room`, with the Princess's tile in the middle.
fn action(game: &Dungeon, room: Vec2, now: Time) -> Scene {
    let feet = game.presenter.actors[HER].position.at(now).round();
    let middle = feet - vec2(0.0, TILE / 2.0);
    let mut camera = Camera::new();
    camera.follow(middle - room / 2.0, 1.0);
    group([camera.view(world(game, now), now)]).mask(rect(room.x, room.y))
}

fn status(game: &Dungeon, view: &View) -> Scene {
    let health = game.presenter.actors[HER].health;
    let most = game.crawl.princess().stats.health;
    let hearts = |health: i32| (health as usize).div_ceil(HEALTH_PER_HEART);
    let gap = " ".repeat(hearts(most));
    let gold = game.crawl.gold;
    let depth = game.crawl.depth;
    let line = format!("Health {health:>2}/{most} {gap}   Gold {gold:<4}  Level {depth}/{DEPTHS}");
    group([
        bar(&line, "m map   Ctrl-C quits", 0, view),
        text("♥".repeat(hearts(health))).color(BLOOD).background(NAVY).at(cell(HEARTS_COLUMN, 0)),
    ])
}

fn messages(game: &Dungeon, first_row: u16, view: &View) -> Scene {
    group((0..MESSAGES).map(|line| {
        let message = game.presenter.log.messages.get(line).map_or("", String::as_str);
        bar(message, "", first_row + line as u16, view)
    }))
}

/// The card at the end of a game, once its last blow has been seen.
fn ending(game: &Dungeon, view: &View) -> Option<Scene> {
    if !game.presenter.is_caught_up() {
        return None;
    }
    let heading = match game.crawl.outcome {
        Outcome::Won => "You win! The Princess is out of the dungeon",
        Outcome::Lost => "The Princess has died",
        Outcome::Unfinished => return None,
    };
    let lines = format!("Gold {}    Seed {}    Enter plays again    Esc quits", game.crawl.gold, game.seed);
    Some(card(heading, &lines, 2, view))
}

pub fn next_change(game: &Dungeon, now: Time) -> Option<Time> {
    let backdrop = if game.has_started { ART.torch.next_change(now) } else { TITLE_MIMIC.next_change(now) };
    game.presenter.next_change(&game.crawl, now).into_iter().chain(backdrop).min()
}
