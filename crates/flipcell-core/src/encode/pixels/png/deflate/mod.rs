//! zlib's format, written straight from runs.
//!
//! A library would have to be given every byte of an enlarged picture, and would search them all for what the runs
//! already say. Here the time follows the number of runs. The format is that of RFC 1950 and RFC 1951.

mod block;
mod huffman;

use block::{FURTHEST_COPY, LONGEST_COPY, SHORTEST_COPY, Token};

/// Says that the data is deflated, with a window of 32 KB.
const HEADER: [u8; 2] = [0x78, 0x01];
const SLOT_BITS: u32 = 14;
/// How many earlier places are tried as the source of a copy.
const MOST_TRIES: usize = 4;
/// Of the runs that have been copied at once, only so many can be copied again.
const MOST_REMEMBERED: usize = 24;
/// Copying a run of this many bytes from afar costs more than spelling it out.
const LONGEST_COPIED_RUN: usize = 3 * LONGEST_COPY;
/// 2^64 divided by the golden ratio.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

// Rough costs, in bits.
const LITERAL_COST: usize = 6;
const NEAR_COPY_COST: usize = 4;
/// To this the bits of its distance are added.
const FAR_COPY_COST: usize = 8;

/// Up to four bytes, some number of times over.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Repeat {
    /// The first is the lowest.
    pub bytes: u32,
    /// How many they are.
    pub size: u8,
    pub count: u16,
}

impl Repeat {
    pub fn once(byte: u8) -> Self {
        Self { bytes: byte.into(), size: 1, count: 1 }
    }

    fn length(self) -> usize {
        usize::from(self.size) * usize::from(self.count)
    }

    fn key(self) -> u64 {
        u64::from(self.bytes) | u64::from(self.count) << u32::BITS
    }

    /// How many of its bytes must be given before the rest can be copied. Zeros are all alike, so one is enough.
    fn literals(self) -> usize {
        if self.bytes == 0 { 1 } else { usize::from(self.size) }
    }

    /// What it takes to spell it out.
    fn cost(self) -> usize {
        self.literals() * LITERAL_COST + if self.count > 1 { NEAR_COPY_COST } else { 0 }
    }
}

/// A run that has been passed.
#[derive(Clone, Copy, Default)]
struct Earlier {
    /// The bytes before it.
    position: u32,
    /// The latest before it that has the same hash, counted from 1.
    previous: u32,
}

#[derive(Clone, Copy, Default)]
struct Match {
    runs: usize,
    length: usize,
    distance: usize,
    saved_bits: usize,
}

#[derive(Default)]
pub(super) struct Deflater {
    /// For each hash, the latest run that has it, counted from 1.
    latest: Vec<u32>,
    earlier: Vec<Earlier>,
    tokens: Vec<Token>,
    packed: Vec<u8>,
}

impl Deflater {
    pub fn compress(&mut self, runs: &[Repeat]) -> &[u8] {
        self.find_tokens(runs);
        self.packed.clear();
        self.packed.extend(HEADER);
        block::write(&self.tokens, &mut self.packed);
        self.packed.extend(adler32(runs).to_be_bytes());
        &self.packed
    }

    fn find_tokens(&mut self, runs: &[Repeat]) {
        // A small image has a small table to clear.
        let slot_bits = (runs.len().max(2).ilog2() + 1).min(SLOT_BITS);
        self.latest.clear();
        self.latest.resize(1 << slot_bits, 0);
        self.earlier.resize(self.earlier.len().max(runs.len()), Earlier::default());
        self.tokens.clear();
        let mut position = 0;
        let mut index = 0;
        while index < runs.len() {
            self.remember(runs, index, position, slot_bits);
            let best = self.best_match(runs, index);
            if best.saved_bits == 0 {
                self.spell_out(runs[index]);
                position += runs[index].length();
                index += 1;
                continue;
            }
            self.tokens.push(Token::Copy { length: best.length as u32, distance: best.distance as u16 });
            let mut within = position;
            for later in index + 1..index + best.runs.min(MOST_REMEMBERED) {
                within += runs[later - 1].length();
                self.remember(runs, later, within, slot_bits);
            }
            position += best.length;
            index += best.runs;
        }
    }

    #[inline]
    fn remember(&mut self, runs: &[Repeat], index: usize, position: usize, slot_bits: u32) {
        // A single byte is no sign of a match, so it is taken with the run after it.
        let next = runs.get(index + 1).filter(|_| runs[index].size == 1).map_or(0, |next| next.key());
        let hash = (runs[index].key().wrapping_mul(SPREAD).rotate_left(29) ^ next).wrapping_mul(SPREAD);
        let slot = &mut self.latest[(hash >> (u64::BITS - slot_bits)) as usize];
        let previous = std::mem::replace(slot, index as u32 + 1);
        self.earlier[index] = Earlier { position: position as u32, previous };
    }

