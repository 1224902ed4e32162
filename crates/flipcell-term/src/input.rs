//! Reads the terminal.
//!
//! The driver makes sense of the bytes, on the game's thread. They are looked through here as well, for what cannot
//! wait on a game that may have hung: Ctrl-C, Ctrl-Z, and the reply after which input is the shell's again.

use std::io;
use std::time::{Duration, Instant};

use flipcell_core::time::Time;
use flipcell_driver::input::{Decoder, Incoming, Reply};
use flipcell_driver::screen::LONGEST_DRAIN;

use super::sys::{SMALLEST_READ, Tty};

const LARGEST_READ: usize = 1024;

/// What one read gave.
#[derive(Default)]
pub(super) struct Typed {
    pub bytes: Vec<u8>,
    pub has_ctrl_c: bool,
    pub has_ctrl_z: bool,
}

#[derive(Default)]
pub(super) struct TerminalInput {
    decoder: Decoder,
    fences_heard: u32,
}

impl TerminalInput {
    /// Reads what has come, which may be nothing.
    pub fn read(&mut self, tty: &Tty, now: Time) -> io::Result<Typed> {
        self.read_into(&mut [0; LARGEST_READ], tty, now)
    }

    fn read_into(&mut self, buffer: &mut [u8], tty: &Tty, now: Time) -> io::Result<Typed> {
        let count = tty.read(buffer)?;
        if count == 0 {
            return Ok(Typed::default());
        }
        let mut found = Vec::new();
        self.decoder.expire(now, &mut found);
        self.decoder.feed(&buffer[..count], now, &mut found);
        let fences = found.iter().filter(|&&incoming| incoming == Incoming::Reply(Reply::Fence));
        self.fences_heard += fences.count() as u32;
        Ok(Typed {
            bytes: buffer[..count].into(),
            has_ctrl_c: found.contains(&Incoming::CTRL_C),
            has_ctrl_z: found.contains(&Incoming::CTRL_Z),
        })
    }

    /// Reads and drops input up to the reply to the last of so many fences, and not a byte further.
    pub fn drain(&mut self, tty: &Tty, fences_sent: u32, now: Time) {
        let start = Instant::now();
        while self.fences_heard < fences_sent
            && let Some(left) = Duration::from(LONGEST_DRAIN).checked_sub(start.elapsed())
        {
            tty.wait_readable(left);
            if self.read_into(&mut [0; SMALLEST_READ], tty, now).is_err() {
                return;
            }
        }
    }
}
