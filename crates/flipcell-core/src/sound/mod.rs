//! Sounds, the cues that ask for them, and the mixer that turns those into samples.
//!
//! Nothing here touches a device. A tick or a show gives [`Cue`]s, which a test can assert, an export writes, and a
//! terminal plays if the cargo feature `speaker` is on.
//!
//! ```
//! use flipcell::prelude::*;
//! use flipcell::sound::{Cue, Mixer, Sound, Wave};
//!
//! let fanfare = Sound::notes(Wave::Square, "C5 E5 G5 - C6", millis(100))?;
//! let mut mixer = Mixer::new();
//! mixer.add(Cue::play(secs(0.5), Sound::coin().pitch(2.0).then(&fanfare)));
//!
//! let mut second = vec![0.0; 48_000];
//! mixer.fill(&mut second);
//! assert_eq!(second.iter().position(|&sample| sample != 0.0), Some(24_001));
//! # Ok::<(), flipcell::Error>(())
//! ```

mod cue;
mod mixer;
mod notes;
mod part;
mod presets;
mod tone;

use std::fmt;
use std::sync::Arc;

use crate::time::{Time, secs};
pub use cue::Cue;
pub use mixer::Mixer;
use part::{PartSource, SoundPart};
use tone::Tone;
pub use tone::Wave;

/// Samples a second. There is one channel.
pub const SAMPLE_RATE: u32 = 48_000;
/// How long one sample lasts, which is exact.
#[doc(hidden)]
pub const SAMPLE: Time = Time::per_second(SAMPLE_RATE as f64);

/// A tone is this loud, so that several can sound together without clipping.
const TONE_VOLUME: f64 = 0.2;
const LOWEST_PITCH: f64 = 1.0 / 64.0;
const HIGHEST_PITCH: f64 = 64.0;
const LOUDEST: f64 = 100.0;

/// An immutable sound: tones and recordings, together or in turn. It is cheap to clone.
///
/// ```
/// use flipcell::prelude::*;
/// use flipcell::sound::Wave;
///
/// let tune = Sound::notes(Wave::Triangle, "C5 E5 G5", millis(100))?;
/// let reward = Sound::coin().pitch(1.5).then(&tune);
/// # Ok::<(), flipcell::Error>(())
/// ```
#[derive(Clone, PartialEq)]
#[must_use]
pub struct Sound {
    name: Arc<str>,
    parts: Arc<[SoundPart]>,
    /// At a pitch of 1. It may end with silence.
    seconds: f64,
    pitch: f64,
    volume: f64,
    is_looped: bool,
}

impl Sound {
    fn new(name: &str, parts: impl Into<Arc<[SoundPart]>>, seconds: f64) -> Self {
        Self { name: name.into(), parts: parts.into(), seconds, pitch: 1.0, volume: 1.0, is_looped: false }
    }

    /// A tone of so many hertz, which dies away through its length.
    pub fn tone(wave: Wave, hertz: f64, length: Time) -> Self {
        Self::slide(wave, hertz, hertz, length)
    }

    /// A tone that glides from one frequency to another, and dies away through its length.
    pub fn slide(wave: Wave, from_hertz: f64, to_hertz: f64, length: Time) -> Self {
        let tone = Tone::new(wave, from_hertz, to_hertz, length.as_secs());
        Self::new("tone", [SoundPart::new(PartSource::Tone(tone), TONE_VOLUME)], length.as_secs())
    }

    /// A recording of one channel, with samples from -1 to 1. `import::open_sound` reads one from WAV.
    pub fn from_samples(rate: u32, samples: impl IntoIterator<Item = f32>) -> Self {
        let tame = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) };
        let source =
            PartSource::Recording { samples: samples.into_iter().map(tame).collect(), rate: rate.max(1).into() };
        let part = SoundPart::new(source, 1.0);
        let seconds = part.end();
        Self::new("recording", [part], seconds)
    }

    fn with_tones(self, change: impl Fn(&mut Tone)) -> Self {
        let mut parts = self.parts.to_vec();
        for part in &mut parts {
            if let PartSource::Tone(tone) = &mut part.source {
                change(tone);
            }
        }
        Self { parts: parts.into(), ..self }
    }

    /// Makes each of its tones swell for this long.
    pub fn attack(self, attack: Time) -> Self {
        self.with_tones(|tone| tone.attack = attack.as_secs())
    }

    /// Makes each of its tones die away through this share of its length: 1 is plucked, and 0 is held to the end.
    pub fn fade(self, share: f64) -> Self {
        self.with_tones(|tone| tone.fade = within(share, 0.0, 1.0))
    }

    /// Makes it `factor` times as high and as fast, as a tape would. 2 is an octave up.
    pub fn pitch(self, factor: f64) -> Self {
        Self { pitch: within(self.pitch * factor, LOWEST_PITCH, HIGHEST_PITCH), ..self }
    }

    /// Makes it `factor` times as loud.
    pub fn volume(self, factor: f64) -> Self {
        Self { volume: within(self.volume * factor, 0.0, LOUDEST), ..self }
    }

    /// Makes it repeat until it is stopped. Asking for a loop that is playing already lets it carry on.
    pub fn looped(self) -> Self {
        Self { is_looped: true, ..self }
    }

    /// Plays another sound after it.
    pub fn then(self, next: &Self) -> Self {
        let start = self.played_seconds();
        self.joined(next, start)
    }

    /// Plays another sound at the same time.
    pub fn with(self, other: &Self) -> Self {
        self.joined(other, 0.0)
    }

    fn joined(self, other: &Self, start: f64) -> Self {
        let own = self.parts.iter().map(|part| part.placed(0.0, self.pitch, self.volume));
        let added = other.parts.iter().map(|part| part.placed(start, other.pitch, other.volume));
        let seconds = self.played_seconds().max(start + other.played_seconds());
        Self { is_looped: self.is_looped, ..Self::new(&self.name, own.chain(added).collect::<Vec<_>>(), seconds) }
    }

    /// Gives it the name by which a game stops it, and a test knows it.
    pub fn with_name(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Its name: a preset's own, a file's without its ending, or else `tone`, `notes` or `recording`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How long one pass takes.
    pub fn duration(&self) -> Time {
        secs(self.played_seconds())
    }

    /// Whether it repeats.
    pub fn is_looped(&self) -> bool {
        self.is_looped
    }

    fn played_seconds(&self) -> f64 {
        self.seconds / self.pitch
    }

    /// How many samples one pass has.
    fn length(&self) -> u64 {
        self.duration().rounded_count(SAMPLE).max(1)
    }

    /// Adds the samples of one pass from the `first` on. Each depends on nothing but its number.
    fn add_to(&self, first: u64, out: &mut [f32]) {
        for part in self.parts.iter() {
            part.add_to(first, self.pitch, self.volume, out);
        }
    }
}

impl From<&Sound> for Sound {
    fn from(sound: &Sound) -> Self {
        sound.clone()
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sound({:?}, {})", self.name, self.duration())
    }
}

/// Unlike `clamp`, it makes a number of what is none.
fn within(value: f64, least: f64, most: f64) -> f64 {
    value.max(least).min(most)
}
