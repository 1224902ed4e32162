//! Passes keys on to a command that awaits them on its pty, as pagers and password prompts do.
//!
//! All others stay in the real terminal, for the command's standard input or, after it, for the shell.

use std::collections::VecDeque;
use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, getpgrp};
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

use super::readers;
use super::wait::is_readable;

/// A key that the command has not taken from the real terminal in this time may be one that it awaits on its pty.
const UNCLAIMED: Duration = Duration::from_millis(25);
/// For how long after output a prompt is likely, and the command's modes are watched closely.
const ALERT: Duration = Duration::from_secs(1);
/// How often they are looked at otherwise, and how often a line that nobody wanted is offered again.
const LOOK_EVERY: Duration = Duration::from_millis(250);
/// The longest line that a terminal holds.
const LINE_BYTES: usize = 4096;

pub struct Keyboard {
    terminal: OwnedFd,
    /// The command's session.
    session: Pid,
    /// The real terminal's modes, while they are changed.
    modes_before: Option<Termios>,
    /// When the keys that lie unread on it count as unclaimed.
    unclaimed_at: Option<Instant>,
    last_output: Instant,
    /// What the pty is about to echo, and the real terminal has echoed already.
    echo: VecDeque<u8>,
}

impl Keyboard {
    pub fn open(session: Pid) -> Option<Self> {
        let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let terminal = rustix::fs::open("/dev/tty", flags, Mode::empty()).ok()?;
        let last_output = Instant::now();
        Some(Self { terminal, session, modes_before: None, unclaimed_at: None, last_output, echo: VecDeque::new() })
    }

    /// How soon [`serve`](Self::serve) must be called again. Nothing announces a change of modes.
    pub fn patience(&self) -> Duration {
        let is_alert = self.modes_before.is_some() || self.last_output.elapsed() < ALERT;
        if is_alert { UNCLAIMED / 2 } else { LOOK_EVERY }
    }

    /// The command's output, without a second echo.
    pub fn without_echo<'a>(&mut self, output: &'a [u8]) -> &'a [u8] {
        if output.is_empty() {
            return output;
        }
        self.last_output = Instant::now();
        let echoed = output.iter().zip(&self.echo).take_while(|(byte, expected)| byte == expected).count();
        if echoed == output.len() {
            self.echo.drain(..echoed);
        } else {
            self.echo.clear();
        }
        &output[echoed..]
    }

    /// Follows the modes that the command has set on its pty, and passes on the keys that it awaits there.
    pub fn serve(&mut self, its_end: &OwnedFd, our_end: &OwnedFd) {
        let Ok(its_modes) = termios::tcgetattr(its_end) else { return };
        if termios::tcgetpgrp(&self.terminal) != Ok(getpgrp()) {
            return;
        }
        let wants_keys = !its_modes.local_modes.contains(LocalModes::ICANON | LocalModes::ECHO);
        if wants_keys {
            self.take_single_keys(&its_modes);
        } else {
            self.restore();
        }
        if !self.has_unclaimed_keys() {
            return;
        }
        // Whole lines go one at a time, so that no more are taken from the shell than the command reads.
        let is_taken = || !is_readable(its_end.as_fd(), Duration::ZERO);
        if !(wants_keys || (is_taken() && readers::may_be_reading(self.session))) {
            self.unclaimed_at = Some(Instant::now() + LOOK_EVERY);
            return;
        }
        self.unclaimed_at = None;
        let mut buffer = [0; LINE_BYTES];
        let Ok(count) = rustix::io::read(&self.terminal, &mut buffer) else { return };
        if !wants_keys {
            self.echo.extend(&buffer[..count]);
        }
        let end_of_file = [its_modes.special_codes[SpecialCodeIndex::VEOF]];
        _ = rustix::io::write(our_end, if count == 0 { &end_of_file } else { &buffer[..count] });
    }

    fn has_unclaimed_keys(&mut self) -> bool {
        if !is_readable(self.terminal.as_fd(), Duration::ZERO) {
            self.unclaimed_at = None;
            return false;
        }
        *self.unclaimed_at.get_or_insert(Instant::now() + UNCLAIMED) <= Instant::now()
    }

    /// This is done each time, since a shell sets its own modes while the job is stopped.
    fn take_single_keys(&mut self, its_modes: &Termios) {
        let Ok(mut modes) = termios::tcgetattr(&self.terminal) else { return };
        if !modes.local_modes.contains(LocalModes::ICANON) {
            return;
        }
        self.modes_before.get_or_insert_with(|| modes.clone());
        modes.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO);
        modes.local_modes.set(LocalModes::ISIG, its_modes.local_modes.contains(LocalModes::ISIG));
        modes.input_modes.set(InputModes::ICRNL, its_modes.input_modes.contains(InputModes::ICRNL));
        modes.special_codes[SpecialCodeIndex::VMIN] = 1;
        _ = termios::tcsetattr(&self.terminal, OptionalActions::Now, &modes);
    }

    fn restore(&mut self) {
        if let Some(modes) = self.modes_before.take() {
            _ = termios::tcsetattr(&self.terminal, OptionalActions::Now, &modes);
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.restore();
    }
}
