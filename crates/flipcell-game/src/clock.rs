//! A game's own time, and cooldowns.

use flipcell_core::time::Time;

use super::TICK;

/// A game's own time, which can be paused and scaled. Call [`tick`](Clock::tick) once in each tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    now: Time,
    real: Time,
    speed: f64,
    paused: bool,
}

impl Default for Clock {
    fn default() -> Self {
        Self::new()
    }
}

impl Clock {
    /// A clock at zero, running at normal speed.
    pub fn new() -> Self {
        Self { now: Time::ZERO, real: Time::ZERO, speed: 1.0, paused: false }
    }

    /// Moves on by one tick, unless it is paused.
    pub fn tick(&mut self) {
        if !self.paused {
            self.now += TICK.scaled(self.speed);
            self.real += TICK;
        }
    }

    /// The world's time, which runs at the clock's speed.
    pub fn now(&self) -> Time {
        self.now
    }

    /// Real time spent unpaused: the time for cooldowns, which should not care about speed.
    pub fn real(&self) -> Time {
        self.real
    }

    /// The seconds of world time in one tick.
    pub fn dt(&self) -> f64 {
        if self.paused { 0.0 } else { TICK.as_secs() * self.speed }
    }

    /// Sets how fast the world's time runs; 1 is normal.
    pub fn set_speed(&mut self, speed: f64) {
        self.speed = speed.max(0.0);
    }

    /// Stops or starts both its times.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Whether it is stopped.
    pub fn is_paused(&self) -> bool {
        self.paused
    }
}

/// Something that, once triggered, is active for a while and must then recharge.
///
/// ```
/// use flipcell::{game::Cooldown, secs};
///
/// let mut shield = Cooldown::new(secs(60.0)).active_for(secs(10.0));
/// assert!(shield.trigger(secs(5.0)) && shield.is_active(secs(14.0)));
/// assert_eq!(shield.ready_in(secs(15.0)), secs(60.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cooldown {
    active: Time,
    recharge: Time,
    /// When it was last used.
    triggered: Option<Time>,
}

impl Cooldown {
    /// One that is ready, and needs `recharge` after each use.
    pub const fn new(recharge: Time) -> Self {
        Self { active: Time::ZERO, recharge, triggered: None }
    }

    /// Makes each use last for a while before recharging starts.
    #[must_use]
    pub const fn active_for(self, active: Time) -> Self {
        Self { active, ..self }
    }

    /// Uses it if it is ready, and says whether it was.
    pub fn trigger(&mut self, now: Time) -> bool {
        let ready = self.ready_in(now) == Time::ZERO;
        if ready {
            self.triggered = Some(now);
        }
        ready
    }

    /// Whether a use is still lasting.
    pub fn is_active(&self, now: Time) -> bool {
        self.active_left(now) > Time::ZERO
    }

    /// How much longer the use lasts.
    pub fn active_left(&self, now: Time) -> Time {
        self.triggered.map_or(Time::ZERO, |start| start + self.active - now)
    }

    /// How long until it can be used again.
    pub fn ready_in(&self, now: Time) -> Time {
        self.triggered.map_or(Time::ZERO, |start| start + self.active + self.recharge - now)
    }
}
