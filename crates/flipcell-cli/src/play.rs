//! `flipcell play`.

use std::time::Duration;

use flipcell::term::Inline;
use flipcell::{Result, Time};

use crate::args::Play;
use crate::{events, games, watch};

pub fn run(args: &Play) -> Result<()> {
    let terminal = args.display.terminal();
    if let Some(replay) = args.source.replay()? {
        return games::show_replay(&replay, &terminal).map_err(|error| error.in_file(&args.source.file));
    } else if args.watch && terminal.is_terminal() {
        return watch::run(&args.source, &terminal);
    }
    let show = args.source.open()?;
    if let Some(pipe) = &args.events {
        return events::run(show, terminal, pipe);
    } else if !args.inline || !terminal.animates() {
        return terminal.play(show);
    }

    let animation = show.animation();
    let is_endless = animation.is_endless() && animation.next_change(Time::ZERO).is_some();
    let inline = Inline::builder(show).terminal(terminal).start();
    // An endless one plays until a signal ends the program.
    std::thread::sleep(if is_endless { Duration::MAX } else { Duration::ZERO });
    if animation.next_change(Time::ZERO).is_some() {
        inline.wait();
    }
    Ok(())
}
