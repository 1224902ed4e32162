//! Messages, of which the newest are shown.

use std::collections::VecDeque;

use super::Text;
use crate::geom::Size;
use crate::limits;

/// No stage has rows for more.
const MOST_MESSAGES: usize = limits::STAGE.rows as usize;

/// A game's messages. It shows the newest lines that fit, with the latest at the bottom, and keeps the last 1,000 messages.
///
/// ```
/// use flipcell::prelude::*;
///
/// let mut log = Log::new();
/// log.push("You wake.");
/// log.push(text("A ") + text("rat").color(Color::RED) + " bites you.");
/// log.push("It hurts.");
/// assert_eq!(Stage::new(11, 3).render(log.render((11, 3))).to_string(), "A rat bites\nyou.\nIt hurts.\n");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Log {
    messages: VecDeque<Text>,
}

impl Log {
    /// An empty log.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a message, which starts on a line of its own.
    pub fn push(&mut self, message: impl Into<Text>) {
        if self.messages.len() == MOST_MESSAGES {
            self.messages.pop_front();
        }
        self.messages.push_back(message.into());
    }

    /// Forgets every message.
    pub fn clear(&mut self) {
        self.messages.clear();
    }

    /// The newest lines that fit in so many columns and rows, wrapped at words.
    pub fn render(&self, size: impl Into<Size>) -> Text {
        let Size { cols, rows } = size.into();
        let mut rows_left = usize::from(rows);
        let mut newest_first = Vec::new();
        for message in self.messages.iter().rev() {
            if rows_left == 0 {
                break;
            }
            let shown = message.clone().wrapped(cols).last_lines(rows_left);
            rows_left -= shown.as_str().split('\n').count();
            newest_first.push(shown + "\n");
        }
        newest_first.into_iter().rev().collect()
    }
}
