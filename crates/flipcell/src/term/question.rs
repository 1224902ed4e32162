//! Hears the reply to the one question that an inline picture may ask, so that nobody else does.

use std::time::{Duration, Instant};

use super::sys::{Modes, SMALLEST_READ, Tty};
use crate::driver::input::{Decoder, Incoming, Reply};
use crate::driver::screen::LONGEST_DRAIN;
use crate::time::Time;

#[derive(Default)]
pub(super) struct Question {
    /// The terminal's modes before, for as long as the reply is to come.
    modes: Option<Modes>,
    replies: Vec<u8>,
}

impl Question {
    /// Makes ready for a reply. Returns false if the input is not free for one, and nothing may be asked.
    pub fn open(&mut self, tty: &Tty) -> bool {
        self.modes = tty.start_listening();
        self.modes.is_some()
    }

    /// Waits for the reply, if one is to come. Every terminal answers the fence, so only a broken one takes long.
    pub fn settle(&mut self, tty: &Tty) {
        let Some(modes) = self.modes.take() else { return };
        let start = Instant::now();
        let mut decoder = Decoder::default();
        let mut sequence = Vec::new();
        let mut typed = Vec::new();
        while let Some(left) = Duration::from(LONGEST_DRAIN).checked_sub(start.elapsed()) {
            tty.wait_readable(left);
            // What follows the fence is not ours, so no read may take more than it must.
            let mut buffer = [0; SMALLEST_READ];
            let Ok(count) = tty.read(&mut buffer) else { break };
            let mut found = Vec::new();
            decoder.feed(&buffer[..count], Time::ZERO, &mut found);
            sequence.extend_from_slice(&buffer[..count]);
            if found.iter().any(|incoming| matches!(incoming, Incoming::Reply(_))) {
                self.replies.append(&mut sequence);
            } else if decoder.next_wake().is_none() {
                typed.append(&mut sequence);
            }
            if found.contains(&Incoming::Reply(Reply::Fence)) {
                break;
            }
        }
        tty.stop_listening(&modes, typed);
    }

    pub fn take_replies(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.replies)
    }
}
