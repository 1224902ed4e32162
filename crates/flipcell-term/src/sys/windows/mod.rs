//! The Windows console.

pub mod signals;
pub mod tty;
pub mod watchdog;

use super::{Signal, Watchdog};
