//! One test for each rule, and a bot that plays whole games by ordinary keys.

use flipcell::game::{Event, Replay};
use flipcell::prelude::*;

use super::Jetpack;
use super::level::{self, GAP, STRETCH};
use super::run::{Outcome, Run};
use super::things::{BOTTOM, Shot, TOP, Thing};

/// A game that has started, in an empty level.
fn empty() -> Session<Jetpack> {
    let mut session = Session::from(Jetpack::new(1));
    assert!(session.frame().to_string().contains("Enter starts"));
    hit(&mut session, Key::Enter, 0.02).coming.clear();
    session
}

fn hit(session: &mut Session<Jetpack>, key: impl Into<Key>, seconds: f64) -> &mut Run {
    session.tap(key);
    wait(session, seconds)
}

fn wait(session: &mut Session<Jetpack>, seconds: f64) -> &mut Run {
    session.run_for(secs(seconds));
    &mut session.game_mut().run
}

/// Puts something this far ahead of the hero.
fn ahead(session: &mut Session<Jetpack>, distance: f64, thing: impl Fn(Vec2) -> Thing) {
    let run = &mut session.game_mut().run;
    run.world.spawn(thing(run.shared.hero + vec2(distance, 0.0)));
}

fn wall(at: Vec2) -> Thing {
    Thing::Beam(at - vec2(0.0, 10.0), at + vec2(0.0, 2.0))
}

fn shots(run: &Run) -> usize {
    run.world.iter().filter(|(_, thing)| matches!(thing, Thing::Shot(_))).count()
}

