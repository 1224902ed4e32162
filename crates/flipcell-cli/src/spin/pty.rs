//! The pty that the command writes to, and the copying of what it writes.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, FdFlags};
use rustix::process::Pid;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions, OutputModes};

use super::LINGER;
use super::keyboard::Keyboard;
use super::wait::readable;

const BUFFER_BYTES: usize = 64 * 1024;
/// This many reads take more than a pty can hold.
const READS_TO_DRAIN: usize = 256;
/// The pause between looks for output after the command has ended.
const LINGER_STEP: Duration = Duration::from_millis(2);
/// The longest wait for output where there is no keyboard to serve.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub struct Pty {
    name: OsString,
    our_end: OwnedFd,
    /// Held open while the command runs, so that our end never reports a hang-up, which systems do differently.
    its_end: OwnedFd,
}

/// What another thread may do with a pty.
pub struct Window(OwnedFd);

/// The real terminal: standard output, or else standard error.
pub fn screen() -> BorrowedFd<'static> {
    if io::stdout().is_terminal() { rustix::stdio::stdout() } else { rustix::stdio::stderr() }
}

impl Pty {
    /// Opens one of the real terminal's size.
    pub fn open() -> io::Result<Self> {
        let our_end = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        rustix::io::fcntl_setfd(&our_end, FdFlags::CLOEXEC)?;
        pty::grantpt(&our_end)?;
        pty::unlockpt(&our_end)?;
        let name = OsString::from_vec(pty::ptsname(&our_end, Vec::new())?.into_bytes());
        let its_end = rustix::fs::open(&name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?;
        rustix::fs::fcntl_setfl(&our_end, OFlags::NONBLOCK)?;

        // The real terminal will turn newlines into returns, and once is enough.
        let mut modes = termios::tcgetattr(&its_end)?;
        modes.output_modes.remove(OutputModes::OPOST);
        termios::tcsetattr(&its_end, OptionalActions::Now, &modes)?;
        let pty = Self { name, our_end, its_end };
        pty.window()?.copy_size();
        Ok(pty)
    }

    pub fn name(&self) -> &OsStr {
        &self.name
    }

    /// Another handle on the command's end.
    pub fn its_end(&self) -> io::Result<OwnedFd> {
        self.its_end.try_clone()
    }

    pub fn window(&self) -> io::Result<Window> {
        self.our_end.try_clone().map(Window)
    }

    /// Copies the output of a session until the other end of the pipe `ended` is closed, and then what is left.
    pub fn copy_until(self, session: Pid, ended: BorrowedFd<'_>, mut to: impl Write) {
        let Self { our_end, its_end, .. } = self;
        let mut buffer = vec![0; BUFFER_BYTES];
        let mut keyboard = Keyboard::open(session);
        let mut copy_some = |keyboard: &mut Option<Keyboard>, its_end: Option<&OwnedFd>| {
            let read = rustix::io::read(&our_end, &mut buffer[..]);
            let mut output = &buffer[..read.unwrap_or(0)];
            if let Some(keyboard) = keyboard {
                output = keyboard.without_echo(output);
                // Typing must be hidden before a password's prompt shows.
                if let Some(its_end) = its_end {
                    keyboard.serve(its_end, &our_end);
                }
            }
            // If the terminal has gone, the command is told by the hang-up signal.
            if !output.is_empty() {
                _ = to.write_all(output);
            }
            read
        };

        let patience = |keyboard: &Option<Keyboard>| keyboard.as_ref().map_or(LONGEST_WAIT, Keyboard::patience);
        while let [false, _] = readable([ended, our_end.as_fd()], patience(&keyboard)) {
            _ = copy_some(&mut keyboard, Some(&its_end));
        }
        // The command's own output is copied whole, however slow the terminal is.
        for _ in 0..READS_TO_DRAIN {
            if matches!(copy_some(&mut keyboard, None), Ok(0) | Err(_)) {
                break;
            }
        }
        drop(keyboard);
        drop(its_end);

        let start = Instant::now();
        while start.elapsed() < LINGER {
            match copy_some(&mut None, None) {
                Ok(1..) => {}
                Err(Errno::AGAIN | Errno::INTR) => std::thread::sleep(LINGER_STEP),
                // Nobody has the other end open.
                Ok(0) | Err(_) => return,
            }
        }
        // What it has left running may write at any time, and would fail if nobody were reading.
        _ = rustix::fs::fcntl_setfl(&our_end, OFlags::empty());
        if let Ok(screen) = screen().try_clone_to_owned() {
            _ = Command::new("cat").stdin(our_end).stdout(screen).stderr(Stdio::null()).spawn();
        }
    }
}

impl Window {
    /// Gives it the size of the real terminal. The system tells the command.
    pub fn copy_size(&self) {
        if let Ok(size) = termios::tcgetwinsize(screen()) {
            _ = termios::tcsetwinsize(&self.0, size);
        }
    }

    /// The process group that a key's signal would go to.
    pub fn foreground(&self) -> Option<Pid> {
        termios::tcgetpgrp(&self.0).ok()
    }
}
