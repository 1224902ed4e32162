//! What a game starts from, in a way that works in a web page too.

use std::hash::{BuildHasher, RandomState};

use flipcell_core::encoding::decode_text;
use flipcell_core::error::{Error, Result};
use flipcell_driver::SEED_LIMIT;
use flipcell_game::Replay;

/// A random seed of at most six digits, which differs from run to run.
pub fn random_seed() -> u64 {
    // The standard library keys its hashers at random, which is all the randomness that is needed.
    RandomState::new().hash_one(()) % SEED_LIMIT
}

/// The replay in the file that `FLIPCELL_REPLAY` names, if it names one. In a web page, it is one that the user has
/// opened or dropped there.
///
/// # Errors
/// If it cannot be read, is no replay, or is damaged.
pub fn given_replay() -> Result<Option<Replay>> {
    let Some(path) = std::env::var_os("FLIPCELL_REPLAY").filter(|path| !path.is_empty()) else { return Ok(None) };
    let read = || decode_text(&std::fs::read(&path)?).parse();
    read().map(Some).map_err(|error: Error| error.in_file(&path))
}
