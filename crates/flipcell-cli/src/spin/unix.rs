//! Runs the command with a pty for its output.
//!
//! It keeps our stdin, process group and controlling terminal, so keys, prompts and Ctrl-C reach it directly.

use std::io::{self, IsTerminal, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitCode, ExitStatus};

use flipcell::Show;
use flipcell::term::Terminal;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions, OutputModes};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGWINCH};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;

/// Where nothing moves there is nothing to do but become the command. It returns only if that fails.
pub fn step_aside(mut command: Command, terminal: &Terminal, show: &Show) -> io::Result<Running> {
    if terminal.is_terminal() {
        _ = terminal.print(show);
    }
    Err(command.exec())
}

pub struct Running {
    child: Child,
    output: OwnedFd,
    /// Held open so that the output never reports a hang-up, which systems do differently.
    its_end: OwnedFd,
    signals: SignalDelivery<UnixStream, WithRawSiginfo>,
}

impl Running {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let output = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        rustix::io::fcntl_setfd(&output, rustix::io::FdFlags::CLOEXEC)?;
        pty::grantpt(&output).and_then(|()| pty::unlockpt(&output))?;
        let its_end = rustix::fs::open(
            pty::ptsname(&output, Vec::new())?,
            OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC,
            Mode::empty(),
        )?;
        rustix::fs::fcntl_setfl(&output, OFlags::NONBLOCK)?;
        // The real terminal will turn newlines into returns, and once is enough.
        let mut modes = termios::tcgetattr(&its_end)?;
        modes.output_modes.remove(OutputModes::OPOST);
        termios::tcsetattr(&its_end, OptionalActions::Now, &modes)?;
        copy_size(&its_end);

        let (read, write) = UnixStream::pair()?;
        let caught = [SIGCHLD, SIGWINCH, SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2];
        let signals = SignalDelivery::with_pipe(read, write, WithRawSiginfo, caught)?;
        if io::stderr().is_terminal() {
            command.stderr(its_end.try_clone()?);
        }
        Ok(Self { child: command.stdout(its_end.try_clone()?).spawn()?, output, its_end, signals })
    }

    /// Copies its output until it has ended. Processes that it leaves behind are not waited for.
    pub fn relay(mut self, mut to: impl Write) -> io::Result<ExitStatus> {
        let mut buffer = vec![0; 1 << 16];
        loop {
            let status = self.child.try_wait()?;
            if status.is_none() {
                self.wait_for_news();
                self.pass_signals_on();
            }
            // After the end, this is more than the pty can have been holding.
            for _ in 0..if status.is_some() { 256 } else { 1 } {
                let Ok(count @ 1..) = rustix::io::read(&self.output, &mut buffer[..]) else { break };
                // If the terminal has gone, the command is told by the hang-up signal.
                _ = to.write_all(&buffer[..count]);
            }
            if let Some(status) = status {
                return Ok(status);
            }
        }
    }

    fn wait_for_news(&self) {
        // On macOS `poll` refuses terminals, so there the output is looked at often instead.
        let is_apple = cfg!(target_vendor = "apple");
        if is_apple && rustix::io::ioctl_fionread(&self.output).is_ok_and(|waiting| waiting > 0) {
            return;
        }
        let mut both = [PollFd::new(self.signals.get_read(), PollFlags::IN), PollFd::new(&self.output, PollFlags::IN)];
        _ = poll(
            &mut both[..if is_apple { 1 } else { 2 }],
            is_apple.then_some(&Timespec { tv_sec: 0, tv_nsec: 5_000_000 }),
        );
    }

    fn pass_signals_on(&mut self) {
        for origin in self.signals.pending() {
            let signal = match origin.si_signo {
                SIGCHLD => continue,
                SIGWINCH => {
                    copy_size(&self.its_end);
                    continue;
                }
                // What a key sent has reached the command already.
                SIGINT | SIGQUIT if is_from_key(origin.si_code) => continue,
                number => Signal::from_named_raw(number),
            };
            signal.map(|signal| rustix::process::kill_process(Pid::from_child(&self.child), signal));
        }
    }
}

/// Linux marks what the kernel sent with a positive code. Elsewhere that cannot be told, and a key is likelier.
fn is_from_key(code: i32) -> bool {
    code > 0 || !cfg!(target_os = "linux")
}

fn copy_size(to: &OwnedFd) {
    _ = termios::tcgetwinsize(io::stdout()).and_then(|size| termios::tcsetwinsize(to, size));
}

pub fn exit_as(status: ExitStatus) -> flipcell::Result<ExitCode> {
    if let Some(signal) = status.signal() {
        _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    Ok(ExitCode::from(status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(1) as u8))
}
