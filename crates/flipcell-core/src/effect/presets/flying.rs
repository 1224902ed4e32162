//! Effects in which cells travel to their places.

use std::f64::consts::TAU;

use super::effect;
use crate::animation::Ease;
use crate::effect::change::stepped;
use crate::effect::{Change, Direction, Effect, Layer, Pattern, Spot};
use crate::geom::{Vec2, vec2};

pub fn slide() -> Effect {
    let from_its_side = |spot: &Spot<'_>| {
        let across = vec2(spot.heading().x * spot.room().size().x, spot.heading().y * spot.room().size().y);
        if spot.lane().is_multiple_of(2) { -across } else { across }
    };
    let lane_by_lane = Pattern::from_fn(|spot| if spot.heading().x == 0.0 { spot.shares().x } else { spot.shares().y });
    let rows = Layer::cells(lane_by_lane, 0.65).change(Change::travel(Ease::OutCubic, from_its_side).during(0.0..0.85));
    effect(1.4, &[0xff7a59, 0xffd166]).layer(rows.change(Change::ramp()))
}

pub fn bounce() -> Effect {
    let from_outside =
        |spot: &Spot<'_>| spot.to_upstream_edge() - spot.heading() * spot.size().y * (1.0 - spot.along());
    let columns = Pattern::from_fn(|spot| if spot.heading().x == 0.0 { spot.shares().x } else { spot.shares().y });
    let falling =
        Layer::cells(columns, 0.6).change(Change::travel(Ease::OutBounce, from_outside)).change(Change::ramp());
    effect(2.0, &[0x06d6a0, 0xffd166, 0xef476f]).direction(Direction::Down).layer(falling)
}

pub fn rain() -> Effect {
    const LANDS_AT: f64 = 0.55;
    let drop = Change::from_fn(|piece, spot, share| {
        let streak = if spot.heading().x == 0.0 { '│' } else { '─' };
        piece.set_glyph(if share < 0.85 { streak } else { '•' });
    });
    let falling = Change::travel(Ease::Linear, |spot| spot.to_upstream_edge()).during(0.0..LANDS_AT * 0.85);
    let drops = Layer::cells(Pattern::sweep().reverse().mix(Pattern::noise(), 0.65), 0.25);
    let drops = drops.change(drop.during(0.0..LANDS_AT)).change(falling).change(Change::ramp());
    effect(2.4, &[0x2f6fdb, 0x58b6ff, 0xd6f1ff]).direction(Direction::Down).layer(drops)
}

pub fn scatter() -> Effect {
    let from_anywhere = |spot: &Spot<'_>| {
        let room = spot.room();
        room.min + vec2(spot.random(1) * room.size().x, spot.random(2) * room.size().y) - spot.position()
    };
    let confetti = Change::from_fn(|piece, spot, share| {
        piece.tint(spot.color(stepped(spot.random(3))), stepped(4.0 * (1.0 - share)))
    });
    let flying =
        Layer::cells(Pattern::noise(), 0.75).change(Change::travel(Ease::InOutCubic, from_anywhere).during(0.1..0.85));
    effect(2.0, &[0xff5c8a, 0xffc94d, 0x4de1c1, 0x7a9bff])
        .layer(flying.change(confetti).change(Change::fade().during(0.0..0.15)))
}

/// A point of the oval that fills the room, in the direction of an angle.
fn on_rim(spot: &Spot<'_>, angle: f64) -> Vec2 {
    let reach = spot.room().size() / 2.0;
    spot.room().center() + vec2(libm::cos(angle) * reach.x, libm::sin(angle) * reach.y)
}

pub fn gather() -> Effect {
    let closing = Change::from_fn(|piece, spot, share| {
        // It circles for a while before it lets go.
        let angle = (spot.order() + 0.3 * share * spot.heading().x) * TAU;
        let held = 1.0 - Ease::InOutCubic.apply(((share - 0.35) / 0.65).max(0.0));
        let rim = spot.room().center() + (on_rim(spot, angle) - spot.room().center()) * 0.88;
        piece.shift((rim - spot.position()) * held);
    });
    let ring = Layer::cells(Pattern::reading(), 0.8).change(closing.during(0.0..0.9)).change(Change::ramp());
    effect(2.4, &[0x3ad1ff, 0xb07cff, 0xff8ad8]).layer(ring)
}

