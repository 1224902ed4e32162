//! Sixel: bands six pixels tall, each painted one colour at a time.

use std::cmp::Reverse;
use std::iter::repeat_n;
use std::mem::take;
use std::ops::Range;

use super::damage::cut_up;
use super::quantize::quantize;
use super::runs::RunImage;
use super::{STRING_TERMINATOR, put};
use crate::color::{Color, FAINTEST, Shades};
use crate::frame::Area;
use crate::frame::raster::CellSize;

pub(super) const BAND: usize = 6;
/// xterm cuts off an image at this many pixels a side.
const LONGEST_SIDE: i32 = 1000;
const EDGE_GROUP: usize = u64::BITS as usize;
/// The character for no pixels. The others add a bit for each.
const EMPTY: u8 = b'?';
const REPEAT: u8 = b'!';
const BACK_TO_START: u8 = b'$';
const NEXT_BAND: u8 = b'-';
/// `!4x` is the shortest repeat that saves anything.
const SHORTEST_REPEAT: usize = 4;
/// The colour space of a register, whose levels are then percentages.
const IN_RGB: u32 = 2;

// What becomes of the pixels that an image does not paint.
const TAKE_FIRST_REGISTER: u8 = 0;
const STAY: u8 = 1;

#[derive(Default)]
pub(super) struct Sixel {
    image: RunImage,
    /// A column of a band has a byte for each row, which is its entry. For each, these are the bits that differ from the last.
    changes: Vec<u64>,
    /// A bit for each column before which a run ends.
    edges: Vec<u64>,
    /// One for each entry of the palette.
    passes: Vec<ColorPass>,
    /// The entries that the band has.
    used: Vec<usize>,
    quantizer_table: Vec<u32>,
    /// The entry that has the first register.
    first: usize,
}

/// One colour's way across a band.
#[derive(Clone, Default)]
struct ColorPass {
    bytes: Vec<u8>,
    /// The columns that it has crossed, counting the run that is not yet among the bytes.
    reached: usize,
    run_bits: u8,
    run_length: usize,
}

impl ColorPass {
    #[inline]
    fn add(&mut self, x: usize, bits: u8, length: usize) {
        if x > self.reached || bits != self.run_bits {
            self.end_run();
            put_run(&mut self.bytes, 0, x - self.reached);
            self.run_bits = bits;
        }
        self.run_length += length;
        self.reached = x + length;
    }

    #[inline]
    fn end_run(&mut self) {
        put_run(&mut self.bytes, self.run_bits, take(&mut self.run_length));
    }
}

impl Sixel {
    /// Takes an area of `whole` as the next image, squeezed to `height`.
    pub fn load(&mut self, whole: &RunImage, area: Area, height: usize, registers: usize, shades: &Shades) {
        let flatten = |color: Color| if color.alpha() < FAINTEST { Color::TRANSPARENT } else { shades.flatten(color) };
        self.image.crop_from(whole, area, height);
        if self.image.make_palette(registers) {
            self.image.palette.iter_mut().for_each(|color| *color = flatten(*color));
        } else {
            self.image.runs.iter_mut().for_each(|run| run.color = flatten(run.color));
            quantize(&mut self.image, registers, &mut self.quantizer_table);
        }
    }

    /// With a `backdrop`, transparent pixels take that colour. Otherwise they keep what is there.
    pub fn write(&mut self, backdrop: Option<Color>, out: &mut Vec<u8>) {
        let width = self.image.width;
        let height = self.image.height();
        let clear = self.image.palette.iter().position(|&color| color == Color::TRANSPARENT);
        self.first = clear.unwrap_or(0);
        let unpainted = if clear.is_some() && backdrop.is_some() { TAKE_FIRST_REGISTER } else { STAY };
        put(out, format_args!("\x1bP0;{unpainted}q\"1;1;{width};{height}"));
        // Every register is given a colour, since tmux passes a gap on as one that xterm refuses.
        for register in 0..self.image.palette.len() {
            let color = self.image.palette[swap_first(register, self.first)];
            let color = backdrop.filter(|_| color == Color::TRANSPARENT).unwrap_or(color);
            let [r, g, b] = color.channels().map(|level| (u32::from(level) * 100 + 127) / 255);
            out.push(b'#');
            put_number(out, register);
            for parameter in [IN_RGB, r, g, b] {
                out.push(b';');
                put_number(out, parameter as usize);
            }
        }
        self.passes.resize(self.image.palette.len(), ColorPass::default());
        self.changes.resize(width, 0);
        self.edges.resize((width + 1).div_ceil(EDGE_GROUP), 0);
        // Where the last band's bytes are.
        let mut last = 0..0;
        for top in (0..height).step_by(BAND) {
            out.extend((top > 0).then_some(NEXT_BAND));
            let is_as_above = top > 0 && top + BAND <= height && self.image.bands_in(top - BAND..top + BAND).len() == 1;
            if is_as_above {
                out.extend_from_within(last.clone());
                continue;
            }
            let start = out.len();
            let rows = BAND.min(height - top);
            self.find_changes(top..top + rows);
            self.divide_band(rows);
            self.write_band(rows, out);
            last = start..out.len();
        }
        out.extend_from_slice(STRING_TERMINATOR.as_bytes());
    }

