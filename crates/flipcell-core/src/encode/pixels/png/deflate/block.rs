//! Writes literals and copies as one deflate block. The numbers here are those of RFC 1951, section 3.2.

use super::huffman::{BitWriter, Bits, code_lengths, codes};

pub(super) const SHORTEST_COPY: usize = 3;
pub(super) const LONGEST_COPY: usize = 258;
pub(super) const FURTHEST_COPY: usize = 32_768;

// One alphabet has the bytes, the end, and the lengths of copies. The other has their distances.
const END: usize = 256;
const FIRST_LENGTH: usize = 257;
const LONGEST_LENGTH: usize = 285;
const SYMBOLS: usize = 288;
const DISTANCES: usize = 30;
const LONGEST_CODE: u8 = 15;

// A block starts with a bit that says it is the last, and two that say which codes it has.
const FIXED_CODES: Bits = Bits { value: 0b011, count: 3 };
const OWN_CODES: Bits = Bits { value: 0b101, count: 3 };
const FIXED_DISTANCE_LENGTH: u8 = 5;

// A third alphabet gives the lengths of the codes, with three symbols for repeats.
const SAME_AGAIN: usize = 16;
const FEW_UNUSED: usize = 17;
const MANY_UNUSED: usize = 18;
const TABLE_ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
const LONGEST_TABLE_CODE: u8 = 7;

#[derive(Clone, Copy)]
pub(super) enum Token {
    Literal(u8),
    /// It may be longer than a block's own copies, and then becomes several.
    Copy {
        length: u32,
        distance: u16,
    },
}

/// A symbol, and the bits after it that say which of its numbers is meant.
#[derive(Clone, Copy)]
struct Symbol {
    index: usize,
    extra: Bits,
}

impl Symbol {
    /// Small numbers have a symbol each. After those, each doubling is shared among `1 << precision` symbols.
    #[inline]
    fn of_number(number: usize, precision: u32) -> Self {
        let count = (number >> precision | 1).ilog2();
        let index = ((count as usize) << precision) + (number >> count);
        Self { index, extra: Bits::new(number & ((1 << count) - 1), count) }
    }

    #[inline]
    fn of_length(length: usize) -> Self {
        if length == LONGEST_COPY {
            return Self { index: LONGEST_LENGTH, extra: Bits::default() };
        }
        let symbol = Self::of_number(length - SHORTEST_COPY, 2);
        Self { index: FIRST_LENGTH + symbol.index, ..symbol }
    }

    #[inline]
    fn of_distance(distance: u16) -> Self {
        Self::of_number(usize::from(distance) - 1, 1)
    }

    #[inline]
    fn bits(self, codes: &[Bits]) -> Bits {
        codes[self.index].then(self.extra)
    }
}

/// Calls `piece` with each length that a copy is cut into, and with how many of that length there are.
#[inline]
fn cut_copy(length: u32, mut piece: impl FnMut(usize, usize)) {
    let mut rest = length as usize;
    if rest > LONGEST_COPY {
        let whole = (rest - SHORTEST_COPY) / LONGEST_COPY;
        piece(LONGEST_COPY, whole);
        rest -= whole * LONGEST_COPY;
    }
    if rest > LONGEST_COPY {
        piece(SHORTEST_COPY, 1);
        rest -= SHORTEST_COPY;
    }
    piece(rest, 1);
}

pub(super) fn write(tokens: &[Token], out: &mut Vec<u8>) {
    let mut writer = BitWriter::new(out);
    let (symbol_codes, distance_codes) = choose_codes(tokens, &mut writer);
    for &token in tokens {
        match token {
            Token::Literal(byte) => writer.put(symbol_codes[usize::from(byte)]),
            Token::Copy { length, distance } => {
                let distance = Symbol::of_distance(distance).bits(&distance_codes);
                cut_copy(length, |length, times| {
                    let bits = Symbol::of_length(length).bits(&symbol_codes).then(distance);
                    for _ in 0..times {
                        writer.put(bits);
                    }
                });
            }
        }
    }
    writer.put(symbol_codes[END]);
    writer.finish();
}

