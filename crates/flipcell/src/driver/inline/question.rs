//! The one question that an inline picture may put to the terminal, and the sorting of what comes back.

use crate::driver::input::{Decoder, Incoming, Reply};
use crate::time::Time;

const ESCAPE: u8 = 0x1b;
/// No key begins as these do, so they are replies even where they cannot be understood.
const REPLY_STARTS: [&[u8]; 4] = [b"\x1b]1", b"\x1bP>", b"\x1b_G", b"\x1b[?"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Progress {
    #[default]
    Unasked,
    Open,
    Answered,
}

#[derive(Debug, Default)]
pub(super) struct Question {
    pub progress: Progress,
    decoder: Decoder,
    /// What was no reply, and so was typed.
    unclaimed: Vec<u8>,
    /// The start of a sequence that may yet turn out to be a reply.
    unfinished: Vec<u8>,
}

impl Question {
    /// Gives the replies among these bytes, and keeps the rest.
    pub fn feed(&mut self, bytes: &[u8], now: Time) -> Vec<Reply> {
        let mut replies = Vec::new();
        for &byte in bytes {
            let mut found = Vec::new();
            self.decoder.feed(&[byte], now, &mut found);
            // The Esc key was pressed just before a sequence began.
            if byte == ESCAPE && self.unfinished == [ESCAPE] {
                self.unclaimed.append(&mut self.unfinished);
            }
            self.unfinished.push(byte);
            let replies_before = replies.len();
            for incoming in found {
                if let Incoming::Reply(reply) = incoming {
                    replies.push(reply);
                }
            }
            if replies.len() > replies_before {
                self.unfinished.clear();
            } else if self.decoder.next_wake().is_none() {
                self.end_sequence();
            }
        }
        if replies.contains(&Reply::Fence) {
            self.progress = Progress::Answered;
        }
        replies
    }

    fn end_sequence(&mut self) {
        if !REPLY_STARTS.iter().any(|start| self.unfinished.starts_with(start)) {
            self.unclaimed.extend_from_slice(&self.unfinished);
        }
        self.unfinished.clear();
    }

    pub fn take_typed(&mut self) -> Vec<u8> {
        self.end_sequence();
        std::mem::take(&mut self.unclaimed)
    }
}
