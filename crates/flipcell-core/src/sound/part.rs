//! One tone or recording, at its place in a sound.

use std::sync::Arc;

use super::SAMPLE_RATE;
use super::tone::Tone;

#[derive(Clone, PartialEq)]
pub(super) enum PartSource {
    Tone(Tone),
    Recording { samples: Arc<[f32]>, rate: f64 },
}

#[derive(Clone, PartialEq)]
pub(super) struct SoundPart {
    pub source: PartSource,
    /// In seconds.
    start: f64,
    pitch: f64,
    volume: f64,
}

impl SoundPart {
    pub fn new(source: PartSource, volume: f64) -> Self {
        Self { source, start: 0.0, pitch: 1.0, volume }
    }

    /// The part as it is in a sound that starts at `start`, and has this pitch and volume.
    pub fn placed(&self, start: f64, pitch: f64, volume: f64) -> Self {
        Self {
            source: self.source.clone(),
            start: start + self.start / pitch,
            pitch: self.pitch * pitch,
            volume: self.volume * volume,
        }
    }

    pub fn end(&self) -> f64 {
        let seconds = match &self.source {
            PartSource::Tone(tone) => tone.seconds,
            PartSource::Recording { samples, rate } => samples.len() as f64 / rate,
        };
        self.start + seconds / self.pitch
    }

    /// Adds its samples from the `first` of its sound on.
    pub fn add_to(&self, first: u64, pitch: f64, volume: f64, out: &mut [f32]) {
        let samples_a_second = f64::from(SAMPLE_RATE) / pitch;
        let start = (self.start * samples_a_second).round() as u64;
        let end = (self.end() * samples_a_second).round() as u64;
        // The source's own seconds that pass in one sample.
        let step = self.pitch / samples_a_second;
        for number in start.max(first)..end.min(first + out.len() as u64) {
            let time = (number - start) as f64 * step;
            let level = match &self.source {
                PartSource::Tone(tone) => tone.at(time, step),
                PartSource::Recording { samples, rate } => between(samples, time * rate),
            };
            out[(number - first) as usize] += (level * self.volume * volume) as f32;
        }
    }
}

/// The level on the straight line between two samples.
fn between(samples: &[f32], place: f64) -> f64 {
    let level = |index: usize| samples.get(index).map_or(0.0, |&sample| f64::from(sample));
    let before = place as usize;
    level(before) + (level(before.saturating_add(1)) - level(before)) * place.fract()
}