/// Starts the block with codes of its own, unless the fixed ones make it shorter.
fn choose_codes(tokens: &[Token], writer: &mut BitWriter<'_>) -> ([Bits; SYMBOLS], [Bits; DISTANCES]) {
    let mut symbols = [0; SYMBOLS];
    let mut distances = [0; DISTANCES];
    symbols[END] = 1;
    for &token in tokens {
        match token {
            Token::Literal(byte) => symbols[usize::from(byte)] += 1,
            Token::Copy { length, distance } => cut_copy(length, |length, times| {
                symbols[Symbol::of_length(length).index] += times as u32;
                distances[Symbol::of_distance(distance).index] += times as u32;
            }),
        }
    }
    let size_with = |symbol_lengths: &[u8], distance_lengths: &[u8]| -> u64 {
        let pairs = symbols.iter().zip(symbol_lengths).chain(distances.iter().zip(distance_lengths));
        pairs.map(|(&count, &length)| u64::from(count) * u64::from(length)).sum()
    };

    let own_symbols = code_lengths(&symbols, LONGEST_CODE);
    let own_distances = code_lengths(&distances, LONGEST_CODE);
    let table = table_of(&own_symbols, &own_distances);
    let table_size: u64 = table.iter().map(|bits| u64::from(bits.count)).sum();
    let fixed_symbols = std::array::from_fn(|symbol| match symbol {
        0..144 | 280.. => 8,
        144..256 => 9,
        256..280 => 7,
    });
    let fixed_distances = [FIXED_DISTANCE_LENGTH; DISTANCES];
    if size_with(&fixed_symbols, &fixed_distances) <= size_with(&own_symbols, &own_distances) + table_size {
        writer.put(FIXED_CODES);
        return (codes(&fixed_symbols), codes(&fixed_distances));
    }
    writer.put(OWN_CODES);
    for bits in table {
        writer.put(bits);
    }
    (codes(&own_symbols), codes(&own_distances))
}

/// What tells a decoder the lengths of the codes.
fn table_of(symbol_lengths: &[u8], distance_lengths: &[u8]) -> Vec<Bits> {
    let used = |lengths: &[u8]| lengths.iter().rposition(|&length| length > 0).map_or(0, |last| last + 1);
    let symbol_count = used(symbol_lengths);
    let distance_count = used(distance_lengths);
    let entries = with_repeats(&[&symbol_lengths[..symbol_count], &distance_lengths[..distance_count]].concat());

    let mut counts = [0; TABLE_ORDER.len()];
    for entry in &entries {
        counts[entry.index] += 1;
    }
    let entry_lengths = code_lengths(&counts, LONGEST_TABLE_CODE);
    let entry_codes = codes(&entry_lengths);
    let ordered = TABLE_ORDER.map(|entry| entry_lengths[entry]);
    let entry_count = used(&ordered).max(4);

    // Each count is given as how far it is above its least.
    let mut table = vec![
        Bits::new(symbol_count - FIRST_LENGTH, 5),
        Bits::new(distance_count - 1, 5),
        Bits::new(entry_count - 4, 4),
    ];
    table.extend(ordered[..entry_count].iter().map(|&length| Bits::new(length.into(), 3)));
    table.extend(entries.iter().map(|entry| entry.bits(&entry_codes)));
    table
}

fn with_repeats(lengths: &[u8]) -> Vec<Symbol> {
    let mut entries = Vec::new();
    for alike in lengths.chunk_by(PartialEq::eq) {
        let length = usize::from(alike[0]);
        let mut left = alike.len();
        while left > 0 {
            // Each kind has the fewest that it stands for, and the bits that count how many more.
            let (index, fewest, count) = match left {
                11.. if length == 0 => (MANY_UNUSED, 11, 7),
                3.. if length == 0 => (FEW_UNUSED, 3, 3),
                3.. if left < alike.len() => (SAME_AGAIN, 3, 2),
                _ => (length, 1, 0),
            };
            let more = (left - fewest).min((1 << count) - 1);
            entries.push(Symbol { index, extra: Bits::new(more, count) });
            left -= fewest + more;
        }
    }
    entries
}
