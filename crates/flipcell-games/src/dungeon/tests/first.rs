//! The first rules: the Mimic's whole life, how turns are shown, and a bot that plays whole games by ordinary keys.

use flipcell::game::Replay;
use flipcell::map::Square;
use flipcell::prelude::*;

use super::check_every_level;
use crate::Outcome;
use crate::dungeon::Dungeon;
use crate::dungeon::art::ART;
use crate::dungeon::bestiary::Kind;
use crate::dungeon::crawl::{Crawl, HER};
use crate::dungeon::rules;

fn hall(kind: Kind) -> Session<Dungeon> {
    super::hall(Dungeon::under_first_rules(1), kind)
}

/// The animator of the other creature in the hall.
fn other(session: &Session<Dungeon>) -> &Animator {
    &session.game().presenter.actors[HER + 1].animator
}

/// A stay in one state, and the frames that showed in it.
#[derive(Debug, PartialEq)]
struct Stay {
    state: String,
    frames: Vec<usize>,
}

/// Presses a key, and gives the states that the other creature then passes through in two seconds.
fn watch(session: &mut Session<Dungeon>, key: impl Into<Key>) -> Vec<Stay> {
    session.tap(key);
    let mut seen: Vec<Stay> = Vec::new();
    for _ in 0..120 {
        session.step();
        let state = other(session).state(session.time());
        if seen.last().is_none_or(|stay| stay.state != state) {
            seen.push(Stay { state: state.into(), frames: Vec::new() });
        }
        let frames = &mut seen.last_mut().unwrap().frames;
        frames.push(other(session).frame(session.time()));
        frames.dedup();
    }
    seen
}

#[track_caller]
fn assert_shows(seen: &[Stay], state: &str, frames: impl IntoIterator<Item = usize>) {
    let wanted = Stay { state: state.into(), frames: frames.into_iter().collect() };
    assert!(seen.contains(&wanted), "{wanted:?} is not in {seen:?}");
}

#[test]
fn a_mimic_plays_every_clip_over_its_life() {
    let session = &mut hall(Kind::Mimic);
    assert_shows(&watch(session, ' '), "hidden", [0]);

    let woken = watch(session, 'd');
    assert_shows(&woken, "waking", 0..10);
    assert_eq!(woken[1].state, "idle");
    assert_eq!(woken[1].frames[..3], [10, 11, 12]);

    assert_shows(&watch(session, 'a'), "walk", 20..30);
    assert_eq!(other(session).facing(), Facing::Left);
    assert_shows(&watch(session, ' '), "attack", 30..40);

    let fight = watch(session, 'd');
    assert_shows(&fight, "hurt", 40..50);
    assert_shows(&fight, "attack", 30..40);

    let chase: Vec<Stay> = (0..8).flat_map(|_| watch(session, 'a')).collect();
    assert_shows(&chase, "hiding", (0..10).rev());
    assert_eq!(chase.last().unwrap().state, "hidden");

    let end: Vec<Stay> = (0..6).flat_map(|_| watch(session, 'd')).collect();
    assert_shows(&end, "dead", 50..60);
    assert_shows(&end, "dead", [59]);
}

#[test]
fn the_mimic_has_sixty_different_frames() {
    let frames = ART.character(Kind::Mimic).sheet().frames();
    assert_eq!(frames.len(), 60);
    for (index, frame) in frames.iter().enumerate() {
        assert_eq!(frame.size(), vec2(16.0, 16.0));
        assert!(!frames[..index].contains(frame), "frame {index} is a repeat");
    }
}

#[test]
fn a_hidden_mimic_looks_exactly_like_a_chest() {
    let screen_with_map = |kind| {
        let mut session = hall(kind);
        watch(&mut session, ' ');
        watch(&mut session, 'm');
        session.frame().clone()
    };
    assert_eq!(screen_with_map(Kind::Chest), screen_with_map(Kind::Mimic));
}

fn real_health(session: &Session<Dungeon>) -> i32 {
    session.game().crawl.princess().health
}

fn shown_health(session: &Session<Dungeon>) -> i32 {
    session.game().presenter.actors[HER].health
}

