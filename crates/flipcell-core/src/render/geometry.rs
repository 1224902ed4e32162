//! Blocks, shades, lines, braille and Powerline's separators, drawn by geometry so that cells meet without seams.

use crate::frame::Mode;

/// Whether the pixel at x and y is ink.
pub type GlyphMask = Box<dyn Fn(usize, usize) -> bool>;

const LIGHT: u8 = b'1';
const HEAVY: u8 = b'2';
const DOUBLE: u8 = b'3';

/// For each character of Unicode's Box Drawing block, its arms up, right, down and left: none, light, heavy or double.
const ARMS: &str = "
    0101 0202 1010 2020 0101 0202 1010 2020 0101 0202 1010 2020 0110 0210 0120 0220
    0011 0012 0021 0022 1100 1200 2100 2200 1001 1002 2001 2002 1110 1210 2110 1120
    2120 2210 1220 2220 1011 1012 2011 1021 2021 2012 1022 2022 0111 0112 0211 0212
    0121 0122 0221 0222 1101 1102 1201 1202 2101 2102 2201 2202 1111 1112 1211 1212
    2111 1121 2121 2112 2211 1122 1221 2212 1222 2122 2221 2222 0101 0202 1010 2020
    0303 3030 0310 0130 0330 0013 0031 0033 1300 3100 3300 1003 3001 3003 1310 3130
    3330 1013 3031 3033 0313 0131 0333 1303 3101 3303 1313 3131 3333 0110 0011 1001
    1100 0000 0000 0000 0001 1000 0100 0010 0002 2000 0200 0020 0201 1020 0102 2010";

/// The ink of a cell of `width` by `height` pixels, if the glyph is one that is drawn here.
pub fn ink(glyph: char, width: usize, height: usize) -> Option<GlyphMask> {
    mosaic(glyph, width, height)
        .or_else(|| block(glyph, width, height))
        .or_else(|| figure(glyph, width, height))
        .or_else(|| powerline(glyph, width, height))
        .or_else(|| box_lines(glyph, width, height))
}

/// The thickness of a light line in a cell this wide.
pub fn stroke(cell_width: usize) -> usize {
    (cell_width / 8).max(1)
}

/// The glyphs that a mode draws pixels with.
fn mosaic(glyph: char, width: usize, height: usize) -> Option<GlyphMask> {
    let (mode, mask) = Mode::pattern(glyph)?;
    let (across, down) = mode.grid();
    // Where a pixel's centre is, in quarters of a sample.
    let quarters = |pixel: usize, samples: usize, side: usize| (2 * pixel + 1) * samples * 2 / side;
    let is_middle = |quarters: usize| matches!(quarters % 4, 1 | 2);
    Some(Box::new(move |x, y| {
        let x = quarters(x, across, width);
        let y = quarters(y, down, height);
        let sample = y / 4 * across + x / 4;
        let is_set = mask >> sample & 1 == 1;
        // A braille dot takes only the middle of its sample.
        is_set && (mode != Mode::Braille || (is_middle(x) && is_middle(y)))
    }))
}

/// Eighths of a cell, and shades.
fn block(glyph: char, width: usize, height: usize) -> Option<GlyphMask> {
    Some(match glyph {
        '▁'..='▇' => {
            let eighths = glyph as usize - '▁' as usize + 1;
            Box::new(move |_, y| (height - y) * 8 <= height * eighths)
        }
        '▉'..='▏' => {
            let eighths = '▏' as usize - glyph as usize + 1;
            Box::new(move |x, _| x * 8 < width * eighths)
        }
        '▔' => Box::new(move |_, y| y * 8 < height),
        '▕' => Box::new(move |x, _| (width - x) * 8 <= width),
        '░' => Box::new(|x, y| (x + 2 * y) % 4 == 3),
        '▒' => Box::new(|x, y| (x + y) % 2 == 1),
        '▓' => Box::new(|x, y| (x + 2 * y) % 4 != 2),
        _ => return None,
    })
}

