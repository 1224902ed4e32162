//! The dungeon's sounds.

use std::sync::LazyLock;

use flipcell::prelude::*;
use flipcell::sound::Wave;

use super::bestiary::Kind;
use crate::tune;

pub struct Voice {
    /// When it wakes or winds up.
    pub cry: Sound,
    pub hurt: Sound,
    pub death: Sound,
}

pub struct Sounds {
    princess: Voice,
    mimic: Voice,
    great_mimic: Voice,
    slime: Voice,
    bat: Voice,
    skeleton: Voice,
    pub lid: Sound,
    pub smash: Sound,
    pub miss: Sound,
    pub gold: Sound,
    pub drink: Sound,
    pub key: Sound,
    pub refusal: Sound,
    pub stairs: Sound,
}

impl Sounds {
    pub fn voice(&self, kind: Kind) -> &Voice {
        match kind {
            Kind::Princess => &self.princess,
            Kind::Chest | Kind::Mimic => &self.mimic,
            Kind::GreatMimic => &self.great_mimic,
            Kind::Slime => &self.slime,
            Kind::Bat => &self.bat,
            Kind::Skeleton => &self.skeleton,
        }
    }
}

pub static SOUNDS: LazyLock<Sounds> = LazyLock::new(|| Sounds {
    princess: voice(Kind::Princess, Wave::Square, 660.0),
    mimic: mimic_voice(Kind::Mimic, 130.0),
    great_mimic: mimic_voice(Kind::GreatMimic, 70.0),
    slime: voice(Kind::Slime, Wave::Triangle, 220.0),
    bat: voice(Kind::Bat, Wave::Triangle, 1760.0),
    skeleton: voice(Kind::Skeleton, Wave::Square, 370.0),
    lid: Sound::thud().with_name("lid"),
    smash: Sound::explosion().pitch(2.0).volume(0.6).with_name("smash"),
    miss: Sound::slide(Wave::Noise, 2600.0, 600.0, millis(180)).volume(0.5).with_name("miss"),
    gold: Sound::coin().volume(0.6),
    drink: tune(Wave::Triangle, "C5 G4 E5 B4 G5 -", 55).with_name("potion"),
    key: tune(Wave::Square, "D5 F5 A5 D6 - A5 D6 - -", 90).volume(0.6).with_name("key"),
    refusal: tune(Wave::Square, "A2 . A2", 60).volume(0.4).with_name("refusal"),
    stairs: tune(Wave::Triangle, "A4 F4 D4 A3 D3 -", 120).with_name("stairs"),
});

fn voice(kind: Kind, wave: Wave, hertz: f64) -> Voice {
    let slide = |from: f64, to: f64, length| Sound::slide(wave, hertz * from, hertz * to, millis(length)).volume(0.7);
    let cry = slide(0.8, 1.3, 160).volume(0.5);
    let hurt = slide(1.2, 0.8, 130);
    let death = slide(1.3, 1.0, 110).then(&slide(1.0, 0.3, 420));
    named(kind, Voice { cry, hurt, death })
}

/// A growl of two throats that are out of tune, and the clack of a lid.
fn mimic_voice(kind: Kind, hertz: f64) -> Voice {
    const DETUNE: f64 = 1.07;
    let growl = |from: f64, to: f64, length| {
        let throat = Sound::slide(Wave::Saw, hertz * from, hertz * to, millis(length)).volume(0.55);
        throat.clone().pitch(DETUNE).with(&throat)
    };
    let clack = Sound::tone(Wave::Noise, hertz * 9.0, millis(45));
    let cry = clack.clone().then(&clack).then(&growl(0.8, 1.5, 360));
    let hurt = clack.clone().then(&growl(1.7, 1.1, 200));
    let death = growl(1.8, 0.5, 700).then(&clack).then(&clack).then(&Sound::thud());
    named(kind, Voice { cry, hurt, death })
}

fn named(kind: Kind, voice: Voice) -> Voice {
    let name = |sound: Sound, what: &str| sound.with_name(&format!("{} {what}", kind.name()));
    Voice { cry: name(voice.cry, "cry"), hurt: name(voice.hurt, "hurt"), death: name(voice.death, "death") }
}
