//! `flipcell spin`.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod child;
#[cfg(unix)]
mod pager;

use std::process::{Command, ExitCode};

use flipcell::term::Inline;
use flipcell::{Result, Show};

use crate::args::Spin;
use crate::complain;

pub fn run(args: &Spin) -> Result<ExitCode> {
    let (show, terminal) = (args.source.open()?, args.display.terminal());
    let show = if show.character().is_none() && !args.source.once { show.looped() } else { show };
    let mut command = Command::new(&args.command[0]);
    command.args(&args.command[1..]);

    let start = |show: &Show| {
        let inline = Inline::builder(show).terminal(terminal.clone()).shared(true).start();
        args.message.iter().for_each(|message| inline.set_message(message));
        inline
    };
    let started = if terminal.animates() {
        child::Running::start(command)
    } else {
        start(&show).finish();
        child::step_aside(command)
    };
    let child = match started {
        Ok(child) => child,
        Err(error) => {
            // These are the statuses that a shell gives.
            let missing = error.kind() == std::io::ErrorKind::NotFound;
            let cause = if missing { "command not found; check its name and PATH".into() } else { error.to_string() };
            complain(&format!("flipcell: {}: {cause}", args.command[0].display()));
            return Ok(ExitCode::from(if missing { 127 } else { 126 }));
        }
    };
    let inline = start(&show);
    inline.send("start");

    let status = child.relay(inline.writer())?;
    if inline.send(if status.success() { "success" } else { "failure" }) && status.code().is_some() {
        inline.wait();
    }
    // A character's last pose tells the outcome, but a spinner that has stopped tells nothing.
    if show.character().is_some() {
        inline.finish()
    } else {
        inline.clear()
    }
    child::exit_as(status)
}
