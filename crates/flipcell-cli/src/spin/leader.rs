//! The process between `spin` and its command, which makes the pty the command's `/dev/tty`.
//!
//! That takes a new session, and the command cannot lead it: a leader is deaf to Ctrl-Z, and its end hangs up on
//! whatever it has left running. So a second copy of this program leads, and stops and ends as the command does.

use std::ffi::OsStr;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitCode, ExitStatus};

use rustix::fs::{Mode, OFlags};
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Signal, WaitOptions};
use signal_hook::consts::SIGTTOU;

use super::{child, report_failed_start};
use crate::signals::{Disposition, with_disposition};

/// Names the pty, and tells the program to be the leader.
const VARIABLE: &str = "FLIPCELL_SPIN_PTY";

/// The command line that runs `command` with this pty for its terminal.
pub fn wrap(command: &Command, pty: &OsStr) -> io::Result<Command> {
    let mut leader = Command::new(std::env::current_exe()?);
    leader.env(VARIABLE, pty).arg(command.get_program()).args(command.get_args());
    Ok(leader)
}

/// Does the leader's work, if this process was started as one.
pub fn run_if_asked() -> Option<flipcell::Result<ExitCode>> {
    let pty = std::env::var_os(VARIABLE)?;
    let mut words = std::env::args_os().skip(1);
    let name = words.next()?;
    let mut command = Command::new(&name);
    command.args(words).env_remove(VARIABLE);
    Some(match lead(command, &pty) {
        Ok(status) => child::exit_as(status),
        Err(error) => Ok(report_failed_start(&name, &error)),
    })
}

#[allow(unsafe_code, reason = "the command must have the foreground before it runs")]
fn lead(mut command: Command, pty: &OsStr) -> io::Result<ExitStatus> {
    process::setsid()?;
    let terminal = rustix::fs::open(pty, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?;
    process::ioctl_tiocsctty(&terminal)?;
    let its_terminal = terminal.try_clone()?;
    // SAFETY: the closure makes only system calls that may come between `fork` and `exec`.
    unsafe { command.process_group(0).pre_exec(move || take_foreground(&its_terminal)) };
    let pid = Pid::from_child(&command.spawn()?);

    loop {
        let Some((_, status)) = retry_on_intr(|| process::waitpid(Some(pid), WaitOptions::UNTRACED))? else { continue };
        if !status.stopped() {
            _ = take_foreground(&terminal);
            return Ok(ExitStatus::from_raw(status.as_raw()));
        }
        process::kill_process(process::getpid(), Signal::STOP)?;
        _ = process::kill_process_group(pid, Signal::CONT);
    }
}

fn take_foreground(terminal: &OwnedFd) -> io::Result<()> {
    let take = || rustix::termios::tcsetpgrp(terminal, process::getpgrp());
    Ok(with_disposition(SIGTTOU, Disposition::Ignored, take)?)
}
