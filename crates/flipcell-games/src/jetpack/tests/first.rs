//! One test for each of the first rules, and a bot that plays whole games by ordinary keys.

use flipcell::game::{Event, Replay};
use flipcell::prelude::*;

use super::{ahead, hit, lose, wait, wall};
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
fn the_side_keys_move_him_sideways() {
    for (key, way) in [('a'.into(), -1.0), (Key::Left, -1.0), ('s'.into(), 1.0), ('d'.into(), 1.0), (Key::Right, 1.0)] {
        let session = &mut empty();
        let shared = &hit(session, key, 0.3).shared;
        assert!((shared.hero.x - shared.left - 16.0) * way > 5.0, "{key}");
    }
}

#[test]
fn the_up_arrow_lifts_him() {
    assert!(hit(&mut empty(), Key::Up, 0.4).shared.hero.y < 34.0);
}

fn on_the_ceiling() -> Session<Jetpack> {
    let mut session = empty();
    for _ in 0..60 {
        hit(&mut session, 'w', 0.04);
    }
    session
}

#[test]
fn he_stays_between_the_ceiling_and_the_floor() {
    let session = &mut on_the_ceiling();
    assert_eq!(session.game().run.shared.hero.y, TOP + 4.0);
    assert_eq!(wait(session, 3.0).shared.hero.y, BOTTOM - 4.0);
}

#[test]
fn firing_does_not_stop_the_flight() {
    let session = &mut on_the_ceiling();
    for _ in 0..4 {
        assert_eq!(hit(session, 'q', 1.0).shared.hero.y, TOP + 4.0);
    }
    assert_eq!(wait(session, 2.0).shared.hero.y, BOTTOM - 4.0, "it ends once the firing does");
}

#[test]
fn the_gun_takes_a_real_second_to_reload_even_in_a_boost() {
    let session = &mut empty();
    hit(session, 'b', 0.05);
    assert_eq!(shots(hit(session, 'q', 0.3)), 1);
    assert_eq!(shots(hit(session, 'q', 0.55)), 0);
    assert_eq!(shots(hit(session, 'q', 0.2)), 0);
    assert_eq!(shots(hit(session, 'q', 0.1)), 1);
}

#[test]
fn the_gun_does_not_reload_during_a_pause() {
    let session = &mut empty();
    hit(session, 'b', 0.05);
    hit(session, 'q', 0.8);
    hit(session, 'p', 5.0);
    hit(session, 'p', 0.05);
    assert_eq!(shots(hit(session, 'q', 0.2)), 0);
    assert_eq!(shots(hit(session, 'q', 0.1)), 1);
}

#[test]
fn p_pauses_the_game() {
    let session = &mut empty();
    let left = hit(session, 'p', 0.05).shared.left;
    assert_eq!(wait(session, 5.0).shared.left, left);
    assert!(shows(session, "Paused"));
}

#[test]
fn the_shield_is_drawn() {
    let session = &mut empty();
    let bare = &mut empty();
    hit(session, Key::Space, 1.0);
    wait(bare, 1.0);
    assert_ne!(session.frame().get(16, 17), bare.frame().get(16, 17));
}

#[test]
fn the_shield_protects_for_ten_seconds() {
    let session = &mut empty();
    hit(session, Key::Space, 9.0);
    ahead(session, 10.0, wall);
    assert_eq!(wait(session, 1.1).lives, 3);
}

