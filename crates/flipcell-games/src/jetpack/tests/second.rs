//! What the second rules add, and how hard they are.

use std::collections::HashSet;

use flipcell::game::TICK;
use flipcell::prelude::*;

use super::bot::Bot;
use super::{ahead, hit, lose, wait, wall};
use crate::Outcome;
use crate::jetpack::course::stretches::{CHAPTERS, Stretch};
use crate::jetpack::course::{Course, designed};
use crate::jetpack::dragon::script::Guard;
use crate::jetpack::field::HOME;
use crate::jetpack::hero::{HIGHEST, LOWEST};
use crate::jetpack::missile::Missile;
use crate::jetpack::run::{LIVES, Orders, Run};
use crate::jetpack::things::Thing;
use crate::jetpack::{Jetpack, rules};
use crate::testing::{heard, shows, watch_in_any_window};

/// A game that has started, on an empty course.
fn empty() -> Session<Jetpack> {
    let mut session = Session::from(Jetpack::new(1));
    assert!(shows(&mut session, "Enter starts"));
    hit(&mut session, Key::Enter, 0.02).course.coming.clear();
    wait(&mut session, 0.5);
    session.take_cues();
    session
}

fn wins(play: impl Fn(&mut Session<Jetpack>)) -> usize {
    let is_won = |&seed: &u64| {
        let mut session = Session::from(Jetpack::new(seed));
        play(&mut session);
        session.game().summary().outcome == Outcome::Won
    };
    (0..100).filter(is_won).count()
}

#[test]
fn lazy_play_loses() {
    // Of each so many tenths of a second, it thrusts in the first so many.
    for (period, thrusting) in [(1, 0), (1, 1), (10, 4), (20, 9), (30, 15)] {
        let won = wins(|session| {
            session.tap(Key::Enter);
            for tenth in 0.. {
                if tenth % period < thrusting {
                    session.press('w')
                } else {
                    session.release('w')
                }
                session.tap('q');
                if hit(session, Key::Space, 0.1).is_over() {
                    break;
                }
            }
        });
        assert!(won <= 2, "{won} wins, thrusting for {thrusting} in {period}");
    }
}

#[test]
fn a_bot_with_human_reactions_often_wins_with_releases() {
    let won = wins(|session| Bot::new(true).play(session));
    assert!((40..=90).contains(&won), "{won} wins");
}

#[test]
fn a_bot_with_human_reactions_often_wins_without_releases() {
    let won = wins(|session| Bot::new(false).play(session));
    assert!((40..=90).contains(&won), "{won} wins");
}

/// Whether whole hops and waits, which any terminal can give, get past `end` unhurt: no gun, shield or steering.
fn can_pass(run: &Run, end: f64, tried: &mut HashSet<Vec<i32>>) -> bool {
    if run.shared.hero.x > end {
        return true;
    }
    let hop_ticks = run.rules.hop.as_millis().div_ceil(TICK.as_millis());
    [(0.0, 5), (-1.0, hop_ticks)].into_iter().any(|(steer, ticks)| {
        let mut next = run.clone();
        for _ in 0..ticks {
            next.tick(Orders { steer: vec2(0.0, steer), ..Orders::default() });
        }
        let mut state = vec![next.shared.left, next.shared.hero.x / 2.0, next.shared.hero.y];
        for (_, thing) in next.world.iter() {
            match thing {
                Thing::Hero(hero) => state.push(hero.fall / 10.0),
                Thing::Missile(missile) => state.push(missile.at.y / 3.0),
                _ => {}
            }
        }
        let is_new = tried.insert(state.into_iter().map(|number| number as i32).collect());
        next.lives == LIVES && is_new && can_pass(&next, end, tried)
    })
}

#[test]
fn every_stretch_can_be_passed_unhurt_either_way_up_from_any_height() {
    for (place, chapter) in CHAPTERS.iter().enumerate() {
        let stretches: Vec<&Stretch> = chapter.lessons.iter().chain(chapter.trials).collect();
        for (number, stretch) in stretches.into_iter().enumerate() {
            for is_upside_down in [false, true] {
                for height in [HIGHEST, 24.0, LOWEST] {
                    let mut run = Run::new(&rules::SECOND, 0);
                    run.course = Course { length: f64::MAX, borders: vec![f64::MIN; place], ..Course::default() };
                    let end = designed::add(&mut run.course, stretch, HOME, is_upside_down);
                    let Some(Thing::Hero(hero)) = run.world.get_mut(run.hero) else { unreachable!() };
                    hero.at.y = height;
                    let is_passable = can_pass(&run, end + 8.0, &mut HashSet::new());
                    assert!(is_passable, "place {place}, stretch {number}, {is_upside_down}, from {height}");
                }
            }
        }
    }
}

fn with_a_missile_coming() -> Session<Jetpack> {
    let mut session = empty();
    ahead(&mut session, 70.0, |at| Thing::Missile(Missile::meeting_at(at.x)));
    wait(&mut session, 1.0);
    session
}

#[test]
fn a_missile_sounds_a_warning_before_it_launches() {
    let session = &mut with_a_missile_coming();
    assert_eq!(heard(session), ["warning"]);
    wait(session, 1.0);
    assert_eq!(heard(session), ["launch"]);
}

#[test]
fn a_bullet_does_not_stop_a_missile() {
    let session = &mut with_a_missile_coming();
    session.hold('w', secs(0.01));
    assert_eq!(hit(session, 'q', 1.3).lives, 3);
    assert_eq!(hit(session, 'q', 1.0).lives, 2);
    assert!(heard(session).contains(&"clink".into()));
}