    fn find_changes(&mut self, rows: Range<usize>) {
        for band in self.image.bands_in(rows.clone()) {
            let own_rows = band.rows.start.max(rows.start) - rows.start..band.rows.end.min(rows.end) - rows.start;
            let in_each_row = own_rows.fold(0, |bytes, y| bytes | 1 << (8 * y));
            let mut x = 0;
            let mut entry = 0;
            for run in self.image.runs_of(band) {
                self.changes[x] |= u64::from(entry ^ run.entry) * in_each_row;
                x = run.end.into();
                entry = run.entry;
                self.edges[x / EDGE_GROUP] |= 1 << (x % EDGE_GROUP);
            }
        }
    }

    /// Deals a band's pixels out to the passes, a run of equal columns at a time. That uses up the changes and edges.
    fn divide_band(&mut self, rows: usize) {
        let mut column = 0;
        let mut x = 0;
        for (group, edges) in self.edges.iter_mut().enumerate() {
            while *edges != 0 {
                let end = group * EDGE_GROUP + edges.trailing_zeros() as usize;
                *edges &= *edges - 1;
                column ^= take(&mut self.changes[x]);
                let mut left: u8 = (1 << rows) - 1;
                while left != 0 {
                    let entry = (column >> (8 * left.trailing_zeros())) as u8;
                    let bits = rows_that_have(entry, column) & left;
                    let pass = &mut self.passes[usize::from(entry)];
                    self.used.extend((pass.reached == 0).then_some(usize::from(entry)));
                    pass.add(x, bits, end - x);
                    left &= !bits;
                }
                x = end;
            }
        }
    }

    fn write_band(&mut self, rows: usize, out: &mut Vec<u8>) {
        let palette = &self.image.palette;
        let used = &mut self.used;
        for &entry in used.iter() {
            self.passes[entry].end_run();
        }
        // Later colours paint over earlier ones, so in an opaque band the dearest can go first, right across.
        used.sort_unstable_by_key(|&entry| (Reverse(self.passes[entry].bytes.len()), entry));
        if used.iter().all(|&entry| palette[entry] != Color::TRANSPARENT) {
            let ground = &mut self.passes[used[0]].bytes;
            ground.clear();
            put_run(ground, (1 << rows) - 1, self.image.width);
        }
        let start = out.len();
        for entry in used.drain(..) {
            let pass = &mut self.passes[entry];
            if palette[entry] != Color::TRANSPARENT {
                out.extend((out.len() > start).then_some(BACK_TO_START));
                out.push(b'#');
                put_number(out, swap_first(entry, self.first));
                out.extend_from_slice(&pass.bytes);
            }
            pass.bytes.clear();
            pass.reached = 0;
        }
    }
}

/// The cells of each image that it takes to cover a patch.
pub(super) fn pieces_of(patch: Area, cell: CellSize) -> Vec<Area> {
    let most_cols = LONGEST_SIDE / i32::from(cell.width);
    let most_rows = LONGEST_SIDE / i32::from(cell.height);
    let fits = patch.width() <= most_cols as usize && patch.height() <= most_rows as usize;
    if fits { vec![patch] } else { cut_up(patch, most_cols, most_rows) }
}

/// A bit for each byte of a column that is this entry. All eight are compared at once.
#[inline]
fn rows_that_have(entry: u8, column: u64) -> u8 {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    const LOW_BITS: u64 = 0x7f * ONES;
    /// Multiplying by this moves the lowest bit of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let differences = column ^ (u64::from(entry) * ONES);
    // Adding carries into the high bit of each byte that has any other.
    let unlike = ((differences & LOW_BITS) + LOW_BITS) | differences;
    ((!unlike >> 7 & ONES).wrapping_mul(GATHER) >> 56) as u8
}

/// An entry's register, or a register's entry.
fn swap_first(number: usize, first: usize) -> usize {
    match number {
        0 => first,
        _ if number == first => 0,
        _ => number,
    }
}

#[inline]
fn put_run(out: &mut Vec<u8>, bits: u8, length: usize) {
    if length < SHORTEST_REPEAT {
        out.extend(repeat_n(EMPTY + bits, length));
    } else {
        out.push(REPEAT);
        put_number(out, length);
        out.push(EMPTY + bits);
    }
}

/// Most of an image is short numbers, for which formatting is slow.
#[inline]
fn put_number(out: &mut Vec<u8>, number: usize) {
    if number >= 10 {
        put_number(out, number / 10);
    }
    out.push(b'0' + (number % 10) as u8);
}
