//! Particles, which are a function of time and so cost nothing to simulate.

use std::ops::Range;

use flipcell_core::color::Color;
use flipcell_core::geom::{Vec2, vec2};
use flipcell_core::rng::Rng;
use flipcell_core::scene::{Scene, group};
use flipcell_core::shape::{Shape, dot};
use flipcell_core::time::{Time, millis};

/// Each particle lasts for a share of its burst's life that is drawn from this range.
const SHARE_OF_LIFE: Range<f64> = 0.5..1.0;

/// A kind of puff of particles.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Burst {
    count: u16,
    colors: Vec<Color>,
    speed: Range<f64>,
    degrees: Range<f64>,
    gravity: f64,
    life: Time,
}

impl Burst {
    /// This many particles, flying every way, each passing through `colors` as it ages.
    pub fn new(count: u16, colors: impl IntoIterator<Item = Color>) -> Self {
        Self {
            count,
            colors: colors.into_iter().collect(),
            speed: 5.0..25.0,
            degrees: 0.0..360.0,
            gravity: 0.0,
            life: millis(500),
        }
    }

    /// Sets the range of speeds, in units a second.
    pub fn speed(self, speed: Range<f64>) -> Self {
        Self { speed, ..self }
    }

    /// Sets the range of directions, in degrees clockwise from the right.
    pub fn direction(self, degrees: Range<f64>) -> Self {
        Self { degrees, ..self }
    }

    /// Sets the pull downwards, in units a second each second.
    pub fn gravity(self, gravity: f64) -> Self {
        Self { gravity, ..self }
    }

    /// Sets how long the longest-lived lasts.
    pub fn life(self, life: Time) -> Self {
        Self { life, ..self }
    }
}

/// A burst that has been started.
#[derive(Clone, Debug)]
struct Emitted {
    burst: Burst,
    origin: Vec2,
    start: Time,
    /// Its particles are not stored, but drawn from this again for each picture.
    seed: u64,
}

impl Emitted {
    fn is_over(&self, now: Time) -> bool {
        now >= self.start + self.burst.life
    }

    fn particles(&self, now: Time) -> impl Iterator<Item = Scene> {
        let mut rng = Rng::new(self.seed);
        let age = (now - self.start).as_secs();
        (0..self.burst.count).filter_map(move |_| self.next_particle(&mut rng, age))
    }

    /// The next particle that `rng` gives, `age` seconds on, unless it has died by then.
    fn next_particle(&self, rng: &mut Rng, age: f64) -> Option<Scene> {
        let burst = &self.burst;
        let direction = Vec2::from_degrees(rng.float(burst.degrees.clone()));
        let velocity = direction * rng.float(burst.speed.clone());
        let life = burst.life.as_secs() * rng.float(SHARE_OF_LIFE);

        let color_index = (age / life * burst.colors.len() as f64) as usize;
        let color = *burst.colors.get(color_index)?;
        let fall = vec2(0.0, burst.gravity * age * age / 2.0);
        Some(dot().at(self.origin + velocity * age + fall).fill(color))
    }
}

/// The bursts in the air. They have a generator of their own, so they never disturb a game's rules.
///
/// ```
/// use flipcell::game::{Burst, Particles};
/// use flipcell::prelude::*;
///
/// let mut sparks = Particles::new(0);
/// sparks.emit(Burst::new(20, [Color::YELLOW]).life(secs(1.0)), (40, 24), Time::ZERO);
/// let picture = sparks.render(secs(0.5));
/// assert!(sparks.is_over(secs(2.0)));
/// ```
#[derive(Clone, Debug)]
pub struct Particles {
    rng: Rng,
    live: Vec<Emitted>,
}

impl Particles {
    /// None yet.
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed), live: Vec::new() }
    }

    /// Starts a burst, and forgets those that are over.
    pub fn emit(&mut self, burst: Burst, at: impl Into<Vec2>, now: Time) {
        self.live.retain(|emitted| !emitted.is_over(now));
        self.live.push(Emitted { burst, origin: at.into(), start: now, seed: self.rng.bits() });
    }

    /// Whether none are in the air.
    pub fn is_over(&self, now: Time) -> bool {
        self.live.iter().all(|emitted| emitted.is_over(now))
    }

    /// Their picture.
    pub fn render(&self, now: Time) -> Scene {
        group(self.live.iter().flat_map(|emitted| emitted.particles(now)))
    }
}
