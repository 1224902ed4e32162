//! Decides when the link to the terminal has room for another frame.
//!
//! Writing succeeds long after a slow link has fallen behind, because the kernel and SSH buffer seconds of output.
//! So each frame ends with a query, and the replies give the round trip and the rate at which bytes drain. A frame
//! is sent only when those before it should have left, which keeps the queue empty and the picture current.

use std::collections::VecDeque;

use flipcell_core::time::{Time, millis, secs};

/// Bytes a second until the terminal has shown how fast it is.
const CAUTIOUS_RATE: f64 = 24_000.0;
/// Bytes a second for a terminal that never answers, or is never asked.
const BLIND_RATE: f64 = 192_000.0;
/// A terminal takes images this many times as fast as characters, so that is what a budget allows on its own machine.
const IMAGES_ARE_QUICKER: usize = 16;
/// Queueing allowed, so that jitter on a fast link costs no frames.
const SLACK: Time = millis(25);
/// A link is slow if it takes this long to carry a frame.
const SLOW_FRAME: Time = millis(50);
/// How late a reply may be before nothing more is sent.
const OVERDUE: Time = millis(120);
/// How long a terminal may say nothing, beyond the time its first frame could need, before it counts as silent.
const SILENCE: Time = millis(700);
/// How late a reply may be before it counts as lost.
const LOST: Time = secs(3.0);
/// How much of its weight each measurement of the rate keeps when another is made.
const MEMORY: f64 = 0.8;

/// A frame that has been sent and not acknowledged.
#[derive(Clone, Copy, Debug)]
struct InFlight {
    sent: Time,
    bytes: usize,
}

/// Decaying sums of the bytes acknowledged, and of the time that they took to drain.
#[derive(Debug, Default)]
struct Drained {
    bytes: f64,
    seconds: f64,
}

/// What paces frames while there are no replies.
#[derive(Debug)]
struct Budget {
    bytes_per_second: f64,
    /// When the bytes sent so far are paid for.
    paid: Time,
}

#[derive(Debug)]
pub(super) struct Pacer {
    flight: VecDeque<InFlight>,
    probed: Time,
    /// The shortest seen, once the terminal has answered anything.
    round_trip: Option<Time>,
    last_ack: Time,
    drained: Drained,
    budget: Option<Budget>,
}

impl Pacer {
    /// For a terminal that was sent a query at `now`.
    pub fn new(now: Time) -> Self {
        Self {
            flight: VecDeque::new(),
            probed: now,
            round_trip: None,
            last_ack: now,
            drained: Drained::default(),
            budget: None,
        }
    }

    /// For a terminal that will not be asked anything.
    pub fn blind(is_remote: bool) -> Self {
        let bytes_per_second = if is_remote { CAUTIOUS_RATE } else { BLIND_RATE };
        Self { budget: Some(Budget { bytes_per_second, paid: Time::ZERO }), ..Self::new(Time::ZERO) }
    }

    pub fn round_trip(&self) -> Option<Time> {
        self.round_trip
    }

    /// Whether frames should end with a query.
    pub fn wants_acks(&self) -> bool {
        self.budget.is_none()
    }

    pub fn sent(&mut self, bytes: usize, now: Time) {
        match &mut self.budget {
            Some(budget) => budget.paid = now.max(budget.paid) + secs(bytes as f64 / budget.bytes_per_second),
            None => self.flight.push_back(InFlight { sent: now, bytes }),
        }
    }

    pub fn sent_images(&mut self, bytes: usize, is_remote: bool, now: Time) {
        let is_discounted = self.budget.is_some() && !is_remote;
        self.sent(if is_discounted { bytes / IMAGES_ARE_QUICKER } else { bytes }, now);
    }

    /// The reply to the first query has come.
    pub fn answered(&mut self, now: Time) {
        self.round_trip.get_or_insert(now - self.probed);
    }

    pub fn acknowledged(&mut self, now: Time) {
        self.budget = None;
        let Some(frame) = self.flight.pop_front() else { return };
        let round_trip = self.round_trip.unwrap_or(Time::MAX).min(now - frame.sent);
        self.round_trip = Some(round_trip);
        let took = now - self.last_ack.max(frame.sent + round_trip);
        self.drained.bytes = self.drained.bytes * MEMORY + frame.bytes as f64;
        self.drained.seconds = self.drained.seconds * MEMORY + took.as_secs();
        self.last_ack = now;
    }

