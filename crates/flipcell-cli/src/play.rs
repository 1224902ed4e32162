//! `flipcell play`.

use std::io::{IsTerminal, stdout};
use std::time::Duration;

use flipcell::term::{DisplayOptions, Inline, Placement, Terminal};
use flipcell::{Result, Show, Time};

use crate::args::Play;
use crate::input::is_stdin;
use crate::{events, games, invalid, source, watch};

/// How often to look whether the terminal has gone, where the system does not say.
const LOOK_EVERY: Duration = Duration::from_millis(500);

pub fn run(args: &Play) -> Result<()> {
    let terminal = Terminal::detect().with_options(&DisplayOptions { rows: args.height.rows, ..args.display })?;
    if is_stdin(&args.source.file) && (args.watch || args.events.as_deref().is_some_and(is_stdin)) {
        return Err(invalid("standard input can be read only once, so with --watch or --events - name a file"));
    }
    let input = args.source.input()?;
    if input.is_replay() {
        args.source.refuse_for_replay()?;
        args.source.refuse(&["loop"], "a replay is shown as it was played")?;
        for (flag, is_given) in [("inline", args.inline), ("watch", args.watch), ("any-key", args.any_key)] {
            if is_given {
                return Err(flipcell::Error::unused_option(flag, "a replay is shown whole, on the whole screen")
                    .in_file(&input.path));
            }
        }
        games::refuse_motion(args.display)?;
        let path = input.path.clone();
        return games::show_replay(&input.replay()?, &terminal).map_err(|error| error.in_file(path));
    }
    if args.watch && terminal.is_terminal() {
        return watch::run(&args.source, &terminal);
    }
    let show = args.source.open_to_play(input)?;
    let origin = show.origin().clone();
    let warned = origin.warnings_so_far().len();
    if let Some(pipe) = &args.events {
        events::run(show, terminal, pipe)?;
    } else if args.inline && terminal.is_terminal() {
        play_inline(show, terminal);
    } else {
        if terminal.animates() && show.is_still() {
            args.source.refuse(&["once"], "a still stays until q is pressed (--inline prints it and ends)")?;
        }
        if args.any_key && terminal.animates() {
            let mut driver = terminal.player_driver(show);
            driver.game_mut().end_at_any_key();
            terminal.drive(&mut driver, || false)?;
        } else {
            terminal.play(show)?;
        }
    }
    // A long animation is decoded as it plays.
    source::warn_of(&origin.warnings_so_far()[warned..]);
    Ok(())
}

pub fn play_inline(show: Show, terminal: Terminal) {
    let animation = show.animation();
    let moves = terminal.animates() && animation.next_change(Time::ZERO).is_some();
    let inline = Inline::builder(show).terminal(terminal).placement(Placement::AtCursor).asks(true).start();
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
