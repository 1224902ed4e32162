//! What differs between operating systems, behind one interface.

#[cfg_attr(unix, path = "unix/signals.rs")]
#[cfg_attr(windows, path = "windows/signals.rs")]
pub mod signals;
#[cfg_attr(unix, path = "unix/tty.rs")]
#[cfg_attr(windows, path = "windows/tty.rs")]
mod tty;

pub use tty::{Modes, SMALLEST_READ, Stream, Tty, allow_escapes, cell_size, size};

#[cfg_attr(windows, allow(dead_code, reason = "Windows has only resizes"))]
pub enum Signal {
    Resize,
    Stop,
    Continue,
    /// One that ends a process, with its number.
    End(i32),
}
