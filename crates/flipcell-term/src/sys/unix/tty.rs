//! The terminal device on Linux, macOS and the BSDs.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::time::Duration;

use flipcell_core::geom::Size;
use rustix::event::Timespec;
use rustix::fs::{FlockOperation, Mode, OFlags};
use rustix::io::Errno;
use rustix::termios::{self, LocalModes, OptionalActions, QueueSelector, SpecialCodeIndex, Termios};

use super::activity::Activity;
use super::{Watchdog, signals};

/// The bytes that a terminal which is ready for output takes without blocking.
const SURELY_FITS: usize = 1024;
/// The first descriptor that is not a standard stream's.
const FIRST_FREE_DESCRIPTOR: i32 = 3;
/// Reading this many bytes never takes part of what follows a sequence.
pub const SMALLEST_READ: usize = 1;
/// How often the terminal must be looked at beside a docked picture, unless the system tells of what happens to it.
pub const LOOK_EVERY: Option<Duration> = Activity::LOOK_EVERY;

type Modes = Termios;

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

/// Every Unix terminal obeys escape sequences.
pub fn allow_escapes(_: Stream) {}

pub fn size(stream: Stream) -> Option<Size> {
    termios::tcgetwinsize(stream.fd()).ok().map(|size| Size::new(size.ws_col, size.ws_row))
}

/// A cell's width and height in pixels, which are zero if the terminal does not say.
pub fn cell_size(stream: Stream) -> (u16, u16) {
    let per_cell = |pixels: u16, cells: u16| pixels.checked_div(cells).unwrap_or(0);
    let size = termios::tcgetwinsize(stream.fd());
    size.map_or((0, 0), |size| (per_cell(size.ws_xpixel, size.ws_col), per_cell(size.ws_ypixel, size.ws_row)))
}

/// The terminal that a stream goes to. Keys are read from it too, so it does not matter what stdin is.
pub struct Tty {
    fd: OwnedFd,
    saved: Termios,
    /// The device could not be opened again, so this is the stream's own descriptor, which may block.
    shared: bool,
    /// It is there beside a docked picture.
    activity: Option<Activity>,
}

impl Tty {
    pub fn open(stream: Stream) -> io::Result<Self> {
        // A descriptor of our own can be non-blocking without the shell's becoming so.
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let own =
            termios::ttyname(stream.fd(), Vec::new()).and_then(|name| rustix::fs::open(name, flags, Mode::empty()));
        let shared = own.is_err();
        let fd = own.or_else(|_| rustix::io::fcntl_dupfd_cloexec(stream.fd(), FIRST_FREE_DESCRIPTOR))?;
        signals::wake_ups()?;
        Ok(Self { saved: termios::tcgetattr(&fd)?, fd, shared, activity: None })
    }

    /// Makes ready for a docked picture. Returns false if another process has one here.
    pub fn reserve_dock(&mut self) -> io::Result<bool> {
        if !self.shared {
            if rustix::fs::flock(&self.fd, FlockOperation::NonBlockingLockExclusive) == Err(Errno::WOULDBLOCK) {
                return Ok(false);
            }
            // Nobody else's text can come in the middle of a write that blocks.
            rustix::fs::fcntl_setfl(&self.fd, OFlags::empty())?;
        }
        self.activity = Some(Activity::watch(self.fd.as_fd())?);
        Ok(true)
    }

    /// A forked child has the lock too, so closing the descriptor would not do.
    pub fn release_dock(&self) {
        if self.activity.is_some() && !self.shared {
            _ = rustix::fs::flock(&self.fd, FlockOperation::Unlock);
        }
    }

    pub fn start_watchdog(stream: Stream) -> Option<Watchdog> {
        Watchdog::start(stream.fd()).ok()
    }

    /// Whether anyone is known to have written, or changed the modes, since the last call.
    pub fn take_activity(&self) -> bool {
        self.activity.as_ref().is_some_and(Activity::take)
    }

