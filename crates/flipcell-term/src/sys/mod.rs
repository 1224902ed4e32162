//! What differs between operating systems, behind one interface.

#[cfg(unix)]
mod unix;
#[cfg(any(windows, test))]
mod utf16;
#[cfg(windows)]
mod windows;

pub use system::signals;
pub use system::tty::{LOOK_EVERY, SMALLEST_READ, Stream, Tty, allow_escapes, cell_size, size};
pub use system::watchdog::Watchdog;
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

/// Whether Ctrl-Z can stop a program.
pub const HAS_JOBS: bool = cfg!(unix);

#[cfg_attr(windows, allow(dead_code, reason = "Windows has only resizes"))]
pub enum Signal {
    Resize,
    Stop,
    Continue,
    /// One that ends a process, with its number.
    End(i32),
}