#[test]
fn a_missile_can_be_dodged_once_it_has_launched() {
    let session = &mut with_a_missile_coming();
    wait(session, 1.0);
    session.hold('w', secs(1.5));
    assert_eq!(session.game().run.lives, 3);
}

#[test]
fn a_boost_pays_only_if_he_is_not_hurt() {
    let session = &mut empty();
    assert_eq!(hit(session, 'b', 4.9).score, 0);
    assert_eq!(wait(session, 0.2).score, 10);
    ahead(session, 20.0, wall);
    assert_eq!(hit(session, 'b', 6.0).score, 10);
}

#[test]
fn without_releases_firing_does_not_hold_him_on_the_ceiling() {
    for between_shots in [0.03, 0.15, 0.5, 1.0] {
        let session = &mut empty();
        for _ in 0..50 {
            hit(session, 'w', 0.033);
        }
        assert_eq!(session.game().run.shared.hero.y, HIGHEST);
        for _ in 0..(2.0 / between_shots) as usize {
            hit(session, 'q', between_shots);
        }
        assert_eq!(session.game().run.shared.hero.y, LOWEST);
    }
}

fn nearing_the_dragon() -> Session<Jetpack> {
    let mut session = empty();
    let run = &mut session.game_mut().run;
    run.course.length = run.shared.left + 80.0;
    run.lives = 99;
    wait(&mut session, 1.0);
    session
}

#[test]
fn a_siren_announces_the_dragon() {
    assert_eq!(heard(&mut nearing_the_dragon()), ["siren"]);
}

#[test]
fn the_dragon_is_beaten_by_one_hit_each_time_that_its_shell_opens() {
    let session = &mut nearing_the_dragon();
    wait(session, 3.0);
    let mut openings = 0;
    let mut was_open = false;
    while !session.game().run.is_over() {
        let run = &mut session.game_mut().run;
        let dragon = run.dragon().unwrap();
        let is_open = dragon.act.guard == Guard::Open;
        openings += u32::from(is_open && !was_open);
        was_open = is_open;
        assert_eq!(dragon.health, 5 - openings + u32::from(is_open));
        let height = dragon.at.y;
        let Some(Thing::Hero(hero)) = run.world.get_mut(run.hero) else { unreachable!() };
        hero.at.y = height;
        hero.fall = 0.0;
        hit(session, 'q', 0.02);
    }
    assert_eq!(openings, 5);
    assert_eq!(session.game().run.score, 5 * 10 + 25 * session.game().run.lives);
    wait(session, 4.0);
    assert_eq!(heard(session).last().unwrap(), "win");
    assert!(shows(session, "You win"));
}

#[test]
fn v_mutes_the_game() {
    let session = &mut empty();
    hit(session, 'q', 1.1);
    assert_eq!(heard(session), ["laser"]);
    hit(session, 'v', 0.1);
    heard(session);
    hit(session, 'q', 1.1);
    assert!(heard(session).is_empty() && shows(session, "v unmutes"));
}

#[test]
fn p_pauses_the_game() {
    let session = &mut empty();
    let left = hit(session, 'p', 0.02).shared.left;
    assert_eq!(wait(session, 2.0).shared.left, left);
    assert!(shows(session, "Paused") && session.next_wake().is_none());
}

#[test]
fn the_game_stays_paused_until_its_help_is_closed() {
    let session = &mut empty();
    let left = hit(session, 'p', 2.0).shared.left;
    hit(session, Key::Down, 0.1);
    assert_eq!(hit(session, Key::Enter, 0.1).shared.left, left);
    assert!(shows(session, "once a second"));
    assert!(hit(session, Key::Enter, 0.1).shared.left > left);
}

fn lost_with_one_coin() -> Session<Jetpack> {
    let mut session = empty();
    ahead(&mut session, 5.0, Thing::Coin);
    lose(&mut session);
    session
}

#[test]
fn a_lost_run_shows_its_score() {
    let session = &mut lost_with_one_coin();
    assert!(shows(session, "Game over") && shows(session, "Score 1    Best 1    Seed 1"));
    assert_eq!(session.game().summary().outcome, Outcome::Lost);
}

#[test]
fn esc_after_a_loss_leaves_the_score_on_screen() {
    let session = &mut lost_with_one_coin();
    hit(session, Key::Esc, 1.0);
    assert!(shows(session, "Game over") && !session.is_over());
}

#[test]
fn another_seed_can_be_played_after_a_loss() {
    let session = &mut lost_with_one_coin();
    session.tap(Key::Down);
    assert_eq!(hit(session, Key::Enter, 0.5).lives, 3);
    assert_ne!(session.game().summary().seed, 1);
}

#[test]
fn the_high_scores_list_an_earlier_run() {
    let session = &mut lost_with_one_coin();
    hit(session, Key::Enter, 0.5);
    for key in [Key::Esc, Key::Down, Key::Down, Key::Enter, Key::Down, Key::Down, Key::Enter] {
        hit(session, key, 0.8);
    }
    assert!(shows(session, " 1.     1   seed 1"));
}

#[test]
fn a_whole_run_draws_in_any_window() {
    let replay = include_str!("../../../tests/stored/jetpack-v2.replay");
    let words = ["The pine woods", "The crystal mine", "The frozen peaks", "Boss health 1/5", "You win"];
    assert_eq!(watch_in_any_window(Jetpack::under_rules, replay, &words).summary().outcome, Outcome::Won);
}
