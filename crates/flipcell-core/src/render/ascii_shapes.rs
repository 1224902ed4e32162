//! The ASCII character that is most like a shape.

pub(super) const ACROSS: usize = 2;
pub(super) const DOWN: usize = 4;

/// Each character, with the shape that it stands for: how full each part of the cell is, from 0 to 9, in rows of two.
const SHAPES: [(char, &[u8; ACROSS * DOWN]); 25] = [
    (' ', b"00000000"),
    ('#', b"99999999"),
    ('d', b"06399999"),
    ('b', b"60939999"),
    ('P', b"99999360"),
    ('Y', b"99993906"),
    ('o', b"00559999"),
    ('*', b"99995500"),
    ('a', b"00008899"),
    ('"', b"99770000"),
    ('_', b"00000088"),
    ('~', b"88000000"),
    ('-', b"00666600"),
    ('.', b"00000328"),
    (',', b"00003082"),
    ('\'', b"82300000"),
    ('`', b"28030000"),
    ('|', b"55555555"),
    ('(', b"09090909"),
    (')', b"90909090"),
    ('/', b"07266270"),
    ('\\', b"70622607"),
    ('j', b"00041969"),
    ('L', b"00409196"),
    (':', b"22222222"),
];

/// The character for a cell whose parts are this full, from 0 to 1, in reading order.
pub(super) fn nearest(parts: &[f32; ACROSS * DOWN]) -> char {
    let difference = |shape: &[u8; ACROSS * DOWN]| -> f32 {
        shape.iter().zip(parts).map(|(digit, part)| (f32::from(digit - b'0') / 9.0 - part).powi(2)).sum()
    };
    let best = SHAPES.iter().min_by(|(_, one), (_, other)| difference(one).total_cmp(&difference(other)));
    best.map_or(' ', |&(glyph, _)| glyph)
}
