//! Aseprite's 19 blend modes, in the integer arithmetic that gives its own results.
//!
//! The formulas and their constants are those of the W3C's "Compositing and Blending".

use super::file::Rgba;

// The modes, as a layer chunk numbers them.
const NORMAL: u16 = 0;
const MULTIPLY: u16 = 1;
const SCREEN: u16 = 2;
const OVERLAY: u16 = 3;
const DARKEN: u16 = 4;
const LIGHTEN: u16 = 5;
const COLOR_DODGE: u16 = 6;
const COLOR_BURN: u16 = 7;
const HARD_LIGHT: u16 = 8;
const SOFT_LIGHT: u16 = 9;
const DIFFERENCE: u16 = 10;
const EXCLUSION: u16 = 11;
const HUE: u16 = 12;
const SATURATION: u16 = 13;
const COLOR: u16 = 14;
const LUMINOSITY: u16 = 15;
const ADDITION: u16 = 16;
const SUBTRACT: u16 = 17;
const DIVIDE: u16 = 18;

/// `a * b / 255`, rounded.
pub fn scale(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// `a * 255 / b`, rounded, and at most 255.
fn divide(a: i32, b: i32) -> i32 {
    if a == 0 {
        0
    } else if a >= b {
        255
    } else {
        (a * 255 + b / 2) / b
    }
}

fn rgb([r, g, b, _]: Rgba) -> [i32; 3] {
    [r.into(), g.into(), b.into()]
}

pub fn alpha([.., alpha]: Rgba) -> i32 {
    alpha.into()
}

fn rgba([r, g, b]: [i32; 3], alpha: i32) -> Rgba {
    [r as u8, g as u8, b as u8, alpha as u8]
}

/// `source` at `opacity` over `back`. A mode shows only as far as the backdrop is opaque.
pub fn blend(mode: u16, back: Rgba, source: Rgba, opacity: u8) -> Rgba {
    let plain = normal(back, source, opacity);
    if mode == NORMAL || alpha(back) == 0 {
        return plain;
    }
    let mixed = rgba(mix(mode, rgb(back), rgb(source)), alpha(source));
    let full = normal(back, mixed, opacity);
    let overlap = scale(alpha(back), scale(alpha(source), opacity.into()));
    merge(merge(plain, full, alpha(back)), full, overlap)
}

fn normal(back: Rgba, source: Rgba, opacity: u8) -> Rgba {
    let upper = scale(alpha(source), opacity.into());
    let lower = alpha(back);
    if lower == 0 {
        return rgba(rgb(source), upper);
    }
    let total = upper + lower - scale(upper, lower);
    let back = rgb(back);
    let source = rgb(source);
    rgba(std::array::from_fn(|i| back[i] + (source[i] - back[i]) * upper / total), total)
}

/// `amount` 255ths of the way from one colour to another.
fn merge(from: Rgba, to: Rgba, amount: i32) -> Rgba {
    std::array::from_fn(|i| {
        let from = i32::from(from[i]);
        let to = i32::from(to[i]);
        (from + scale(to - from, amount)) as u8
    })
}

fn mix(mode: u16, back: [i32; 3], source: [i32; 3]) -> [i32; 3] {
    if !matches!(mode, HUE | SATURATION | COLOR | LUMINOSITY) {
        return std::array::from_fn(|i| mix_channel(mode, back[i], source[i]));
    }
    let back = back.map(fraction);
    let source = source.map(fraction);
    let color = match mode {
        HUE => with_luminosity(with_saturation(source, saturation(back)), luminosity(back)),
        SATURATION => with_luminosity(with_saturation(back, saturation(source)), luminosity(back)),
        COLOR => with_luminosity(source, luminosity(back)),
        _ => with_luminosity(back, luminosity(source)),
    };
    color.map(|channel| ((channel * 255.0) as i32).clamp(0, 255))
}

/// The modes that treat each channel by itself.
fn mix_channel(mode: u16, back: i32, source: i32) -> i32 {
    match mode {
        MULTIPLY => scale(back, source),
        SCREEN => screen(back, source),
        OVERLAY => hard_light(source, back),
        DARKEN => back.min(source),
        LIGHTEN => back.max(source),
        COLOR_DODGE => divide(back, 255 - source),
        COLOR_BURN => 255 - divide(255 - back, source),
        HARD_LIGHT => hard_light(back, source),
        SOFT_LIGHT => soft_light(fraction(back), fraction(source)),
        DIFFERENCE => (back - source).abs(),
        EXCLUSION => back + source - 2 * scale(back, source),
        ADDITION => (back + source).min(255),
        SUBTRACT => (back - source).max(0),
        DIVIDE => divide(back, source),
        _ => source,
    }
}

fn fraction(channel: i32) -> f64 {
    f64::from(channel) / 255.0
}

fn screen(back: i32, source: i32) -> i32 {
    back + source - scale(back, source)
}

fn hard_light(back: i32, source: i32) -> i32 {
    if source < 128 { scale(back, 2 * source) } else { screen(back, 2 * source - 255) }
}

fn soft_light(back: f64, source: f64) -> i32 {
    let result = if source <= 0.5 {
        back - (1.0 - 2.0 * source) * back * (1.0 - back)
    } else {
        let lifted = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
        back + (2.0 * source - 1.0) * (lifted - back)
    };
    (result * 255.0 + 0.5) as i32
}

fn luminosity([r, g, b]: [f64; 3]) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

/// The lowest channel and the highest.
fn extremes([r, g, b]: [f64; 3]) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn saturation(color: [f64; 3]) -> f64 {
    let (low, high) = extremes(color);
    high - low
}

fn with_saturation(color: [f64; 3], wanted: f64) -> [f64; 3] {
    let (low, high) = extremes(color);
    color.map(|channel| if high > low { (channel - low) * wanted / (high - low) } else { 0.0 })
}

fn with_luminosity(color: [f64; 3], wanted: f64) -> [f64; 3] {
    let moved = color.map(|channel| channel + wanted - luminosity(color));
    let (low, high) = extremes(moved);
    let middle = luminosity(moved);
    // A channel that has left the range is brought back, without changing the luminosity.
    let squeeze = if low < 0.0 {
        middle / (middle - low)
    } else if high > 1.0 {
        (1.0 - middle) / (high - middle)
    } else {
        1.0
    };
    moved.map(|channel| middle + (channel - middle) * squeeze)
}
