//! One test for each of the first rules, and a bot that plays whole games by ordinary keys.

use flipcell::game::{Event, Replay};
use flipcell::prelude::*;

use super::{ahead, hit, wait, wall};
use crate::jetpack::Jetpack;
use crate::jetpack::beam::{Beam, Motion};
use crate::jetpack::course::scattered::{self, GAP, STRETCH};
use crate::jetpack::field::{BOTTOM, TOP};
use crate::jetpack::run::{End, Run};
use crate::jetpack::things::Thing;
use crate::testing::shows;

/// A game that has started, in an empty level.
fn empty() -> Session<Jetpack> {
    let mut session = Session::from(Jetpack::under_first_rules(1));
    assert!(session.frame().to_string().contains("Enter starts"));
    hit(&mut session, Key::Enter, 0.02).course.coming.clear();
    session
}

fn as_beam(thing: &Thing) -> Option<Beam> {
    if let Thing::Beam(beam) = thing { Some(*beam) } else { None }
}

fn outcome(run: &Run) -> Option<End> {
    run.ending.map(|ending| ending.end)
}

fn shots(run: &Run) -> usize {
    run.world.iter().filter(|(_, thing)| matches!(thing, Thing::Shot(_))).count()
}

/// The status line, with single spaces.
fn top_line(session: &mut Session<Jetpack>) -> String {
    let screen = session.frame().to_string();
    let words: Vec<&str> = screen.lines().next().unwrap().split_whitespace().collect();
    words.join(" ")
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
    for _ in 0..60 {
        hit(session, 'w', 0.04);
    }
    assert_eq!(session.game().run.shared.hero.y, TOP + 4.0);
    for _ in 0..4 {
        assert_eq!(hit(session, 'q', 1.0).shared.hero.y, TOP + 4.0, "firing does not stop the flight");
    }
    assert_eq!(wait(session, 2.0).shared.hero.y, BOTTOM - 4.0);
}

#[test]
fn firing_needs_a_real_second_which_a_pause_stops() {
    let session = &mut empty();
    hit(session, 'b', 0.05);
    assert_eq!(shots(hit(session, 'q', 0.3)), 1);
    assert_eq!(shots(hit(session, 'q', 0.5)), 0);

    let left = hit(session, 'p', 0.05).shared.left;
    assert_eq!(wait(session, 5.0).shared.left, left);
    assert!(shows(session, "Paused"));

    hit(session, 'p', 0.05);
    assert_eq!(shots(hit(session, 'q', 0.2)), 0);
    assert_eq!(shots(hit(session, 'q', 0.1)), 1);
}

#[test]
fn the_shield_is_seen_lasts_ten_seconds_and_recharges_in_sixty() {
    let session = &mut empty();
    let bare = &mut empty();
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
    assert!(hit(session, 'b', 1.0).shared.left > 36.0);
    let after_boost = wait(session, 5.0).shared.left;
    let speed = wait(session, 1.0).shared.left - after_boost;
    assert!((speed - 24.0).abs() < 0.5);
}

#[test]
fn coins_score_one_and_a_shot_beam_five() {
    let session = &mut empty();
    ahead(session, 8.0, Thing::Coin);
    ahead(session, 40.0, wall);
    let run = hit(session, 'q', 3.0);
    assert_eq!(run.score, 6);
    assert_eq!(run.lives, 3);
    assert_eq!(run.world.len(), 1, "only the hero is left");
}

#[test]
fn a_beam_costs_one_life_once_with_a_moment_of_safety_and_three_end_the_game() {
    let session = &mut empty();
    ahead(session, 5.0, |at| Thing::Beam(Beam::new(at, at + vec2(90.0, 0.0), Motion::Still)));
    ahead(session, 20.0, wall);
    assert_eq!(wait(session, 5.0).lives, 2);
    ahead(session, 10.0, wall);
    ahead(session, 70.0, wall);
    assert_eq!(outcome(wait(session, 5.0)), Some(End::OutOfLives));
    assert!(shows(session, "Game over"));
    assert_eq!(hit(session, Key::Enter, 0.1).lives, 3);
}

#[test]
fn magnets_pull_through_the_shield_and_survive_bullets() {
    let session = &mut empty();
    hit(session, Key::SPACE, 0.02);
    ahead(session, 20.0, Thing::Magnet);
    let run = hit(session, 'q', 0.4);
    assert!(run.shared.hero.x - run.shared.left > 20.0);
    assert!(run.world.iter().any(|(_, thing)| matches!(thing, Thing::Magnet(_))));
}

