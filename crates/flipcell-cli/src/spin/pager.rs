//! Lets pagers and other full-screen programs have the keyboard.
//!
//! They take their output for the terminal: they set its modes, and some read keys from it too.

use std::fs::File;
use std::io::Read;
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags};
use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

/// A key that the command has not taken from the real terminal in this time is one that it awaits on its pty.
const UNCLAIMED: Duration = Duration::from_millis(25);

#[derive(Default)]
pub struct Pager {
    /// While the command wants single keys: the real terminal, and its modes from before.
    lent: Option<(File, Termios)>,
    waiting_since: Option<Instant>,
}

impl Pager {
    /// How soon [`serve`](Self::serve) must be called again. Nothing announces a change of modes.
    pub fn patience(&self) -> Duration {
        if self.lent.is_some() { UNCLAIMED / 2 } else { Duration::from_millis(500) }
    }

    pub fn serve(&mut self, its_end: &OwnedFd, our_end: &OwnedFd) {
        if termios::tcgetattr(its_end).map_or(true, |modes| modes.local_modes.contains(LocalModes::ICANON)) {
            return self.give_back();
        }
        self.lent = self.lent.take().or_else(|| {
            let terminal = File::from(
                rustix::fs::open("/dev/tty", OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty())
                    .ok()?,
            );
            termios::tcgetattr(&terminal).ok().map(|modes| (terminal, modes))
        });
        let Some((terminal, before)) = &mut self.lent else { return };
        // This is looked at each time, since a shell sets its own modes while the job is stopped.
        if termios::tcgetattr(&*terminal).is_ok_and(|modes| modes.local_modes.contains(LocalModes::ICANON)) {
            let mut keys = before.clone();
            keys.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO);
            keys.special_codes[SpecialCodeIndex::VMIN] = 1;
            _ = termios::tcsetattr(&*terminal, OptionalActions::Now, &keys);
        }
        let has_keys = rustix::io::ioctl_fionread(&*terminal).is_ok_and(|count| count > 0);
        self.waiting_since = has_keys.then(|| self.waiting_since.unwrap_or_else(Instant::now));
        if self.waiting_since.take_if(|since| since.elapsed() >= UNCLAIMED).is_some() {
            let mut keys = [0; 256];
            _ = terminal.read(&mut keys).map(|count| rustix::io::write(our_end, &keys[..count]));
        }
    }

    fn give_back(&mut self) {
        if let Some((terminal, before)) = self.lent.take() {
            _ = termios::tcsetattr(terminal, OptionalActions::Now, &before);
        }
    }
}

impl Drop for Pager {
    fn drop(&mut self) {
        self.give_back();
    }
}