/// Diagonals and symbols, in proportions chosen by eye. x runs from -1 to 1 across the cell, and y has the same unit.
fn figure(glyph: char, width: usize, height: usize) -> Option<GlyphMask> {
    let contains: fn(f64, f64) -> bool = match glyph {
        '╱' => |x, y| (x + y / 2.0).abs() < 0.15,
        '╲' => |x, y| (x - y / 2.0).abs() < 0.15,
        '╳' => |x, y| (x.abs() - y.abs() / 2.0).abs() < 0.15,
        '■' => |x, y| x.abs().max(y.abs()) < 0.75,
        '▬' => |_, y| (0.0..1.0).contains(&y),
        '●' => |x, y| x * x + y * y < 0.9,
        '○' => |x, y| (0.45..0.9).contains(&(x * x + y * y)),
        '◆' | '♦' => |x, y| x.abs() + y.abs() * 0.8 < 1.0,
        '▲' => |x, y| y < 0.9 && x.abs() * 2.0 < y + 1.1,
        '▼' => |x, y| y > -0.9 && x.abs() * 2.0 < 1.1 - y,
        '▶' | '►' => |x, y| y.abs() * 2.0 < 1.2 - x,
        '◀' | '◄' => |x, y| y.abs() * 2.0 < 1.2 + x,
        '♥' => heart,
        _ => return None,
    };
    let half_width = width as f64 / 2.0;
    let half_height = height as f64 / 2.0;
    Some(Box::new(move |x, y| {
        let x = (x as f64 + 0.5) / half_width - 1.0;
        let y = (y as f64 + 0.5 - half_height) / half_width;
        contains(x, y)
    }))
}

/// The separators of a Powerline prompt: arrows, half discs and slopes, each solid or as a line.
fn powerline(glyph: char, width: usize, height: usize) -> Option<GlyphMask> {
    // How much of the cell's width the solid form takes, at some way down from 0 to 1, and from which side.
    let arrow: fn(f64) -> f64 = |down| 1.0 - (2.0 * down - 1.0).abs();
    let half_disc: fn(f64) -> f64 = |down| (1.0 - (2.0 * down - 1.0).powi(2)).sqrt();
    let widening: fn(f64) -> f64 = |down| down;
    let narrowing: fn(f64) -> f64 = |down| 1.0 - down;
    let (reach, is_from_left) = match glyph {
        '\u{e0b0}' | '\u{e0b1}' => (arrow, true),
        '\u{e0b2}' | '\u{e0b3}' => (arrow, false),
        '\u{e0b4}' | '\u{e0b5}' => (half_disc, true),
        '\u{e0b6}' | '\u{e0b7}' => (half_disc, false),
        '\u{e0b8}' | '\u{e0b9}' => (widening, true),
        '\u{e0ba}' | '\u{e0bb}' => (widening, false),
        '\u{e0bc}' | '\u{e0bd}' => (narrowing, true),
        '\u{e0be}' | '\u{e0bf}' => (narrowing, false),
        _ => return None,
    };
    let is_solid = u32::from(glyph) % 2 == 0;
    let edge = move |y: f64| reach((y / height as f64).clamp(0.0, 1.0)) * width as f64;
    Some(Box::new(move |x, y| {
        let from_side = if is_from_left { x } else { width - 1 - x } as f64 + 0.5;
        let middle = y as f64 + 0.5;
        // A line is the solid form's rim: what lies outside it, once that is drawn in by a stroke.
        let inner_edge = edge(middle - 1.0).min(edge(middle + 1.0)).min(edge(middle) - stroke(width) as f64);
        from_side <= edge(middle) && (is_solid || from_side > inner_edge)
    }))
}

/// Two discs on a triangle.
fn heart(x: f64, y: f64) -> bool {
    if y < -0.2 { (x.abs() - 0.5).powi(2) + (y + 0.4).powi(2) < 0.26 } else { x.abs() + y * 0.8 < 0.95 }
}

fn box_lines(glyph: char, width: usize, height: usize) -> Option<GlyphMask> {
    if !('─'..='╿').contains(&glyph) {
        return None;
    }
    let digits = ARMS.split_whitespace().nth(glyph as usize - '─' as usize)?;
    let weights = digits.as_bytes().try_into().ok()?;
    let stroke = stroke(width) as i32;
    let strokes_from_middle = move |pixel: usize, side: usize| {
        let middle = (side as i32 - 1) / 2;
        (pixel as i32 - middle).div_euclid(stroke)
    };
    Some(Box::new(move |x, y| is_on_arm(weights, strokes_from_middle(x, width), strokes_from_middle(y, height))))
}

fn is_on_arm([up, right, down, left]: [u8; 4], x: i32, y: i32) -> bool {
    // Each arm with how far the pixel is along it and across it. Arms reach past the middle, to close corners.
    let arms = [(up, -y, x), (right, x, y), (down, y, x), (left, -x, y)];
    let within = |weight: u8, reach: i32| {
        arms.iter().any(|&(arm, along, across)| arm == weight && along >= -reach && across.abs() <= reach)
    };
    // A double line is a heavy one with a light one taken out.
    within(LIGHT, 0) || within(HEAVY, 1) || (within(DOUBLE, 1) && !within(DOUBLE, 0))
}
