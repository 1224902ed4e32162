//! What the second rules add, and how hard they are.

use std::collections::BTreeSet;

use flipcell::game::Event;
use flipcell::map::Square;
use flipcell::prelude::*;
use flipcell::sound::{Cue, Mixer};

use super::bot::{Temper, play};
use super::check_every_level;
use crate::Outcome;
use crate::device::LEAST;
use crate::dungeon::art::{ART, TILE};
use crate::dungeon::bestiary::{Creature, Kind};
use crate::dungeon::crawl::{Crawl, DEPTHS, Deed, HER, Happening};
use crate::dungeon::view::layout::{LEAST_REACH, Layout};
use crate::dungeon::view::looks::{LARGE, SMALL};
use crate::dungeon::{Dungeon, levels, rules};
use crate::testing::{heard, shows, watch_in_any_window};

const FOES: [Kind; 5] = [Kind::Slime, Kind::Bat, Kind::Skeleton, Kind::Mimic, Kind::GreatMimic];

fn hall(kind: Kind) -> Session<Dungeon> {
    super::hall(Dungeon::new(1), kind)
}

/// Taps each key, and lets its turn be acted out.
fn keys<'a>(session: &'a mut Session<Dungeon>, keys: &str) -> &'a mut Crawl {
    for key in keys.chars() {
        session.tap(if key == '\n' { Key::Enter } else { key.into() });
        session.run_for(secs(2.0));
    }
    &mut session.game_mut().crawl
}

/// The hall around her: `@` is her, `M` the monster, and `x` any other tile that is marked.
fn marks(crawl: &Crawl) -> String {
    let threatened = crawl.threatened_by(&crawl.creatures[1]);
    let letter = |tile| match crawl.occupant(tile) {
        Some(HER) => '@',
        Some(_) => 'M',
        None if threatened.contains(&tile) => 'x',
        None => '.',
    };
    let row = |y| (19..24).map(|x| letter(Square::new(x, y))).collect::<String>();
    (1..5).map(row).collect::<Vec<_>>().join(" ")
}

fn wins(temper: Temper) -> usize {
    let is_won = |&seed: &u64| {
        let mut session = Session::from(Dungeon::new(seed));
        play(&mut session, temper, |session, key| {
            session.tap(key);
            session.step();
        });
        session.game().summary().outcome == Outcome::Won
    };
    (0..100).filter(is_won).count()
}

#[test]
fn a_bot_that_charges_seldom_wins() {
    let won = wins(Temper::Charges);
    assert!(won <= 20, "{won} wins");
}

#[test]
fn a_careful_bot_mostly_wins() {
    let won = wins(Temper::Careful);
    assert!(won >= 70, "{won} wins");
}

/// Each monster, the keys that make it wind up a blow, the tiles that it marks, and the key that dodges.
const BLOWS: [(Kind, &str, &str, &str); 4] = [
    (Kind::Slime, " ", "..... .@M.. ..... .....", "w"),
    (Kind::Skeleton, " ", "..... x@M.. ..... .....", "w"),
    (Kind::Mimic, "f  ", ".x... .@M.. .x... .....", "a"),
    (Kind::GreatMimic, "f  ", ".xxxx .@MMx .xMMx .xxxx", "a"),
];

#[test]
fn each_blow_is_marked_a_turn_before_it_lands() {
    for (kind, prelude, picture, _) in BLOWS {
        let session = &mut hall(kind);
        assert_eq!(marks(keys(session, prelude)), picture);
        assert!(shows(session, "off the red") && shows(session, "Health 40/40"));
        assert!(keys(session, " ").princess().health < 40);
    }
}

#[test]
fn a_monster_that_misses_is_dazed_for_double_damage() {
    for (kind, prelude, _, dodge) in BLOWS {
        let session = &mut hall(kind);
        keys(session, prelude);
        let before = keys(session, dodge).creatures[1].health;
        assert!(shows(session, "is dazed") && shows(session, "Health 40/40"));
        let after = keys(session, if dodge == "w" { "s" } else { "d" }).creatures[1].health;
        assert!((6..=10).contains(&(before - after)));
        assert!(after == 0 || shows(session, &format!("{} {after}/", kind.name())));
    }
}

#[test]
fn only_a_mimic_peeks_at_either_size() {
    for size in [(80, 24), (200, 55)] {
        let start = |kind| {
            let mut session = hall(kind);
            session.push(Event::Resize(size.into()));
            session
        };
        let mut chest = start(Kind::Chest);
        let mut mimic = start(Kind::Mimic);
        let differs = |_: &u32| {
            chest.run_for(millis(100));
            mimic.run_for(millis(100));
            chest.frame() != mimic.frame()
        };
        let peeks = (0..30).filter(differs).count();
        assert!((3..=5).contains(&peeks), "{peeks} tenths of three seconds");
    }
}

