//! Chooses a palette for more colours than sixel has registers, by splitting the widest group of them again and again.

use super::indexed::Indexed;
use crate::color::Color;

/// Colours that share this many high bits of each channel are counted together. Sixel itself has 101 levels.
const BITS: u32 = 6;
/// How much the eye makes of red, green and blue.
const WEIGHTS: [f64; 3] = [2.0, 4.0, 1.0];

#[derive(Clone, Copy, Default)]
struct Bin {
    number: usize,
    count: f64,
    sums: [f64; 3],
}

impl Bin {
    fn add(&mut self, count: f64, sums: [f64; 3]) {
        self.count += count;
        self.sums = std::array::from_fn(|channel| self.sums[channel] + sums[channel]);
    }

    fn mean(&self, channel: usize) -> f64 {
        self.sums[channel] / self.count
    }
}

/// The bins that share one entry.
struct Group {
    bins: Vec<Bin>,
    total: Bin,
    /// The channel in which they lie furthest apart, and how far.
    widest: usize,
    spread: f64,
}

impl Group {
    fn new(bins: Vec<Bin>) -> Self {
        let mut total = Bin::default();
        for bin in &bins {
            total.add(bin.count, bin.sums);
        }
        let spreads: [f64; 3] = std::array::from_fn(|channel| {
            let squares = bins.iter().map(|bin| bin.count * (bin.mean(channel) - total.mean(channel)).powi(2));
            WEIGHTS[channel] * squares.sum::<f64>()
        });
        let widest = (0..3).max_by(|&one, &other| spreads[one].total_cmp(&spreads[other])).unwrap_or(0);
        Self { bins, total, widest, spread: spreads[widest] }
    }

    fn split(self) -> [Self; 2] {
        let middle = self.total.mean(self.widest);
        let (lower, upper) = self.bins.iter().partition(|bin| bin.mean(self.widest) < middle);
        [lower, upper].map(Self::new)
    }

    fn color(&self) -> Color {
        let [r, g, b] = std::array::from_fn(|channel| (self.total.mean(channel) + 0.5) as u8);
        Color::rgb(r, g, b)
    }
}

/// Fills `indexed` with at most `most` entries, of which the first is transparent. Pixels are that, or opaque RGB.
pub(super) fn quantize(pixels: &[Color], width: usize, most: usize, indexed: &mut Indexed) {
    let mut bins = vec![Bin::default()];
    let mut numbers = vec![0_u32; 1 << (3 * BITS)];
    let key =
        |color: Color| color.channels().iter().fold(0, |key, &level| key << BITS | usize::from(level >> (8 - BITS)));
    for run in pixels.chunk_by(PartialEq::eq).filter(|run| run[0] != Color::TRANSPARENT) {
        let number = &mut numbers[key(run[0])];
        if *number == 0 {
            *number = bins.len() as u32;
            bins.push(Bin { number: bins.len(), ..Bin::default() });
        }
        let count = run.len() as f64;
        bins[*number as usize].add(count, run[0].channels().map(|level| f64::from(level) * count));
    }

    let mut entries = vec![0; bins.len()];
    let mut groups = vec![Group::new(bins.split_off(1))];
    while groups.len() + 1 < most {
        let splittable = (0..groups.len()).filter(|&index| groups[index].bins.len() > 1);
        let Some(widest) = splittable.max_by(|&one, &other| groups[one].spread.total_cmp(&groups[other].spread)) else {
            break;
        };
        let halves = groups.swap_remove(widest).split();
        groups.extend(halves);
    }
    indexed.palette = vec![Color::TRANSPARENT];
    for group in &groups {
        for bin in &group.bins {
            entries[bin.number] = indexed.palette.len() as u8;
        }
        indexed.palette.push(group.color());
    }
    let entry_of = |&pixel: &Color| if pixel == Color::TRANSPARENT { 0 } else { entries[numbers[key(pixel)] as usize] };
    indexed.entries = pixels.iter().map(entry_of).collect();
    indexed.width = width;
}
