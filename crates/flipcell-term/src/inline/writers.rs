//! The two ways to print above a picture.

use std::io::{self, Write};
use std::sync::Arc;

use super::host::InlineHost;

#[derive(Clone)]
pub(super) struct Writer(pub Arc<InlineHost>);

impl Write for Writer {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.0.print(text)?;
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) struct Logger {
    host: Arc<InlineHost>,
    /// The start of a line whose end has not come.
    unfinished: Vec<u8>,
}

impl Logger {
    pub fn new(host: Arc<InlineHost>) -> Self {
        Self { host, unfinished: Vec::new() }
    }
}

impl Clone for Logger {
    fn clone(&self) -> Self {
        Self::new(self.host.clone())
    }
}

impl Write for Logger {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let lines_end = text.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        let (ends, rest) = text.split_at(lines_end);
        if !ends.is_empty() {
            let mut lines = std::mem::take(&mut self.unfinished);
            lines.extend_from_slice(ends);
            self.host.log(&lines)?;
        }
        self.unfinished.extend_from_slice(rest);
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Logger {
    fn drop(&mut self) {
        if !self.unfinished.is_empty() {
            _ = self.write(b"\n");
        }
    }
}