#[test]
fn guessing_wrong_about_a_chest_costs_either_way() {
    let after = |kind, key| {
        let mut session = hall(kind);
        let crawl = keys(&mut session, key);
        (crawl.princess().wounds() > 0, crawl.creatures[1].wounds() > 0, crawl.gold > 0 || crawl.potions > 1)
    };
    assert_eq!(after(Kind::Chest, "d"), (false, true, true));
    assert_eq!(after(Kind::Chest, "f"), (false, true, false));
    assert_eq!(after(Kind::Mimic, "d"), (true, false, false));
    assert_eq!(after(Kind::Mimic, "f"), (false, true, false));
    assert_eq!(after(Kind::Slime, "f"), (false, true, false));
}

#[test]
fn she_faces_what_she_wakes() {
    for key in ["d", "f"] {
        let session = &mut hall(Kind::Mimic);
        keys(session, "wdas");
        assert_eq!(session.game().presenter.actors[HER].animator.facing(), Facing::Left);
        session.tap(key.chars().next().unwrap());
        session.step();
        assert_eq!(session.game().presenter.actors[HER].animator.facing(), Facing::Right);
    }
}

#[test]
fn every_creature_has_its_own_hurt_and_death_sounds() {
    let mut sounds = Vec::new();
    for kind in FOES {
        let session = &mut hall(kind);
        session.game_mut().crawl.creatures[HER].stats.strength = 2;
        for (health, what) in [(9, "hurt"), (1, "death")] {
            let game = session.game_mut();
            game.crawl.creatures[1] = Creature { health, interest: 9, is_dazed: true, ..game.crawl.creatures[1] };
            game.presenter.actors[1].health = health;
            keys(session, "d");
            let cue = session.take_cues().remove(0);
            assert_eq!(cue.name(), format!("{} {what}", kind.name()));
            sounds.push(cue);
        }
    }
    let session = &mut hall(Kind::Bat);
    while !keys(session, " ").is_over() {}
    let cues = session.take_cues();
    for name in ["Princess hurt", "Princess death"] {
        sounds.push(cues.iter().find(|cue| cue.name() == name).unwrap().clone());
    }
    let samples = |cue: &Cue| {
        let mut mixer = Mixer::new();
        let mut samples = [0.0; 4800];
        mixer.add(cue.clone().with_time(Time::ZERO));
        mixer.fill(&mut samples);
        samples.map(f32::to_bits)
    };
    assert_eq!(sounds.iter().map(samples).collect::<BTreeSet<_>>().len(), 12);
}

#[test]
fn v_mutes_the_game() {
    let session = &mut hall(Kind::Mimic);
    keys(session, "v");
    heard(session);
    keys(session, "d");
    assert!(heard(session).is_empty() && shows(session, "v unmutes"));
}

fn hall_at_half_health() -> Session<Dungeon> {
    let mut session = hall(Kind::Chest);
    let game = session.game_mut();
    game.crawl.creatures[HER].health = 20;
    game.presenter.actors[HER].health = 20;
    session
}

#[test]
fn a_potion_is_not_used_at_full_health() {
    let session = &mut hall(Kind::Chest);
    assert_eq!(keys(session, "e").potions, 1);
    assert!(shows(session, "not hurt"));
}

#[test]
fn a_potion_heals_once() {
    let session = &mut hall_at_half_health();
    keys(session, "ee");
    assert!(shows(session, "Health 35/40") && shows(session, "Potions 0"));
}

#[test]
fn she_shops_on_the_stairs_until_her_gold_runs_out() {
    let session = &mut hall_at_half_health();
    let crawl = keys(session, "e");
    crawl.gold = 110;
    crawl.map.stairs = Square::new(19, 2);
    keys(session, "a");
    assert!(shows(session, "A pedlar"));
    assert_eq!(keys(session, "s\ns\ns\n\n").princess().stats.strength, 10);
    assert!(shows(session, "Health 43/48") && shows(session, "Potions 1  Gold 5") && shows(session, "too little gold"));
    keys(session, "s\n");
    assert!(shows(session, "The cistern") && !shows(session, "A pedlar"));
}

#[test]
fn the_stairs_are_locked_until_the_monster_with_the_key_dies() {
    check_every_level(&rules::SECOND, |crawl| {
        crawl.creatures[HER].tile = crawl.map.stairs;
        assert!(matches!(crawl.take_turn(Deed::Step(Square::ZERO))[0], Happening::Refused(_)));
    });
}

