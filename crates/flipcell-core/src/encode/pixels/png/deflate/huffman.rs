//! Prefix codes, and the writing of bits.

/// Some bits, of which the lowest is written first.
#[derive(Clone, Copy, Default)]
pub(super) struct Bits {
    pub value: u64,
    pub count: u32,
}

impl Bits {
    #[inline]
    pub fn new(value: usize, count: u32) -> Self {
        Self { value: value as u64, count }
    }

    #[inline]
    pub fn then(self, next: Self) -> Self {
        Self { value: self.value | next.value << self.count, count: self.count + next.count }
    }
}

pub(super) struct BitWriter<'a> {
    out: &'a mut Vec<u8>,
    /// Always less than a byte.
    waiting: Bits,
}

impl<'a> BitWriter<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self { out, waiting: Bits::default() }
    }

    /// Takes up to 56 bits.
    #[inline]
    pub fn put(&mut self, bits: Bits) {
        let Bits { value, count } = self.waiting.then(bits);
        let whole_bytes = count / u8::BITS;
        // Storing all eight bytes is one instruction, however many of them are kept.
        let end = self.out.len() + whole_bytes as usize;
        self.out.extend_from_slice(&value.to_le_bytes());
        self.out.truncate(end);
        self.waiting = Bits { value: value >> (whole_bytes * u8::BITS), count: count % u8::BITS };
    }

    pub fn finish(self) {
        self.out.extend((self.waiting.count > 0).then_some(self.waiting.value as u8));
    }
}

/// The length of each symbol's code, given how often it comes. At least two have one, since decoders ask for that.
pub(super) fn code_lengths<const N: usize>(counts: &[u32; N], longest: u8) -> [u8; N] {
    let mut symbols: Vec<usize> = (0..N).filter(|&symbol| counts[symbol] > 0).collect();
    let lacking = 2_usize.saturating_sub(symbols.len());
    symbols.extend((0..N).filter(|&symbol| counts[symbol] == 0).take(lacking));
    symbols.sort_by_key(|&symbol| counts[symbol]);
    let mut least_weight = 1;
    loop {
        let depths = leaf_depths(symbols.iter().map(|&symbol| u64::from(counts[symbol]).max(least_weight)).collect());
        if depths.iter().all(|&depth| depth <= longest) {
            let mut lengths = [0; N];
            for (&symbol, depth) in symbols.iter().zip(depths) {
                lengths[symbol] = depth;
            }
            return lengths;
        }
        // The rarest symbols are made to seem less rare, which flattens the tree.
        least_weight *= 4;
    }
}

/// Huffman's method, for weights that are in rising order. The nodes that it makes come out in that order too.
fn leaf_depths(mut weights: Vec<u64>) -> Vec<u8> {
    let leaves = weights.len();
    let nodes = 2 * leaves - 1;
    let mut parents = vec![0; nodes];
    let mut next_leaf = 0;
    let mut next_branch = leaves;
    for parent in leaves..nodes {
        let mut weight = 0;
        for _ in 0..2 {
            let leaf_is_lighter = || next_branch == parent || weights[next_leaf] <= weights[next_branch];
            let next = if next_leaf < leaves && leaf_is_lighter() { &mut next_leaf } else { &mut next_branch };
            parents[*next] = parent;
            weight += weights[*next];
            *next += 1;
        }
        weights.push(weight);
    }
    let mut depths = vec![0; nodes];
    for node in (0..nodes - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.truncate(leaves);
    depths
}

/// The codes that have these lengths: shorter ones come first, and those of one length go in the order of their symbols.
pub(super) fn codes<const N: usize>(lengths: &[u8; N]) -> [Bits; N] {
    let mut counts = [0; u16::BITS as usize];
    for &length in lengths.iter().filter(|&&length| length > 0) {
        counts[usize::from(length)] += 1;
    }
    let mut next = [0_u32; u16::BITS as usize];
    for length in 1..next.len() {
        next[length] = (next[length - 1] + counts[length - 1]) << 1;
    }
    lengths.map(|length| {
        let code = next[usize::from(length)];
        next[usize::from(length)] += 1;
        // A code is written from its highest bit.
        Bits { value: code.reverse_bits().unbounded_shr(u32::BITS - u32::from(length)).into(), count: length.into() }
    })
}
