//! Seeded chance.

use std::ops::Range;

// The constants of SplitMix64, as Sebastiano Vigna published them.
const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
const FIRST_MIXER: u64 = 0xbf58_476d_1ce4_e5b9;
const SECOND_MIXER: u64 = 0x94d0_49bb_1331_11eb;

/// A small seeded generator (SplitMix64).
///
/// A seed gives the same numbers on every machine and in every release, because replays depend on them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(u64);

impl Rng {
    /// A generator that starts from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The next 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        let mut mixed = self.0;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(FIRST_MIXER);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(SECOND_MIXER);
        mixed ^ (mixed >> 31)
    }

    /// A number in `range`.
    pub fn float(&mut self, range: Range<f64>) -> f64 {
        // Only as many bits are used as a float holds exactly.
        let bits = self.bits() >> (u64::BITS - f64::MANTISSA_DIGITS);
        let share = bits as f64 / (1_u64 << f64::MANTISSA_DIGITS) as f64;
        range.start + (range.end - range.start) * share
    }

    /// A whole number in `range`, or its start if it is empty.
    pub fn int(&mut self, range: Range<i32>) -> i32 {
        let count = (i64::from(range.end) - i64::from(range.start)).max(0);
        (i64::from(range.start) + self.below(count as u64) as i64) as i32
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.float(0.0..1.0) < probability
    }

    /// One of `items`, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u64) as usize)
    }

    /// Puts `items` in a random order. Every order is as likely as any other.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        // This is the Fisher-Yates shuffle.
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    /// A whole number under `bound`, or 0 if that is 0.
    #[doc(hidden)]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(bound)) >> u64::BITS) as u64
    }
}

#[test]
fn the_sequence_never_changes() {
    let mut rng = Rng::new(0);
    assert_eq!([rng.bits(), rng.bits()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
}