    #[inline]
    fn best_match(&self, runs: &[Repeat], index: usize) -> Match {
        let Earlier { position, mut previous } = self.earlier[index];
        let mut best = Match::default();
        for _ in 0..MOST_TRIES {
            let Some(source) = (previous as usize).checked_sub(1) else { break };
            let distance = (position - self.earlier[source].position) as usize;
            if distance > FURTHEST_COPY {
                break;
            }
            let pairs = runs[index..].iter().zip(&runs[source..]);
            let mut found = Match { distance, ..Match::default() };
            for (run, _) in pairs.take_while(|(run, other)| run == other && run.length() < LONGEST_COPIED_RUN) {
                found.runs += 1;
                found.length += run.length();
                found.saved_bits += run.cost();
            }
            let cost = found.length.div_ceil(LONGEST_COPY) * (FAR_COPY_COST + distance.ilog2() as usize);
            found.saved_bits = found.saved_bits.saturating_sub(cost);
            if found.length >= SHORTEST_COPY && found.saved_bits > best.saved_bits {
                best = found;
            }
            previous = self.earlier[source].previous;
        }
        best
    }

    /// Gives the first of a run's repeats as it is, and the rest as a copy of that.
    #[inline]
    fn spell_out(&mut self, run: Repeat) {
        let size = run.literals();
        let bytes = run.bytes.to_le_bytes();
        let rest = run.length() - size;
        if rest < SHORTEST_COPY {
            self.tokens.extend(bytes[..size].iter().cycle().take(run.length()).map(|&byte| Token::Literal(byte)));
        } else {
            self.tokens.extend(bytes[..size].iter().map(|&byte| Token::Literal(byte)));
            self.tokens.push(Token::Copy { length: rest as u32, distance: size as u16 });
        }
    }
}

/// The checksum of all the bytes. It is their sum, and the sum of that sum after each byte.
fn adler32(runs: &[Repeat]) -> u32 {
    const MODULUS: u64 = 65_521;
    /// So many of the longest runs cannot overflow the sums.
    const RUNS_AT_ONCE: usize = 256;
    let mut sum = 1;
    let mut sum_of_sums = 0;
    for some in runs.chunks(RUNS_AT_ONCE) {
        for run in some {
            let [first, second, third, fourth] = run.bytes.to_le_bytes().map(u64::from);
            let count = u64::from(run.count);
            let each = first + second + third + fourth;
            // A byte counts once for every place from its own to the end of the run.
            let from_starts = each * u64::from(run.size) * (count * (count + 1) / 2);
            let lateness = count * (second + 2 * third + 3 * fourth);
            sum_of_sums += sum * run.length() as u64 + from_starts - lateness;
            sum += each * count;
        }
        sum %= MODULUS;
        sum_of_sums %= MODULUS;
    }
    (sum_of_sums << u16::BITS | sum) as u32
}

#[test]
fn any_runs_inflate_to_their_bytes() {
    let mut rng = crate::rng::Rng::new(1);
    let mut deflater = Deflater::default();
    for _ in 0..300 {
        let size = *rng.pick(&[1_u8, 3, 4]).unwrap();
        let longest = *rng.pick(&[1, 4, 12, 270, 65_535]).unwrap();
        let kinds: Vec<Repeat> = (0..rng.int(1..300))
            .map(|_| {
                let bytes = if rng.chance(0.2) { 0 } else { rng.bits() as u32 >> (u32::BITS - 8 * u32::from(size)) };
                Repeat { bytes, size, count: rng.int(1..longest + 1) as u16 }
            })
            .collect();
        // Some kinds are far more common than others, which makes long codes.
        let mut any_kind = || kinds[(rng.float(0.0..1.0).powi(6) * kinds.len() as f64) as usize];
        let runs: Vec<Repeat> = (0..20_000 / longest + 3).map(|_| any_kind()).collect();

        let bytes_of = |run: &Repeat| run.bytes.to_le_bytes()[..size.into()].repeat(run.count.into());
        let inflated = miniz_oxide::inflate::decompress_to_vec_zlib(deflater.compress(&runs)).unwrap();
        assert!(inflated == runs.iter().flat_map(bytes_of).collect::<Vec<u8>>());
    }
}
