//! Sounds.

use flipcell::Time;
use flipcell::sound::{Sound, Wave};

use crate::function::functions;
use crate::{Failure, FromValue, Result, Value};

functions! {
    "Sound.new"(name: String) => Sound::named(&name)?,
    "Sound.tone"(wave: Wave, hertz: f64, length: Time) => Sound::tone(wave, hertz, length),
    "Sound.slide"(wave: Wave, from_hertz: f64, to_hertz: f64, length: Time) => Sound::slide(wave, from_hertz, to_hertz, length),
    "Sound.notes"(wave: Wave, tune: String, step: Time) => Sound::notes(wave, &tune, step)?,
    "Sound.name"(sound: Sound) => sound.name().to_owned(),
    "Sound.duration"(sound: Sound) => sound.duration(),
    "Sound.with_name"(sound: Sound, name: String) => sound.with_name(&name),
    "Sound.pitch"(sound: Sound, factor: f64) => sound.pitch(factor),
    "Sound.volume"(sound: Sound, factor: f64) => sound.volume(factor),
    "Sound.attack"(sound: Sound, seconds: Time) => sound.attack(seconds),
    "Sound.fade"(sound: Sound, share: f64) => sound.fade(share),
    "Sound.looped"(sound: Sound) => sound.looped(),
    "Sound.then"(sound: Sound, other: Sound) => sound.then(&other),
    "Sound.along_with"(sound: Sound, other: Sound) => sound.with(&other),
}

impl FromValue for Sound {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Text(name) => Ok(Self::named(name)?),
            other => {
                other.object().cloned().ok_or_else(|| Failure::mismatch("a Sound, or a name such as \"coin\"", other))
            }
        }
    }
}
