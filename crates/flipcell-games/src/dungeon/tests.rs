use std::collections::BTreeSet;

use flipcell::game::Replay;
use flipcell::prelude::*;

use super::Dungeon;
use super::bestiary::{A_MIMIC, ART, CHEST};
use super::map::{STEPS, add};
use super::rules::{Creature, DEPTHS, HER, Outcome, Rules};
use super::theater::Theater;

/// A bare hall, with one creature to the Princess's right.
fn hall(kind: usize) -> Session<Dungeon> {
    let mut game = Dungeon::new(1);
    game.rules.map.floor = (0..30).flat_map(|x| (0..5).map(move |y| (x, y))).collect();
    game.rules.map.stairs = (99, 99);
    game.rules.creatures = vec![Creature::new(0, (20, 2)), Creature::new(kind, (21, 2))];
    game.rules.look();
    (game.theater, game.has_started) = (Theater::new(&game.rules, 1, Time::ZERO), true);
    game.into()
}

/// Presses a key, and gives the states and frames that the creature then passes through in two seconds.
fn watch(session: &mut Session<Dungeon>, key: impl Into<Key>) -> Vec<(String, Vec<usize>)> {
    session.tap(key);
    let mut seen: Vec<(String, Vec<usize>)> = Vec::new();
    for _ in 0..120 {
        session.step();
        let (animator, now) = (&session.game().theater.actors[1].animator, session.time());
        if seen.last().is_none_or(|(state, _)| state != animator.state(now)) {
            seen.push((animator.state(now).into(), Vec::new()));
        }
        let frames = &mut seen.last_mut().unwrap().1;
        frames.push(animator.frame(now));
        frames.dedup();
    }
    seen
}

fn shows(seen: &[(String, Vec<usize>)], state: &str, frames: impl IntoIterator<Item = usize>) -> bool {
    seen.contains(&(state.into(), frames.into_iter().collect()))
}

#[test]
fn one_mimic_wakes_idles_walks_attacks_is_hurt_hides_and_dies() {
    let session = &mut hall(A_MIMIC);
    assert!(shows(&watch(session, ' '), "hidden", [0]));
    let woken = watch(session, 'd');
    assert!(
        shows(&woken, "waking", 0..10) && woken[1].0 == "idle" && woken[1].1.starts_with(&[10, 11, 12]),
        "{woken:?}"
    );
    assert!(shows(&watch(session, 'a'), "walk", 20..30));
    assert_eq!(session.game().theater.actors[1].animator.facing(), Facing::Left);
    assert!(shows(&watch(session, ' '), "attack", 30..40));
    let fight = watch(session, 'd');
    assert!(shows(&fight, "hurt", 40..50) && shows(&fight, "attack", 30..40), "{fight:?}");
    let chase: Vec<_> = (0..8).flat_map(|_| watch(session, 'a')).collect();
    assert!(shows(&chase, "hiding", (0..10).rev()) && chase.last().unwrap().0 == "hidden", "{chase:?}");
    let end: Vec<_> = (0..6).flat_map(|_| watch(session, 'd')).collect();
    assert!(shows(&end, "dead", 50..60) && shows(&end, "dead", [59]), "{end:?}");
}

#[test]
fn the_mimic_has_sixty_different_frames_and_looks_exactly_like_a_chest() {
    let frames = ART.characters[A_MIMIC].sheet().frames();
    assert!(
        frames.len() == 60
            && (0..60).all(|i| frames[i].size() == vec2(16.0, 16.0) && !frames[..i].contains(&frames[i]))
    );
    let [chest, mimic] = [CHEST, A_MIMIC].map(|kind| {
        let mut session = hall(kind);
        [' ', 'm'].into_iter().for_each(|key| _ = watch(&mut session, key));
        session.frame().clone()
    });
    assert_eq!(chest, mimic);
}