pub fn swirl() -> Effect {
    const TURNS: f64 = 1.25;
    let spinning = Change::from_fn(|piece, spot, share| {
        let share = Ease::OutCubic.apply(share);
        let half = spot.size() / 2.0;
        let own = spot.position() - half;
        // It turns on an oval of the picture's own shape, so that a wide title stays in its rows.
        let round = vec2(own.x / half.x, own.y / half.y);
        let (sine, cosine) = libm::sincos((share - 1.0) * TURNS * TAU * (spot.heading().x + spot.heading().y));
        let turned = vec2((round.x * cosine - round.y * sine) * half.x, (round.x * sine + round.y * cosine) * half.y);
        piece.shift(turned * share - own);
    });
    effect(2.4, &[0x1fd1b5, 0x3c8cff, 0xc06cff])
        .layer(Layer::cells(Pattern::radial(), 0.8).change(spinning).change(Change::ramp()))
}

pub fn tv() -> Effect {
    let from_middle = |spot: &Spot<'_>| spot.size() / 2.0 - spot.position();
    let widening = Change::travel(Ease::OutCubic, move |spot| vec2(from_middle(spot).x, 0.0)).during(0.0..0.35);
    let opening = Change::travel(Ease::OutBack, move |spot| vec2(0.0, from_middle(spot).y)).during(0.4..0.75);
    let line = Layer::cells(Pattern::together(), 1.0)
        .change(widening)
        .change(opening)
        .change(Change::glyphs("━").during(0.0..0.42));
    let snow = Layer::cells(Pattern::noise(), 0.4).during(0.4..0.9).change(Change::from_fn(|piece, spot, share| {
        if share > 0.0 && spot.random(1) < 0.5 {
            piece.set_glyph('▒');
        }
    }));
    effect(1.6, &[0xffffff, 0xd8f6ff, 0x7fd4ff]).layer(line.change(Change::ramp())).layer(snow)
}

pub fn fireworks() -> Effect {
    const BURSTS_AT: f64 = 0.25;
    const FALLS_AT: f64 = 0.6;
    /// Each shell has the cells of this many columns.
    const SHELL_COLUMNS: u16 = 9;
    /// Steps of this size round a circle leave no two shells close in time.
    const GOLDEN_STEP: f64 = 0.618;
    let shell = |spot: &Spot<'_>| u64::from(spot.col / SHELL_COLUMNS);
    let flight = Change::from_fn(move |piece, spot, share| {
        let room = spot.room();
        let x = (shell(spot) as f64 + 0.5) * f64::from(SHELL_COLUMNS);
        let burst =
            vec2(x.min(spot.size().x), room.min.y + room.size().y * (0.3 + 0.15 * spot.shared_random(shell(spot), 2)));
        let radius = (room.size().y * 0.4).clamp(3.0, 10.0) * if spot.random(1) < 0.7 { 1.0 } else { 0.5 };
        let ray = Vec2::from_degrees(spot.random(2) * 360.0) * radius;
        let part = |from: f64, to: f64| ((share - from) / (to - from)).clamp(0.0, 1.0);
        let climbing = vec2(0.0, room.max.y - burst.y) * (1.0 - Ease::OutQuad.apply(part(0.0, BURSTS_AT)));
        let spread = vec2(ray.x * 1.3, ray.y) * Ease::OutCubic.apply(part(BURSTS_AT, FALLS_AT));
        let landed = Ease::InOutQuad.apply(part(FALLS_AT, 0.88));
        piece.shift((burst + climbing + spread - spot.position()) * (1.0 - landed));
        piece.tint(spot.color(stepped((shell(spot) as f64 * 0.37).fract())), stepped(1.0 - part(0.85, 1.0)));
        match share {
            ..BURSTS_AT => piece.set_glyph('│'),
            ..0.45 => piece.set_glyph('*'),
            ..0.8 => piece.set_glyph('+'),
            _ => {}
        }
    });
    let shells =
        Pattern::from_fn(move |spot| (shell(spot) as f64 * GOLDEN_STEP + 0.1 * spot.shared_random(0, 1)).fract());
    effect(3.0, &[0xff4d6d, 0xffc233, 0x4dff9d, 0x4dc3ff, 0xd07bff]).layer(Layer::cells(shells, 0.55).change(flight))
}
