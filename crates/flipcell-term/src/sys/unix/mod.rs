//! Linux, macOS and their kin.

mod activity;
pub mod signals;
pub mod tty;
pub mod watchdog;

use super::{Signal, Watchdog};
