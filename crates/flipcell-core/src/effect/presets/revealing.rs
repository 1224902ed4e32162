//! Effects in which each cell appears where it belongs.

use std::f64::consts::TAU;

use super::{dying, effect, glowing, sparse};
use crate::animation::Ease;
use crate::effect::change::stepped;
use crate::effect::{Change, Direction, Effect, Layer, Pattern};
use crate::geom::vec2;
use crate::time::millis;

const CIPHER: &str = "0123456789ABCDEF#$%&@?<>=+*";

pub fn wipe() -> Effect {
    let edge = Layer::cells(Pattern::slant(), 0.35).change(Change::fade().during(0.0..0.2)).change(Change::ramp());
    effect(1.2, &[0x8a5cff, 0x22c3ff, 0x9dffe0]).layer(edge)
}

pub fn fade() -> Effect {
    effect(1.4, &[0x6a7bff, 0xb8c2ff])
        .layer(Layer::cells(Pattern::radial(), 0.7).change(Change::ramp()).change(Change::fade()))
}

pub fn typewriter() -> Effect {
    let cursor = Layer::cells(Pattern::reading(), 0.0).during(0.0..0.9).change(Change::glyphs("█"));
    let wet_ink = Layer::cells(Pattern::reading(), 0.1).change(Change::ramp());
    effect(2.0, &[0xffcc55]).layer(cursor).layer(wet_ink)
}

pub fn dissolve() -> Effect {
    let grains =
        Layer::cells(Pattern::noise(), 0.4).change(Change::glyphs("·░▒▓").during(0.0..0.8)).change(Change::ramp());
    effect(1.5, &[0x6b5b95, 0xc8a2ff]).layer(grains)
}

pub fn decrypt() -> Effect {
    let arrival =
        Layer::cells(Pattern::sweep().mix(Pattern::noise(), 0.3), 0.3).during(0.0..0.3).change(Change::fade());
    let solving = Layer::cells(Pattern::sweep().mix(Pattern::noise(), 0.55), 0.25).during(0.3..1.0);
    let solving = solving.change(Change::scramble(CIPHER).during(0.0..0.3)).change(Change::ramp());
    effect(2.4, &[0x1f9d55, 0xd9ffe6, 0x5cf29a]).layer(arrival).layer(solving)
}

pub fn burn() -> Effect {
    const EMBER_RISE: f64 = 9.0;
    let front = || Pattern::sweep().mix(Pattern::lanes(), 0.35).mix(Pattern::noise(), 0.2);
    let flames = Layer::cells(front(), 0.4).change(Change::glyphs("▖▟██▓▒").during(0.0..0.65)).change(Change::ramp());
    let rising = Change::from_fn(|piece, spot, share| {
        piece.shift(vec2(3.0 * libm::sin(TAU * (share + spot.random(2))) * share, -EMBER_RISE * share));
    });
    let embers = Layer::sparks(front(), 0.45).change(sparse(0.3)).change(Change::glyphs("*+'·")).change(rising);
    let embers = embers.change(glowing()).change(dying());
    effect(2.2, &[0xfff6b0, 0xffc020, 0xff6a00, 0xd42a10, 0x7a2018])
        .direction(Direction::Up)
        .layer(embers)
        .layer(flames)
}

pub fn laser() -> Effect {
    const SPARK_REACH: f64 = 12.0;
    // It goes down each column in turn.
    let path = || Pattern::from_fn(|spot| spot.along() + (spot.shares().y - 0.5) / spot.size().x);
    let etching = Layer::cells(path(), 0.2).change(Change::glyphs("█").during(0.0..0.1)).change(Change::ramp());
    let falling = Change::from_fn(|piece, spot, share| {
        let throw = vec2(spot.random(2) * 2.0 - 1.0, -spot.random(3)) * SPARK_REACH;
        piece.shift(throw * share + vec2(0.0, SPARK_REACH * share * share));
    });
    let sparks =
        Layer::sparks(path(), 0.2).change(Change::glyphs("*+··")).change(falling).change(glowing()).change(dying());
    effect(2.4, &[0xffffff, 0xff5ca8, 0xff2d55, 0xa01848]).layer(sparks).layer(etching)
}

