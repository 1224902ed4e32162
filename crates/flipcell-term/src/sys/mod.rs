//! What differs between operating systems, behind one interface.

#[cfg(unix)]
#[path = "unix/activity.rs"]
mod activity;
#[cfg_attr(unix, path = "unix/signals.rs")]
#[cfg_attr(windows, path = "windows/signals.rs")]
pub mod signals;
#[cfg_attr(unix, path = "unix/tty.rs")]
#[cfg_attr(windows, path = "windows/tty.rs")]
mod tty;
#[cfg_attr(unix, path = "unix/watchdog.rs")]
#[cfg_attr(windows, path = "windows/watchdog.rs")]
mod watchdog;

pub use tty::{LOOK_EVERY, SMALLEST_READ, Stream, Tty, allow_escapes, cell_size, size};
pub use watchdog::Watchdog;

#[cfg_attr(windows, allow(dead_code, reason = "Windows has only resizes"))]
pub enum Signal {
    Resize,
    Stop,
    Continue,
    /// One that ends a process, with its number.
    End(i32),
}
