//! `flipcell spin`.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod child;
#[cfg(unix)]
mod keyboard;
#[cfg(unix)]
pub mod leader;
#[cfg(any(windows, test))]
mod pipe;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod readers;
#[cfg(unix)]
mod wait;

use std::ffi::OsStr;
use std::io::{self, IsTerminal};
use std::process::{Command, ExitCode};
use std::time::Duration;

use flipcell::term::{DisplayOptions, Inline, Placement, Terminal};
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
    let mut show = args.source.open_to_play(args.source.input()?)?;
    let is_character = show.character().is_some();
    if !is_character && !args.source.options.once {
        show = show.looped();
    }
    // Where its output is captured, the picture goes where a progress bar would.
    let found = if io::stdout().is_terminal() { Terminal::detect() } else { Terminal::detect_stderr() };
    let terminal = found.with_options(&DisplayOptions { rows: args.height.rows, ..args.display })?;
    let message = args.message.as_deref();

    let name = &args.command[0];
    let mut command = Command::new(child::program(name));
    command.args(&args.command[1..]);
    if !terminal.animates() || child::is_in_background() {
        start_picture(&show, &terminal, message).finish();
        return Ok(report_failed_start(name, &child::step_aside(command)));
    }
    let ready = child::Ready::new()?;
    let inline = start_picture(&show, &terminal, message);
    let child = match ready.start(command) {
        Ok(child) => child,
        Err(error) => {
            inline.clear();
            return Ok(report_failed_start(name, &error));
        }
    };
    inline.send("start");

    let status = child.relay(&inline)?;
    let knows_outcome = inline.send(if status.success() { "success" } else { "failure" });
    let was_killed = status.code().is_none();
    if knows_outcome && !was_killed {
        inline.wait();
    }
    // A character's last pose tells the outcome, but a spinner that has stopped tells nothing.
    if is_character || knows_outcome {
        inline.finish();
    } else {
        inline.clear();
    }
    child::exit_as(status)
}

fn start_picture(show: &Show, terminal: &Terminal, message: Option<&str>) -> Inline {
    // All of the command's text passes through us, so the picture can follow the cursor where it cannot dock.
    let placement = if terminal.can_dock() { Placement::Docked } else { Placement::AtCursor };
    // What reads our output may be a pager, which would take the reply for keys.
    let inline =
        Inline::builder(show).terminal(terminal.clone()).placement(placement).asks(!child::has_downstream()).start();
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
