//! Puts the one question that an inline picture may ask, and hears the reply so that nobody else does.
//!
//! That is done before the program goes on, so it never meets the modes that hearing needs. A key that is typed
//! before the reply comes has to be read to get at it, so nothing is asked where keys cannot be put back.

use std::time::{Duration, Instant};

use flipcell_core::time::Time;
use flipcell_driver::InlineDriver;
use flipcell_driver::screen::LONGEST_DRAIN;

use super::output::Output;
use super::sys::{SMALLEST_READ, Stream, Tty};

/// Asks what the driver wants to know, if the input is free for a reply, and tells it.
pub(super) fn ask(driver: &mut InlineDriver, stream: Stream) {
    if !driver.has_questions() {
        return;
    }
    let Ok(tty) = Tty::open(stream) else { return };
    let Some(modes) = tty.start_listening() else { return };
    let mut question = Vec::new();
    driver.ask(&mut question);
    let output = Output::default();
    output.send_anyway(&question);
    _ = output.flush(&tty, Some(LONGEST_DRAIN.into()));

    hear(&tty, driver);
    tty.stop_listening(&modes, driver.take_typed());
}

/// Reads up to the last reply. Every terminal answers the fence, so only a broken one takes long.
fn hear(tty: &Tty, driver: &mut InlineDriver) {
    let start = Instant::now();
    while driver.awaits_reply()
        && let Some(left) = Duration::from(LONGEST_DRAIN).checked_sub(start.elapsed())
    {
        tty.wait_readable(left);
        // What follows the fence is not ours, so no read may take more than it must.
        let mut buffer = [0; SMALLEST_READ];
        let Ok(count) = tty.read(&mut buffer) else { return };
        driver.feed(&buffer[..count], Time::ZERO);
    }
}
