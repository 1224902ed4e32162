//! Runs the command with a pty for its output, and passes signals on to it.
//!
//! It keeps our stdin, process group and controlling terminal, so keys, prompts and Ctrl-C reach it directly.

use std::ffi::OsStr;
use std::io::{self, IsTerminal, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, ExitCode, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGWINCH};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;
use signal_hook::low_level::emulate_default_handler;

use super::pty::{self, Pty};

/// The signals that ask for an end.
const STOPPERS: [i32; 4] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT];
/// How long the last output may be blocked before a request to stop is obeyed anyway.
const BLOCKED_PATIENCE: Duration = Duration::from_secs(1);
/// A shell reports death by a signal as this plus the signal's number.
const KILLED_BY_SIGNAL: i32 = 128;

/// The file to run. Here `Command` itself searches as a shell does.
pub fn program(name: &OsStr) -> PathBuf {
    name.into()
}

/// Where nothing moves there is nothing to do but become the command. It returns only if that fails.
pub fn step_aside(mut command: Command) -> io::Result<Running> {
    Err(command.exec())
}

pub struct Running {
    child: Child,
    pty: Pty,
    signals: SignalsInfo<WithRawSiginfo>,
}

impl Running {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let pty = Pty::open()?;
        let signals = SignalsInfo::new(heeded_stoppers().chain([SIGCHLD, SIGWINCH, SIGUSR1, SIGUSR2]))?;
        if io::stderr().is_terminal() {
            command.stderr(pty.its_end()?);
        }
        let child = command.stdout(pty.its_end()?).spawn()?;
        Ok(Self { child, pty, signals })
    }

    /// Copies its output until it has ended. That is done on a thread, so that signals work while it is blocked.
    pub fn relay(self, to: impl Write + Send + 'static) -> io::Result<ExitStatus> {
        let Self { mut child, pty, mut signals } = self;
        let window = pty.its_end()?;
        // Nothing is sent on either of these. Each tells its news by being closed.
        let (ended, still_running) = io::pipe()?;
        let (still_copying, copied) = mpsc::channel::<()>();
        std::thread::Builder::new().spawn(move || {
            pty.copy_until(ended.into(), to);
            drop(still_copying);
        })?;

        let mut stopper = None;
        let status = loop {
            if let Some(status) = child.try_wait()? {
                break status;
            }
            for signal in signals.wait() {
                pass_on(&signal, &child, &window);
                if STOPPERS.contains(&signal.si_signo) {
                    stopper = Some(signal.si_signo);
                }
            }
        };
        drop(window);
        drop(still_running);

        // Output that nobody reads must not keep a program alive that has been asked to stop.
        while copied.recv_timeout(BLOCKED_PATIENCE) == Err(RecvTimeoutError::Timeout) {
            let late = signals.pending().map(|signal| signal.si_signo).find(|number| STOPPERS.contains(number));
            if let Some(number) = stopper.or(late) {
                _ = emulate_default_handler(number);
            }
        }
        // With no command to pass them to, they have their usual effect again.
        for number in heeded_stoppers() {
            let always = Arc::new(AtomicBool::new(true));
            signal_hook::flag::register_conditional_default(number, always)?;
        }
        Ok(status)
    }
}

/// The stoppers, but for those that we were told to ignore, which the command must inherit.
fn heeded_stoppers() -> impl Iterator<Item = i32> {
    STOPPERS.into_iter().filter(|&number| !is_ignored(number))
}

#[allow(unsafe_code, reason = "signal dispositions have no safe interface")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current);
        current.sa_sigaction == libc::SIG_IGN
    }
}

/// Gives a signal to the command.
fn pass_on(signal: &libc::siginfo_t, child: &Child, window: &OwnedFd) {
    let child = Pid::from_child(child);
    match signal.si_signo {
        SIGCHLD => {}
        // It has had this one too, but may have looked at its size before that was copied.
        SIGWINCH => {
            pty::copy_size(window);
            _ = kill_process(child, Signal::WINCH);
        }
        // What a key sent has reached the command already.
        SIGINT | SIGQUIT if is_from_key(signal) => {}
        number => {
            if let Some(signal) = Signal::from_named_raw(number) {
                _ = kill_process(child, signal);
            }
        }
    }
}

/// Linux marks what the kernel sent with a positive code. Elsewhere that cannot be told, and a key is likelier.
fn is_from_key(signal: &libc::siginfo_t) -> bool {
    signal.si_code > 0 || !cfg!(target_os = "linux")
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