    /// The same, and it is still there to be taken.
    pub fn has_activity(&self) -> bool {
        let descriptor = self.activity.as_ref().and_then(Activity::descriptor);
        descriptor.is_some_and(|descriptor| ready(&[descriptor], Wanted::Input, Some(Duration::ZERO)))
    }

    /// Whether someone has turned line editing off, as editors, pagers and menus do.
    pub fn gives_single_keys(&self) -> bool {
        termios::tcgetattr(&self.fd).is_ok_and(|modes| !modes.local_modes.contains(LocalModes::ICANON))
    }

    /// Has a child that may have drawn on the whole screen draw again, as it does for a resize.
    pub fn ask_child_to_repaint(&self) {
        use rustix::process::{self, Signal, WaitId, WaitIdOptions};

        let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        if process::waitid(WaitId::All, only_look).is_ok()
            && let Ok(foreground) = termios::tcgetpgrp(&self.fd)
        {
            _ = process::kill_process_group(foreground, Signal::WINCH);
        }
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

    /// Turns echo on or off, and returns whether that changed it. Every other mode stays as it is now, and so does
    /// this one if the program reads single keys.
    pub fn set_echo(&self, is_on: bool) -> bool {
        let Some(mut modes) = self.modes_for_lines().filter(|_| self.is_ours()) else { return false };
        let was_on = modes.local_modes.contains(LocalModes::ECHO);
        modes.local_modes.set(LocalModes::ECHO, is_on);
        was_on != is_on && self.set(&modes).is_ok()
    }

    fn modes_for_lines(&self) -> Option<Modes> {
        termios::tcgetattr(&self.fd).ok().filter(|modes| modes.local_modes.contains(LocalModes::ICANON))
    }

    /// Whether keys that have been read can be put back. Since 6.2, Linux can be set to refuse that.
    #[allow(unsafe_code, reason = "TIOCSTI has no safe interface")]
    fn can_put_keys_back(&self) -> bool {
        // SAFETY: the system checks the pointer, after it has checked the permission.
        unsafe { libc::ioctl(self.fd.as_raw_fd(), libc::TIOCSTI as _, std::ptr::null::<u8>()) };
        io::Error::last_os_error().raw_os_error() == Some(libc::EFAULT)
    }

    /// Lets a reply be read unseen, and gives the modes from before. It declines if input is waiting or being read,
    /// or if a key could be lost.
    pub fn start_listening(&self) -> Option<Modes> {
        // On Linux, even a read of nothing has to wait its turn behind another reader.
        let is_being_read = || !self.shared && rustix::io::read(&self.fd, &mut [0; 0]) == Err(Errno::AGAIN);
        if !self.is_ours() || is_being_read() || !self.can_put_keys_back() {
            return None;
        }
        let before = self.modes_for_lines()?;
        let mut listening = before.clone();
        listening.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO);
        listening.special_codes[SpecialCodeIndex::VMIN] = 1;
        listening.special_codes[SpecialCodeIndex::VTIME] = 0;
        // Half a typed line shows as input only once the terminal has stopped waiting for whole ones.
        if self.wait_readable(Duration::ZERO) || self.set(&listening).is_err() {
            return None;
        }
        if self.wait_readable(Duration::ZERO) {
            _ = self.set(&before);
            return None;
        }
        Some(before)
    }

    /// Puts back the modes, and the keys that were typed before the reply came.
    #[allow(unsafe_code, reason = "TIOCSTI has no safe interface")]
    pub fn stop_listening(&self, modes: &Modes, mut typed: Vec<u8>) {
        // Later keys must go back after them.
        let mut later = [0; SURELY_FITS];
        if !typed.is_empty() {
            let count = self.read(&mut later).unwrap_or(0);
            typed.extend_from_slice(&later[..count]);
        }
        _ = self.set(modes);
        for byte in typed {
            // SAFETY: the request reads one byte, from a live local.
            unsafe { libc::ioctl(self.fd.as_raw_fd(), libc::TIOCSTI as _, &raw const byte) };
        }
    }

    pub fn set_as_found(&self) -> io::Result<()> {
        self.set(&self.saved)
    }

