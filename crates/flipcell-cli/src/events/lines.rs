//! Splits a stream into lines as they come, whether they end in LF, CRLF or CR alone.

use std::io::{self, BufRead};

pub struct Lines<R> {
    input: R,
    /// Once a line has ended in LF, a CR inside a line is part of its text, as in a progress bar.
    has_seen_line_feed: bool,
    /// The last line was ended at a CR, which may be the first half of a CRLF.
    follows_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, has_seen_line_feed: false, follows_return: false }
    }

    /// The next line without its ending, unless the stream has ended.
    pub fn next_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let waiting = self.input.fill_buf()?;
            let Some(&byte) = waiting.first() else { return Ok((!line.is_empty()).then_some(line)) };
            // What has come already may show that lines end in LF.
            self.has_seen_line_feed = self.has_seen_line_feed || (byte == b'\r' && waiting.contains(&b'\n'));
            self.input.consume(1);
            let follows_return = std::mem::take(&mut self.follows_return);
            self.has_seen_line_feed |= byte == b'\n';
            match byte {
                b'\n' if follows_return => {}
                b'\n' => {
                    line.pop_if(|last| *last == b'\r');
                    return Ok(Some(line));
                }
                b'\r' if !self.has_seen_line_feed => {
                    self.follows_return = true;
                    return Ok(Some(line));
                }
                _ => line.push(byte),
            }
        }
    }
}
