//! Compares two rows of cells, giving one bit a column. Everything else in the encoder works from those bits.
//!
//! The work goes by four sizes, each made of the one before:
//!
//! | Size | Is |
//! |---|---|
//! | Word | A `u32`: a glyph, or a colour |
//! | Cell | Three words |
//! | Block | Eight cells, whose words are compared at once |
//! | Group | Eight blocks, whose cells have one bit each in a `u64` |

use std::ops::Range;

use crate::frame::Packed;

const WORDS_PER_CELL: usize = size_of::<Packed>() / size_of::<u32>();

/// The cells that are compared at once: three AVX2 vectors.
const BLOCK_CELLS: usize = 8;
type Block = [Packed; BLOCK_CELLS];

/// The columns whose bits share a `u64`.
const GROUP_CELLS: usize = u64::BITS as usize;
const GROUP_BLOCKS: usize = GROUP_CELLS / BLOCK_CELLS;

/// The table below takes half a block at a time.
const TABLE_CELLS: usize = BLOCK_CELLS / 2;
const TABLE_WORDS: usize = TABLE_CELLS * WORDS_PER_CELL;

/// From a bit for each word to a bit for each cell, which is set if that of any of its words is.
static CELLS_OF_WORDS: [u8; 1 << TABLE_WORDS] = {
    let mut table = [0; 1 << TABLE_WORDS];
    // A constant cannot use `for`.
    let mut word_bits = 0;
    while word_bits < table.len() {
        let mut word = 0;
        while word < TABLE_WORDS {
            if word_bits & (1 << word) != 0 {
                table[word_bits] |= 1 << (word / WORDS_PER_CELL);
            }
            word += 1;
        }
        word_bits += 1;
    }
    table
};

/// The columns at which two rows differ.
#[derive(Clone, Debug, Default)]
pub(super) struct Diff {
    bits: Vec<u64>,
    /// How many they are.
    pub count: u32,
}

impl Diff {
    /// Compares each cell of `next` with the one `distance` further on in `source`.
    #[inline]
    pub fn compare(&mut self, source: &[Packed], next: &[Packed], distance: isize) {
        let offset = distance.unsigned_abs();
        let count = next.len().saturating_sub(offset);
        let skipped = next.len() - count;
        let source_start = if distance > 0 { skipped } else { 0 };
        let next_start = skipped - source_start;
        self.bits.resize(next.len().div_ceil(GROUP_CELLS), 0);
        self.count = mark(&source[source_start..][..count], &next[next_start..][..count], &mut self.bits);
        // The bits count from `next_start`, and must count from the row's start.
        if distance < 0 {
            self.move_right(skipped);
        }
        // What has nothing to come from is wrong.
        self.insert(if distance < 0 { 0..skipped } else { count..next.len() });
    }

    /// Moves every bit on by `columns`. Those that fall off the end must be clear.
    #[inline]
    fn move_right(&mut self, columns: usize) {
        if columns >= GROUP_CELLS {
            self.bits.rotate_right(columns / GROUP_CELLS);
        }
        let mut carry = 0;
        for group in &mut self.bits {
            let moved = u128::from(*group) << (columns % GROUP_CELLS);
            *group = moved as u64 | carry;
            carry = (moved >> GROUP_CELLS) as u64;
        }
    }

    #[inline(always)]
    pub fn has(&self, col: usize) -> bool {
        self.bits.get(col / GROUP_CELLS).is_some_and(|group| (group >> (col % GROUP_CELLS)) & 1 == 1)
    }

    /// How many of its columns `other` does not have.
    #[inline]
    pub fn count_not_in(&self, other: &Self) -> u32 {
        self.bits.iter().zip(&other.bits).map(|(own, other)| (own & !other).count_ones()).sum()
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
        self.replace(columns, |_| u64::MAX);
    }

    /// Becomes the same as `other` in these columns.
    pub fn copy(&mut self, other: &Self, columns: Range<usize>) {
        self.replace(columns, |index| other.bits[index]);
    }

    #[inline(always)]
    fn replace(&mut self, columns: Range<usize>, group_at: impl Fn(usize) -> u64) {
        for index in columns.start / GROUP_CELLS..columns.end.div_ceil(GROUP_CELLS) {
            let from = |col: usize| u64::MAX.unbounded_shl(col.saturating_sub(index * GROUP_CELLS) as u32);
            let mask = from(columns.start) & !from(columns.end);
            let old = self.bits[index] & mask;
            let new = group_at(index) & mask;
            self.bits[index] ^= old ^ new;
            self.count = self.count + new.count_ones() - old.count_ones();
        }
    }
}

#[inline(always)]
fn first_bit(from: usize, group_at: impl Fn(usize) -> Option<u64>) -> Option<usize> {
    let mut index = from / GROUP_CELLS;
    let mut group = group_at(index)? & (u64::MAX << (from % GROUP_CELLS));
    while group == 0 {
        index += 1;
        group = group_at(index)?;
    }
    Some(index * GROUP_CELLS + group.trailing_zeros() as usize)
}

/// How many cells differ, among no more than one group.
#[inline]
pub(super) fn count(a: &[Packed], b: &[Packed]) -> usize {
    let mut group = 0;
    mark(a, b, std::slice::from_mut(&mut group)) as usize
}

/// `a != b`, with one branch in place of three.
#[inline(always)]
pub(super) fn differs(a: &Packed, b: &Packed) -> bool {
    let [a_glyph, a_fg, a_bg] = a;
    let [b_glyph, b_fg, b_bg] = b;
    let different_bits = (a_glyph ^ b_glyph) | (a_fg ^ b_fg) | (a_bg ^ b_bg);
    different_bits != 0
}