fn top_line(session: &mut Session<Jetpack>) -> String {
    session.frame().to_string().lines().next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn he_moves_falls_and_stays_between_the_sky_and_the_floor() {
    for (key, way) in [('a'.into(), -1.0), (Key::Left, -1.0), ('s'.into(), 1.0), ('d'.into(), 1.0), (Key::Right, 1.0)] {
        let session = &mut empty();
        let shared = &hit(session, key, 0.3).shared;
        assert!((shared.hero.x - shared.left - 16.0) * way > 5.0, "{key}");
    }
    let session = &mut empty();
    assert!(hit(session, Key::Up, 0.4).shared.hero.y < 34.0);
    assert_eq!((0..60).map(|_| hit(session, 'w', 0.04).shared.hero.y).last(), Some(TOP + 4.0));
    assert!((0..4).all(|_| hit(session, 'q', 1.0).shared.hero.y == TOP + 4.0), "firing does not stop the flight");
    assert_eq!(wait(session, 2.0).shared.hero.y, BOTTOM - 4.0);
}

#[test]
fn firing_needs_a_real_second_which_a_pause_stops() {
    let session = &mut empty();
    hit(session, 'b', 0.05);
    assert_eq!([shots(hit(session, 'q', 0.3)), shots(hit(session, 'q', 0.5))], [1, 0]);
    let left = hit(session, 'p', 0.05).shared.left;
    assert!(wait(session, 5.0).shared.left == left && session.frame().to_string().contains("Paused"));
    hit(session, 'p', 0.05);
    assert_eq!([shots(hit(session, 'q', 0.2)), shots(hit(session, 'q', 0.1))], [0, 1]);
}

#[test]
fn the_shield_is_seen_lasts_ten_seconds_and_recharges_in_sixty() {
    let (session, bare) = (&mut empty(), &mut empty());
    hit(session, Key::SPACE, 1.0);
    wait(bare, 1.0);
    assert_ne!(session.frame().get(16, 17), bare.frame().get(16, 17));
    wait(session, 8.0);
    ahead(session, 10.0, wall);
    assert_eq!(wait(session, 1.1).lives, 3);
    assert!(top_line(session).contains("Shield in 60s"));
    ahead(session, 10.0, wall);
    assert_eq!(hit(session, Key::SPACE, 60.0).lives, 2);
    assert!(top_line(session).contains("Shield ready"));
}

#[test]
fn a_boost_speeds_the_game_up_for_a_while() {
    let session = &mut empty();
    let [first, _, third, fourth] =
        [('b', 1.0), ('x', 5.0), ('x', 0.0), ('x', 1.0)].map(|(key, seconds)| hit(session, key, seconds).shared.left);
    assert!(first > 36.0 && (fourth - third - 24.0).abs() < 0.5);
}

#[test]
fn coins_score_one_and_a_shot_beam_five() {
    let session = &mut empty();
    ahead(session, 8.0, Thing::Coin);
    ahead(session, 40.0, wall);
    let run = hit(session, 'q', 3.0);
    assert_eq!((run.score, run.lives, run.world.iter().count()), (6, 3, 1));
}

#[test]
fn a_beam_costs_one_life_once_with_a_moment_of_safety_and_three_end_the_game() {
    let session = &mut empty();
    ahead(session, 5.0, |at| Thing::Beam(at, at + vec2(90.0, 0.0)));
    ahead(session, 20.0, wall);
    assert_eq!(wait(session, 5.0).lives, 2);
    [10.0, 70.0].into_iter().for_each(|distance| ahead(session, distance, wall));
    assert_eq!(wait(session, 5.0).outcome.unwrap().0, Outcome::OutOfLives);
    assert!(session.frame().to_string().contains("Game over"));
    assert_eq!(hit(session, Key::Enter, 0.1).lives, 3);
}

#[test]
fn magnets_pull_through_the_shield_and_survive_bullets() {
    let session = &mut empty();
    hit(session, Key::SPACE, 0.02);
    ahead(session, 20.0, Thing::Magnet);
    let run = hit(session, 'q', 0.4);
    assert!(
        run.shared.hero.x - run.shared.left > 20.0
            && run.world.iter().any(|(_, thing)| matches!(thing, Thing::Magnet(_)))
    );
}

#[test]
fn the_dragon_follows_throws_snowballs_and_falls_to_five_hits() {
    let session = &mut empty();
    let run = wait(session, level::LENGTH / 24.0 + 3.2);
    assert!(run.world.get(run.dragon.unwrap()).unwrap().position().y > 35.0);
    assert!(run.world.iter().any(|(_, thing)| matches!(thing, Thing::Shot(Shot { is_hostile: true, .. }))));
    assert_eq!(top_line(session), "Score 0 Lives 3 Shield ready Time 69 Boss 5/5 60/60 fps");
    assert_eq!(wait(session, 1.5).lives, 2);
    hit(session, Key::SPACE, 0.02);
    assert_eq!([0; 5].map(|_| hit(session, 'q', 1.05).dragon_health().unwrap()), [4, 3, 2, 1, 0]);
    wait(session, 1.0);
    assert!(session.frame().to_string().contains("You win"));
}

#[test]
fn time_runs_out_and_a_small_window_pauses() {
    let session = &mut empty();
    session.push(Event::Resize((60, 20).into()));
    assert!(wait(session, 9.0).time_left() > secs(179.0) && session.frame().to_string().contains("too small"));
    session.push(Event::Resize((80, 24).into()));
    // With the dragon out of the way, nothing else can end the game.
    session.game_mut().run.dragon = Some(session.game().run.hero);
    assert_eq!(wait(session, 181.0).outcome.unwrap().0, Outcome::OutOfTime);
}

#[test]
fn every_level_leaves_a_way_through_and_has_all_three_beams() {
    for seed in 0..100 {
        let beams: Vec<_> = level::generate(seed)
            .into_iter()
            .filter_map(|thing| if let Thing::Beam(a, b) = thing { Some((a, b)) } else { None })
            .collect();
        assert!(beams.iter().all(|(a, b)| (a.y.min(b.y) - TOP).max(BOTTOM - a.y.max(b.y)) >= GAP - 0.5));
        assert!(beams.windows(2).all(|pair| pair[1].0.x - pair[0].1.x >= STRETCH));
        assert!([(true, false), (false, true), (false, false)].iter().all(|&kind| beams.iter().any(|(a, b)| (
            a.x == b.x,
            a.y == b.y
        )
            == kind)));
    }
}

/// Flies on the roomier side of the next beam. It saves its gun and shield for the dragon.
fn play(session: &mut Session<Jetpack>, has_releases: bool) {
    session.push(Event::Releases(has_releases));
    session.tap(Key::Enter);
    let mut is_down = false;
    while wait(session, 0.05).outcome.is_none() {
        let run = &session.game().run;
        let beams =
            run.world.iter().filter_map(|(_, thing)| if let Thing::Beam(a, b) = thing { Some((*a, *b)) } else { None });
        let next = beams.into_iter().find(|(_, end)| end.x + 3.0 > run.shared.hero.x);
        let (wants_up, fights) =
            (next.is_some_and(|(a, b)| (a.y + b.y) / 2.0 > (TOP + BOTTOM) / 2.0), run.dragon.is_some());
        match (wants_up, std::mem::replace(&mut is_down, wants_up)) {
            (true, was_down) if !was_down || !has_releases => session.push(Event::Press('w'.into())),
            (false, true) if has_releases => session.push(Event::Release('w'.into())),
            _ => {}
        }
        [' ', 'q'].into_iter().filter(|_| fights).for_each(|key| session.tap(key));
    }
}

#[test]
fn a_bot_wins_on_ten_seeds_with_and_without_releases() {
    for (seed, has_releases) in (0..10).flat_map(|seed| [(seed, true), (seed, false)]) {
        let mut session = Session::from(Jetpack::new(seed));
        play(&mut session, has_releases);
        let run = &session.game().run;
        assert_eq!((run.outcome.unwrap().0, run.lives), (Outcome::Won, 3), "seed {seed}, releases {has_releases}");
        assert!((110.0..130.0).contains(&run.clock.real().as_secs()));
    }
}

#[test]
fn the_stored_replay_still_wins() {
    let replay: Replay = include_str!("../../tests/stored/jetpack-v1.replay").parse().unwrap();
    let mut session = Session::replay(Jetpack::new(replay.seed()), &replay);
    session.run_to_end();
    assert_eq!(session.finish().unwrap().run.outcome.unwrap().0, Outcome::Won);
}
