//! `flipcell spin`.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod child;
#[cfg(unix)]
mod pager;
#[cfg(any(windows, test))]
mod pipe;
#[cfg(unix)]
mod pty;

use std::ffi::OsStr;
use std::io;
use std::process::{Command, ExitCode};
use std::time::Duration;

use flipcell::term::{Inline, Terminal};
use flipcell::{Result, Show};

use crate::args::Spin;
use crate::complain;

/// How long processes that outlive the command, such as a `tee`, have to finish before the last picture is drawn.
const LINGER: Duration = Duration::from_millis(500);

/// The status that a POSIX shell gives for a command that it cannot run.
const CANNOT_RUN: u8 = 126;
/// The status that a POSIX shell gives for a command that it cannot find.
const NOT_FOUND: u8 = 127;

pub fn run(args: &Spin) -> Result<ExitCode> {
    let mut show = args.source.open()?;
    let is_character = show.character().is_some();
    if !is_character && !args.source.once {
        show = show.looped();
    }
    let terminal = args.display.terminal();
    let message = args.message.as_deref();

    let name = &args.command[0];
    let mut command = Command::new(child::program(name));
    command.args(&args.command[1..]);
    let started = if terminal.animates() {
        child::Running::start(command)
    } else {
        start_picture(&show, &terminal, message).finish();
        child::step_aside(command)
    };
    let child = match started {
        Ok(child) => child,
        Err(error) => return Ok(report_failed_start(name, &error)),
    };
    let inline = start_picture(&show, &terminal, message);
    inline.send("start");

    let status = child.relay(inline.writer())?;
    let knows_outcome = inline.send(if status.success() { "success" } else { "failure" });
    let was_killed = status.code().is_none();
    if knows_outcome && !was_killed {
        inline.wait();
    }
    // A character's last pose tells the outcome, but a spinner that has stopped tells nothing.
    if is_character {
        inline.finish();
    } else {
        inline.clear();
    }
    child::exit_as(status)
}

fn start_picture(show: &Show, terminal: &Terminal, message: Option<&str>) -> Inline {
    let inline = Inline::builder(show).terminal(terminal.clone()).shared(true).start();
    if let Some(message) = message {
        inline.set_message(message);
    }
    inline
}

fn report_failed_start(name: &OsStr, error: &io::Error) -> ExitCode {
    let name = name.display();
    if error.kind() == io::ErrorKind::NotFound {
        complain(&format!("flipcell: {name}: command not found; check its name and PATH"));
        ExitCode::from(NOT_FOUND)
    } else {
        complain(&format!("flipcell: {name}: {error}"));
        ExitCode::from(CANNOT_RUN)
    }
}
