//! The terminal drivers, as state machines without I/O: bytes and time go in, and bytes come out.
//!
//! A *host* owns the connection to a terminal, and a clock that is at zero when the driver is made. It tells the
//! driver what happens, calls `output` after that and at each `next_wake`, and writes what it is given. The module
//! `term` is the host for this process's own terminal. A socket, another language or a test can be one too, and
//! any number of drivers can run in one process.
//!
//! ```
//! use flipcell::driver::{ScreenDriver, Settings};
//! use flipcell::prelude::*;
//!
//! let show = Show::new(Scene::from(text("hello")), Stage::window());
//! let settings = Settings::new([("TERM", "xterm-256color")]);
//! let mut driver = ScreenDriver::play(show, &settings, (80, 24));
//!
//! let mut bytes = Vec::new();
//! while driver.next_wake() == Some(Time::ZERO) {
//!     driver.output(Time::ZERO, &mut bytes);
//! }
//! assert!(String::from_utf8_lossy(&bytes).contains("hello"));
//!
//! driver.feed(b"q", secs(1.0));
//! driver.advance(secs(1.1));
//! assert!(driver.is_over());
//! ```

#[doc(hidden)]
pub mod fps_counter;
mod inline;
#[doc(hidden)]
pub mod input;
mod modes;
mod pace;
mod picture;
mod pixel_fallback;
#[doc(hidden)]
pub mod screen;
mod sequences;
mod settings;
mod still;
mod terminal_replies;
mod terminals;
mod widget;

use flipcell_core::time::Time;

pub use inline::{InlineDriver, Placement};
pub use modes::Undo;
pub use screen::{Report, ScreenDriver};
pub use settings::{DisplayOptions, Motion, Settings};
pub use widget::WidgetDriver;

/// Every way to the drawing and encoding of real pixels asks this, so that a program without them links neither.
const HAS_PIXELS: bool = cfg!(feature = "pixels");

/// A seed that nobody chose is below this, so that it is short enough to pass on.
#[doc(hidden)]
pub const SEED_LIMIT: u64 = 1_000_000;

/// The first of some deadlines, each of which may be never.
pub(crate) fn earliest<const N: usize>(times: [Option<Time>; N]) -> Option<Time> {
    times.into_iter().flatten().min()
}
