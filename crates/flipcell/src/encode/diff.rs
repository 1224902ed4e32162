//! Compares two rows of cells, giving one bit a column. Everything else in the encoder works from those bits.

use std::ops::Range;

use crate::frame::Packed;

/// The cells that are compared at once: three AVX2 vectors.
type Block = [Packed; 8];

/// For twelve bits, one a word, the four bits of the cells that have any.
static CELLS: [u8; 4096] = {
    let (mut table, mut words) = ([0; 4096], 0);
    while words < 4096 {
        let any = words | words >> 1 | words >> 2;
        table[words] = (any & 1 | any >> 2 & 2 | any >> 4 & 4 | any >> 6 & 8) as u8;
        words += 1;
    }
    table
};

/// The columns at which two rows differ.
#[derive(Clone, Debug, Default)]
pub(super) struct Diff {
    bits: Vec<u64>,
    /// How many glyphs and colours differ.
    pub cost: u32,
}

impl Diff {
    /// Compares each cell of `next` with the one `distance` further on in `source`, where there is one.
    #[inline]
    pub fn compare(&mut self, source: &[Packed], next: &[Packed], distance: isize) {
        let (width, count) = (distance.unsigned_abs(), next.len().saturating_sub(distance.unsigned_abs()));
        let (from, to) = if distance > 0 { (next.len() - count, 0) } else { (0, next.len() - count) };
        self.bits.resize(next.len().div_ceil(64), 0);
        self.cost = mark(&source[from..][..count], &next[to..][..count], &mut self.bits);
        if distance < 0 {
            self.bits.iter_mut().fold(0, |carry, word| std::mem::replace(word, *word << width | carry) >> (64 - width));
        }
    }

    /// The first column from `col` on.
    #[inline(always)]
    pub fn first(&self, col: usize) -> Option<usize> {
        first_bit(col, |index| self.bits.get(index).copied())
    }

    /// The first column from `col` on that `other` does not have.
    #[inline(always)]
    pub fn first_not_in(&self, other: &Self, col: usize) -> Option<usize> {
        first_bit(col, |index| Some(self.bits.get(index)? & !other.bits.get(index)?))
    }

    pub fn insert(&mut self, columns: Range<usize>) {
        columns.for_each(|col| self.bits[col / 64] |= 1 << (col % 64));
    }
}

#[inline(always)]
fn first_bit(from: usize, word: impl Fn(usize) -> Option<u64>) -> Option<usize> {
    let mut index = from / 64;
    let mut bits = word(index)? & u64::MAX << (from % 64);
    while bits == 0 {
        index += 1;
        bits = word(index)?;
    }
    Some(index * 64 + bits.trailing_zeros() as usize)
}

/// How many cells differ among up to 64.
#[inline]
pub(super) fn count(a: &[Packed], b: &[Packed]) -> usize {
    let mut bits = [0];
    mark(a, b, &mut bits);
    bits[0].count_ones() as usize
}

#[inline(always)]
pub(super) fn differs(a: &Packed, b: &Packed) -> bool {
    (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) != 0
}

/// Sets the bit of each cell that differs, clears the rest, and counts the words that differ.
#[inline]
fn mark(a: &[Packed], b: &[Packed], bits: &mut [u64]) -> u32 {
    #[cfg(target_arch = "x86_64")]
    if let Some(count) = avx2::mark(a, b, bits) {
        return count;
    }
    mark_anywhere(a, b, bits)
}

fn mark_anywhere(a: &[Packed], b: &[Packed], bits: &mut [u64]) -> u32 {
    if a == b {
        bits.fill(0);
        return 0;
    }
    mark_with(a, b, bits, |a, b| unequal_words(a, b))
}

#[inline(always)]
fn unequal_words(a: &[Packed], b: &[Packed]) -> u32 {
    let words = a.as_flattened().iter().zip(b.as_flattened());
    words.enumerate().fold(0, |mask, (index, (a, b))| mask | u32::from(a != b) << index)
}

#[inline(always)]
fn mark_with(a: &[Packed], b: &[Packed], bits: &mut [u64], unequal: impl Fn(&Block, &Block) -> u32) -> u32 {
    let ((blocks, rest), others) = (a.as_chunks(), b.as_chunks().0);
    let mut count = 0;
    let mut cells = |words: u32| {
        count += words.count_ones();
        u64::from(CELLS[words as usize & 0xfff] | CELLS[words as usize >> 12 & 0xfff] << 4)
    };
    let mut pairs = blocks.iter().zip(others);
    for word in bits.iter_mut() {
        *word = (0..8).zip(&mut pairs).fold(0, |word, (index, (a, b))| word | cells(unequal(a, b)) << (8 * index));
    }
    if !rest.is_empty() {
        // The last block overlaps the one before it.
        let last = a.last_chunk().zip(b.last_chunk()).map(|(a, b)| unequal(a, b) >> (3 * (8 - rest.len())));
        bits[blocks.len() / 8] |= cells(last.unwrap_or_else(|| unequal_words(a, b))) << (blocks.len() % 8 * 8);
    }
    count
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "a measured gain: see the manual's page on performance")]
mod avx2 {
    use std::arch::x86_64::{__m256i, _mm256_castsi256_ps, _mm256_cmpeq_epi32, _mm256_movemask_ps};

    use super::{Block, Packed, mark_with};

    /// `None` on a processor without these instructions.
    #[inline]
    pub fn mark(a: &[Packed], b: &[Packed], bits: &mut [u64]) -> Option<u32> {
        let is_there = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
        // SAFETY: the processor has just been asked about both features.
        is_there.then(|| unsafe { mark_fast(a, b, bits) })
    }

    #[target_feature(enable = "avx2,popcnt")]
    fn mark_fast(a: &[Packed], b: &[Packed], bits: &mut [u64]) -> u32 {
        mark_with(a, b, bits, |a, b| {
            // SAFETY: both types are 192 bytes of plain integers, for which any bits are valid.
            let [a, b] = unsafe { std::mem::transmute::<[Block; 2], [[__m256i; 3]; 2]>([*a, *b]) };
            let equal = |i: usize| _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a[i], b[i]))) as u32;
            (equal(0) | equal(1) << 8 | equal(2) << 16) ^ 0xff_ffff
        })
    }
}

#[test]
fn every_way_to_compare_agrees_at_every_length() {
    let mut rng = crate::rng::Rng::new(1);
    for length in 0..150 {
        let mut row = || Vec::from_iter((0..length).map(|_| [0; 3].map(|_| u32::from(rng.chance(0.1)))));
        let (a, b, mut expected) = (row(), row(), [0; 3]);
        (0..length).for_each(|col| expected[col / 64] |= u64::from(a[col] != b[col]) << (col % 64));
        let words = a.as_flattened().iter().zip(b.as_flattened()).filter(|(a, b)| a != b).count() as u32;
        for way in [mark, mark_anywhere] {
            let mut bits = [u64::MAX; 3];
            assert_eq!((way(&a, &b, &mut bits), bits), (words, expected), "{length} cells");
        }
    }
}
