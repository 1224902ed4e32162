//! What the two games' programs share.

use flipcell::game::{Game, Session};
use flipcell::save::SaveFile;
use flipcell::term::{given_replay, log, random_seed};
use flipcell::{Error, ErrorKind, Result};

/// A game's `under_rules`.
pub type Start<G> = fn(u32, u64) -> Result<G>;

/// Shows the replay that has been given, or else starts a new game.
///
/// # Errors
/// If the replay is damaged or another game's.
pub fn run<G: Game + 'static>(name: &str, latest_rules: u32, start: Start<G>, scores: SaveFile) -> Result<()> {
    let session = match given_replay()? {
        Some(replay) if replay.game() == name => {
            start(replay.rules(), replay.seed()).map(|game| Session::replay(game, &replay))
        }
        Some(replay) => {
            let message = format!("this is a replay of {:?}; open it on that game's page", replay.game());
            Err(Error::new(ErrorKind::Invalid, message))
        }
        None => Session::from(start(latest_rules, random_seed())?).with_save_file(scores.forgiving(log)),
    };
    flipcell::run(session.inspect_err(|error| log(error))?).map(drop)
}
