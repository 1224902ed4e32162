//! Jetpack's sounds.

use std::sync::LazyLock;

use flipcell::prelude::*;
use flipcell::sound::Wave;

use crate::tune;

pub struct Sounds {
    pub thrust: Sound,
    pub coin: Sound,
    pub shot: Sound,
    pub blast: Sound,
    pub hurt: Sound,
    pub shield: Sound,
    pub boost: Sound,
    pub bonus: Sound,
    pub warning: Sound,
    pub launch: Sound,
    pub new_place: Sound,
    pub siren: Sound,
    pub spit: Sound,
    pub opening: Sound,
    pub clink: Sound,
    pub roar: Sound,
    pub win: Sound,
    pub lose: Sound,
}

pub static SOUNDS: LazyLock<Sounds> = LazyLock::new(|| {
    let wail = Sound::slide(Wave::Saw, 330.0, 620.0, millis(550)).fade(0.3).volume(0.6);
    let growl = Sound::slide(Wave::Saw, 210.0, 60.0, millis(600));
    Sounds {
        thrust: Sound::tone(Wave::Noise, 420.0, millis(150)).fade(0.5).volume(0.18).with_name("thrust"),
        coin: Sound::coin().volume(0.5),
        shot: Sound::laser().volume(0.7),
        blast: Sound::explosion().pitch(1.6).volume(0.7),
        hurt: Sound::hit(),
        shield: Sound::powerup().with_name("shield"),
        boost: Sound::slide(Wave::Saw, 140.0, 900.0, millis(450)).volume(0.6).with_name("boost"),
        bonus: tune(Wave::Square, "C6 E6 G6 C7 -", 55).volume(0.6).with_name("bonus"),
        warning: tune(Wave::Square, "A5 . A5 . A5", 80).volume(0.45).with_name("warning"),
        launch: Sound::slide(Wave::Noise, 300.0, 2400.0, millis(600)).volume(0.5).with_name("launch"),
        new_place: tune(Wave::Triangle, "G4 C5 E5 G5 - E5 G5 - -", 110).with_name("place"),
        siren: wail.clone().then(&wail).then(&wail).with_name("siren"),
        spit: Sound::slide(Wave::Noise, 2000.0, 500.0, millis(260)).volume(0.6).with_name("spit"),
        opening: tune(Wave::Triangle, "E6 B5 G5 E5 -", 60).with_name("opening"),
        clink: Sound::tone(Wave::Triangle, 2400.0, millis(90)).with_name("clink"),
        roar: Sound::slide(Wave::Noise, 600.0, 120.0, millis(600)).with(&growl).with_name("roar"),
        win: Sound::explosion().then(&Sound::win()).with_name("win"),
        lose: Sound::lose(),
    }
});
