//! Loads a sheet, declares its states, and plays them by keys: 1 attacks and 2 dies.
//!
//! Run it with `cargo run -p flipcell --example fighter`. Add the path of your own file with `idle`, `attack` and
//! `death` clips, or it uses a small one of text.

use flipcell::import;
use flipcell::prelude::*;
use flipcell::term::Terminal;

fn load_sheet() -> flipcell::Result<Sheet> {
    match std::env::args_os().nth(1) {
        Some(path) => import::open(path),
        None => import::from_bytes(include_bytes!("fighter.json")),
    }
}

fn main() -> flipcell::Result<()> {
    // Each state plays the clip of the same name, and the character starts in the first.
    let fighter = Character::builder(load_sheet()?)
        .state("idle")
        .state(State::new("attack").then_return())
        .state(State::new("death").once().final_state())
        // Each event leads to a state. The player gives the events the number keys, in this order.
        .on("attack", "attack")
        .on("die", "death")
        .build()?;
    Terminal::detect().play(fighter)
}
