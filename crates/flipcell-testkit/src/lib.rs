//! An independent terminal, on a real pty, for flipcell's own tests and benchmarks.

mod emulator;
#[cfg(unix)]
mod pty;

pub use emulator::Emulator;
#[cfg(unix)]
pub use pty::{Link, Pty, Signal};
