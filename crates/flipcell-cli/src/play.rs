//! `flipcell play`.

use std::io::{IsTerminal, stdout};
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
    if is_endless {
        wait_for_hang_up();
    } else if animation.next_change(Time::ZERO).is_some() {
        inline.wait();
    }
    Ok(())
}

/// Usually a signal ends the program first.
fn wait_for_hang_up() {
    while stdout().is_terminal() {
        // Linux reports a hang-up whatever is asked for, which spares waking up to look.
        #[cfg(target_os = "linux")]
        let _ =
            rustix::event::poll(&mut [rustix::event::PollFd::new(&stdout(), rustix::event::PollFlags::empty())], None);
        std::thread::sleep(Duration::from_millis(500));
    }
}
