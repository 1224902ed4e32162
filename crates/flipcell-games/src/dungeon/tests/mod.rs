//! What the tests of both rules share.

mod bot;
mod first;
mod second;

use flipcell::map::Square;
use flipcell::prelude::*;

use super::Dungeon;
use super::bestiary::{Creature, Kind};
use super::presenter::Presenter;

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