/// Sets the bit of each cell that differs, clears the rest, and counts the former.
#[inline]
fn mark(a: &[Packed], b: &[Packed], bits: &mut [u64]) -> u32 {
    #[cfg(all(target_arch = "x86_64", not(flipcell_portable)))]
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

/// A bit for each word that differs, among no more than one block.
#[inline(always)]
fn unequal_words(a: &[Packed], b: &[Packed]) -> u32 {
    let mut words = 0;
    for (index, (a, b)) in a.as_flattened().iter().zip(b.as_flattened()).enumerate() {
        words |= u32::from(a != b) << index;
    }
    words
}

/// From a bit for each word of a block to a bit for each of its cells.
#[inline(always)]
fn cells_of(words: u32) -> u64 {
    let look_up = |half: u32| CELLS_OF_WORDS[half as usize % CELLS_OF_WORDS.len()];
    u64::from(look_up(words) | (look_up(words >> TABLE_WORDS) << TABLE_CELLS))
}

/// [`mark`], given a way to do [`unequal_words`] for a whole block.
#[inline(always)]
fn mark_with(a: &[Packed], b: &[Packed], bits: &mut [u64], unequal: impl Fn(&Block, &Block) -> u32) -> u32 {
    let (a_blocks, rest) = a.as_chunks();
    let (b_blocks, _) = b.as_chunks();
    let mut pairs = a_blocks.iter().zip(b_blocks);
    for group in bits.iter_mut() {
        let mut cells = 0;
        // With a fixed count, the compiler unrolls this.
        for place in 0..GROUP_BLOCKS {
            let Some((a, b)) = pairs.next() else { break };
            cells |= cells_of(unequal(a, b)) << (place * BLOCK_CELLS);
        }
        *group = cells;
    }
    if !rest.is_empty() {
        let words = unequal_tail(a, b, rest.len(), unequal);
        let done = a_blocks.len() * BLOCK_CELLS;
        bits[done / GROUP_CELLS] |= cells_of(words) << (done % GROUP_CELLS);
    }
    bits.iter().map(|group| group.count_ones()).sum()
}

/// [`unequal_words`] for the last `cells` of two rows, which are fewer than a block.
#[inline(always)]
fn unequal_tail(a: &[Packed], b: &[Packed], cells: usize, unequal: impl Fn(&Block, &Block) -> u32) -> u32 {
    let Some((a_last, b_last)) = a.last_chunk().zip(b.last_chunk()) else { return unequal_words(a, b) };
    // A whole block is quicker, even though it goes back over cells that are done.
    let repeated_words = (BLOCK_CELLS - cells) * WORDS_PER_CELL;
    unequal(a_last, b_last) >> repeated_words
}

#[cfg(all(target_arch = "x86_64", not(flipcell_portable)))]
#[allow(unsafe_code, reason = "a measured gain: see the manual's page on performance")]
mod avx2 {
    use std::arch::x86_64::{__m256i, _mm256_castsi256_ps, _mm256_cmpeq_epi32, _mm256_movemask_ps};

    use super::{BLOCK_CELLS, Block, Packed, WORDS_PER_CELL, mark_with};

    const VECTOR_WORDS: usize = size_of::<__m256i>() / size_of::<u32>();
    const EVERY_WORD: u32 = (1 << (BLOCK_CELLS * WORDS_PER_CELL)) - 1;

    /// `None` on a processor without these instructions.
    #[inline]
    pub fn mark(a: &[Packed], b: &[Packed], bits: &mut [u64]) -> Option<u32> {
        // SAFETY: the processor has just been asked about both features.
        crate::simd::has_avx2().then(|| unsafe { mark_fast(a, b, bits) })
    }

    #[target_feature(enable = "avx2,popcnt")]
    fn mark_fast(a: &[Packed], b: &[Packed], bits: &mut [u64]) -> u32 {
        mark_with(a, b, bits, |a, b| {
            // SAFETY: both types are 192 bytes of plain integers, for which any bits are valid.
            let [a, b] = unsafe { std::mem::transmute::<[Block; 2], [[__m256i; 3]; 2]>([*a, *b]) };
            let equal = |i: usize| _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a[i], b[i]))) as u32;
            let equal_words = equal(0) | (equal(1) << VECTOR_WORDS) | (equal(2) << (2 * VECTOR_WORDS));
            equal_words ^ EVERY_WORD
        })
    }
}

#[test]
fn every_way_to_compare_agrees_at_every_length() {
    let mut rng = crate::rng::Rng::new(1);
    for length in 0..150 {
        let mut random_cell = || Packed::default().map(|_| u32::from(rng.chance(0.1)));
        let a: Vec<Packed> = (0..length).map(|_| random_cell()).collect();
        let b: Vec<Packed> = (0..length).map(|_| random_cell()).collect();
        let mut expected = [0; 3];
        for col in 0..length {
            expected[col / GROUP_CELLS] |= u64::from(a[col] != b[col]) << (col % GROUP_CELLS);
        }
        let count = a.iter().zip(&b).filter(|(a, b)| a != b).count() as u32;
        for way in [mark, mark_anywhere] {
            let mut bits = [u64::MAX; 3];
            assert_eq!(way(&a, &b, &mut bits), count, "{length} cells");
            assert_eq!(bits, expected, "{length} cells");
        }
    }
}
