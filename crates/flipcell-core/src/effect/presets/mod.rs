//! The effects that have names. Each is only patterns and changes, as one of your own would be.

mod flying;
mod passing;
mod revealing;

use super::{Change, Effect};
use crate::color::Color;
use crate::time::secs;

pub(super) struct Preset {
    pub name: &'static str,
    pub about: &'static str,
    pub make: fn() -> Effect,
}

const fn preset(name: &'static str, make: fn() -> Effect, about: &'static str) -> Preset {
    Preset { name, about, make }
}

pub(super) const ALL: &[Preset] = &[
    preset("beams", revealing::beams, "Beams cross the rows and columns, and light up what they pass"),
    preset("bounce", flying::bounce, "Columns drop in and bounce"),
    preset("burn", revealing::burn, "A ragged fire climbs, and throws embers"),
    preset("decrypt", revealing::decrypt, "Cipher flickers, and gives way letter by letter"),
    preset("dissolve", revealing::dissolve, "Grains thicken into place"),
    preset("fade", revealing::fade, "It rises out of the background, from the middle"),
    preset("fireworks", flying::fireworks, "Shells go up, burst, and fall into place"),
    preset("gather", flying::gather, "A ring closes in from the edges"),
    preset("glitch", passing::glitch, "Rows jump and colours split, in bursts"),
    preset("laser", revealing::laser, "A hot point etches it, in a shower of sparks"),
    preset("matrix", revealing::matrix, "Green code streams down, and leaves it behind"),
    preset("neon", revealing::neon, "Tubes stutter and catch"),
    preset("rain", flying::rain, "Drops fall, and each lands as a letter"),
    preset("rainbow", passing::rainbow, "A broad rainbow rolls across"),
    preset("ripple", passing::ripple, "Rings spread from the middle"),
    preset("scatter", flying::scatter, "Strewn letters find their places"),
    preset("shine", passing::shine, "A glint slants across"),
    preset("slide", flying::slide, "Rows slide in from each side in turn"),
    preset("sparkle", passing::sparkle, "Stars twinkle on it and around it"),
    preset("spotlight", revealing::spotlight, "A light searches the dark, and then opens"),
    preset("swirl", flying::swirl, "It spins out of a whirlpool"),
    preset("tv", flying::tv, "A bright line opens into the picture, as on an old television"),
    preset("typewriter", revealing::typewriter, "A cursor types it out"),
    preset("wave", passing::wave, "A swell passes beneath it"),
    preset("wipe", revealing::wipe, "A coloured edge uncovers it"),
];

fn effect(seconds: f64, colors: &[u32]) -> Effect {
    Effect { colors: colors.iter().copied().map(Color::hex).collect(), ..Effect::new(secs(seconds)) }
}

/// From opaque to unseen, for what is left of a spark.
fn dying() -> Change {
    Change::from_fn(|piece, _, share| piece.fade(super::change::stepped(1.0 - share * share)))
}

/// Through the effect's colours, without ever coming to its own.
fn glowing() -> Change {
    Change::from_fn(|piece, spot, share| piece.tint(spot.color(super::change::stepped(share)), 1.0))
}

/// Hides all but this share of the cells.
fn sparse(kept: f64) -> Change {
    Change::from_fn(move |piece, spot, _| piece.fade(f64::from(spot.random(1) < kept)))
}
