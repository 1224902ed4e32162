//! The progress bar of an export.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

/// Work that ends sooner than this shows no bar.
const FIRST_DELAY: Duration = Duration::from_millis(300);
const REDRAW_EVERY: Duration = Duration::from_millis(100);
const WIDTH: usize = 30;

/// A bar that appears only on a terminal, and only if the work is slow. Dropping it erases it.
pub struct Bar {
    due: Instant,
    /// How many columns it has written on.
    shown_width: usize,
}

impl Bar {
    pub fn new() -> Self {
        Self { due: Instant::now() + FIRST_DELAY, shown_width: 0 }
    }

    /// Shows how much is done, from 0 to 1.
    pub fn show(&mut self, share: f64) {
        if Instant::now() < self.due || !io::stderr().is_terminal() {
            return;
        }
        let done = "=".repeat((share * WIDTH as f64) as usize);
        let line = format!("Exporting [{done:WIDTH$}] {:3.0}%", share * 100.0);
        _ = write!(io::stderr(), "\r{line}");
        self.due = Instant::now() + REDRAW_EVERY;
        self.shown_width = line.len();
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if self.shown_width > 0 {
            _ = write!(io::stderr(), "\r{}\r", " ".repeat(self.shown_width));
        }
    }
}
