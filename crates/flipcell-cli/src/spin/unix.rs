//! Runs the command on a pty, so that all it prints comes through us, and passes signals on to it.
//!
//! It keeps our standard input, so most prompts and all typing ahead work as they would without us.

use std::ffi::OsStr;
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Command, ExitCode, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use flipcell::term::Inline;
use rustix::fs::FileType;
use rustix::process::{self, Pid, Signal, WaitOptions};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGUSR1, SIGUSR2, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::leader;
use super::pty::{self, Pty, Window};
use crate::signals::{Disposition, is_ignored, with_disposition};

/// The signals that ask for an end.
const STOPPERS: [i32; 4] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT];
/// How long the last output may be blocked before a request to stop is obeyed anyway.
const BLOCKED_PATIENCE: Duration = Duration::from_secs(1);
/// How long a stopped command's last output takes to show, and a signal to our own job to reach every thread.
const STOPPING: Duration = Duration::from_millis(30);
/// A shell reports death by a signal as this plus the signal's number.
const KILLED_BY_SIGNAL: i32 = 128;

/// The file to run. Here `Command` itself searches as a shell does.
pub fn program(name: &OsStr) -> PathBuf {
    name.into()
}

/// Where nothing moves there is nothing to do but become the command. It returns only if that fails.
pub fn step_aside(mut command: Command) -> io::Error {
    command.exec()
}

/// Whether a shell has started us with `&`. On a pty the command would think itself in the foreground, and take keys.
pub fn is_in_background() -> bool {
    let group = process::getpgrp();
    group == process::getpid() && rustix::termios::tcgetpgrp(pty::screen()).is_ok_and(|foreground| foreground != group)
}

/// Whether another program reads our output. It may use the terminal too, as `tee` and `less` do.
pub fn has_downstream() -> bool {
    let kind = rustix::fs::fstat(io::stdout()).map(|status| FileType::from_raw_mode(status.st_mode));
    matches!(kind, Ok(FileType::Fifo | FileType::Socket))
}

/// All that must be in place before the picture starts, so that it leaves the signals to us.
pub struct Ready {
    pty: Pty,
    signals: Signals,
}

pub struct Running {
    leader: Pid,
    ready: Ready,
}

impl Ready {
    pub fn new() -> io::Result<Self> {
        let signals = heeded(&STOPPERS).chain(heeded(&[SIGTSTP])).chain([SIGCHLD, SIGWINCH, SIGUSR1, SIGUSR2]);
        Ok(Self { pty: Pty::open()?, signals: Signals::new(signals)? })
    }

    pub fn start(self, command: Command) -> io::Result<Running> {
        let mut leader = leader::wrap(&command, self.pty.name())?;
        if io::stdout().is_terminal() {
            leader.stdout(self.pty.its_end()?);
        }
        if io::stderr().is_terminal() {
            leader.stderr(self.pty.its_end()?);
        }
        Ok(Running { leader: Pid::from_child(&leader.spawn()?), ready: self })
    }
}

impl Running {
    /// Copies its output until it has ended. That is done on a thread, so that signals work while it is blocked.
    pub fn relay(self, inline: &Inline) -> io::Result<ExitStatus> {
        let Self { leader, ready: Ready { pty, signals } } = self;
        let mut watch = Watch { leader, window: pty.window()?, signals, stopper: None };
        // Nothing is sent on either of these. Each tells its news by being closed.
        let (ended, still_running) = io::pipe()?;
        let (still_copying, copied) = mpsc::channel::<()>();
        let ended = ended.as_fd();

        let status = thread::scope(|scope| {
            scope.spawn(move || {
                pty.copy_until(leader, ended, inline.writer());
                drop(still_copying);
            });
            let status = watch.until_ended(inline);
            drop(still_running);
            // Output that nobody reads must not keep a program alive that has been asked to stop.
            while copied.recv_timeout(BLOCKED_PATIENCE) == Err(RecvTimeoutError::Timeout) {
                let late = watch.signals.pending().find(|number| STOPPERS.contains(number));
                if let Some(number) = watch.stopper.or(late) {
                    _ = emulate_default_handler(number);
                }
            }
            status
        });
        // With no command to pass them to, they have their usual effect again.
        for number in heeded(&STOPPERS) {
            let always = Arc::new(AtomicBool::new(true));
            signal_hook::flag::register_conditional_default(number, always)?;
        }
        status
    }
}

/// These signals, but for those that we were told to ignore, which the command must inherit.
fn heeded(signals: &[i32]) -> impl Iterator<Item = i32> {
    signals.iter().copied().filter(|&number| !is_ignored(number))
}

struct Watch {
    leader: Pid,
    window: Window,
    signals: Signals,
    /// The last signal that asked for an end.
    stopper: Option<i32>,
}

impl Watch {
    fn until_ended(&mut self, inline: &Inline) -> io::Result<ExitStatus> {
        loop {
            match process::waitpid(Some(self.leader), WaitOptions::NOHANG | WaitOptions::UNTRACED)? {
                Some((_, status)) if status.stopped() => inline.suspend(|| self.stop_with_it()),
                Some((_, status)) => return Ok(ExitStatus::from_raw(status.as_raw())),
                None => {}
            }
            for number in self.signals.wait() {
                self.pass_on(number);
            }
        }
    }

    /// Stops our own job, and continues the command when that is continued.
    fn stop_with_it(&self) {
        thread::sleep(STOPPING);
        with_disposition(SIGTSTP, Disposition::Default, || {
            _ = process::kill_current_process_group(Signal::TSTP);
            thread::sleep(STOPPING);
        });
        self.window.copy_size();
        _ = process::kill_process(self.leader, Signal::CONT);
    }

    fn pass_on(&mut self, number: i32) {
        let Some(signal) = Signal::from_named_raw(number) else { return };
        match (number, self.window.foreground()) {
            (SIGCHLD, _) => {}
            (SIGWINCH, _) => self.window.copy_size(),
            // These are for the one program, and would kill its helpers.
            (SIGUSR1 | SIGUSR2, Some(command)) => _ = process::kill_process(command, signal),
            (_, Some(group)) => _ = process::kill_process_group(group, signal),
            (_, None) => _ = process::kill_process(self.leader, signal),
        }
        if STOPPERS.contains(&number) {
            self.stopper = Some(number);
        }
    }
}

/// Ends as the command did: by the same signal if that can be done, or else with its status.
pub fn exit_as(status: ExitStatus) -> flipcell::Result<ExitCode> {
    let code = match status.signal() {
        Some(signal) => {
            _ = emulate_default_handler(signal);
            KILLED_BY_SIGNAL + signal
        }
        None => status.code().unwrap_or(1),
    };
    Ok(ExitCode::from(code as u8))
}
