//! Particles, which are a function of time and so cost nothing to simulate.

use std::ops::Range;

use crate::color::Color;
use crate::geom::{Vec2, vec2};
use crate::rng::Rng;
use crate::scene::{Scene, group};
use crate::shape::{Shape, dot};
use crate::time::{Time, millis};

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

/// The bursts in the air. They have a generator of their own, so they never disturb a game's rules.
#[derive(Clone, Debug)]
pub struct Particles {
    rng: Rng,
    live: Vec<(Burst, Vec2, Time, u64)>,
}

impl Particles {
    /// None yet.
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed), live: Vec::new() }
    }

    /// Starts a burst, and forgets those that are over.
    pub fn emit(&mut self, burst: Burst, at: impl Into<Vec2>, now: Time) {
        self.live.retain(|(burst, _, start, _)| now < *start + burst.life);
        self.live.push((burst, at.into(), now, self.rng.bits()));
    }

    /// Whether none are in the air.
    pub fn is_over(&self, now: Time) -> bool {
        self.live.iter().all(|(burst, _, start, _)| now >= *start + burst.life)
    }

    /// Their picture.
    pub fn render(&self, now: Time) -> Scene {
        group(self.live.iter().flat_map(|(burst, origin, start, seed)| {
            let (mut rng, age) = (Rng::new(*seed), (now - *start).as_secs());
            (0..burst.count).filter_map(move |_| {
                let velocity = Vec2::from_degrees(rng.float(burst.degrees.clone())) * rng.float(burst.speed.clone());
                let stage = age / (burst.life.as_secs() * rng.float(0.5..1.0)) * burst.colors.len() as f64;
                let place = *origin + velocity * age + vec2(0.0, burst.gravity * age * age / 2.0);
                Some(dot().at(place).fill(*burst.colors.get(stage as usize)?))
            })
        }))
    }
}
