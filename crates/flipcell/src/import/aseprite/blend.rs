//! Aseprite's 19 blend modes, in the integer arithmetic that gives its own results.

use super::parse::Rgba;

/// `a * b / 255`, rounded.
pub fn scale(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

fn divide(a: i32, b: i32) -> i32 {
    (a * 255 + b / 2) / b
}

/// `source` at `opacity` over `back`. A mode shows only as far as the backdrop is opaque.
pub fn blend(mode: u16, back: Rgba, source: Rgba, opacity: u8) -> Rgba {
    let plain = normal(back, source, opacity);
    if mode == 0 || back[3] == 0 {
        return plain;
    }
    let [r, g, b] = mixed(mode, [0, 1, 2].map(|i| back[i].into()), [0, 1, 2].map(|i| source[i].into()));
    let full = normal(back, [r as u8, g as u8, b as u8, source[3]], opacity);
    let overlap = scale(back[3].into(), scale(source[3].into(), opacity.into()));
    merge(merge(plain, full, back[3].into()), full, overlap)
}

fn normal(back: Rgba, source: Rgba, opacity: u8) -> Rgba {
    let (upper, lower) = (scale(source[3].into(), opacity.into()), i32::from(back[3]));
    if lower == 0 {
        return [source[0], source[1], source[2], upper as u8];
    }
    let alpha = upper + lower - scale(upper, lower);
    let channel = |i: usize| (i32::from(back[i]) + (i32::from(source[i]) - i32::from(back[i])) * upper / alpha) as u8;
    [channel(0), channel(1), channel(2), alpha as u8]
}

fn merge(from: Rgba, to: Rgba, amount: i32) -> Rgba {
    std::array::from_fn(|i| (i32::from(from[i]) + scale(i32::from(to[i]) - i32::from(from[i]), amount)) as u8)
}

fn mixed(mode: u16, back: [i32; 3], source: [i32; 3]) -> [i32; 3] {
    if !(12..=15).contains(&mode) {
        return [0, 1, 2].map(|i| channel(mode, back[i], source[i]));
    }
    let [back, source] = [back, source].map(|color| color.map(|channel| f64::from(channel) / 255.0));
    let color = match mode {
        12 => with_luminosity(with_saturation(source, saturation(back)), luminosity(back)),
        13 => with_luminosity(with_saturation(back, saturation(source)), luminosity(back)),
        14 => with_luminosity(source, luminosity(back)),
        _ => with_luminosity(back, luminosity(source)),
    };
    color.map(|channel| ((channel * 255.0) as i32).clamp(0, 255))
}

fn channel(mode: u16, b: i32, s: i32) -> i32 {
    let screen = |a: i32, b: i32| a + b - scale(a, b);
    let hard_light = |b: i32, s: i32| if s < 128 { scale(b, 2 * s) } else { screen(b, 2 * s - 255) };
    let quotient = |a: i32, by: i32| {
        if a == 0 {
            0
        } else if a >= by {
            255
        } else {
            divide(a, by)
        }
    };
    match mode {
        1 => scale(b, s),
        2 => screen(b, s),
        3 => hard_light(s, b),
        4 => b.min(s),
        5 => b.max(s),
        6 => quotient(b, 255 - s),
        7 => 255 - quotient(255 - b, s),
        8 => hard_light(b, s),
        9 => soft_light(f64::from(b) / 255.0, f64::from(s) / 255.0),
        10 => (b - s).abs(),
        11 => b + s - 2 * scale(b, s),
        16 => (b + s).min(255),
        17 => (b - s).max(0),
        18 => quotient(b, s),
        _ => s,
    }
}

fn soft_light(b: f64, s: f64) -> i32 {
    let lifted = if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() };
    let result = if s <= 0.5 { b - (1.0 - 2.0 * s) * b * (1.0 - b) } else { b + (2.0 * s - 1.0) * (lifted - b) };
    (result * 255.0 + 0.5) as i32
}

fn luminosity([r, g, b]: [f64; 3]) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn extremes([r, g, b]: [f64; 3]) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn saturation(color: [f64; 3]) -> f64 {
    extremes(color).1 - extremes(color).0
}

fn with_saturation(color: [f64; 3], wanted: f64) -> [f64; 3] {
    let (low, high) = extremes(color);
    color.map(|channel| if high > low { (channel - low) * wanted / (high - low) } else { 0.0 })
}

fn with_luminosity(color: [f64; 3], wanted: f64) -> [f64; 3] {
    let moved = color.map(|channel| channel + wanted - luminosity(color));
    let ((low, high), middle) = (extremes(moved), luminosity(moved));
    let squeeze = if low < 0.0 {
        middle / (middle - low)
    } else if high > 1.0 {
        (1.0 - middle) / (high - middle)
    } else {
        1.0
    };
    moved.map(|channel| middle + (channel - middle) * squeeze)
}