pub fn beams() -> Effect {
    const CROSSING: f64 = 0.65;
    // Odd rows go the other way.
    let rows = || {
        let along = Pattern::from_fn(|spot| if spot.lane() % 2 == 0 { spot.along() } else { 1.0 - spot.along() });
        along.mix(Pattern::lanes(), 0.5)
    };
    let columns = Pattern::from_fn(|spot| 0.25 * spot.shares().y + 0.75 * spot.shared_random(spot.col.into(), 2));
    let few = Change::from_fn(|piece, spot, _| piece.fade(f64::from(spot.shared_random(spot.col.into(), 3) < 0.2)));
    let beam = |pattern, glyphs| {
        Layer::backdrop(pattern, 0.18)
            .during(0.0..CROSSING)
            .change(Change::glyphs(glyphs))
            .change(glowing())
            .change(dying())
    };
    let struck = Layer::cells(rows(), 0.18).during(0.0..CROSSING).change(Change::glyphs("━").during(0.0..0.4));
    let dimmed = Change::from_fn(|piece, _, share| piece.fade(0.35 + 0.65 * stepped(share)));
    let lit =
        Layer::cells(Pattern::slant(), 0.5).during(0.55..1.0).change(Change::ramp()).change(dimmed.during(0.0..0.2));
    let effect = effect(2.6, &[0xffffff, 0x4fd6ff, 0x7a5cff])
        .layer(beam(columns, "┃││").change(few))
        .layer(beam(rows(), "━━──"));
    effect.layer(struck).layer(lit)
}

pub fn matrix() -> Effect {
    const CODE: &str = "01234589:=*+<>|ZXKY";
    let streams = || Pattern::sweep().mix(Pattern::lanes(), 0.7);
    let code = Layer::backdrop(streams(), 0.35).change(Change::scramble(CODE)).change(glowing()).change(dying());
    let left_behind =
        Layer::cells(streams(), 0.35).change(Change::scramble(CODE).during(0.0..0.5)).change(Change::ramp());
    effect(2.8, &[0xe6ffe9, 0x2bff6a, 0x12b848, 0x0b7a30]).direction(Direction::Down).layer(code).layer(left_behind)
}

pub fn neon() -> Effect {
    const TUBE_COLUMNS: u16 = 7;
    let tubes = Pattern::from_fn(|spot| spot.shared_random((spot.col / TUBE_COLUMNS).into(), 0));
    let stutter = Change::from_fn(|piece, spot, share| {
        let tube = u64::from(spot.col / TUBE_COLUMNS);
        let is_lit = share > 0.0 && spot.shared_random(tube, spot.time().count(millis(60)) + 2) < 0.25 + 1.1 * share;
        piece.tint(spot.color(spot.shared_random(tube, 1).round()), stepped((1.0 - share) * 4.0));
        piece.fade(if is_lit { 1.0 } else { 0.15 });
    });
    let glass = Layer::cells(Pattern::together(), 1.0).during(0.0..0.1).change(Change::fade());
    effect(2.4, &[0xff3ea5, 0x29e6ff]).layer(glass).layer(Layer::cells(tubes, 0.65).change(stutter))
}

pub fn spotlight() -> Effect {
    const OPENS_AT: f64 = 0.7;
    let light = Change::from_fn(|piece, spot, share| {
        let size = spot.size();
        let opening = Ease::InQuad.apply(((share - OPENS_AT) / (1.0 - OPENS_AT)).max(0.0));
        let turn = (share / OPENS_AT).min(1.0) * TAU;
        let wander = vec2(-libm::sin(turn) * spot.heading().x * size.x * 0.4, libm::sin(2.0 * turn) * size.y * 0.3);
        let radius = (size.length() / 6.0).max(3.0) * (1.0 + 4.0 * opening) * (share * 10.0).min(1.0);
        let distance = (spot.position() - size / 2.0 - wander).length();
        let brightness = stepped((2.5 * (1.0 - distance / radius)).clamp(0.0, 1.0));
        piece.tint(spot.color(1.0 - brightness), stepped(0.8 * (1.0 - opening)));
        piece.fade(brightness.max(0.12 * (share * 10.0).min(1.0)));
    });
    effect(3.0, &[0xfff3c4, 0xffb347]).layer(Layer::cells(Pattern::together(), 1.0).change(light))
}
