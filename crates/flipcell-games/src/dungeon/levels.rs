//! Lays out a level and puts creatures in it. Replays depend on the order in which this draws from `rng`.

use std::collections::BTreeSet;

use flipcell::Rng;
use flipcell::map::Square;

use super::bestiary::{Creature, Kind};
use super::crawl::DEPTHS;
use super::map::{Map, Room};
use super::rules::Rules;

/// The map is a grid of plots, each with one room.
const PLOTS_ACROSS: i32 = 3;
const PLOTS_DOWN: i32 = 2;
const PLOT_WIDTH: i32 = 10;
const PLOT_HEIGHT: i32 = 8;
/// The size of the map in tiles, with its outer wall.
pub const WIDTH: i32 = PLOTS_ACROSS * PLOT_WIDTH + 1;
pub const HEIGHT: i32 = PLOTS_DOWN * PLOT_HEIGHT + 1;

const NARROWEST_ROOM: i32 = 5;
const LOWEST_ROOM: i32 = 4;
/// The chance that a room joins both the room to its left and the one above, which makes a loop.
const LOOP_CHANCE: f64 = 0.4;
/// One room always has a Mimic for its chest. This is the chance for each of the others, bar the first.
const MIMIC_CHANCE: f64 = 0.25;
/// The chance of a second wanderer in a room grows by this much with each level.
const PAIR_CHANCE_PER_DEPTH: f64 = 0.15;
/// A creature is left out if none of this many tiles is free.
const TRIES: usize = 20;

/// A level, and its creatures with the Princess first.
pub fn build(rules: &Rules, depth: i32, princess: Creature, rng: &mut Rng) -> (Map, Vec<Creature>) {
    let mut map = lay_out(rng);
    let mut creatures = populate(rules, &map, depth, princess, rng);
    if rules.has_locks && depth == DEPTHS {
        place_boss(rules, &mut map, &mut creatures);
    } else if rules.has_locks {
        give_key_to_mimic(&mut creatures, rng);
    }
    (map, creatures)
}

fn give_key_to_mimic(creatures: &mut [Creature], rng: &mut Rng) {
    let mimics: Vec<usize> = (0..creatures.len()).filter(|&index| creatures[index].kind == Kind::Mimic).collect();
    // A room's chest is placed first, and could be left out only if every try fell on the stairs.
    if let Some(&index) = rng.pick(&mimics) {
        creatures[index].has_key = true;
    }
}

/// Widens the room of the stairs to its whole plot, and gives it to the great Mimic, which sits on them.
fn place_boss(rules: &Rules, map: &mut Map, creatures: &mut Vec<Creature>) {
    let corner = Square::new(map.stairs.x / PLOT_WIDTH * PLOT_WIDTH + 1, map.stairs.y / PLOT_HEIGHT * PLOT_HEIGHT + 1);
    let hall = Room { corner, width: PLOT_WIDTH - 1, height: PLOT_HEIGHT - 1 };
    map.floor.extend(hall.tiles());
    map.stairs = hall.center();
    creatures.retain(|creature| !hall.tiles().any(|tile| creature.occupies(tile)));
    creatures.push(Creature { has_key: true, ..Creature::new(rules, Kind::GreatMimic, map.stairs) });
}

fn lay_out(rng: &mut Rng) -> Map {
    let mut floor = BTreeSet::new();
    let mut rooms: Vec<Room> = Vec::new();
    for plot in Square::ZERO.block_to(Square::new(PLOTS_ACROSS - 1, PLOTS_DOWN - 1)) {
        let room = room_in(plot, rng);
        floor.extend(room.tiles());

        // Each room joins one that is joined already, so the whole level is connected.
        let left = (plot.x > 0).then(|| rooms[rooms.len() - 1]);
        let above = (plot.y > 0).then(|| rooms[rooms.len() - PLOTS_ACROSS as usize]);
        let corridors = if rng.chance(LOOP_CHANCE) { 2 } else { 1 };
        let choices = if rng.chance(0.5) { [left, above] } else { [above, left] };
        for other in choices.into_iter().flatten().take(corridors) {
            floor.extend(corridor(room.center(), other.center()));
        }
        rooms.push(room);
    }
    let first = rng.int(0..rooms.len() as i32) as usize;
    rooms.swap(0, first);

    // The stairs go in the room that is the longest walk from the start.
    let start = rooms[0].center();
    let mut map = Map { floor, rooms, stairs: start };
    let distances = map.distances(start);
    let centers = map.rooms.iter().map(|room| room.center());
    map.stairs = centers.max_by_key(|center| distances[center]).unwrap_or(start);
    map
}

/// A room that has wall on every side within its plot.
fn room_in(plot: Square, rng: &mut Rng) -> Room {
    let width = rng.int(NARROWEST_ROOM..PLOT_WIDTH - 1);
    let height = rng.int(LOWEST_ROOM..PLOT_HEIGHT - 2);
    let x = plot.x * PLOT_WIDTH + rng.int(1..PLOT_WIDTH - width);
    let y = plot.y * PLOT_HEIGHT + rng.int(1..PLOT_HEIGHT - height);
    Room { corner: Square::new(x, y), width, height }
}

/// Goes across, and then up or down.
fn corridor(from: Square, to: Square) -> impl Iterator<Item = Square> {
    let bend = Square::new(to.x, from.y);
    from.block_to(bend).chain(bend.block_to(to))
}

/// The Princess, in the first room, and then the others room by room.
fn populate(rules: &Rules, map: &Map, depth: i32, princess: Creature, rng: &mut Rng) -> Vec<Creature> {
    let mut creatures = vec![Creature { tile: map.rooms[0].center(), ..princess }];
    let mimic_room = rng.int(1..map.rooms.len() as i32) as usize;
    let kinds_of_wanderer = (depth + 1).min(Kind::WANDERERS.len() as i32);
    for (index, room) in map.rooms.iter().enumerate() {
        let is_safe = index == 0;
        let has_mimic = index == mimic_room || (!is_safe && rng.chance(MIMIC_CHANCE));
        let wanderer = Kind::WANDERERS[rng.int(0..kinds_of_wanderer) as usize];
        let mut kinds = vec![if has_mimic { Kind::Mimic } else { Kind::Chest }];
        if !is_safe {
            kinds.push(wanderer);
            if rng.chance(PAIR_CHANCE_PER_DEPTH * f64::from(depth)) {
                kinds.push(wanderer);
            }
        }

        for kind in kinds {
            let tries: Vec<Square> = (0..TRIES).map(|_| room.inner_tile(rng)).collect();
            let is_free = |&tile: &Square| tile != map.stairs && !creatures.iter().any(|other| other.occupies(tile));
            if let Some(tile) = tries.into_iter().find(is_free) {
                creatures.push(Creature::new(rules, kind, tile));
            }
        }
    }
    creatures
}
