//! The one question that an inline picture may put to the terminal, and the sorting of what comes back.

use flipcell_core::time::Time;

use super::{InlineDriver, InlinePhase};
use crate::input::{Decoder, Incoming, Reply};
use crate::sequences as seq;
use crate::terminal_replies::TerminalReplies;

const ESCAPE: u8 = 0x1b;
/// No key begins as these do, so they are replies even where they cannot be understood.
const REPLY_STARTS: [&[u8]; 4] = [b"\x1b]1", b"\x1bP>", b"\x1b_G", b"\x1b[?"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum QuestionState {
    #[default]
    Unasked,
    Open,
    Answered,
}

#[derive(Debug, Default)]
pub(super) struct Question {
    progress: QuestionState,
    pub replies: TerminalReplies,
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
            self.progress = QuestionState::Answered;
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

impl InlineDriver {
    /// Appends the questions for the terminal, about its colours and its pixels, unless there is nothing to learn.
    ///
    /// While it then [awaits a reply](InlineDriver::awaits_reply), the host must [feed](InlineDriver::feed) it the
    /// terminal's input, and let nobody else read that.
    pub fn ask(&mut self, out: &mut Vec<u8>) {
        if !self.has_questions() {
            return;
        }
        self.question.progress = QuestionState::Open;
        if self.settings.wants_answers() {
            seq::put(out, seq::ASK_COLORS);
        }
        if self.wonders_about_pixels() {
            seq::put(out, seq::ASK_GRAPHICS);
        }
        seq::put(out, seq::FENCE);
    }

    /// Whether [`ask`](InlineDriver::ask) would ask anything.
    pub fn has_questions(&self) -> bool {
        let may_ask = self.question.progress == QuestionState::Unasked && self.phase == InlinePhase::Playing;
        may_ask && (self.settings.wants_answers() || self.wonders_about_pixels())
    }

    fn wonders_about_pixels(&self) -> bool {
        self.settings.may_ask_about_pixels() && self.layout().choice.wants_pixels
    }

    /// Whether the terminal has been asked something, and has not finished answering.
    pub fn awaits_reply(&self) -> bool {
        self.question.progress == QuestionState::Open
    }

    /// Takes the terminal's replies, split anywhere.
    pub fn feed(&mut self, bytes: &[u8], now: Time) {
        for reply in self.question.feed(bytes, now) {
            self.question.replies.handle(reply);
            self.session.set_shades(self.question.replies.shades(&self.settings));
            self.schedule.invalidate();
        }
    }

    /// The keys that came among the replies, for the host to hand on to whoever they were meant for.
    pub fn take_typed(&mut self) -> Vec<u8> {
        self.question.take_typed()
    }
}
