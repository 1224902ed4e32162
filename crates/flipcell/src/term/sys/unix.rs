//! The terminal device and signals on Linux, macOS and the BSDs.
#![allow(unsafe_code, reason = "signal dispositions, `atexit` and `select` have no safe interface")]

use std::ffi::c_int;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use rustix::event::Timespec;
use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, FdFlags};
use rustix::termios::{self, LocalModes, OptionalActions, QueueSelector, Termios};

use super::guard::{Signal, lock};
use crate::geom::Size;

#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Stdout,
    Stderr,
}

impl Stream {
    fn fd(self) -> BorrowedFd<'static> {
        if matches!(self, Self::Stdout) { rustix::stdio::stdout() } else { rustix::stdio::stderr() }
    }
}

pub fn size(stream: Stream) -> Option<Size> {
    termios::tcgetwinsize(stream.fd()).ok().map(|size| Size::new(size.ws_col, size.ws_row))
}

/// The terminal that a stream goes to. Keys are read from it too, so it does not matter what stdin is.
pub struct Tty {
    fd: OwnedFd,
    saved: Termios,
    /// The device could not be opened again, so this is the stream's own descriptor, which may block.
    shared: bool,
}

impl Tty {
    pub fn open(stream: Stream) -> io::Result<Self> {
        // A descriptor of our own can be non-blocking without the shell's becoming so.
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let own =
            termios::ttyname(stream.fd(), Vec::new()).and_then(|name| rustix::fs::open(name, flags, Mode::empty()));
        let shared = own.is_err();
        let fd = own.or_else(|_| rustix::io::fcntl_dupfd_cloexec(stream.fd(), 3))?;
        signal_pipe()?;
        Ok(Self { saved: termios::tcgetattr(&fd)?, fd, shared })
    }

    /// Whether changing the terminal's modes is ours to do. From the background it would stop the process.
    pub fn is_ours(&self) -> bool {
        termios::tcgetpgrp(&self.fd).map_or(true, |group| group == rustix::process::getpgrp())
    }

    /// A shell's job leads its group. A program under `timeout` is outside the foreground too, but is meant to show.
    pub fn is_in_background(&self) -> bool {
        !self.is_ours() && rustix::process::getpgrp() == rustix::process::getpid()
    }

    pub fn set_raw(&self) -> io::Result<()> {
        let mut raw = self.saved.clone();
        raw.make_raw();
        self.set(&raw)
    }

    /// Stops typing from being echoed. It is still queued for whoever reads next.
    pub fn set_quiet(&self) -> io::Result<()> {
        let mut quiet = self.saved.clone();
        quiet.local_modes.remove(LocalModes::ECHO);
        self.set(&quiet)
    }

    pub fn set_as_found(&self) -> io::Result<()> {
        self.set(&self.saved)
    }

    fn set(&self, modes: &Termios) -> io::Result<()> {
        Ok(termios::tcsetattr(&self.fd, OptionalActions::Now, modes)?)
    }

    /// Writes as much as fits without waiting, which may be nothing.
    pub fn write(&self, bytes: &[u8]) -> io::Result<usize> {
        if self.shared && !ready(&[self.fd.as_fd()], true, Some(Duration::ZERO)) {
            return Ok(0);
        }
        match rustix::io::write(&self.fd, &bytes[..bytes.len().min(if self.shared { 1024 } else { usize::MAX })]) {
            Err(Errno::AGAIN | Errno::INTR) => Ok(0),
            written => Ok(written?),
        }
    }

    /// Reads what has come, which may be nothing. A terminal that has gone is an error.
    pub fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.wait_readable(Duration::ZERO) {
            return Ok(0);
        }
        match rustix::io::read(&self.fd, buffer) {
            Ok(0) => Err(io::ErrorKind::UnexpectedEof.into()),
            Err(Errno::AGAIN | Errno::INTR) => Ok(0),
            read => Ok(read?),
        }
    }

    pub fn wait_writable(&self, timeout: Duration) {
        ready(&[self.fd.as_fd()], true, Some(timeout));
    }

    pub fn wait_readable(&self, timeout: Duration) -> bool {
        ready(&[self.fd.as_fd()], false, Some(timeout))
    }

    /// Sleeps until there is a signal, a call to [`wake`], or, if `reads`, input.
    pub fn wait(&self, reads: bool, timeout: Option<Duration>) {
        if let Ok((signals, _)) = signal_pipe() {
            ready(&[signals.as_fd(), self.fd.as_fd()][..1 + usize::from(reads)], false, timeout);
        }
    }

    /// Throws away output that the terminal has not taken.
    pub fn discard_output(&self) {
        _ = termios::tcflush(&self.fd, QueueSelector::OFlush);
    }
}

