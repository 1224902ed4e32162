//! Smaller copies of an image, averaged by area.

use std::ops::Range;
use std::sync::{Arc, PoisonError};

use super::{Image, Region};
use crate::color::{Color, OPAQUE};

pub(super) struct Shrunk {
    copy: Arc<Image>,
    /// The pixels of the original that have changed since.
    pub stale: Region,
}

impl Image {
    /// The pixels averaged by area into a grid that is no larger than their own.
    pub fn shrunk(&self, width: usize, height: usize) -> Arc<Self> {
        let mut latest = self.shrunk.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|shrunk| shrunk.copy.width != width || shrunk.copy.height != height);
        let blank = || Shrunk { copy: Arc::new(Self::clear(width, height)), stale: self.whole() };
        let shrunk = latest.get_or_insert_with(blank);
        let stale = std::mem::take(&mut shrunk.stale);
        if stale.area() > 0 {
            self.refresh(Arc::make_mut(&mut shrunk.copy), &stale);
        }
        shrunk.copy.clone()
    }

    /// Works out again the places of `copy` that have any part of a region under them.
    fn refresh(&self, copy: &mut Self, stale: &Region) {
        let width = copy.width;
        let height = copy.height;
        let over = |range: &Range<usize>, places: usize, pixels: usize| {
            range.start * places / pixels..(range.end * places).div_ceil(pixels)
        };
        let places =
            Region { cols: over(&stale.cols, width, self.width), rows: over(&stale.rows, height, self.height) };
        copy.repaint(&places, |pixels| {
            let mut is_crisp = true;
            for y in places.rows.clone() {
                let rows = Footprint::new(y, height, self.height);
                for x in places.cols.clone() {
                    let mean = self.average(Footprint::new(x, width, self.width), rows);
                    is_crisp &= matches!(mean.alpha(), 0 | OPAQUE);
                    pixels[y * width + x] = mean;
                }
            }
            is_crisp
        });
    }

    /// The mean, weighted by opacity, of the pixels under one place of a smaller grid.
    fn average(&self, cols: Footprint, rows: Footprint) -> Color {
        let pixels = self.pixels();
        let span = cols.pixels();
        let run_of = |row: usize| &pixels[row * self.width..][span.clone()];
        let first = run_of(rows.pixels().start)[0];
        // This keeps a palette colour one, and is all the work that a flat area needs.
        if rows.pixels().all(|row| run_of(row).iter().all(|&pixel| pixel == first)) {
            return first;
        }

        // The pixels at the two ends of a run are only partly covered.
        let spare_before = (cols.start - span.start * cols.parts_per_pixel) as u64;
        let spare_after = (span.end * cols.parts_per_pixel - cols.end) as u64;
        let mut sums = [0_u64; 4];
        for (row, tall) in rows.coverage() {
            let run = run_of(row);
            let whole = weighted_sum(run);
            let left = weighted_sum(&run[..1]);
            let right = weighted_sum(&run[run.len() - 1..]);
            for (channel, sum) in sums.iter_mut().enumerate() {
                let spare = left[channel] * spare_before + right[channel] * spare_after;
                *sum += tall * (whole[channel] * cols.parts_per_pixel as u64 - spare);
            }
        }
        let [channels @ .., total_weight] = sums;
        let area = ((cols.end - cols.start) * (rows.end - rows.start)) as u64;
        let rounded_mean = |sum: u64, count: u64| ((sum + count / 2) / count.max(1)) as u8;
        let [r, g, b] = channels.map(|sum| rounded_mean(sum, total_weight));
        Color::rgba(r, g, b, rounded_mean(total_weight, area))
    }
}

/// The sums of red, green and blue, each times its opacity, and of the opacities. The longest row fits in 32 bits.
#[inline]
fn weighted_sum(run: &[Color]) -> [u64; 4] {
    let mut sums = [0_u32; 4];
    for pixel in run {
        let [r, g, b, alpha] = pixel.to_rgba().map(u32::from);
        for (sum, channel) in sums.iter_mut().zip([r, g, b, 1]) {
            *sum += channel * alpha;
        }
    }
    sums.map(u64::from)
}

/// What one place of a smaller grid covers along an axis, measured in parts of a source pixel so that it is exact.
#[derive(Clone, Copy)]
struct Footprint {
    start: usize,
    end: usize,
    parts_per_pixel: usize,
}

impl Footprint {
    /// Place `index` of `places`, which share `pixels` between them.
    fn new(index: usize, places: usize, pixels: usize) -> Self {
        Self { start: index * pixels, end: (index + 1) * pixels, parts_per_pixel: places }
    }

    fn pixels(self) -> Range<usize> {
        self.start / self.parts_per_pixel..self.end.div_ceil(self.parts_per_pixel)
    }

    /// Each source pixel, with how many of its parts are covered.
    fn coverage(self) -> impl Iterator<Item = (usize, u64)> {
        self.pixels().map(move |pixel| {
            let from = self.start.max(pixel * self.parts_per_pixel);
            let to = self.end.min((pixel + 1) * self.parts_per_pixel);
            (pixel, (to - from) as u64)
        })
    }
}
