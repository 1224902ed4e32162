//! Playing in this process's terminal, full screen or inline: the host of the [drivers](flipcell_driver).
//!
//! Whatever happens, the terminal is put back exactly once: on return, on a panic in any thread, on `exit`, and on
//! the signals INT, TERM, HUP and QUIT. A docked picture is even cleared away after KILL or `exec`; after KILL on the
//! whole screen, type `reset`. On Windows [`std::process::exit`] runs no hooks, so finish playing before you call it.
//!
//! Built for `wasm32`, this module plays in a web page instead. It then has its functions, and a [`Terminal`] with
//! `detect`, `play` and `run`. A game must be `'static` there, and `run` never returns.

mod fullscreen;
mod guard;
mod hooks;
mod inline;
mod input;
mod launch;
mod locks;
mod log;
mod output;
mod question;
#[cfg_attr(not(feature = "speaker"), path = "speaker/absent.rs")]
mod speaker;
mod stopwatch;
mod sys;
mod terminal;
mod tmux;
mod traffic;
mod watcher;

use flipcell_core::animation::{Animation, Show};
use flipcell_core::error::Result;
use flipcell_core::scene::{Scene, Stage};
use flipcell_game::{Game, Session};

#[doc(inline)]
pub use flipcell_driver::{DisplayOptions, Motion, Placement, Report};
pub use inline::{Inline, InlineBuilder, Wait};
pub use launch::{given_replay, random_seed};
pub use log::log;
pub use terminal::Terminal;

/// Plays an animation on the whole screen, until it ends or `q` is pressed. See [`Terminal::play`].
///
/// # Errors
/// If the terminal fails, another session has it, or another thread panics.
pub fn play(animation: impl Into<Animation<Scene>>, stage: Stage) -> Result<()> {
    Terminal::detect().play(Show::new(animation, stage))
}

/// Runs a game, or a [`Session`] of one, on the whole screen, until it quits or Ctrl-C is pressed, and gives it back.
///
/// # Errors
/// If there is no terminal, it fails, another session has it, or another thread panics. A panic in the game itself
/// unwinds through here as usual, once the terminal is restored.
pub fn run<G: Game>(game: impl Into<Session<G>>) -> Result<G> {
    Terminal::detect().run(game.into())
}