#[cfg(not(target_vendor = "apple"))]
fn ready(fds: &[BorrowedFd<'_>], to_write: bool, timeout: Option<Duration>) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};

    let wanted = if to_write { PollFlags::OUT } else { PollFlags::IN };
    let mut polled: Vec<PollFd<'_>> = fds.iter().map(|fd| PollFd::new(fd, wanted)).collect();
    poll(&mut polled, timeout.and_then(|timeout| Timespec::try_from(timeout).ok()).as_ref())
        .is_ok_and(|count| count > 0)
}

/// On macOS, `poll` and `kqueue` refuse terminals.
#[cfg(target_vendor = "apple")]
fn ready(fds: &[BorrowedFd<'_>], to_write: bool, timeout: Option<Duration>) -> bool {
    use std::os::fd::AsRawFd;

    use rustix::event::{FdSetElement, fd_set_insert, fd_set_num_elements, select};

    let bound = fds.iter().map(AsRawFd::as_raw_fd).max().unwrap_or(0) + 1;
    let mut set = vec![FdSetElement::default(); fd_set_num_elements(fds.len(), bound)];
    fds.iter().for_each(|fd| fd_set_insert(&mut set, fd.as_raw_fd()));
    let (reads, writes) = if to_write { (None, Some(&mut set[..])) } else { (Some(&mut set[..]), None) };
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    // SAFETY: every descriptor in the set is borrowed, and so stays open for the call.
    unsafe { select(bound, reads, writes, None, timeout.as_ref()) }.is_ok_and(|count| count > 0)
}

/// Handlers write their signal's number here, and a thread does the rest. It is never closed.
static SIGNAL_PIPE: OnceLock<(OwnedFd, OwnedFd)> = OnceLock::new();
/// The dispositions that [`catch_signals`] replaced.
static REPLACED: Mutex<Vec<(c_int, libc::sigaction)>> = Mutex::new(Vec::new());

fn signal_pipe() -> io::Result<&'static (OwnedFd, OwnedFd)> {
    if let Some(pipe) = SIGNAL_PIPE.get() {
        return Ok(pipe);
    }
    let pipe = rustix::pipe::pipe()?;
    for end in [&pipe.0, &pipe.1] {
        rustix::io::fcntl_setfd(end, FdFlags::CLOEXEC)?;
        rustix::fs::fcntl_setfl(end, OFlags::NONBLOCK)?;
    }
    Ok(SIGNAL_PIPE.get_or_init(|| pipe))
}

extern "C" fn on_signal(number: c_int) {
    if let Some((_, pipe)) = SIGNAL_PIPE.get() {
        _ = rustix::io::write(pipe, &[number as u8]);
    }
}

pub fn wake() {
    on_signal(0);
}

/// Catches the signals that matter to a terminal. With `politely`, those that the host handles are left to it.
pub fn catch_signals(politely: bool) {
    let mut replaced = lock(&REPLACED);
    for number in
        [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT, libc::SIGTSTP, libc::SIGCONT, libc::SIGWINCH]
    {
        // SAFETY: zeroes are a valid `sigaction`, the pointers are to live locals, and the handler only calls
        // `write`, which is safe in one.
        unsafe {
            let (mut old, mut new): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
            libc::sigaction(number, std::ptr::null(), &mut old);
            if old.sa_sigaction == libc::SIG_DFL || !(politely || old.sa_sigaction == libc::SIG_IGN) {
                (new.sa_sigaction, new.sa_flags) = (on_signal as extern "C" fn(c_int) as usize, libc::SA_RESTART);
                libc::sigaction(number, &new, std::ptr::null_mut());
                replaced.push((number, old));
            }
        }
    }
}

/// Puts back the dispositions that were there before, except where the host has since set its own.
pub fn release_signals() {
    for (number, old) in lock(&REPLACED).drain(..) {
        // SAFETY: both structures come from `sigaction` itself.
        unsafe {
            let mut current: libc::sigaction = std::mem::zeroed();
            libc::sigaction(number, std::ptr::null(), &mut current);
            if current.sa_sigaction == on_signal as extern "C" fn(c_int) as usize {
                libc::sigaction(number, &old, std::ptr::null_mut());
            }
        }
    }
}

pub fn next_signal() -> Option<Signal> {
    let mut number = [0];
    while number == [0] {
        rustix::io::read(&SIGNAL_PIPE.get()?.0, &mut number).ok()?;
    }
    Some(match number[0].into() {
        libc::SIGWINCH => Signal::Resize,
        libc::SIGTSTP => Signal::Stop,
        libc::SIGCONT => Signal::Continue,
        number => Signal::End(number),
    })
}

pub const INTERRUPT: i32 = libc::SIGINT;

/// Delivers a signal to whatever disposition it now has, which by default ends the process.
pub fn raise(number: i32) {
    // SAFETY: `raise` has no preconditions.
    unsafe { libc::raise(number) };
}

/// Stops the process, with the rest of its job if a key asked for it, and returns once it is continued.
pub fn stop(whole_job: bool) {
    if whole_job {
        // The signal may be taken by another thread, and this one must not run on before it is.
        _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
        std::thread::sleep(Duration::from_millis(30));
    } else {
        raise(libc::SIGTSTP);
    }
}

pub fn at_exit(callback: extern "C" fn()) {
    // SAFETY: the callback is a plain function, which lives as long as the program.
    unsafe { libc::atexit(callback) };
}
