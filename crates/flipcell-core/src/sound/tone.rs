//! Synthesis. A tone is a function of time, so that it can be started anywhere and mixed in any pieces.

use std::f64::consts::TAU;

use super::{SAMPLE_RATE, within};
use crate::error::named;
use crate::rng::Rng;

/// No tone starts or ends faster than this many seconds, which would click.
const SHORTEST_EDGE: f64 = 0.002;
/// At the same height these waves sound much softer than a square one.
const ROUND_WAVES_BOOST: f64 = 1.6;
/// Noise takes this many levels in each cycle, which makes its frequency about the middle of what is heard.
const NOISE_LEVELS_A_CYCLE: f64 = 4.0;

/// The shape of a tone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wave {
    /// Hollow, like an old console.
    #[default]
    Square,
    /// Soft, like a flute or a bass.
    Triangle,
    /// Buzzing.
    Saw,
    /// Pure.
    Sine,
    /// A rumble if it is low, and a hiss if it is high.
    Noise,
}

named!(Wave, "wave", {
    "square" => Square,
    "triangle" => Triangle,
    "saw" | "sawtooth" => Saw,
    "sine" => Sine,
    "noise" => Noise,
});

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tone {
    wave: Wave,
    from_hertz: f64,
    to_hertz: f64,
    pub seconds: f64,
    /// The seconds for which it swells.
    pub attack: f64,
    /// The share of it through which it dies away.
    pub fade: f64,
}

impl Tone {
    pub fn new(wave: Wave, from_hertz: f64, to_hertz: f64, seconds: f64) -> Self {
        let playable = |hertz: f64| within(hertz, 0.0, f64::from(SAMPLE_RATE) / 2.0);
        Self { wave, from_hertz: playable(from_hertz), to_hertz: playable(to_hertz), seconds, attack: 0.0, fade: 1.0 }
    }

    /// Its level at a time, where samples are `step` apart. Both are in seconds.
    pub fn at(&self, time: f64, step: f64) -> f64 {
        let hertz = self.from_hertz + (self.to_hertz - self.from_hertz) * time / self.seconds;
        let cycles = time * (self.from_hertz + hertz) / 2.0;
        let swell = time / self.attack.max(SHORTEST_EDGE);
        let left = (self.seconds - time) / (self.seconds * self.fade).max(SHORTEST_EDGE);
        self.wave.level(cycles, hertz * step) * within(swell.min(left), 0.0, 1.0)
    }
}

impl Wave {
    /// The level after so many cycles, of which one sample takes `width`.
    fn level(self, cycles: f64, width: f64) -> f64 {
        let phase = cycles.fract();
        let saw = |phase: f64| 2.0 * phase - 1.0 - rounded_edge(phase, width);
        match self {
            Self::Square => saw((phase + 0.5).fract()) - saw(phase),
            Self::Triangle => ROUND_WAVES_BOOST * (1.0 - 4.0 * ((phase + 0.25).fract() - 0.5).abs()),
            Self::Saw => saw(phase),
            Self::Sine => ROUND_WAVES_BOOST * libm::sin(phase * TAU),
            Self::Noise => ROUND_WAVES_BOOST * Rng::new((cycles * NOISE_LEVELS_A_CYCLE) as u64).float(-1.0..1.0),
        }
    }
}

/// What spreads a saw's jump over two samples (polyBLEP). A sharp one would whistle at frequencies that are not in it.
fn rounded_edge(phase: f64, width: f64) -> f64 {
    if phase < width {
        let before = 1.0 - phase / width;
        -before * before
    } else if phase > 1.0 - width {
        let after = 1.0 + (phase - 1.0) / width;
        after * after
    } else {
        0.0
    }
}
