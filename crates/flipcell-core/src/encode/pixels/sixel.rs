//! Sixel: bands six pixels tall, each painted one colour at a time.

use super::damage::cut_up;
use super::indexed::Indexed;
use super::quantize::quantize;
use super::{STRING_TERMINATOR, put};
use crate::color::{Color, Shades};
use crate::frame::Area;
use crate::frame::raster::CellSize;

pub(super) const BAND: usize = 6;
/// xterm cuts off an image at this many pixels a side.
const LONGEST_SIDE: i32 = 1000;
/// The character for no pixels. The others add a bit for each.
const EMPTY: u8 = b'?';
const REPEAT: u8 = b'!';
const BACK_TO_START: u8 = b'$';
const NEXT_BAND: u8 = b'-';
/// `!4x` is the shortest repeat that saves anything.
const SHORTEST_REPEAT: usize = 4;
/// A pixel is there or not, so one that is fainter than this is not.
const FAINTEST: u8 = 24;

// What becomes of the pixels that an image does not paint.
const TAKE_FIRST_REGISTER: u8 = 0;
const STAY: u8 = 1;

#[derive(Default)]
pub(super) struct Sixel {
    indexed: Indexed,
    /// For each column of a band, the entry of each of its pixels.
    columns: Vec<[u8; 8]>,
    passes: Vec<ColorPass>,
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
        put_run(&mut self.bytes, self.run_bits, std::mem::take(&mut self.run_length));
    }
}

impl Sixel {
    /// Takes the pixels of the next image.
    pub fn load<'a>(&mut self, rows: impl Iterator<Item = &'a [Color]> + Clone, registers: usize, shades: &Shades) {
        let flatten = |color: Color| if color.alpha() < FAINTEST { Color::TRANSPARENT } else { shades.flatten(color) };
        if self.indexed.fill(rows.clone(), registers).is_some() {
            for color in &mut self.indexed.palette {
                *color = flatten(*color);
            }
        } else {
            let width = rows.clone().next().map_or(0, <[Color]>::len);
            let pixels: Vec<Color> = rows.flatten().copied().map(flatten).collect();
            quantize(&pixels, width, registers, &mut self.indexed);
        }
    }

    /// With a `backdrop`, transparent pixels take that colour. Otherwise they keep what is there.
    pub fn write(&mut self, backdrop: Option<Color>, out: &mut Vec<u8>) {
        let width = self.indexed.width;
        let height = self.indexed.rows().len();
        let clear = self.indexed.palette.iter().position(|&color| color == Color::TRANSPARENT);
        self.first = clear.unwrap_or(0);
        let unpainted = if clear.is_some() && backdrop.is_some() { TAKE_FIRST_REGISTER } else { STAY };
        put(out, format_args!("\x1bP0;{unpainted}q\"1;1;{width};{height}"));
        // Every register is given a colour, since tmux passes a gap on as one that xterm refuses.
        for register in 0..self.indexed.palette.len() {
            let color = self.indexed.palette[swap_first(register, self.first)];
            let color = backdrop.filter(|_| color == Color::TRANSPARENT).unwrap_or(color);
            let [r, g, b] = color.channels().map(|level| (u32::from(level) * 100 + 127) / 255);
            put(out, format_args!("#{register};2;{r};{g};{b}"));
        }
        self.passes.resize(self.indexed.palette.len(), ColorPass::default());
        for top in (0..height).step_by(BAND) {
            if top > 0 {
                out.push(NEXT_BAND);
            }
            let rows = BAND.min(height - top);
            self.divide_band(top, rows);
            self.write_band(rows, out);
        }
        out.extend_from_slice(STRING_TERMINATOR.as_bytes());
    }

    /// Deals a band's pixels out to the passes, a run of equal columns at a time.
    fn divide_band(&mut self, top: usize, rows: usize) {
        self.columns.clear();
        self.columns.resize(self.indexed.width, [0; 8]);
        for (y, row) in self.indexed.rows().skip(top).take(rows).enumerate() {
            for (column, &entry) in self.columns.iter_mut().zip(row) {
                column[y % BAND] = entry;
            }
        }
        let mut x = 0;
        for run in self.columns.chunk_by(PartialEq::eq) {
            let column = run[0];
            let mut left: u8 = (1 << rows) - 1;
            while left != 0 {
                let entry = column[left.trailing_zeros() as usize];
                let bits = (0..BAND).fold(0, |bits, y| bits | u8::from(column[y] == entry) << y) & left;
                self.passes[usize::from(entry)].add(x, bits, run.len());
                left &= !bits;
            }
            x += run.len();
        }
    }

    fn write_band(&mut self, rows: usize, out: &mut Vec<u8>) {
        let palette = &self.indexed.palette;
        let mut used: Vec<usize> = (0..self.passes.len()).filter(|&entry| self.passes[entry].reached > 0).collect();
        for &entry in &used {
            self.passes[entry].end_run();
        }
        // Later colours paint over earlier ones, so in an opaque band the dearest can go first, right across.
        used.sort_by_key(|&entry| std::cmp::Reverse(self.passes[entry].bytes.len()));
        if used.iter().all(|&entry| palette[entry] != Color::TRANSPARENT) {
            let ground = &mut self.passes[used[0]].bytes;
            ground.clear();
            put_run(ground, (1 << rows) - 1, self.indexed.width);
        }
        let start = out.len();
        for entry in used {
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
        out.extend(std::iter::repeat_n(EMPTY + bits, length));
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
