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
/// How often a silent command's modes are looked at.
const LOOK_EVERY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Pager {
    /// The real terminal, while the command wants single keys.
    keyboard: Option<Keyboard>,
    /// Since when keys have lain unread on it.
    waiting_since: Option<Instant>,
}

impl Pager {
    /// How soon [`serve`](Self::serve) must be called again. Nothing announces a change of modes.
    pub fn patience(&self) -> Duration {
        if self.keyboard.is_some() { UNCLAIMED / 2 } else { LOOK_EVERY }
    }

    /// Follows the modes that the command has set on its pty, and passes on the keys that it awaits there.
    pub fn serve(&mut self, its_end: &OwnedFd, our_end: &OwnedFd) {
        let wants_single_keys = termios::tcgetattr(its_end).is_ok_and(|modes| !reads_lines(&modes));
        if !wants_single_keys {
            self.keyboard = None;
            return;
        }
        if self.keyboard.is_none() {
            self.keyboard = Keyboard::open();
        }
        let Some(keyboard) = &mut self.keyboard else { return };
        // This is done each time, since a shell sets its own modes while the job is stopped.
        keyboard.ask_for_single_keys();

        if !keyboard.has_keys() {
            self.waiting_since = None;
            return;
        }
        let since = self.waiting_since.get_or_insert_with(Instant::now);
        if since.elapsed() >= UNCLAIMED {
            self.waiting_since = None;
            keyboard.pass_keys(our_end);
        }
    }
}

/// The real terminal. Dropping this puts its modes back.
struct Keyboard {
    terminal: File,
    modes_before: Termios,
}

impl Keyboard {
    fn open() -> Option<Self> {
        let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let terminal = File::from(rustix::fs::open("/dev/tty", flags, Mode::empty()).ok()?);
        let modes_before = termios::tcgetattr(&terminal).ok()?;
        Some(Self { terminal, modes_before })
    }

    fn ask_for_single_keys(&self) {
        if termios::tcgetattr(&self.terminal).is_ok_and(|modes| reads_lines(&modes)) {
            let mut modes = self.modes_before.clone();
            modes.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO);
            modes.special_codes[SpecialCodeIndex::VMIN] = 1;
            _ = termios::tcsetattr(&self.terminal, OptionalActions::Now, &modes);
        }
    }

    fn has_keys(&self) -> bool {
        rustix::io::ioctl_fionread(&self.terminal).is_ok_and(|count| count > 0)
    }

    fn pass_keys(&mut self, to: &OwnedFd) {
        let mut keys = [0; 256];
        if let Ok(count) = self.terminal.read(&mut keys) {
            _ = rustix::io::write(to, &keys[..count]);
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        _ = termios::tcsetattr(&self.terminal, OptionalActions::Now, &self.modes_before);
    }
}

fn reads_lines(modes: &Termios) -> bool {
    modes.local_modes.contains(LocalModes::ICANON)
}
