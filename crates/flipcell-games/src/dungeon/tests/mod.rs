//! What the tests of both rules share.

mod bot;
mod first;
mod kept;
mod second;

use std::collections::BTreeSet;

use flipcell::map::Square;
use flipcell::prelude::*;

use super::Dungeon;
use super::bestiary::{Creature, Kind};
use super::crawl::{Crawl, DEPTHS, Deed, HER};
use super::presenter::Presenter;
use super::rules::{self, Rules};
use crate::Outcome;

/// Starts a game in a bare hall, with one creature to the Princess's right.
fn hall(game: Dungeon, kind: Kind) -> Session<Dungeon> {
    let mut session = Session::from(game);
    session.tap(Key::Enter);
    session.run_for(secs(1.0));
    let now = session.time();
    let game = session.game_mut();
    let crawl = &mut game.crawl;
    crawl.map.floor = Square::ZERO.block_to(Square::new(29, 4)).collect();
    crawl.map.stairs = Square::new(99, 99);
    crawl.creatures = vec![
        Creature::new(crawl.rules, Kind::Princess, Square::new(20, 2)),
        Creature::new(crawl.rules, kind, Square::new(21, 2)),
    ];
    crawl.look();
    game.presenter = Presenter::new(crawl, 1, now);
    session.take_cues();
    session
}

/// Checks each level of a hundred seeds, and leaves it by killing whatever has the key and taking the stairs.
fn check_every_level(rules: &'static Rules, check: impl Fn(&mut Crawl)) {
    for mut crawl in (0..100).map(|seed| Crawl::new(rules, seed)) {
        for depth in 1..=DEPTHS {
            check(&mut crawl);
            assert!(crawl.depth == depth && !crawl.is_over());
            crawl.creatures[HER].tile = crawl.map.stairs;
            while let Some(keeper) = crawl.creatures.iter().position(|creature| creature.has_key) {
                crawl.strike(HER, keeper);
            }
            crawl.take_turn(Deed::Step(Square::ZERO));
        }
        assert_eq!(crawl.outcome, Outcome::Won);
    }
}

#[test]
fn every_level_is_connected() {
    for rules in [&rules::FIRST, &rules::SECOND] {
        check_every_level(rules, |crawl| {
            let reached: BTreeSet<Square> = crawl.map.distances(crawl.princess().tile).into_keys().collect();
            assert_eq!(reached, crawl.map.floor);
        });
    }
}
