//! Counts frames, for the meter that a game can show.

use flipcell_core::time::{Time, secs};
use flipcell_game::{Meter, TICK, TICKS_PER_SECOND};

/// How long frames are counted for each reading.
const PERIOD: Time = secs(1.0);

/// The frames drawn since the last reading.
#[derive(Debug, Default)]
pub struct FpsCounter {
    since: Time,
    frames: u64,
    bytes: usize,
    pub work: Time,
    /// The game has asked for fewer frames meanwhile, so a count would say nothing about keeping up.
    has_rested: bool,
}

impl FpsCounter {
    /// Notes when the game next wants a frame.
    pub fn plan(&mut self, wake: Option<Time>, now: Time) {
        self.has_rested |= wake.is_none_or(|wake| wake > now + TICK * 2);
    }

    /// Counts a frame, and gives a reading if one is due.
    pub fn count(&mut self, bytes: usize, now: Time) -> Option<Meter> {
        if self.has_rested {
            self.restart(now);
            return None;
        }
        self.frames += 1;
        self.bytes += bytes;
        let elapsed = now - self.since;
        if elapsed < PERIOD {
            return None;
        }
        let mut meter = Meter::on_target(TICKS_PER_SECOND);
        meter.fps = (self.frames as f64 / elapsed.as_secs()).min(TICKS_PER_SECOND);
        meter.frame_time = self.work / self.frames;
        meter.bytes = self.bytes / self.frames as usize;
        self.restart(now);
        Some(meter)
    }

    fn restart(&mut self, now: Time) {
        *self = Self { since: now, ..Self::default() };
    }
}
