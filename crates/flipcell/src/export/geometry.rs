//! Blocks, shades, lines and braille, drawn by geometry so that cells meet without seams.

use crate::frame::Mode;

/// For each of U+2500 to U+257F, its arms up, right, down and left: none, light, heavy or double.
const ARMS: &str = "
    0101 0202 1010 2020 0101 0202 1010 2020 0101 0202 1010 2020 0110 0210 0120 0220
    0011 0012 0021 0022 1100 1200 2100 2200 1001 1002 2001 2002 1110 1210 2110 1120
    2120 2210 1220 2220 1011 1012 2011 1021 2021 2012 1022 2022 0111 0112 0211 0212
    0121 0122 0221 0222 1101 1102 1201 1202 2101 2102 2201 2202 1111 1112 1211 1212
    2111 1121 2121 2112 2211 1122 1221 2212 1222 2122 2221 2222 0101 0202 1010 2020
    0303 3030 0310 0130 0330 0013 0031 0033 1300 3100 3300 1003 3001 3003 1310 3130
    3330 1013 3031 3033 0313 0131 0333 1303 3101 3303 1313 3131 3333 0110 0011 1001
    1100 0000 0000 0000 0001 1000 0100 0010 0002 2000 0200 0020 0201 1020 0102 2010";

/// Whether pixel (x, y) of a `width` by `height` cell is ink, if the glyph is one that is drawn here.
pub fn ink(glyph: char, width: usize, height: usize) -> Option<Box<dyn Fn(usize, usize) -> bool>> {
    let code = u32::from(glyph) as usize;
    // Where a pixel's centre is, from -1 to 1 across the cell, with y in the same units as x.
    let centered = move |x: usize, y: usize| {
        let half = width as f64 / 2.0;
        ((x as f64 + 0.5) / half - 1.0, (y as f64 + 0.5 - height as f64 / 2.0) / half)
    };
    let shape = move |inside: fn(f64, f64) -> bool| -> Box<dyn Fn(usize, usize) -> bool> {
        Box::new(move |x, y| inside(centered(x, y).0, centered(x, y).1))
    };
    Some(match (glyph, Mode::pattern(glyph)) {
        (_, Some((mode, mask))) => Box::new(move |x, y| {
            let (across, down) = mode.grid();
            let (x, y) = ((2 * x + 1) * across * 2 / width, (2 * y + 1) * down * 2 / height);
            let is_dot = (1..3).contains(&(x % 4)) && (1..3).contains(&(y % 4));
            mask >> (y / 4 * across + x / 4) & 1 == 1 && (mode != Mode::Braille || is_dot)
        }),
        ('▁'..='▇', _) => Box::new(move |_, y| (height - y) * 8 <= height * (code - 0x2580)),
        ('▉'..='▏', _) => Box::new(move |x, _| x * 8 < width * (0x2590 - code)),
        ('▔', _) => Box::new(move |_, y| y * 8 < height),
        ('▕', _) => Box::new(move |x, _| (width - x) * 8 <= width),
        ('░', _) => Box::new(|x, y| (x + 2 * y) % 4 == 3),
        ('▒', _) => Box::new(|x, y| (x + y) % 2 == 1),
        ('▓', _) => Box::new(|x, y| (x + 2 * y) % 4 != 2),
        ('╱', _) => shape(|x, y| (x + y / 2.0).abs() < 0.15),
        ('╲', _) => shape(|x, y| (x - y / 2.0).abs() < 0.15),
        ('╳', _) => shape(|x, y| (x.abs() - y.abs() / 2.0).abs() < 0.15),
        ('■', _) => shape(|x, y| x.abs().max(y.abs()) < 0.75),
        ('▬', _) => shape(|_, y| (0.0..1.0).contains(&y)),
        ('●', _) => shape(|x, y| x * x + y * y < 0.9),
        ('○', _) => shape(|x, y| (0.45..0.9).contains(&(x * x + y * y))),
        ('◆' | '♦', _) => shape(|x, y| x.abs() + y.abs() * 0.8 < 1.0),
        ('▲', _) => shape(|x, y| y < 0.9 && x.abs() * 2.0 < y + 1.1),
        ('▼', _) => shape(|x, y| y > -0.9 && x.abs() * 2.0 < 1.1 - y),
        ('▶' | '►', _) => shape(|x, y| y.abs() * 2.0 < 1.2 - x),
        ('◀' | '◄', _) => shape(|x, y| y.abs() * 2.0 < 1.2 + x),
        ('♥', _) => {
            shape(
                |x, y| {
                    if y < -0.2 { (x.abs() - 0.5).powi(2) + (y + 0.4).powi(2) < 0.26 } else { x.abs() + y * 0.8 < 0.95 }
                },
            )
        }
        ('\u{2500}'..='\u{257f}', _) => {
            let digits = ARMS.split_whitespace().nth(code - 0x2500)?.as_bytes();
            let arms = std::array::from_fn(|i| digits[i] - b'0');
            Box::new(move |x, y| on_line(arms, x, y, width, height))
        }
        _ => return None,
    })
}

fn on_line([up, right, down, left]: [u8; 4], x: usize, y: usize, width: usize, height: usize) -> bool {
    let stroke = (width / 8).max(1) as i32;
    let [x, y] = [(x, width), (y, height)].map(|(at, side)| (at as i32 - (side as i32 - 1) / 2).div_euclid(stroke));
    // Each arm with how far a pixel is along it and across it. Arms reach past the middle, to close corners.
    let arms = [(up, -y, x), (right, x, y), (down, y, x), (left, -x, y)];
    let within = |weight: u8, half: i32| {
        arms.iter().any(|&(arm, along, across)| arm == weight && along >= -half && across.abs() <= half)
    };
    // A double line is a heavy one with a light one taken out.
    within(1, 0) || within(2, 1) || (within(3, 1) && !within(3, 0))
}
