//! Runs the command with a pty for its output.
//!
//! It keeps our stdin, process group and controlling terminal, so keys, prompts and Ctrl-C reach it directly.

use std::io::{self, IsTerminal, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitCode, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::process::{Pid, Signal};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions, OutputModes};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGWINCH};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;

use super::pager::Pager;

const STOPPERS: [i32; 4] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT];
/// How long processes that outlive the command, such as a `tee`, have to finish before the last picture is drawn.
const LINGER: Duration = Duration::from_millis(500);

/// Where nothing moves there is nothing to do but become the command. It returns only if that fails.
pub fn step_aside(mut command: Command) -> io::Result<Running> {
    Err(command.exec())
}

pub struct Running {
    child: Child,
    output: OwnedFd,
    /// Held open while the command runs, so that the output never reports a hang-up, which systems do differently.
    its_end: OwnedFd,
    signals: SignalsInfo<WithRawSiginfo>,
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

        let signals = SignalsInfo::new(stoppers().chain([SIGCHLD, SIGWINCH, SIGUSR1, SIGUSR2]))?;
        if io::stderr().is_terminal() {
            command.stderr(its_end.try_clone()?);
        }
        Ok(Self { child: command.stdout(its_end.try_clone()?).spawn()?, output, its_end, signals })
    }

    /// Copies its output until it has ended. That is done on a thread, so that signals work while it is blocked.
    pub fn relay(self, to: impl Write + Send + 'static) -> io::Result<ExitStatus> {
        let Self { mut child, output, its_end, mut signals } = self;
        let ((ended, end), (post, copied)) = (io::pipe()?, mpsc::channel::<()>());
        let window = its_end.try_clone()?;
        std::thread::Builder::new().spawn(move || {
            copy(output, its_end, ended.into(), to);
            drop(post);
        })?;
        let mut stopper = None;
        let status = loop {
            match child.try_wait()? {
                Some(status) => break status,
                None => signals
                    .wait()
                    .for_each(|origin| stopper = pass_on(origin.si_signo, origin.si_code, &child, &window).or(stopper)),
            }
        };
        drop((window, end));
        // Output that nobody reads must not keep a program alive that has been asked to stop.
        while copied.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
            let late = signals.pending().map(|origin| origin.si_signo).find(|number| STOPPERS.contains(number));
            stopper.or(late).map(signal_hook::low_level::emulate_default_handler);
        }
        for number in stoppers() {
            signal_hook::flag::register_conditional_default(number, Arc::new(true.into()))?;
        }
        Ok(status)
    }
}

/// The signals that ask for an end, but for those that we were told to ignore, which the command must inherit.
#[allow(unsafe_code, reason = "signal dispositions have no safe interface")]
fn stoppers() -> impl Iterator<Item = i32> {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills it in.
    STOPPERS.into_iter().filter(|&number| unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(number, std::ptr::null(), &mut current);
        current.sa_sigaction != libc::SIG_IGN
    })
}

/// Gives a signal to the command, and returns its number if it asks for an end.
fn pass_on(signal: i32, code: i32, child: &Child, window: &OwnedFd) -> Option<i32> {
    match signal {
        SIGCHLD => {}
        // It has had this one too, but may have looked at its size before that was copied.
        SIGWINCH => {
            copy_size(window);
            _ = rustix::process::kill_process(Pid::from_child(child), Signal::WINCH);
        }
        // What a key sent has reached the command already.
        SIGINT | SIGQUIT if is_from_key(code) => {}
        number => _ = rustix::process::kill_process(Pid::from_child(child), Signal::from_named_raw(number)?),
    }
    Some(signal).filter(|number| STOPPERS.contains(number))
}

/// Copies the output until `ended` is closed, and then what is left.
fn copy(output: OwnedFd, its_end: OwnedFd, ended: OwnedFd, mut to: impl Write) {
    let (mut buffer, mut pager) = (vec![0; 1 << 16], Pager::default());
    // If the terminal has gone, the command is told by the hang-up signal.
    let mut pass = || rustix::io::read(&output, &mut buffer[..]).inspect(|&count| _ = to.write_all(&buffer[..count]));
    while !is_readable(&ended, &output, pager.patience()) {
        _ = pass();
        pager.serve(&its_end, &output);
    }
    drop(pager);
    // This is more than the pty can have been holding.
    (0..256).take_while(|_| pass().is_ok_and(|count| count > 0)).for_each(drop);
    drop(its_end);

    let start = Instant::now();
    while start.elapsed() < LINGER {
        match pass() {
            Err(Errno::AGAIN | Errno::INTR) => std::thread::sleep(Duration::from_millis(2)),
            Ok(1..) => {}
            _ => return,
        }
    }
    // What it has left running may write at any time, and would fail if nobody were reading.
    _ = rustix::fs::fcntl_setfl(&output, OFlags::empty());
    _ = Command::new("cat").stdin(output).stderr(Stdio::null()).spawn();
}

/// Waits until either can be read, and says whether `first` can.
fn is_readable(first: &OwnedFd, second: &OwnedFd, mut timeout: Duration) -> bool {
    // On macOS `poll` refuses terminals, so there the second is looked at often instead.
    let is_apple = cfg!(target_vendor = "apple");
    if is_apple {
        let is_waiting = rustix::io::ioctl_fionread(second).is_ok_and(|waiting| waiting > 0);
        timeout = Duration::from_millis(if is_waiting { 0 } else { 5 });
    }
    let mut both = [PollFd::new(first, PollFlags::IN), PollFd::new(second, PollFlags::IN)];
    _ = poll(&mut both[..if is_apple { 1 } else { 2 }], Timespec::try_from(timeout).ok().as_ref());
    !both[0].revents().is_empty()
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