#[test]
fn damage_shows_on_the_marker_frame() {
    let session = &mut hall(Kind::Mimic);
    watch(session, 'd');
    session.tap(' ');
    session.step();
    assert!(real_health(session) < 40);
    assert_eq!(shown_health(session), 40);

    while shown_health(session) == 40 {
        session.step();
    }
    assert_eq!(other(session).frame(session.time()), 35);
    assert!(session.frame().to_string().lines().last().unwrap().contains("The Mimic"));
}

#[test]
fn damage_shows_at_once_if_a_key_interrupts_the_attack() {
    let session = &mut hall(Kind::Mimic);
    watch(session, 'd');
    session.tap(' ');
    session.tap('a');
    session.step();
    assert!(real_health(session) < 40);
    assert_eq!(shown_health(session), real_health(session));
}

fn after_fifteen_keys_in_one_tick() -> Session<Dungeon> {
    let mut session = hall(Kind::Chest);
    for _ in 0..15 {
        session.tap(Key::Left);
    }
    session.step();
    session
}

#[test]
fn quick_keys_are_never_dropped() {
    assert_eq!(after_fifteen_keys_in_one_tick().game().crawl.princess().tile, Square::new(5, 2));
}

#[test]
fn an_idle_game_sleeps_between_frames() {
    let session = &mut after_fifteen_keys_in_one_tick();
    session.run_for(millis(2000));
    assert!(session.next_wake().unwrap() > session.time() + millis(50));
}

#[test]
fn every_level_has_a_mimic() {
    check_every_level(&rules::FIRST, |crawl| assert!(crawl.creatures.iter().any(|foe| foe.kind == Kind::Mimic)));
}

/// What the bot does about a monster that is after it.
#[derive(Clone, Copy, PartialEq)]
enum Temper {
    Fights,
    Waits,
}

fn play(session: &mut Session<Dungeon>, temper: Temper) -> Outcome {
    session.tap(Key::Enter);
    for _ in 0..5000 {
        session.run_for(millis(400));
        let crawl = &session.game().crawl;
        if crawl.is_over() {
            return crawl.outcome;
        }
        session.tap(choose_key(crawl, temper));
    }
    panic!("the bot is stuck");
}

/// Deals with what is next to it, and otherwise makes for the stairs by way of each chest.
fn choose_key(crawl: &Crawl, temper: Temper) -> char {
    let her = crawl.princess().tile;
    let from_her = crawl.map.distances(her);
    let goal = crawl.creatures[HER + 1..]
        .iter()
        .filter(|creature| creature.is_alive())
        .filter(|creature| from_her[&creature.tile] == 1 || creature.looks_like_chest())
        .min_by_key(|creature| (from_her[&creature.tile], creature.looks_like_chest()));
    if temper == Temper::Waits && goal.is_some_and(|goal| goal.interest > 0) {
        return ' ';
    }
    let to_goal = crawl.map.distances(goal.map_or(crawl.map.stairs, |goal| goal.tile));
    let choices = [('a', Square::LEFT), ('d', Square::RIGHT), ('s', Square::DOWN), ('w', Square::UP)];
    let open = choices.into_iter().filter(|&(_, step)| crawl.map.is_floor(her + step));
    let (key, _) = open.min_by_key(|&(_, step)| to_goal[&(her + step)]).unwrap();
    key
}

#[test]
fn a_bot_that_fights_mostly_wins() {
    let wins = (0..10)
        .filter(|&seed| play(&mut Dungeon::under_first_rules(seed).into(), Temper::Fights) == Outcome::Won)
        .count();
    assert!(wins >= 5, "{wins} of 10");
}

#[test]
fn a_bot_that_never_fights_dies() {
    let mut session = Session::from(Dungeon::under_first_rules(1));
    assert_eq!(play(&mut session, Temper::Waits), Outcome::Lost);
    session.run_for(secs(2.0));
    assert!(session.frame().to_string().contains("has died"));
}

#[test]
fn the_stored_replay_still_wins() {
    let replay: Replay = include_str!("../../../tests/stored/dungeon-v1.replay").parse().unwrap();
    let mut session = Session::replay(Dungeon::under_first_rules(replay.seed()), &replay);
    session.run_to_end();
    assert_eq!(session.finish().unwrap().crawl.outcome, Outcome::Won);
}
