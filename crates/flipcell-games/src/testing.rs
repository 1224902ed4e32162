//! What the tests of both games share.

use flipcell::game::{Event, Replay};
use flipcell::prelude::*;

pub fn shows(session: &mut Session<impl Game>, words: &str) -> bool {
    session.frame().to_string().contains(words)
}

/// The names of the sounds since it was last asked.
pub fn heard(session: &mut Session<impl Game>) -> Vec<String> {
    session.take_cues().iter().map(|cue| cue.name().to_owned()).collect()
}

/// Plays a replay through in a window that keeps changing size, checks that each of `words` shows, and gives the game.
pub fn watch_in_any_window<G: Game>(start: fn(u32, u64) -> flipcell::Result<G>, replay: &str, words: &[&str]) -> G {
    let replay: Replay = replay.parse().unwrap();
    let mut session = Session::replay(start(replay.rules(), replay.seed()).unwrap(), &replay);
    let mut seen = String::new();
    for size in [(80, 23), (200, 55), (121, 41), (330, 100), (250, 24)].into_iter().cycle() {
        session.push(Event::Resize(size.into()));
        session.run_for(secs(0.5));
        seen += &session.frame().to_string();
        if session.is_over() {
            break;
        }
    }
    for words in words {
        assert!(seen.contains(words), "{words}");
    }
    session.finish().unwrap()
}
