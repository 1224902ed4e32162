//! Draws the screens: the title, and the level between its status line and its messages.

use std::sync::LazyLock;

use flipcell::game::Camera;
use flipcell::prelude::*;

use super::art::{ART, BLOOD, TILE};
use super::bestiary::Kind;
use super::rules::{DEPTHS, HER, Outcome};
use super::theater::MESSAGES;
use super::world_view::{in_sight, small_map, world};
use super::{Dungeon, levels};
use crate::LEAST;
use crate::logo::logo;
use crate::panels::{NIGHT, bar, card};

const KEYS: &str = "Arrows or wasd move and fight    Space waits    m map\nEnter starts    Ctrl-C quits";
const HEALTH_PER_HEART: usize = 4;
/// Where the hearts start: in the gap that the status line leaves for them.
const HEARTS_COLUMN: u16 = 14;

/// The Mimic of the title screen, which wakes, bites and hides again.
static GREETER: LazyLock<Animation<Scene>> = LazyLock::new(|| {
    let script = [(secs(1.0), "wake"), (secs(3.5), "attack"), (secs(6.0), "hide")];
    ART.character(Kind::Mimic).animator().script(script).lasting(secs(8.0)).looped()
});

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
        GREETER.at(now).at((8, 30)),
    ]);
    group([cast.at(cell(middle, top)), card("Not every chest is a chest", KEYS, top + 16, view)])
}

/// The status line and the messages have rows of their own, so they never cover the action.
fn draw_level(game: &Dungeon, view: &View) -> Scene {
    let messages_row = view.size().rows - MESSAGES as u16;
    let room = cell(view.size().cols, messages_row - 1);
    let map_corner = vec2(room.x - f64::from(levels::WIDTH) - 1.0, 4.0);
    let map = game.shows_map.then(|| small_map(&game.rules).at(map_corner));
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
    let feet = game.theater.actors[HER].position.at(now).round();
    let middle = feet - vec2(0.0, TILE / 2.0);
    let mut camera = Camera::new();
    camera.follow(middle - room / 2.0, 1.0);
    group([camera.view(world(game, now), now)]).mask(rect(room.x, room.y))
}

fn status(game: &Dungeon, view: &View) -> Scene {
    let health = game.theater.actors[HER].health;
    let most = Kind::Princess.stats().health;
    let hearts = |health: i32| (health as usize).div_ceil(HEALTH_PER_HEART);
    let gap = " ".repeat(hearts(most));
    let gold = game.rules.gold;
    let depth = game.rules.depth;
    let line = format!("Health {health:>2}/{most} {gap}   Gold {gold:<4}  Level {depth}/{DEPTHS}");
    group([
        bar(&line, "m map   Ctrl-C quits", 0, view),
        text("♥".repeat(hearts(health))).color(BLOOD).background(NIGHT).at(cell(HEARTS_COLUMN, 0)),
    ])
}

fn messages(game: &Dungeon, first_row: u16, view: &View) -> Scene {
    group((0..MESSAGES).map(|line| {
        let message = game.theater.messages.get(line).map_or("", String::as_str);
        bar(message, "", first_row + line as u16, view)
    }))
}

/// The card at the end of a game, once its last blow has been seen.
fn ending(game: &Dungeon, view: &View) -> Option<Scene> {
    if !game.theater.is_caught_up() {
        return None;
    }
    let heading = match game.rules.outcome? {
        Outcome::Won => "You win! The Princess is out of the dungeon",
        Outcome::Died => "The Princess has died",
    };
    let lines = format!("Gold {}    Seed {}    Enter plays again    Esc quits", game.rules.gold, game.seed);
    Some(card(heading, &lines, 2, view))
}

/// When anything that can be seen next moves. Between turns that is only a few times a second.
pub fn next_change(game: &Dungeon, now: Time) -> Option<Time> {
    let theater = &game.theater;
    if !theater.is_caught_up() || !theater.particles.is_over(now) {
        return Some(now);
    }
    let actors = in_sight(game).filter_map(|actor| actor.next_change(now));
    let floaters = theater.floaters.iter().filter_map(|floater| floater.next_change(now));
    let backdrop = if game.has_started { ART.torch.next_change(now) } else { GREETER.next_change(now) };
    actors.chain(floaters).chain(backdrop).min()
}
