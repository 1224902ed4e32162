//! Two players of the second rules. Both know the way, visit every chest, drink when they are low, and spend their gold.
//!
//! The careful one also takes the Mimics' tell as seen, and steps off marked tiles. It looks no further than the marks.

use std::cmp::Reverse;

use flipcell::map::{Square, distances};
use flipcell::prelude::*;

use crate::dungeon::Dungeon;
use crate::dungeon::bestiary::{Creature, Kind};
use crate::dungeon::crawl::{Crawl, HER};
use crate::dungeon::shop::{Offer, Ware};

const STEPS: [(char, Square); 4] = [('a', Square::LEFT), ('d', Square::RIGHT), ('s', Square::DOWN), ('w', Square::UP)];

#[derive(Clone, Copy, PartialEq)]
pub enum Temper {
    Charges,
    Careful,
}

/// Plays to the end by ordinary keys. `press` gives each to the session.
pub fn play(session: &mut Session<Dungeon>, temper: Temper, mut press: impl FnMut(&mut Session<Dungeon>, Key)) {
    press(session, Key::Enter);
    for _ in 0..5000 {
        let game = session.game();
        if game.crawl.is_over() {
            return;
        }
        let key = match &game.shop {
            Some(menu) if menu.selected() == Some(&wanted(&game.crawl)) => Key::Enter,
            Some(_) => Key::Down,
            None => choose_key(&game.crawl, temper).into(),
        };
        press(session, key);
    }
    panic!("the bot is stuck in seed {}", session.game().seed);
}

fn wanted(crawl: &Crawl) -> Offer {
    let wishes = if crawl.potions < 2 { [Ware::Potion, Ware::Potion] } else { [Ware::Whetstone, Ware::Mail] };
    wishes.into_iter().find(|ware| ware.price() <= crawl.gold).map_or(Offer::Leave, Offer::Buy)
}

fn choose_key(crawl: &Crawl, temper: Temper) -> char {
    let her = crawl.princess().tile;
    let is_careful = temper == Temper::Careful;
    let danger = |tile: Square| -> i32 {
        let aimed = crawl.creatures.iter().filter(|foe| is_careful && crawl.threatened_by(foe).contains(&tile));
        aimed.map(|foe| foe.stats.strength).sum()
    };
    let is_free = |tile: Square| crawl.map.is_floor(tile) && crawl.occupant(tile).is_none();
    let elbow_room = |tile: Square| tile.around(2).filter(|&near| is_free(near)).count();
    let escapes = STEPS.into_iter().filter(|&(_, step)| is_free(her + step) && danger(her + step) < danger(her));
    if let Some((key, _)) = escapes.min_by_key(|&(_, step)| (danger(her + step), Reverse(elbow_room(her + step)))) {
        return key;
    }
    if crawl.princess().health <= 20 && crawl.potions > 0 {
        return 'e';
    }

    let from_her = crawl.map.distances(her);
    let distance = |creature: &Creature| creature.tiles().map(|tile| from_her[&tile]).min().unwrap();
    let is_foe = |creature: &Creature| creature.interest > 0 && distance(creature) <= 3;
    let goals = crawl.creatures.iter().enumerate().skip(HER + 1).filter(|(_, creature)| creature.is_alive());
    let goal = goals.filter(|(_, creature)| creature.kind.lurks() || is_foe(creature)).min_by_key(|(_, creature)| {
        let is_left_for_last = creature.kind == Kind::GreatMimic && creature.looks_like_chest();
        (!is_foe(creature), is_left_for_last, distance(creature), !creature.is_dazed, creature.health)
    });
    if let Some((index, creature)) = goal
        && is_careful
        && creature.kind != Kind::Chest
        && crawl.at_hand() == Some(index)
    {
        return 'f';
    }

    // It walks round the stairs and round other chests until it wants them.
    let nearest_tile = |(_, creature): (usize, &Creature)| creature.tiles().min_by_key(|tile| from_her[tile]).unwrap();
    let target = goal.map_or(crawl.map.stairs, nearest_tile);
    let is_open =
        |tile| tile == target || (crawl.map.is_floor(tile) && (tile != crawl.map.stairs || crawl.is_locked()));
    let to_target = distances(target, is_open);
    let ways = STEPS.into_iter().filter(|&(_, step)| is_open(her + step));
    let (key, step) = ways.min_by_key(|&(_, step)| (to_target[&(her + step)], danger(her + step))).unwrap();
    if is_free(her + step) && danger(her + step) > danger(her) { ' ' } else { key }
}
