//! GIF's compression, made quick for pictures of cells.
//!
//! Most of a frame is long runs of "unchanged", which an ordinary encoder walks through a pixel at a time. This one
//! also lists each colour's runs by length, and so takes a whole run in one step. The codes are the same.

/// The GIF specification's longest code.
const CODE_BITS: u32 = 12;
const MOST_CODES: u32 = 1 << CODE_BITS;
/// The specification's smallest "minimum code size", even for two colours.
const LEAST_DEPTH: u32 = 2;
/// Enough for the table to stay sparse.
const SLOT_BITS: u32 = 14;
const SLOTS: usize = 1 << SLOT_BITS;
const EMPTY: u32 = 0;
/// 2^32 divided by the golden ratio, as a prime: Knuth's multiplier for hashing.
const HASH_FACTOR: u32 = 0x9e37_79b1;

pub struct Lzw {
    /// The bits of a pixel.
    depth: u32,
    /// Open addressing. A slot holds a code's prefix, its last pixel and the code itself, or else is `EMPTY`.
    slots: Vec<u32>,
    /// For each colour, the codes of its runs of 2, 3, 4 and more pixels.
    runs: Vec<Vec<u32>>,
    next_code: u32,
    out: Vec<u8>,
    /// Bits not yet written, the earliest lowest.
    pending: u64,
    pending_count: u32,
}

impl Lzw {
    /// For pixels that are less than `colors`.
    pub fn new(colors: usize) -> Self {
        Self {
            depth: colors.next_power_of_two().ilog2().max(LEAST_DEPTH),
            slots: vec![EMPTY; SLOTS],
            runs: vec![Vec::new(); 1 << u8::BITS],
            next_code: 0,
            out: Vec::new(),
            pending: 0,
            pending_count: 0,
        }
    }

    fn clear_code(&self) -> u32 {
        1 << self.depth
    }

    fn end_code(&self) -> u32 {
        self.clear_code() + 1
    }

    fn first_free_code(&self) -> u32 {
        self.clear_code() + 2
    }

    /// An image's data, starting with its minimum code size.
    pub fn compress(&mut self, mut pixels: &[u8]) -> &[u8] {
        self.out = vec![self.depth as u8];
        self.pending = 0;
        self.pending_count = 0;
        self.next_code = self.first_free_code();
        self.clear();
        while !pixels.is_empty() {
            let (code, length) = self.learn_longest(pixels);
            self.put(code);
            pixels = &pixels[length..];
            self.next_code += 1;
            if self.next_code == MOST_CODES {
                self.clear();
            }
        }
        self.put(self.end_code());
        let last_bytes = self.pending_count.div_ceil(u8::BITS) as usize;
        self.out.extend_from_slice(&self.pending.to_le_bytes()[..last_bytes]);
        &self.out
    }

    /// The code and length of the longest known start of `pixels`. The next code is given to that and one more.
    fn learn_longest(&mut self, pixels: &[u8]) -> (u32, usize) {
        let color = pixels[0];
        let runs = &mut self.runs[usize::from(color)];
        let longest_known_run = runs.len() + 1;
        let mut length = run_length(&pixels[..pixels.len().min(longest_known_run)]);
        let mut code = if length < 2 { color.into() } else { runs[length - 2] };
        if pixels.get(length) == Some(&color) {
            runs.push(self.next_code);
            return (code, length);
        }
        for &pixel in &pixels[length..] {
            let Some(longer) = self.find_or_learn(code, pixel) else {
                break;
            };
            code = longer;
            length += 1;
        }
        (code, length)
    }

    /// The code of `prefix` followed by `pixel`. If there is none, the next code is given to that.
    fn find_or_learn(&mut self, prefix: u32, pixel: u8) -> Option<u32> {
        let key = prefix << u8::BITS | u32::from(pixel);
        let mut index = (key.wrapping_mul(HASH_FACTOR) >> (u32::BITS - SLOT_BITS)) as usize;
        loop {
            let slot = self.slots[index];
            if slot == EMPTY {
                self.slots[index] = key << CODE_BITS | self.next_code;
                return None;
            }
            if slot >> CODE_BITS == key {
                return Some(slot % MOST_CODES);
            }
            index = (index + 1) % SLOTS;
        }
    }

    fn clear(&mut self) {
        self.put(self.clear_code());
        self.slots.fill(EMPTY);
        for runs in &mut self.runs {
            runs.clear();
        }
        self.next_code = self.first_free_code();
    }

    /// Writes a code in as many bits as the highest so far needs.
    fn put(&mut self, code: u32) {
        let highest = self.next_code - 1;
        self.pending |= u64::from(code) << self.pending_count;
        self.pending_count += highest.ilog2() + 1;
        if self.pending_count >= u32::BITS {
            self.out.extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= u32::BITS;
            self.pending_count -= u32::BITS;
        }
    }
}

/// How many pixels at the start are alike.
fn run_length(pixels: &[u8]) -> usize {
    /// As many as one vector instruction compares.
    const STRIDE: usize = 16;
    let color = pixels[0];
    let (chunks, _) = pixels.as_chunks::<STRIDE>();
    let whole = STRIDE * chunks.iter().take_while(|&&chunk| chunk == [color; STRIDE]).count();
    whole + pixels[whole..].iter().take_while(|&&pixel| pixel == color).count()
}

#[cfg(test)]
mod tests {
    use super::Lzw;
    use flipcell_core::rng::Rng;

    const WIDTH: u16 = 255;

    fn read_back(compressed: &[u8], height: u16) -> Vec<u8> {
        let frame = gif::Frame { width: WIDTH, height, buffer: compressed.into(), ..Default::default() };
        let mut encoder = gif::Encoder::new(Vec::new(), WIDTH, height, &[0; 256 * 3]).unwrap();
        encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
        let file = encoder.into_inner().unwrap();

        let mut options = gif::DecodeOptions::new();
        options.check_lzw_end_code(true);
        let mut decoder = options.read_info(&file[..]).unwrap();
        decoder.read_next_frame().unwrap().unwrap().buffer.to_vec()
    }

    #[test]
    fn the_gif_crate_reads_back_runs_and_noise_at_every_depth() {
        let mut rng = Rng::new(1);
        for colors in [1, 2, 5, 100, 256] {
            for longest in [2, 9, 700] {
                for height in [1, 2, 3, 600] {
                    let runs = std::iter::repeat_with(|| vec![rng.int(0..colors) as u8; rng.int(1..longest) as usize]);
                    let pixels: Vec<u8> = runs.flatten().take(usize::from(WIDTH) * usize::from(height)).collect();
                    assert!(read_back(Lzw::new(colors as usize).compress(&pixels), height) == pixels);
                }
            }
        }
    }
}
