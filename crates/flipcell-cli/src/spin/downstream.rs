//! Passes the command's standard output on to a pipe, while the picture is on standard error.
//!
//! What reads the pipe may write to the same terminal, as `tee` and `grep` do, or take it over, as `less` does. So the
//! picture makes way whenever output passes, and for as long as the terminal gives someone single keys.

use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::process::Command;
use std::time::{Duration, Instant};

use flipcell::term::Inline;
use rustix::fs::FileType;
use rustix::termios::{LocalModes, tcgetattr};

use super::LINGER;
use super::wait::{is_readable, readable};

/// How long the pipe's reader has to print what it was given.
const READERS_TURN: Duration = Duration::from_millis(40);
const LOOK_EVERY: Duration = Duration::from_millis(200);
/// As much as a pipe holds.
const BUFFER_BYTES: usize = 64 * 1024;

pub fn is_pipe() -> bool {
    let kind = rustix::fs::fstat(io::stdout()).map(|status| FileType::from_raw_mode(status.st_mode));
    matches!(kind, Ok(FileType::Fifo | FileType::Socket))
}

pub fn has_taken_terminal() -> bool {
    is_pipe() && tcgetattr(io::stderr()).is_ok_and(|modes| !modes.local_modes.contains(LocalModes::ICANON))
}

struct Relay<'a> {
    output: PipeReader,
    ended: BorrowedFd<'a>,
    buffer: Vec<u8>,
    /// When to leave the pipe to whatever has outlived the command.
    deadline: Option<Instant>,
    is_closed: bool,
}

/// Copies until the pipe closes, or a moment after the other end of `ended` has.
pub fn copy_until(output: PipeReader, ended: BorrowedFd<'_>, inline: &Inline) {
    let mut relay = Relay { output, ended, buffer: vec![0; BUFFER_BYTES], deadline: None, is_closed: false };
    while relay.goes_on() {
        let count = relay.read(LOOK_EVERY);
        if count > 0 || has_taken_terminal() {
            inline.suspend(|| relay.copy_while_busy(count));
        }
    }
    if !relay.is_closed {
        _ = Command::new("cat").stdin(relay.output).spawn();
    }
}

impl Relay<'_> {
    fn goes_on(&self) -> bool {
        !self.is_closed && self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }

    fn read(&mut self, patience: Duration) -> usize {
        let has_output = if self.deadline.is_some() {
            is_readable(self.output.as_fd(), patience)
        } else {
            let [has_output, has_ended] = readable([self.output.as_fd(), self.ended], patience);
            self.deadline = has_ended.then(|| Instant::now() + LINGER);
            has_output
        };
        if !has_output {
            return 0;
        }
        let count = self.output.read(&mut self.buffer).unwrap_or(0);
        self.is_closed = count == 0;
        count
    }

    fn copy_while_busy(&mut self, mut count: usize) {
        while count > 0 || (has_taken_terminal() && self.goes_on()) {
            // Closing our end in turn tells the command that its reader has gone.
            let written = io::stdout().write_all(&self.buffer[..count]).and_then(|()| io::stdout().flush());
            self.is_closed |= written.is_err();
            count = if self.goes_on() { self.read(READERS_TURN) } else { 0 };
        }
        if self.is_closed {
            std::thread::sleep(READERS_TURN);
        }
    }
}
