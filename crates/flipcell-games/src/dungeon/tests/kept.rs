//! The run in progress, which is saved at every move.

use flipcell::game::Save;
use flipcell::prelude::*;

use super::bot::{Temper, play};
use crate::dungeon::Dungeon;
use crate::testing::shows;

fn press(session: &mut Session<Dungeon>, key: impl Into<Key>) {
    session.tap(key);
    session.run_for(secs(1.0));
}

/// Another copy of the game, with another seed, at its title screen.
fn reopened(session: &Session<Dungeon>) -> Session<Dungeon> {
    Session::from(Dungeon::new(99)).with_save(session.saved().unwrap().clone()).unwrap()
}

/// All that the rules know of a run.
fn state(game: &Dungeon) -> impl PartialEq + std::fmt::Debug + use<> {
    let crawl = &game.crawl;
    let creatures: Vec<_> = crawl.creatures.iter().map(|creature| (creature.tile, creature.health)).collect();
    (game.summary(), crawl.rng.clone(), crawl.potions, crawl.explored.clone(), creatures, game.shop.is_some())
}

#[test]
fn a_run_is_continued_from_any_point() {
    let mut presses = 0;
    play(&mut Session::from(Dungeon::new(1)), Temper::Careful, |session, key| {
        press(session, key);
        presses += 1;
        let is_sampled = presses % 25 == 0 || session.game().shop.is_some();
        if is_sampled && !session.game().crawl.is_over() {
            let mut again = reopened(session);
            press(&mut again, Key::Enter);
            assert_eq!(state(again.game()), state(session.game()));
        }
    });
    assert!(presses > 100);
}

#[test]
fn a_run_that_has_ended_is_not_offered() {
    let mut session = Session::from(Dungeon::new(1));
    play(&mut session, Temper::Charges, press);
    assert!(!shows(&mut reopened(&session), "Continue"));
}

fn after_one_move() -> Session<Dungeon> {
    let mut session = Session::from(Dungeon::new(1));
    press(&mut session, Key::Enter);
    press(&mut session, ' ');
    session
}

#[test]
fn a_new_game_leaves_the_kept_run_until_its_first_move() {
    let mut session = reopened(&after_one_move());
    press(&mut session, Key::Down);
    press(&mut session, Key::Enter);
    assert_eq!((session.game().summary().seed, session.saved()), (99, None));
}

#[test]
fn the_title_offers_the_run_that_was_just_left() {
    let mut session = after_one_move();
    for key in [Key::Esc, Key::Down, Key::Down, Key::Enter] {
        press(&mut session, key);
    }
    assert!(shows(&mut session, "> Continue"));
}

#[test]
fn a_damaged_run_is_refused() {
    let save = Save::parse(r#"{"version":2,"scores":[],"run":{"rules":3,"seed":1,"moves":"w?"}}"#).unwrap();
    let error = Session::from(Dungeon::new(1)).with_save(save).unwrap_err();
    assert!(error.to_string().contains("the saved run is damaged"), "{error}");
}

#[test]
fn esc_leaves_the_pedlar() {
    let mut session = after_one_move();
    session.game_mut().shop = crate::dungeon::shop::menu(session.game().crawl.rules.wares);
    press(&mut session, Key::Esc);
    assert!(!shows(&mut session, "pedlar") && !shows(&mut session, "Paused"));
}
