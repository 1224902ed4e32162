//! Chooses a palette for more colours than sixel has registers, by splitting the widest group of them again and again.

use std::mem::replace;

use super::runs::RunImage;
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

/// Gives an image a palette of at most `most` entries, of which the first is transparent. Its colours are that, or opaque RGB.
///
/// `numbers` is room to work in, which must be empty or as this has left it.
pub(super) fn quantize(image: &mut RunImage, most: usize, numbers: &mut Vec<u32>) {
    let mut bins = vec![Bin::default()];
    numbers.resize(1 << (3 * BITS), 0);
    let key =
        |color: Color| color.channels().iter().fold(0, |key, &level| key << BITS | usize::from(level >> (8 - BITS)));
    let mut keys = Vec::new();
    for band in &image.bands {
        let mut start = 0;
        for run in image.runs_of(band) {
            let count = f64::from(run.end - replace(&mut start, run.end)) * band.rows.len() as f64;
            if run.color == Color::TRANSPARENT {
                continue;
            }
            let number = &mut numbers[key(run.color)];
            if *number == 0 {
                *number = bins.len() as u32;
                keys.push(key(run.color));
                bins.push(Bin { number: bins.len(), ..Bin::default() });
            }
            bins[*number as usize].add(count, run.color.channels().map(|level| f64::from(level) * count));
        }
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
    image.palette = vec![Color::TRANSPARENT];
    for group in &groups {
        for bin in &group.bins {
            entries[bin.number] = image.palette.len() as u8;
        }
        image.palette.push(group.color());
    }
    for run in &mut image.runs {
        run.entry = if run.color == Color::TRANSPARENT { 0 } else { entries[numbers[key(run.color)] as usize] };
    }
    for key in keys {
        numbers[key] = 0;
    }
}