#[test]
fn a_mimic_has_each_key_and_the_great_mimic_the_last() {
    check_every_level(&rules::SECOND, |crawl| {
        let keeper = crawl.creatures.iter().find(|creature| creature.has_key).unwrap();
        assert_eq!(keeper.kind, if crawl.depth == DEPTHS { Kind::GreatMimic } else { Kind::Mimic });
    });
}

#[test]
fn nothing_attacks_from_outside_the_smallest_view() {
    let mut blows = 0;
    for seed in 0..100 {
        let mut crawl = Crawl::new(&rules::SECOND, seed);
        let mut rng = Rng::new(seed);
        let kinds = FOES.into_iter().zip((0..).step_by(2));
        crawl.map.floor = Square::ZERO.block_to(Square::new(11, 11)).collect();
        crawl.creatures.truncate(1);
        crawl.creatures[HER].tile = Square::new(5, 8);
        crawl.creatures.extend(kinds.map(|(kind, x)| Creature {
            interest: 99,
            has_key: true,
            ..Creature::new(&rules::SECOND, kind, Square::new(x, 2))
        }));
        while !crawl.is_over() && crawl.is_locked() {
            let before = crawl.creatures.clone();
            for happening in crawl.take_turn(Deed::Step(*rng.pick(&Square::ZERO.neighbors()).unwrap())) {
                let Happening::Struck(blow) = happening else { continue };
                let is_in_view = |tile| before[HER].tile.around(LEAST_REACH).any(|near| near == tile);
                assert!(before[blow.by].tiles().any(is_in_view), "{blow:?} in seed {seed}");
                blows += u32::from(blow.target == HER);
            }
        }
    }
    assert!(blows > 500);
}

#[test]
fn she_sees_three_tiles_each_way_in_any_window_with_or_without_the_map() {
    let level = Square::ZERO.block_to(Square::new(levels::WIDTH - 1, levels::HEIGHT - 1)).collect::<BTreeSet<_>>();
    for window in
        [LEAST, Size::new(120, 43), Size::new(120, 44), Size::new(200, 55), Size::new(90, 100), Size::new(400, 100)]
    {
        for covered in [0.0, 32.0] {
            for &her in &level {
                let layout = Layout::new(window, covered, (Vec2::from(her) + vec2(0.5, 1.0)) * TILE);
                for tile in her.around(LEAST_REACH).filter(|tile| level.contains(tile)) {
                    let start = layout.in_window(layout.corner_of(tile));
                    let end = layout.in_window(layout.corner_of(tile + Square::new(1, 1)));
                    let last = cell(window.cols, window.rows - 1) - vec2(covered, 0.0);
                    assert!(
                        start.x >= 0.0 && start.y >= 2.0 && end.x <= last.x && end.y <= last.y,
                        "{window:?} {her:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn both_sizes_of_art_have_every_frame() {
    for kind in FOES.into_iter().chain([Kind::Princess, Kind::Chest]) {
        for look in [&SMALL, &LARGE] {
            assert_eq!(look.figure(kind).frames.len(), ART.character(kind).sheet().frames().len());
        }
    }
}

#[test]
fn the_score_of_a_lost_run_is_kept_as_the_best() {
    let folder = tempfile::tempdir().unwrap();
    let file = || flipcell::save::SaveFile::at(folder.path().join("scores.json"));
    let mut session = Session::from(Dungeon::new(1)).with_save_file(file()).unwrap();
    let crawl = keys(&mut session, "\n");
    crawl.gold = 77;
    let monster = crawl.creatures.iter().position(|creature| !creature.kind.lurks() && creature.kind != Kind::Princess);
    crawl.creatures[monster.unwrap()].tile = crawl.princess().tile + Square::UP;
    while !keys(&mut session, " ").is_over() {}
    session.run_for(secs(2.0));
    assert!(shows(&mut session, "has died") && shows(&mut session, "Score 77    Best 77"));
    session.finish().unwrap();
    assert!(shows(&mut Session::from(Dungeon::new(2)).with_save_file(file()).unwrap(), "Best 77"));
}

#[test]
fn a_whole_run_draws_in_any_window() {
    let replay = include_str!("../../../tests/stored/dungeon-v2.replay");
    let words = ["The cellar", "The cistern", "The vault", "great Mimic", "You win"];
    assert_eq!(watch_in_any_window(Dungeon::under_rules, replay, &words).summary().outcome, Outcome::Won);
}