    fn set(&self, modes: &Termios) -> io::Result<()> {
        Ok(termios::tcsetattr(&self.fd, OptionalActions::Now, modes)?)
    }

    /// Writes as much as fits without waiting, which may be nothing. Beside a docked picture, a write that `may_wait`
    /// writes nothing or waits for all of it.
    pub fn write(&self, bytes: &[u8], may_wait: bool) -> io::Result<usize> {
        let is_docked = self.activity.is_some();
        if (self.shared || is_docked) && !self.is_writable() {
            return Ok(0);
        }
        let most = if self.shared && !(is_docked && may_wait) { SURELY_FITS } else { usize::MAX };
        // A dock's own descriptor blocks, and the queue may hold more of another thread's text than will ever fit.
        let stops_blocking = is_docked && !may_wait && !self.shared;
        if stops_blocking {
            rustix::fs::fcntl_setfl(&self.fd, OFlags::NONBLOCK)?;
        }
        let written = rustix::io::write(&self.fd, &bytes[..bytes.len().min(most)]);
        if stops_blocking {
            rustix::fs::fcntl_setfl(&self.fd, OFlags::empty())?;
        }
        match written {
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

    /// It is not while the terminal is behind, or while someone else is in the middle of a write.
    pub fn is_writable(&self) -> bool {
        ready(&[self.fd.as_fd()], Wanted::Output, Some(Duration::ZERO))
    }

    pub fn wait_writable(&self, timeout: Duration) {
        ready(&[self.fd.as_fd()], Wanted::Output, Some(timeout));
    }

    pub fn wait_readable(&self, timeout: Duration) -> bool {
        ready(&[self.fd.as_fd()], Wanted::Input, Some(timeout))
    }

    /// Sleeps until there is a signal, a wake-up, [activity](Self::take_activity) or, if `reads`, input.
    pub fn wait(&self, reads: bool, timeout: Option<Duration>) {
        let Ok(signals) = signals::wake_ups() else { return };
        let mut watched = vec![signals];
        watched.extend(reads.then(|| self.fd.as_fd()));
        watched.extend(self.activity.as_ref().and_then(Activity::descriptor));
        ready(&watched, Wanted::Input, timeout);
    }

    /// Throws away output that the terminal has not taken.
    pub fn discard_output(&self) {
        _ = termios::tcflush(&self.fd, QueueSelector::OFlush);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Input,
    Output,
}

#[cfg(not(target_vendor = "apple"))]
fn ready(fds: &[BorrowedFd<'_>], wanted: Wanted, timeout: Option<Duration>) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};

    let flags = if wanted == Wanted::Output { PollFlags::OUT } else { PollFlags::IN };
    let mut polled: Vec<PollFd<'_>> = fds.iter().map(|fd| PollFd::new(fd, flags)).collect();
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    poll(&mut polled, timeout.as_ref()).is_ok_and(|count| count > 0)
}

/// On macOS, `poll` and `kqueue` refuse terminals.
#[cfg(target_vendor = "apple")]
#[allow(unsafe_code, reason = "`select` has no safe interface")]
fn ready(fds: &[BorrowedFd<'_>], wanted: Wanted, timeout: Option<Duration>) -> bool {
    use rustix::event::{FdSetElement, fd_set_insert, fd_set_num_elements, select};

    let bound = fds.iter().map(AsRawFd::as_raw_fd).max().unwrap_or(0) + 1;
    let mut set = vec![FdSetElement::default(); fd_set_num_elements(fds.len(), bound)];
    for fd in fds {
        fd_set_insert(&mut set, fd.as_raw_fd());
    }
    let (reads, writes) = match wanted {
        Wanted::Input => (Some(&mut set[..]), None),
        Wanted::Output => (None, Some(&mut set[..])),
    };
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    // SAFETY: every descriptor in the set is borrowed, and so stays open for the call.
    unsafe { select(bound, reads, writes, None, timeout.as_ref()) }.is_ok_and(|count| count > 0)
}
