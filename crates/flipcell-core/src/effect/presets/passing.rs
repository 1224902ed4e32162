//! Effects that pass over what is there already.

use std::f64::consts::PI;

use super::{effect, glowing, sparse};
use crate::effect::{Change, Effect, Layer, Pattern, Role};
use crate::geom::{CELL_HEIGHT, vec2};
use crate::time::millis;

fn looping(seconds: f64, colors: &[u32]) -> Effect {
    effect(seconds, colors).with_role(Role::Loop)
}

pub fn shine() -> Effect {
    looping(2.0, &[0xffc24d, 0xffffff, 0xffc24d])
        .layer(Layer::passing(Pattern::slant(), 0.28).during(0.0..0.75).change(Change::flash()))
}

pub fn rainbow() -> Effect {
    let colors = [0xff4d4d, 0xff9f1c, 0xffe14d, 0x4dde6a, 0x3cc8ff, 0x6a7bff, 0xd06bff];
    looping(2.6, &colors).layer(Layer::passing(Pattern::slant(), 0.55).change(Change::flash()))
}

pub fn ripple() -> Effect {
    let ring = || Layer::passing(Pattern::radial(), 0.3).change(Change::flash());
    let water =
        |part| Layer::backdrop(Pattern::radial(), 0.3).during(part).change(Change::glyphs(" ·~·  ")).change(glowing());
    let effect = looping(2.4, &[0x2a7fff, 0xa5f3ff, 0x2a7fff]);
    [0.0..0.7, 0.3..1.0]
        .into_iter()
        .fold(effect, |effect, part| effect.layer(water(part.clone())).layer(ring().during(part)))
}

pub fn wave() -> Effect {
    // It dips rather than rises, since a title has room for descenders below it and none above.
    let swell = Change::from_fn(|piece, spot, share| {
        let aside = if spot.heading().x == 0.0 { vec2(2.0, 0.0) } else { vec2(0.0, CELL_HEIGHT) };
        piece.shift(aside * libm::sin(share * PI) * 0.9);
    });
    looping(2.0, &[0x19c3a6, 0xb8fff0, 0x2f8cff])
        .layer(Layer::passing(Pattern::sweep(), 0.3).change(swell).change(Change::flash()))
}

pub fn sparkle() -> Effect {
    let twinkle = || Change::glyphs("·+*+·");
    let around = Layer::backdrop(Pattern::noise(), 0.3).change(sparse(0.12)).change(twinkle()).change(glowing());
    looping(2.4, &[0xffd76b, 0xffffff, 0xff9ecf])
        .layer(around)
        .layer(Layer::passing(Pattern::noise(), 0.22).change(Change::flash()))
}

pub fn glitch() -> Effect {
    const REACH: f64 = 5.0;
    let tearing = Change::from_fn(|piece, spot, _| {
        let beat = spot.time().count(millis(70));
        let chance = |salt: u64| spot.shared_random(spot.lane().into(), 4 * beat + salt);
        if chance(0) < 0.45 {
            piece.shift(spot.heading() * (chance(1) * 2.0 - 1.0) * REACH);
            piece.tint(spot.color(chance(2).round()), 1.0);
        }
        match spot.random(beat) {
            ..0.03 => piece.set_glyph('▒'),
            ..0.05 => piece.set_glyph('▞'),
            _ => {}
        }
    });
    let burst = |part| Layer::passing(Pattern::together(), 1.0).during(part).change(tearing.clone());
    looping(2.0, &[0xff2e6e, 0x19e3ff]).layer(burst(0.05..0.3)).layer(burst(0.45..0.52)).layer(burst(0.65..0.85))
}