#[test]
fn damage_shows_on_the_marker_frame_or_at_once_if_interrupted() {
    let session = &mut hall(A_MIMIC);
    watch(session, 'd');
    let health = |session: &Session<Dungeon>| {
        (session.game().rules.creatures[HER].health, session.game().theater.actors[HER].health)
    };
    session.tap(' ');
    session.step();
    assert!(health(session).0 < 40 && health(session).1 == 40);
    while health(session).1 == 40 {
        session.step();
    }
    assert_eq!(session.game().theater.actors[1].animator.frame(session.time()), 35);
    assert!(session.frame().to_string().lines().last().unwrap().contains("The Mimic"));
    [' ', 'a'].into_iter().for_each(|key| session.tap(key));
    session.step();
    assert_eq!(health(session).0, health(session).1);
}

#[test]
fn quick_keys_are_never_dropped_and_an_idle_game_sleeps_between_frames() {
    let session = &mut hall(CHEST);
    (0..15).for_each(|_| session.tap(Key::Left));
    session.step();
    assert_eq!(session.game().rules.creatures[HER].tile, (5, 2));
    session.run_for(millis(2000));
    assert!(session.next_wake().unwrap() > session.time() + millis(50));
}

#[test]
fn every_level_of_a_hundred_seeds_is_connected() {
    for mut rules in (0..100).map(Rules::new) {
        for depth in 1..=DEPTHS {
            let reached: BTreeSet<_> = rules.map.distances(rules.creatures[HER].tile).into_keys().collect();
            assert!(
                rules.depth == depth
                    && reached == rules.map.floor
                    && rules.creatures.iter().any(|creature| creature.kind == A_MIMIC)
            );
            rules.creatures[HER].tile = rules.map.stairs;
            rules.take_turn((0, 0));
        }
    }
}

/// Fights what is next to it, and otherwise makes for the stairs, by way of each chest if it is greedy.
fn play(session: &mut Session<Dungeon>, is_greedy: bool, fights: bool) -> Outcome {
    session.tap(Key::Enter);
    for _ in 0..5000 {
        session.run_for(millis(400));
        let rules = &session.game().rules;
        if let Some(outcome) = rules.outcome {
            return outcome;
        }
        let her = rules.creatures[HER].tile;
        let from_her = rules.map.distances(her);
        let others = rules.creatures[1..].iter().filter(|creature| creature.health > 0);
        let wanted =
            others.filter(|creature| from_her[&creature.tile] == 1 || (is_greedy && creature.looks_like_chest()));
        let goal = wanted.min_by_key(|creature| (from_her[&creature.tile], creature.looks_like_chest()));
        let (distances, rests) = (
            rules.map.distances(goal.map_or(rules.map.stairs, |goal| goal.tile)),
            goal.is_some_and(|goal| goal.interest > 0),
        );
        let steps =
            STEPS.iter().zip("dasw".chars()).filter_map(|(&step, key)| Some((distances.get(&add(her, step))?, key)));
        session.tap(if rests && !fights { ' ' } else { steps.min().unwrap().1 });
    }
    panic!("the bot is stuck");
}

#[test]
fn a_bot_wins_and_one_that_never_fights_dies() {
    let wins = (0..10).filter(|&seed| play(&mut Dungeon::new(seed).into(), true, true) == Outcome::Won).count();
    assert!(wins >= 5, "{wins} of 10");
    let mut session = Session::from(Dungeon::new(1));
    assert_eq!(play(&mut session, true, false), Outcome::Died);
    session.run_for(secs(2.0));
    assert!(session.frame().to_string().contains("has died"));
}

#[test]
fn the_stored_replay_still_wins() {
    let replay: Replay = include_str!("../../tests/stored/dungeon-v1.replay").parse().unwrap();
    let mut session = Session::replay(Dungeon::new(replay.seed()), &replay);
    session.run_to_end();
    assert_eq!(session.finish().unwrap().rules.outcome, Some(Outcome::Won));
}
