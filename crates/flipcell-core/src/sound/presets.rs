//! The sounds that most games need.

use super::{Sound, Wave};
use crate::error::{Error, Result};
use crate::time::millis;

type MakeSound = fn() -> Sound;

const ALL: [(&str, MakeSound); 10] = [
    ("blip", Sound::blip),
    ("coin", Sound::coin),
    ("explosion", Sound::explosion),
    ("hit", Sound::hit),
    ("jump", Sound::jump),
    ("laser", Sound::laser),
    ("lose", Sound::lose),
    ("powerup", Sound::powerup),
    ("thud", Sound::thud),
    ("win", Sound::win),
];

impl Sound {
    /// One of the [presets](Sound::presets).
    ///
    /// # Errors
    /// If there is none of that name. The message lists those that there are.
    pub fn named(name: &str) -> Result<Self> {
        match ALL.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim())) {
            Some((_, make)) => Ok(make()),
            None => Err(Error::unknown("sound", name, Self::presets())),
        }
    }

    /// The name of each preset, which is also that of a function here.
    pub fn presets() -> impl Iterator<Item = &'static str> {
        ALL.iter().map(|&(name, _)| name)
    }

    /// A short beep, for menus.
    pub fn blip() -> Self {
        Self::tone(Wave::Square, 740.0, millis(50)).volume(0.7).with_name("blip")
    }

    /// Two bright notes.
    pub fn coin() -> Self {
        let ring = Self::tone(Wave::Square, 1568.0, millis(240));
        Self::tone(Wave::Square, 1047.0, millis(60)).fade(0.1).then(&ring).volume(0.7).with_name("coin")
    }

    /// A long rumble.
    pub fn explosion() -> Self {
        let boom = Self::slide(Wave::Sine, 110.0, 30.0, millis(450));
        Self::slide(Wave::Noise, 700.0, 40.0, millis(750)).with(&boom).with_name("explosion")
    }

    /// A sharp blow.
    pub fn hit() -> Self {
        let body = Self::slide(Wave::Saw, 320.0, 70.0, millis(170));
        Self::slide(Wave::Noise, 1800.0, 300.0, millis(90)).with(&body).with_name("hit")
    }

    /// A rising chirp.
    pub fn jump() -> Self {
        Self::slide(Wave::Square, 260.0, 700.0, millis(160)).fade(0.6).volume(0.7).with_name("jump")
    }

    /// A falling zap.
    pub fn laser() -> Self {
        Self::slide(Wave::Saw, 1700.0, 220.0, millis(190)).with_name("laser")
    }

    /// A sad jingle.
    pub fn lose() -> Self {
        Self::jingle(Wave::Triangle, "G4 F#4 F4 - E4 - - -", 130).with_name("lose")
    }

    /// A quick run upwards.
    pub fn powerup() -> Self {
        Self::jingle(Wave::Square, "G4 B4 D5 G5 A5 D6 - -", 45).volume(0.7).with_name("powerup")
    }

    /// A dull knock, for landing.
    pub fn thud() -> Self {
        let grit = Self::tone(Wave::Noise, 250.0, millis(40)).volume(0.5);
        Self::slide(Wave::Sine, 170.0, 50.0, millis(120)).with(&grit).with_name("thud")
    }

    /// A glad jingle.
    pub fn win() -> Self {
        let bass = Self::jingle(Wave::Triangle, "D3 - - G3 - - D3 - - -", 100);
        Self::jingle(Wave::Square, "D5 F#5 A5 B5 - A5 D6 - - -", 100).volume(0.7).with(&bass).with_name("win")
    }

    fn jingle(wave: Wave, tune: &str, step_millis: u64) -> Self {
        Self::notes(wave, tune, millis(step_millis)).expect("the tests play every preset")
    }
}
