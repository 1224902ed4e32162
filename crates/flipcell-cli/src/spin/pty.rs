//! The pty that the command writes to, and the copying of what it writes.

use std::io::{self, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{FdSetElement, FdSetIter, Timespec, fd_set_insert, fd_set_num_elements, select};
use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, FdFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions, OutputModes};

use super::LINGER;
use super::pager::Pager;

const BUFFER_BYTES: usize = 64 * 1024;
/// This many reads take more than a pty can hold.
const READS_TO_DRAIN: usize = 256;
/// The pause between looks for output after the command has ended.
const LINGER_STEP: Duration = Duration::from_millis(2);

pub struct Pty {
    our_end: OwnedFd,
    /// Held open while the command runs, so that our end never reports a hang-up, which systems do differently.
    its_end: OwnedFd,
}

impl Pty {
    /// Opens one of the real terminal's size.
    pub fn open() -> io::Result<Self> {
        let our_end = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        rustix::io::fcntl_setfd(&our_end, FdFlags::CLOEXEC)?;
        pty::grantpt(&our_end)?;
        pty::unlockpt(&our_end)?;
        let name = pty::ptsname(&our_end, Vec::new())?;
        let its_end = rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?;
        rustix::fs::fcntl_setfl(&our_end, OFlags::NONBLOCK)?;

        // The real terminal will turn newlines into returns, and once is enough.
        let mut modes = termios::tcgetattr(&its_end)?;
        modes.output_modes.remove(OutputModes::OPOST);
        termios::tcsetattr(&its_end, OptionalActions::Now, &modes)?;
        copy_size(&its_end);
        Ok(Self { our_end, its_end })
    }

    /// Another handle on the command's end.
    pub fn its_end(&self) -> io::Result<OwnedFd> {
        self.its_end.try_clone()
    }

    /// Copies the output until the other end of the pipe `ended` is closed, and then what is left.
    pub fn copy_until(self, ended: OwnedFd, mut to: impl Write) {
        let Self { our_end, its_end } = self;
        let mut buffer = vec![0; BUFFER_BYTES];
        let mut copy_some = || -> rustix::io::Result<usize> {
            let count = rustix::io::read(&our_end, &mut buffer[..])?;
            // If the terminal has gone, the command is told by the hang-up signal.
            _ = to.write_all(&buffer[..count]);
            Ok(count)
        };

        let mut pager = Pager::default();
        while !wait_for_end_or_output(&ended, &our_end, pager.patience()) {
            _ = copy_some();
            pager.serve(&its_end, &our_end);
        }
        drop(pager);

        // The command's own output is copied whole, however slow the terminal is.
        for _ in 0..READS_TO_DRAIN {
            if matches!(copy_some(), Ok(0) | Err(_)) {
                break;
            }
        }
        drop(its_end);

        let start = Instant::now();
        while start.elapsed() < LINGER {
            match copy_some() {
                Ok(1..) => {}
                Err(Errno::AGAIN | Errno::INTR) => std::thread::sleep(LINGER_STEP),
                // Nobody has the other end open.
                Ok(0) | Err(_) => return,
            }
        }
        // What it has left running may write at any time, and would fail if nobody were reading.
        _ = rustix::fs::fcntl_setfl(&our_end, OFlags::empty());
        _ = Command::new("cat").stdin(our_end).stderr(Stdio::null()).spawn();
    }
}

/// Gives a pty the size of the real terminal.
pub fn copy_size(to: &OwnedFd) {
    if let Ok(size) = termios::tcgetwinsize(io::stdout()) {
        _ = termios::tcsetwinsize(to, size);
    }
}

/// Waits until either can be read, and says whether `ended` can.
///
/// It uses `select`, because on macOS `poll` refuses terminals, and `FIONREAD` counts a pty's input, not its output.
#[allow(unsafe_code, reason = "`select` has no safe interface")]
fn wait_for_end_or_output(ended: &OwnedFd, output: &OwnedFd, timeout: Duration) -> bool {
    let ended = ended.as_raw_fd();
    let output = output.as_raw_fd();
    let bound = ended.max(output) + 1;
    let mut readable = vec![FdSetElement::default(); fd_set_num_elements(2, bound)];
    fd_set_insert(&mut readable, ended);
    fd_set_insert(&mut readable, output);
    let timeout = Timespec::try_from(timeout).ok();
    // SAFETY: both descriptors are borrowed, and so stay open for the call.
    let result = unsafe { select(bound, Some(&mut readable), None, None, timeout.as_ref()) };
    // When a signal interrupts the call, the set is left as it was given.
    result.is_ok() && FdSetIter::new(&readable).any(|fd| fd == ended)
}