    pub fn knows_rate(&self) -> bool {
        self.drained.bytes > 0.0
    }

    pub fn time_for(&self, bytes: usize) -> Time {
        let seconds_per_byte =
            if self.knows_rate() { self.drained.seconds / self.drained.bytes } else { 1.0 / CAUTIOUS_RATE };
        secs(bytes as f64 * seconds_per_byte)
    }

    /// The earliest that another frame may be sent, unless a reply comes first.
    pub fn ready_at(&mut self, now: Time) -> Time {
        if let Some(budget) = &self.budget {
            return budget.paid - SLACK;
        }
        let Some(&oldest) = self.flight.front() else { return now };
        let has_answered = self.round_trip.is_some();
        let trip = self.round_trip.unwrap_or_default();
        let link_was_free = self.last_ack - trip;
        let reply_due = link_was_free.max(oldest.sent) + self.time_for(oldest.bytes) + trip;
        let gives_up = reply_due + if has_answered { LOST } else { SILENCE };
        if now >= gives_up {
            self.stop_waiting(now);
            return now;
        }
        if has_answered && now >= reply_due + OVERDUE {
            return gives_up;
        }
        let mut link_is_free = link_was_free;
        for frame in &self.flight {
            link_is_free = link_is_free.max(frame.sent) + self.time_for(frame.bytes);
        }
        // Where one frame takes that long, frames are being dropped anyway, and a queue would only age the next.
        let is_slow = self.knows_rate() && self.time_for(oldest.bytes) > SLOW_FRAME;
        gives_up.min(if is_slow { link_is_free } else { link_is_free - SLACK })
    }

    fn stop_waiting(&mut self, now: Time) {
        // Until a terminal has answered at all, its replies may still come, and must find their frames.
        if self.round_trip.is_some() {
            self.flight.clear();
        }
        if !self.knows_rate() {
            self.budget = Some(Budget { bytes_per_second: BLIND_RATE, paid: now });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use flipcell_game::TICK;

    /// Offers frames at 60 a second for ten seconds. Gives those sent, and the longest that one took to arrive.
    fn simulate(rate: f64, trip: Option<Time>, bytes: usize) -> (u32, Time) {
        let mut pacer = Pacer::new(Time::ZERO);
        let mut acks = VecDeque::new();
        let mut link_free = Time::ZERO;
        let mut last_sent = Time::ZERO;
        let mut sent = 0;
        let mut worst = Time::ZERO;
        for now in (17..10_000).map(millis) {
            if trip.is_some_and(|trip| now >= trip) {
                pacer.answered(now);
            }
            while acks.front().is_some_and(|&due| due <= now) {
                acks.pop_front();
                pacer.acknowledged(now);
            }
            if now.count(TICK) > last_sent.count(TICK) && pacer.ready_at(now) <= now {
                link_free = link_free.max(now) + secs(bytes as f64 / rate);
                acks.extend(trip.filter(|_| pacer.wants_acks()).map(|trip| link_free + trip));
                pacer.sent(bytes, now);
                last_sent = now;
                sent += 1;
                worst = worst.max(link_free - now);
            }
        }
        (sent, worst)
    }

    #[test]
    fn a_slow_link_is_kept_busy_without_a_queue() {
        let (sent, worst) = simulate(30_000.0, Some(millis(120)), 3000);
        assert!((95..=105).contains(&sent) && worst <= millis(140), "{sent} {worst}");
    }

    #[test]
    fn a_long_fast_link_gets_every_frame() {
        assert!(simulate(5e6, Some(millis(200)), 5000).0 >= 580);
    }

    #[test]
    fn a_reply_behind_a_large_frame_is_not_silence() {
        assert!(simulate(20_000.0, Some(millis(100)), 40_000).1 <= millis(2400));
    }

    #[test]
    fn a_silent_terminal_plays_within_the_budget() {
        let bytes = f64::from(simulate(1e9, None, 10_000).0) * 10_000.0;
        assert!((8.0..10.1).contains(&(bytes / BLIND_RATE)), "{bytes}");
    }
}