#[test]
fn the_dragon_follows_throws_snowballs_and_falls_to_five_hits() {
    let session = &mut empty();
    let run = wait(session, scattered::LENGTH / 24.0 + 3.2);
    assert!(run.world.get(run.dragon.unwrap()).unwrap().position().y > 35.0);
    assert!(run.world.iter().any(|(_, thing)| matches!(thing, Thing::Shot(shot) if shot.is_hostile())));
    assert_eq!(top_line(session), "Score 0 Lives 3 Shield ready Time 69 Boss 5/5 60/60 fps");
    assert_eq!(wait(session, 1.5).lives, 2);
    hit(session, Key::SPACE, 0.02);
    for health in (0..5).rev() {
        assert_eq!(hit(session, 'q', 1.05).dragon_health(), Some(health));
    }
    wait(session, 1.0);
    assert!(shows(session, "You win"));
}

#[test]
fn time_runs_out_and_a_small_window_pauses() {
    let session = &mut empty();
    session.push(Event::Resize((60, 20).into()));
    assert!(wait(session, 9.0).time_left() > secs(179.0));
    assert!(shows(session, "too small"));
    session.push(Event::Resize((80, 24).into()));
    // With the dragon out of the way, nothing else can end the game.
    session.game_mut().run.dragon = Some(session.game().run.hero);
    assert_eq!(outcome(wait(session, 181.0)), Some(End::OutOfTime));
}

#[test]
fn every_level_leaves_a_way_through_and_has_all_three_beams() {
    for seed in 0..100 {
        let beams: Vec<Beam> = scattered::lay_out(seed).coming.iter().filter_map(as_beam).collect();
        for Beam { from, to, .. } in &beams {
            let above = from.y.min(to.y) - TOP;
            let below = BOTTOM - from.y.max(to.y);
            assert!(above.max(below) >= GAP - 0.5, "seed {seed}");
        }
        assert!(beams.windows(2).all(|pair| pair[1].from.x - pair[0].to.x >= STRETCH), "seed {seed}");

        let sizes: Vec<Vec2> = beams.iter().map(|beam| beam.to - beam.from).collect();
        assert!(sizes.iter().any(|size| size.x == 0.0 && size.y != 0.0), "seed {seed} has no upright beam");
        assert!(sizes.iter().any(|size| size.x != 0.0 && size.y == 0.0), "seed {seed} has no level beam");
        assert!(sizes.iter().any(|size| size.x != 0.0 && size.y != 0.0), "seed {seed} has no slanted beam");
    }
}

/// Flies on the roomier side of the next beam. It saves its gun and shield for the dragon.
fn play(session: &mut Session<Jetpack>, has_releases: bool) {
    session.push(Event::Releases(has_releases));
    session.tap(Key::Enter);
    let mut is_pressing = false;
    while !wait(session, 0.05).is_over() {
        let run = &session.game().run;
        let fights = run.dragon.is_some();
        let wants_up = next_beam(run).is_some_and(|beam| beam.middle().y > (TOP + BOTTOM) / 2.0);
        // Without releases, a key that is held shows only as repeats.
        if wants_up && (!is_pressing || !has_releases) {
            session.push(Event::Press('w'.into()));
        } else if !wants_up && is_pressing && has_releases {
            session.push(Event::Release('w'.into()));
        }
        is_pressing = wants_up;
        if fights {
            session.tap(Key::SPACE);
            session.tap('q');
        }
    }
}

/// The first beam that the hero is not yet clear of.
fn next_beam(run: &Run) -> Option<Beam> {
    let mut beams = run.world.iter().filter_map(|(_, thing)| as_beam(thing));
    beams.find(|beam| beam.to.x + 3.0 > run.shared.hero.x)
}

#[test]
fn a_bot_wins_on_ten_seeds_with_and_without_releases() {
    for seed in 0..10 {
        for has_releases in [true, false] {
            let mut session = Session::from(Jetpack::under_first_rules(seed));
            play(&mut session, has_releases);
            let run = &session.game().run;
            assert_eq!(outcome(run), Some(End::Won), "seed {seed}, releases {has_releases}");
            assert_eq!(run.lives, 3, "seed {seed}, releases {has_releases}");
            assert!((110.0..130.0).contains(&run.clock.real().as_secs()));
        }
    }
}

#[test]
fn the_stored_replay_still_wins() {
    let replay: Replay = include_str!("../../../tests/stored/jetpack-v1.replay").parse().unwrap();
    let mut session = Session::replay(Jetpack::under_first_rules(replay.seed()), &replay);
    session.run_to_end();
    assert_eq!(outcome(&session.finish().unwrap().run), Some(End::Won));
}
