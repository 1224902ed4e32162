use flipcell::map::distances;

use super::*;

fn typed(keys: &str) -> Session<Roguelike> {
    let mut session = Session::from(Roguelike::new(1));
    session.type_text(keys);
    session.step();
    session
}

#[test]
fn a_small_q_quaffs() {
    assert!(typed("q").frame().to_string().contains("You quaff a potion"));
}

#[test]
fn a_capital_q_asks_whether_to_quit() {
    let mut session = typed("Q");
    assert!(session.frame().to_string().contains("Leave the cave?"));
    assert_eq!(session.game().run.potions, 1);
}

#[test]
fn esc_goes_back_to_the_cave() {
    let mut session = typed("Q");
    session.tap(Key::Esc);
    session.step();
    assert!(session.game().menu.is_none() && !session.is_over());
}

#[test]
fn a_monster_comes_diagonally() {
    let mut session = typed("");
    let run = &mut session.game_mut().run;
    run.level.floor = Square::new(1, 1).block_to(Square::new(9, 9)).collect();
    run.level.monsters = vec![Monster { place: Square::new(5, 5), ..level::KINDS[0] }];
    run.hero = Square::new(2, 2);
    session.type_text("..");
    session.step();
    assert_eq!(session.game().run.level.monsters[0].place, Square::new(3, 3));
}

#[test]
fn every_square_of_every_floor_can_be_reached() {
    for seed in 0..100 {
        let level = Level::new(1, &mut Rng::new(seed));
        assert_eq!(distances(level.start, |square| level.floor.contains(&square)).len(), level.floor.len());
    }
}

/// It fetches every potion, fights what is in its way, and drinks when it is low.
fn key_of_bot(run: &Run) -> char {
    if run.health <= FULL_HEALTH - POTION_HEALS && run.potions > 0 {
        return 'q';
    }
    let Level { floor, stairs, monsters, potions, .. } = &run.level;
    let foe = monsters.iter().map(|monster| monster.place).find(|&place| run.hero.around(1).any(|near| near == place));
    let goal = foe.or(potions.first().copied()).or(*stairs).unwrap_or_else(|| monsters.last().unwrap().place);
    let step = diagonal_path(run.hero, goal, |square| floor.contains(&square)).unwrap()[0] - run.hero;
    "hjklyubn".chars().find(|&key| step_for(key.into()) == Some(step)).unwrap()
}

#[test]
fn a_plain_player_wins_some_runs_and_loses_others() {
    let wins = |&seed: &u64| {
        let mut session = Session::from(Roguelike::new(seed));
        while session.game().menu.is_none() {
            session.tap(key_of_bot(&session.game().run));
            session.step();
        }
        session.game().run.health > 0
    };
    let won = (0..40).filter(wins).count();
    assert!((10..=34).contains(&won), "{won}");
}
