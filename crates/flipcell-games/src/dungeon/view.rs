//! Draws the dungeon.

use std::sync::LazyLock;

use flipcell::game::Camera;
use flipcell::prelude::*;

use super::Dungeon;
use super::bestiary::{A_MIMIC, ART, KINDS, PRINCESS};
use super::map::{self, Tile};
use super::rules::{DEPTHS, HER, Outcome, Rules};
use super::theater::{Actor, MESSAGES, TILE};
use crate::{GOLD, NIGHT, PAPER, bar, card, logo};

pub const DARK: Color = Color::hex(0x0c0a12);
const KEYS: &str = "Arrows or wasd move and fight    Space waits    m map\nEnter starts    Ctrl-C quits";

/// The Mimic of the title screen, which wakes, bites and hides again.
static GREETER: LazyLock<Animation<Scene>> = LazyLock::new(|| {
    let script = [(secs(1.0), "wake"), (secs(3.5), "attack"), (secs(6.0), "hide")];
    ART.characters[A_MIMIC].animator().script(script).lasting(secs(8.0)).looped()
});

pub fn draw(game: &Dungeon, view: &View) -> Scene {
    let (size, now) = (view.size(), view.time());
    if !game.has_started {
        let (middle, top) = (f64::from(size.cols / 2), f64::from((size.rows - 23) / 2));
        let cast = group([
            logo("DUNGEON").at((0, 2)),
            ART.characters[PRINCESS].animator().render(now).at((-10, 30)),
            GREETER.at(now).at((8, 30)),
        ]);
        return group([cast.at(cell(middle, top)), card("Not every chest is a chest", KEYS, top as u16 + 16, view)]);
    }
    // The status line and the messages have rows of their own, so they never cover the action.
    let (rules, theater, crawl) = (&game.rules, &game.theater, size.rows - MESSAGES as u16);
    let (room, mut camera) = (cell(size.cols, crawl - 1), Camera::new());
    camera.follow(theater.actors[HER].position.at(now).round() - vec2(0.0, TILE / 2.0) - room / 2.0, 1.0);
    let floaters = group(theater.floaters.iter().map(|floater| floater.at(now)));
    let world = group([tiles(rules, now), actors(game, now), theater.particles.render(now), floaters]);
    let action = group([camera.view(world, now)]).mask(rect(room.x, room.y)).at(cell(0, 1));

    let (health, most) = (theater.actors[HER].health, KINDS[PRINCESS].health);
    let hearts = "♥".repeat((health as usize).div_ceil(4));
    let status =
        format!("Health {health:>2}/{most} {:10}   Gold {:<4}  Level {}/{DEPTHS}", "", rules.gold, rules.depth);
    let messages = (0..MESSAGES)
        .map(|line| bar(theater.messages.get(line).map_or("", String::as_str), "", crawl + line as u16, view));
    group([
        action,
        game.shows_map.then(|| small_map(rules).at((room.x - f64::from(map::SIZE.0) - 1.0, 4.0))).into(),
        bar(&status, "m map   Ctrl-C quits", 0, view),
        text(hearts).color(Color::hex(0xff5566)).background(NIGHT).at(cell(14, 0)),
        group(messages),
        ending(game, view).into(),
    ])
}

fn ending(game: &Dungeon, view: &View) -> Option<Scene> {
    let heading = match game.rules.outcome.filter(|_| game.theater.is_caught_up())? {
        Outcome::Won => "You win! The Princess is out of the dungeon",
        Outcome::Died => "The Princess has died",
    };
    Some(card(
        heading,
        &format!("Gold {}    Seed {}    Enter plays again    Esc quits", game.rules.gold, game.seed),
        2,
        view,
    ))
}

fn tiles(rules: &Rules, now: Time) -> Scene {
    let her = rules.creatures[HER].tile;
    group(rules.explored.iter().map(|&tile| {
        let (is_floor, variety) = (|tile: Tile| rules.map.floor.contains(&tile), (tile.0 * 7 + tile.1 * 13) as usize);
        let sprite = match () {
            () if tile == rules.map.stairs => &ART.stairs,
            () if is_floor(tile) => &ART.floors[(variety % 7).saturating_sub(4)],
            () if !is_floor(map::add(tile, (0, 1))) => &ART.wall_top,
            () if variety.is_multiple_of(4) && rules.visible.contains(&tile) => ART.torch.at(now).unwrap_or(&ART.wall),
            () => &ART.wall,
        };
        let distance = Vec2::from((tile.0 - her.0, tile.1 - her.1)).length();
        let shade = if rules.visible.contains(&tile) { ((distance - 2.5) * 0.08).max(0.0) } else { 0.62 };
        sprite.at(Vec2::from(tile) * TILE).tint(DARK.faded(shade))
    }))
}

fn in_sight(game: &Dungeon) -> impl Iterator<Item = &Actor> {
    let everyone = game.theater.actors.iter().zip(&game.rules.creatures);
    everyone.filter(|(_, creature)| game.rules.visible.contains(&creature.tile)).map(|(actor, _)| actor)
}

fn actors(game: &Dungeon, now: Time) -> Scene {
    let mut actors: Vec<&Actor> = in_sight(game).collect();
    // The dead lie beneath, and nearer creatures overlap further ones. The Princess is never hidden.
    let her = &game.theater.actors[HER];
    actors.sort_by_key(|&actor| (std::ptr::eq(actor, her), actor.health > 0, actor.position.at(now).y as i32));
    group(actors.iter().map(|actor| {
        actor
            .animator
            .render(now)
            .tint(actor.tint.at(now))
            .opacity(actor.opacity.at(now))
            .at(actor.position.at(now).round())
    }))
}

fn small_map(rules: &Rules) -> Scene {
    Sprite::from_fn(map::SIZE.0 as u32, map::SIZE.1 as u32 + 1, |x, y| {
        let tile = (x as i32, y as i32);
        match rules.occupant(tile).filter(|_| rules.visible.contains(&tile)) {
            Some(HER) => PAPER,
            Some(index) if rules.creatures[index].looks_like_chest() => GOLD,
            Some(_) => Color::hex(0xff5566),
            None if !rules.explored.contains(&tile) || !rules.map.floor.contains(&tile) => NIGHT.faded(0.8),
            None => Color::hex(if tile == rules.map.stairs { 0x5dffd2 } else { 0x5a5484 }),
        }
    })
    .into()
}

/// When anything that can be seen next moves. Between turns that is only a few times a second.
pub fn next_change(game: &Dungeon, now: Time) -> Option<Time> {
    let theater = &game.theater;
    if !theater.is_caught_up() || !theater.particles.is_over(now) {
        return Some(now);
    }
    let of_actor = |actor: &Actor| {
        [
            actor.animator.next_change(now),
            actor.position.next_change(now),
            actor.tint.next_change(now),
            actor.opacity.next_change(now),
        ]
    };
    let backdrop = if game.has_started { ART.torch.next_change(now) } else { GREETER.next_change(now) };
    in_sight(game)
        .flat_map(of_actor)
        .chain(theater.floaters.iter().map(|floater| floater.next_change(now)))
        .chain([backdrop])
        .flatten()
        .min()
}
