//! Playing in a web page: what the module `term` is when a program is built for `wasm32`, as `flipcell web` does.
//!
//! A page must not be kept waiting, so [`run`] hands the game over to it and never returns.

mod files;
mod link;
mod storage;

use std::cell::RefCell;
use std::fmt::Display;

use flipcell_core::animation::{Animation, Show};
use flipcell_core::encoding::decode_text;
use flipcell_core::error::{Error, ErrorKind, Result};
use flipcell_core::scene::{Scene, Stage};
use flipcell_core::time::{Time, secs};
use flipcell_driver::SEED_LIMIT;
use flipcell_game::{Game, Player, Replay, Session};

use crate::WebHost;

/// A [`WebHost`]'s step, whatever its game is.
type StepFunction = Box<dyn FnMut(Time, Time) -> Option<Time>>;

thread_local! {
    static GAME: RefCell<Option<StepFunction>> = const { RefCell::new(None) };
}

/// What stands for the terminal in a page.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Terminal;

impl Terminal {
    /// The page.
    pub fn detect() -> Self {
        Self
    }

    /// Plays a show with a [`Player`].
    ///
    /// # Errors
    /// As [`run`].
    pub fn play(&self, show: impl Into<Show>) -> Result<()> {
        run(Player::new(show)).map(drop)
    }

    /// Runs a session.
    ///
    /// # Errors
    /// As [`run`].
    pub fn run<G: Game + 'static>(&self, session: Session<G>) -> Result<G> {
        run(session)
    }
}

/// Plays an animation.
///
/// # Errors
/// As [`run`].
pub fn play(animation: impl Into<Animation<Scene>>, stage: Stage) -> Result<()> {
    Terminal.play(Show::new(animation, stage))
}

/// Runs a game, or a [`Session`] of one. When it quits, the page offers to start the program again.
///
/// # Errors
/// If the page does not take it.
pub fn run<G: Game + 'static>(game: impl Into<Session<G>>) -> Result<G> {
    let mut host = WebHost::new(game.into(), link::tell);
    let description = host.description();
    GAME.set(Some(Box::new(move |now, work| host.step(&link::ask_text("news", "").unwrap_or_default(), now, work))));
    // The page answers with an exception, which leaves `main` as it is.
    link::tell("start", &description, &[]);
    Err(Error::new(ErrorKind::Io, "the page did not take the game; make its files again with: flipcell web"))
}

/// The page calls this before `main`, which would otherwise have no files, and nowhere to print a panic.
#[allow(unsafe_code, reason = "the page calls it by this name, which nothing else has")]
#[unsafe(no_mangle)]
extern "C" fn flipcell_prepare() {
    std::panic::set_hook(Box::new(|panic| log(panic)));
    flipcell_files::replace_disk(&files::PageFiles, &storage::LocalStorage);
}

/// Takes the seconds since the start, and those that the last step took. Gives the time of the next step, or less
/// than zero to wait for input.
#[allow(unsafe_code, reason = "the page calls it by this name, which nothing else has")]
#[unsafe(no_mangle)]
extern "C" fn flipcell_step(now: f64, work: f64) -> f64 {
    GAME.with_borrow_mut(|step| step.as_mut()?(secs(now), secs(work))).map_or(-1.0, Time::as_secs)
}

/// Writes a line to the browser's console. If the program then fails, the page shows that line.
pub fn log(line: impl Display) {
    link::tell("log", &line.to_string(), &[]);
}

/// A random seed of at most six digits, which differs from run to run.
pub fn random_seed() -> u64 {
    link::ask_text("seed", "").and_then(|seed| seed.parse::<u64>().ok()).unwrap_or(0) % SEED_LIMIT
}

/// The replay that the user has opened or dropped on the page, which offers that once this has been called.
///
/// # Errors
/// If it is no replay, or is damaged.
pub fn given_replay() -> Result<Option<Replay>> {
    link::ask("replay", "", &[]).map(|bytes| decode_text(&bytes).parse()).transpose().inspect_err(|error| log(error))
}
