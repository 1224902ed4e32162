//! Decides when the link to the terminal has room for another frame.
//!
//! Writing succeeds long after a slow link has fallen behind, because the kernel and SSH buffer seconds of output.
//! So each frame ends with a query, and the replies give the round trip and the rate at which bytes drain. A frame
//! is sent only when those before it should have left, which keeps the queue empty and the picture current.

use std::collections::VecDeque;

use crate::time::{Time, millis, secs};

/// Bytes a second until the terminal has shown how fast it is.
const CAUTIOUS_RATE: f64 = 24_000.0;
/// Bytes a second for a terminal that never answers, or is never asked.
pub(super) const BLIND_RATE: f64 = 192_000.0;
/// Queueing allowed, so that jitter on a fast link costs no frames.
const SLACK: Time = millis(25);
/// How late a reply may be before nothing more is sent.
const OVERDUE: Time = millis(120);
/// How long a terminal may say nothing, beyond the time its first frame could need, before it counts as silent.
const SILENCE: Time = millis(700);
/// How late a reply may be before it counts as lost.
const LOST: Time = secs(3.0);

#[derive(Debug)]
pub(super) struct Pacer {
    /// When each frame that is not yet acknowledged was sent, and its bytes.
    flight: VecDeque<(Time, usize)>,
    probed: Time,
    /// The shortest seen, once the terminal has answered anything.
    round_trip: Option<Time>,
    last_ack: Time,
    /// Decaying sums of bytes acknowledged and of the seconds that they took to drain.
    drained: (f64, f64),
    /// While there are no replies: the rate, and when the bytes sent so far are paid for.
    budget: Option<(f64, Time)>,
}

impl Pacer {
    /// For a terminal that was sent a query at `now`.
    pub fn new(now: Time) -> Self {
        Self {
            flight: VecDeque::new(),
            probed: now,
            round_trip: None,
            last_ack: now,
            drained: (0.0, 0.0),
            budget: None,
        }
    }

    /// For a terminal that will not be asked anything.
    pub fn blind(is_remote: bool) -> Self {
        Self { budget: Some((if is_remote { CAUTIOUS_RATE } else { BLIND_RATE }, Time::ZERO)), ..Self::new(Time::ZERO) }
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
            Some((rate, paid)) => *paid = now.max(*paid) + secs(bytes as f64 / *rate),
            None => self.flight.push_back((now, bytes)),
        }
    }

    /// The reply to the first query has come.
    pub fn answered(&mut self, now: Time) {
        self.round_trip.get_or_insert(now - self.probed);
    }

    pub fn acknowledged(&mut self, now: Time) {
        self.budget = None;
        let Some((sent, bytes)) = self.flight.pop_front() else { return };
        let round_trip = *self.round_trip.insert(self.round_trip.unwrap_or(Time::MAX).min(now - sent));
        let took = now - self.last_ack.max(sent + round_trip);
        self.drained = (self.drained.0 * 0.8 + bytes as f64, self.drained.1 * 0.8 + took.as_secs());
        self.last_ack = now;
    }

    fn time_for(&self, bytes: usize) -> Time {
        let (drained, seconds) = self.drained;
        secs(bytes as f64 * if drained > 0.0 { seconds / drained } else { 1.0 / CAUTIOUS_RATE })
    }

    /// The earliest that another frame may be sent, unless a reply comes first.
    pub fn ready_at(&mut self, now: Time) -> Time {
        if let Some((_, paid)) = self.budget {
            return paid - SLACK;
        }
        let Some(&(oldest, bytes)) = self.flight.front() else { return now };
        let trip = self.round_trip.unwrap_or_default();
        let start = self.last_ack - trip;
        let empty = self.flight.iter().fold(start, |free, &(sent, bytes)| free.max(sent) + self.time_for(bytes));
        let expected = start.max(oldest) + self.time_for(bytes) + trip;

        let gives_up = expected + if self.round_trip.is_some() { LOST } else { SILENCE };
        if now >= gives_up {
            // Until a terminal has answered at all, its replies may still come, and must find their frames.
            self.flight.retain(|_| self.round_trip.is_none());
            self.budget = (self.drained.0 == 0.0).then_some((BLIND_RATE, now));
            return now;
        }
        let is_overdue = self.round_trip.is_some() && now >= expected + OVERDUE;
        if is_overdue { gives_up } else { gives_up.min(empty - SLACK) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::TICK;

    /// Offers frames at 60 a second for ten seconds. Gives those sent, and the longest that one took to arrive.
    fn simulate(rate: f64, trip: Option<Time>, bytes: usize) -> (u32, Time) {
        let (mut pacer, mut acks) = (Pacer::new(Time::ZERO), VecDeque::new());
        let (mut link_free, mut last_sent, mut sent, mut worst) = (Time::ZERO, Time::ZERO, 0, Time::ZERO);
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
                (last_sent, sent, worst) = (now, sent + 1, worst.max(link_free - now));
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
