//! Changes the mixer's rate into a device's. On macOS, changing the device's would change it for every program.

use std::collections::VecDeque;

use flipcell_core::sound::SAMPLE_RATE;

pub struct Resampler {
    /// How many of the mixer's samples pass for each of the device's.
    step: f64,
    /// The mixer's samples, from the one before the device's next.
    waiting: VecDeque<f32>,
    /// How far past the first of those the device's next is.
    position: f64,
}

impl Resampler {
    pub fn new(device_rate: u32) -> Self {
        Self { step: f64::from(SAMPLE_RATE) / f64::from(device_rate.max(1)), waiting: VecDeque::new(), position: 0.0 }
    }

    /// Fills `out`, by drawing lines between the samples that `mix` gives. It passes on what `mix` returns.
    pub fn fill<T>(&mut self, out: &mut [f32], mix: impl FnOnce(&mut [f32]) -> T) -> T {
        let end = self.position + out.len() as f64 * self.step;
        let had = self.waiting.len();
        self.waiting.resize(had.max(end as usize + 2), 0.0);
        let samples = self.waiting.make_contiguous();
        let outcome = mix(&mut samples[had..]);
        for (index, sample) in out.iter_mut().enumerate() {
            let position = self.position + index as f64 * self.step;
            let before = samples[position as usize];
            let after = samples[position as usize + 1];
            *sample = before + (after - before) * position.fract() as f32;
        }
        self.waiting.drain(..end as usize);
        self.position = end.fract();
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_keeps_its_pitch_at_any_rate_and_across_buffers() {
        let tone = |seconds: f64| (seconds * 440.0 * std::f64::consts::TAU).sin() as f32;
        for rate in [16_000, 44_100, SAMPLE_RATE, 96_000] {
            let mut resampler = Resampler::new(rate);
            let mut mixed = (0..).map(|index| tone(f64::from(index) / f64::from(SAMPLE_RATE)));
            let mut heard = vec![0.0; 5000];
            for buffer in heard.chunks_mut(333) {
                resampler.fill(buffer, |samples| samples.fill_with(|| mixed.next().unwrap()));
            }
            for (index, sample) in (0..).zip(heard) {
                assert!((sample - tone(f64::from(index) / f64::from(rate))).abs() < 0.001, "{index} at {rate} Hz");
            }
        }
    }
}
