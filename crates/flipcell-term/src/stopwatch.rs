//! The drivers' clock, which does not run while the terminal is someone else's.

use std::sync::Mutex;
use std::time::Instant;

use flipcell_core::time::Time;

use super::locks::lock;

#[derive(Default)]
pub(super) struct Stopwatch(Mutex<Elapsed>);

#[derive(Default)]
struct Elapsed {
    /// The time up to the last stop.
    banked: Time,
    running_since: Option<Instant>,
}

impl Elapsed {
    fn now(&self) -> Time {
        self.banked + self.running_since.map_or(Time::ZERO, |since| since.elapsed().into())
    }
}

impl Stopwatch {
    pub fn now(&self) -> Time {
        lock(&self.0).now()
    }

    pub fn start(&self) {
        lock(&self.0).running_since.get_or_insert_with(Instant::now);
    }

    pub fn stop(&self) {
        let mut reading = lock(&self.0);
        *reading = Elapsed { banked: reading.now(), running_since: None };
    }
}