#[test]
fn the_shield_takes_sixty_seconds_to_recharge() {
    let session = &mut empty();
    hit(session, Key::Space, 10.1);
    assert!(top_line(session).contains("Shield in 60s"));
    ahead(session, 10.0, wall);
    assert_eq!(hit(session, Key::Space, 60.0).lives, 2);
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
fn collecting_a_coin_scores_one() {
    let session = &mut empty();
    ahead(session, 8.0, Thing::Coin);
    let run = wait(session, 3.0);
    assert_eq!(run.score, 1);
    assert_eq!(run.world.len(), 1, "only the hero is left");
}

#[test]
fn shooting_a_beam_away_scores_five() {
    let session = &mut empty();
    ahead(session, 40.0, wall);
    let run = hit(session, 'q', 3.0);
    assert_eq!(run.score, 5);
    assert_eq!(run.lives, 3);
    assert_eq!(run.world.len(), 1, "only the hero is left");
}

#[test]
fn a_long_beam_costs_only_one_life() {
    let session = &mut empty();
    ahead(session, 5.0, |at| Thing::Beam(Beam::new(at, at + vec2(90.0, 0.0), Motion::Still)));
    assert_eq!(wait(session, 5.0).lives, 2);
}

#[test]
fn he_is_safe_for_a_moment_after_a_hit() {
    let session = &mut empty();
    ahead(session, 10.0, wall);
    ahead(session, 25.0, wall);
    assert_eq!(wait(session, 5.0).lives, 2);
}

#[test]
fn three_hits_end_the_game() {
    let session = &mut empty();
    assert_eq!(outcome(lose(session)), Some(End::OutOfLives));
    assert!(shows(session, "Game over"));
}

#[test]
fn enter_starts_again_after_a_loss() {
    let session = &mut empty();
    lose(session);
    assert_eq!(hit(session, Key::Enter, 0.1).lives, 3);
}

#[test]
fn a_magnet_pulls_through_the_shield() {
    let session = &mut empty();
    hit(session, Key::Space, 0.02);
    ahead(session, 20.0, Thing::Magnet);
    let run = wait(session, 0.4);
    assert!(run.shared.hero.x - run.shared.left > 20.0);
}

#[test]
fn a_magnet_survives_a_bullet() {
    let session = &mut empty();
    ahead(session, 20.0, Thing::Magnet);
    let run = hit(session, 'q', 0.4);
    assert!(run.world.iter().any(|(_, thing)| matches!(thing, Thing::Magnet(_))));
}

fn facing_the_dragon() -> Session<Jetpack> {
    let mut session = empty();
    wait(&mut session, scattered::LENGTH / 24.0 + 3.2);
    session
}

#[test]
fn the_dragon_follows_him_down_to_the_floor() {
    assert!(facing_the_dragon().game().run.dragon().unwrap().at.y > 35.0);
}

#[test]
fn the_dragon_throws_snowballs_that_cost_a_life() {
    let session = &mut facing_the_dragon();
    assert!(session.game().run.world.iter().any(|(_, thing)| matches!(thing, Thing::Shot(shot) if shot.is_hostile())));
    assert_eq!(wait(session, 1.5).lives, 2);
}

#[test]
fn the_status_line_shows_the_dragons_health() {
    assert_eq!(top_line(&mut facing_the_dragon()), "Score 0 Lives 3 Shield ready Time 69 Boss 5/5 60/60 fps");
}

#[test]
fn five_hits_on_the_dragon_win_the_game() {
    let session = &mut facing_the_dragon();
    wait(session, 1.5);
    hit(session, Key::Space, 0.02);
    for health in (0..5).rev() {
        assert_eq!(hit(session, 'q', 1.05).dragon_health(), Some(health));
    }
    wait(session, 1.0);
    assert!(shows(session, "You win"));
}

#[test]
fn a_small_window_pauses_the_game() {
    let session = &mut empty();
    session.push(Event::Resize((60, 20).into()));
    assert!(wait(session, 9.0).time_left() > secs(179.0));
    assert!(shows(session, "too small"));
    session.push(Event::Resize((80, 24).into()));
    assert!(wait(session, 2.0).time_left() < secs(179.0));
}

#[test]
fn the_game_ends_when_time_runs_out() {
    let session = &mut empty();
    // With the dragon out of the way, nothing else can end the game.
    session.game_mut().run.dragon = Some(session.game().run.hero);
    assert_eq!(outcome(wait(session, 181.0)), Some(End::OutOfTime));
}

fn beams(seed: u64) -> Vec<Beam> {
    scattered::lay_out(seed).coming.iter().filter_map(as_beam).collect()
}

#[test]
fn every_level_leaves_a_way_through() {
    for seed in 0..100 {
        let beams = beams(seed);
        for Beam { from, to, .. } in &beams {
            let above = from.y.min(to.y) - TOP;
            let below = BOTTOM - from.y.max(to.y);
            assert!(above.max(below) >= GAP - 0.5, "seed {seed}");
        }
        assert!(beams.windows(2).all(|pair| pair[1].from.x - pair[0].to.x >= STRETCH), "seed {seed}");
    }
}

#[test]
fn every_level_has_all_three_kinds_of_beam() {
    for seed in 0..100 {
        let sizes: Vec<Vec2> = beams(seed).iter().map(|beam| beam.to - beam.from).collect();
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
            session.tap(Key::Space);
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
