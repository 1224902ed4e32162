//! GIF's compression, made quick for pictures of cells.
//!
//! Most of a frame is long runs of "unchanged", which an ordinary encoder walks through a pixel at a time. This one
//! also lists each colour's runs by length, and so takes a whole run in one step. The codes are the same.

const MOST_CODES: u32 = 4096;
/// Enough for the table to stay sparse.
const SLOT_BITS: u32 = 14;

pub struct Lzw {
    /// The bits of a pixel.
    depth: u32,
    /// Open addressing. A slot holds a code's prefix, its last pixel and the code itself, or else 0.
    slots: Vec<u32>,
    /// For each colour, the codes of its runs of 2, 3, 4 and more pixels.
    runs: Vec<Vec<u32>>,
    next_code: u32,
    out: Vec<u8>,
    /// Bits not yet written, and how many.
    pending: (u64, u32),
}

impl Lzw {
    /// For pixels that are less than `colors`.
    pub fn new(colors: usize) -> Self {
        let (depth, slots) = (colors.next_power_of_two().ilog2().max(2), vec![0; 1 << SLOT_BITS]);
        Self { depth, slots, runs: vec![Vec::new(); 256], next_code: 0, out: Vec::new(), pending: (0, 0) }
    }

    /// An image's data, starting with its minimum code size.
    pub fn compress(&mut self, mut pixels: &[u8]) -> &[u8] {
        (self.out, self.pending, self.next_code) = (vec![self.depth as u8], (0, 0), (1 << self.depth) + 2);
        self.clear();
        while !pixels.is_empty() {
            let (code, length) = self.learn_longest(pixels);
            self.put(code);
            (pixels, self.next_code) = (&pixels[length..], self.next_code + 1);
            if self.next_code == MOST_CODES {
                self.clear();
            }
        }
        self.put((1 << self.depth) + 1);
        self.out.extend_from_slice(&self.pending.0.to_le_bytes()[..self.pending.1.div_ceil(8) as usize]);
        &self.out
    }

    /// The code and length of the longest known start of `pixels`. The next code is given to that and one more.
    fn learn_longest(&mut self, pixels: &[u8]) -> (u32, usize) {
        let (color, runs) = (pixels[0], &mut self.runs[usize::from(pixels[0])]);
        let mut length = run_length(&pixels[..pixels.len().min(runs.len() + 1)]);
        let mut code = length.checked_sub(2).map_or(color.into(), |index| runs[index]);
        if pixels.get(length) == Some(&color) {
            runs.push(self.next_code);
            return (code, length);
        }
        for &pixel in &pixels[length..] {
            let key = code << 8 | u32::from(pixel);
            let mut slot = (key.wrapping_mul(0x9e37_79b1) >> (32 - SLOT_BITS)) as usize;
            while self.slots[slot] >> 12 != key || self.slots[slot] == 0 {
                if self.slots[slot] == 0 {
                    self.slots[slot] = key << 12 | self.next_code;
                    return (code, length);
                }
                slot = (slot + 1) % (1 << SLOT_BITS);
            }
            (code, length) = (self.slots[slot] % MOST_CODES, length + 1);
        }
        (code, length)
    }

    fn clear(&mut self) {
        self.put(1 << self.depth);
        self.slots.fill(0);
        self.runs.iter_mut().for_each(Vec::clear);
        self.next_code = (1 << self.depth) + 2;
    }

    /// Writes a code in as many bits as the highest so far needs.
    fn put(&mut self, code: u32) {
        let (bits, count) = &mut self.pending;
        (*bits, *count) = (*bits | u64::from(code) << *count, *count + (self.next_code - 1).ilog2() + 1);
        if *count >= 32 {
            self.out.extend_from_slice(&bits.to_le_bytes()[..4]);
            (*bits, *count) = (*bits >> 32, *count - 32);
        }
    }
}

/// How many pixels at the start are alike.
fn run_length(pixels: &[u8]) -> usize {
    let whole = 16 * pixels.as_chunks::<16>().0.iter().take_while(|&&chunk| chunk == [pixels[0]; 16]).count();
    whole + pixels[whole..].iter().take_while(|&&pixel| pixel == pixels[0]).count()
}

#[test]
fn the_gif_crate_reads_back_runs_and_noise_at_every_depth() {
    let mut rng = crate::rng::Rng::new(1);
    for (colors, longest) in
        [1, 2, 5, 100, 256].into_iter().flat_map(|colors| [(colors, 2), (colors, 9), (colors, 700)])
    {
        for height in [1, 2, 3, 600] {
            let runs = std::iter::repeat_with(|| vec![rng.int(0..colors) as u8; rng.int(1..longest) as usize]);
            let pixels: Vec<u8> = runs.flatten().take(255 * usize::from(height)).collect();
            let buffer = Lzw::new(colors as usize).compress(&pixels).to_vec().into();
            let mut file = gif::Encoder::new(Vec::new(), 255, height, &[0; 768]).unwrap();
            file.write_lzw_pre_encoded_frame(&gif::Frame { width: 255, height, buffer, ..Default::default() }).unwrap();
            let file = file.into_inner().unwrap();
            let mut options = gif::DecodeOptions::new();
            options.check_lzw_end_code(true);
            assert!(options.read_info(&file[..]).unwrap().read_next_frame().unwrap().unwrap().buffer == pixels);
        }
    }
}
