//! `flipcell play`.

use std::io::{IsTerminal, stdout};
use std::time::Duration;

use flipcell::term::{Inline, Terminal};
use flipcell::{Result, Show, Time};

use crate::args::Play;
use crate::input::is_stdin;
use crate::{events, games, invalid, watch};

/// How often to look whether the terminal has gone, where the system does not say.
const LOOK_EVERY: Duration = Duration::from_millis(500);

pub fn run(args: &Play) -> Result<()> {
    let terminal = args.height.apply(args.display.terminal());
    if is_stdin(&args.source.file) && (args.watch || args.events.as_deref().is_some_and(is_stdin)) {
        return Err(invalid("standard input can be read only once, so with --watch or --events - name a file"));
    }
    let input = args.source.input()?;
    if input.is_replay() {
        let path = input.path.clone();
        return games::show_replay(&input.replay()?, &terminal).map_err(|error| error.in_file(path));
    }
    if args.watch && terminal.is_terminal() {
        return watch::run(&args.source, &terminal);
    }
    let show = args.source.show_of(input)?;
    if let Some(pipe) = &args.events {
        return events::run(show, terminal, pipe);
    }
    if args.inline && terminal.is_terminal() {
        play_inline(show, terminal);
        return Ok(());
    }
    terminal.play(show)
}

pub fn play_inline(show: Show, terminal: Terminal) {
    let animation = show.animation();
    let moves = terminal.animates() && animation.next_change(Time::ZERO).is_some();
    let inline = Inline::builder(show).terminal(terminal).asks(true).start();
    if moves && animation.is_endless() {
        wait_for_hang_up();
    } else if moves {
        inline.wait();
    }
}

/// Usually a signal ends the program first.
pub fn wait_for_hang_up() {
    let stdout = stdout();
    while stdout.is_terminal() {
        // Linux reports a hang-up whatever is asked for, which spares waking up to look.
        #[cfg(target_os = "linux")]
        {
            use rustix::event::{PollFd, PollFlags, poll};
            _ = poll(&mut [PollFd::new(&stdout, PollFlags::empty())], None);
        }
        std::thread::sleep(LOOK_EVERY);
    }
}
