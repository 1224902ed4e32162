//! The three real games, played by keys that depend only on the number of the tick.

#[path = "../../../crates/flipcell/examples/platformer/main.rs"]
#[allow(dead_code, reason = "its `main` plays it in a terminal")]
mod platformer;

use flipcell::game::{Game, Key, Session};
use flipcell::{Rng, Size, secs};
use flipcell_games::{Dungeon, Jetpack};

/// The latest rules that every commit to be measured has.
const RULES: u32 = 2;

/// A game that is past its title screen, and what its player does before each tick.
pub struct Play<G> {
    pub session: Session<G>,
    keys: fn(&mut Session<G>, usize),
    ticks: usize,
}

impl<G: Game> Play<G> {
    fn new(game: G, window: Size, keys: fn(&mut Session<G>, usize)) -> Self {
        let mut session = Session::new(game, window);
        session.tap(Key::Enter);
        session.run_for(secs(3.0));
        Self { session, keys, ticks: 0 }
    }

    /// Without keys, from its very start.
    pub fn watched(game: G, window: Size) -> Self {
        Self { session: Session::new(game, window), keys: |_, _| {}, ticks: 0 }
    }

    pub fn step(&mut self) {
        (self.keys)(&mut self.session, self.ticks);
        self.ticks += 1;
        self.session.step();
    }
}

/// A hop every second.
pub fn jetpack(window: Size) -> Play<impl Game> {
    Play::new(Jetpack::under_rules(RULES, 1).unwrap(), window, |session, tick| {
        if tick.is_multiple_of(60) {
            session.press('w');
            session.release('w');
        }
    })
}

/// Four steps a second, turning after every third.
pub fn dungeon(window: Size) -> Play<impl Game> {
    Play::new(Dungeon::under_rules(RULES, 1).unwrap(), window, |session, tick| {
        if tick.is_multiple_of(15) {
            let key = *Rng::new(tick as u64 / 45).pick(&['w', 'a', 's', 'd']).unwrap();
            session.press(key);
            session.release(key);
        }
    })
}

/// Running to the right, with a jump every second.
pub fn fox_run(window: Size) -> Play<impl Game> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/flipcell/examples/platformer");
    Play::new(platformer::open(folder).unwrap(), window, |session, tick| match tick % 60 {
        0 => session.press(Key::Right),
        30 => session.press(' '),
        35 => session.release(' '),
        _ => {}
    })
}
