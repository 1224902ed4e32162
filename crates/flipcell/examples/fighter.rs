//! Loads a sheet, declares its states, and plays them by keys: 1 attacks and 2 dies.
//! Give it your own file with `idle`, `attack` and `death` clips, or it uses a small one of text.

use flipcell::import;
use flipcell::prelude::*;
use flipcell::term::Terminal;

fn main() -> flipcell::Result<()> {
    let sheet = match std::env::args_os().nth(1) {
        Some(path) => import::open(path)?,
        None => import::from_bytes(include_bytes!("fighter.json"))?,
    };
    let fighter = Character::builder(sheet)
        .state("idle")
        .state(State::new("attack").then_return())
        .state(State::new("death").once().final_state())
        .on("attack", "attack")
        .on("die", "death")
        .build()?;
    Terminal::detect().play(fighter)
}
