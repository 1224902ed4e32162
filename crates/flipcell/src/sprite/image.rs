//! The pixels or glyphs of a sprite, and smaller copies of them.

use std::sync::{Arc, Mutex, PoisonError};

use crate::color::{Color, OPAQUE};
use crate::frame::Packed;

/// A cell of a glyph sprite that draws nothing.
pub(crate) const HOLE: Packed = [0; 3];

pub(crate) struct Image {
    pub width: usize,
    pub height: usize,
    pub content: Content,
    /// The latest area-averaged copy, since a sprite is usually drawn at one size many times.
    shrunk: Mutex<Option<Arc<Image>>>,
}

#[derive(PartialEq)]
pub(crate) enum Content {
    /// `crisp` says that no pixel is translucent, so that drawing needs no blending.
    Pixels { pixels: Vec<Color>, crisp: bool },
    /// Colours keep their opacity, and a transparent background takes what is beneath.
    Glyphs(Vec<Packed>),
}

impl Image {
    fn new(width: usize, height: usize, content: Content) -> Self {
        Self { width, height, content, shrunk: Mutex::new(None) }
    }

    pub fn of_pixels(width: usize, height: usize, pixels: Vec<Color>) -> Self {
        let crisp = pixels.iter().all(|pixel| matches!(pixel.alpha(), 0 | OPAQUE));
        Self::new(width, height, Content::Pixels { pixels, crisp })
    }

    pub fn of_glyphs(width: usize, height: usize, cells: Vec<Packed>) -> Self {
        Self::new(width, height, Content::Glyphs(cells))
    }

    /// Text art has none.
    pub fn pixels(&self) -> &[Color] {
        match &self.content {
            Content::Pixels { pixels, .. } => pixels,
            Content::Glyphs(_) => &[],
        }
    }

    /// The pixels averaged by area into a grid that is no larger than their own.
    pub fn shrunk(&self, width: usize, height: usize) -> Arc<Self> {
        let mut latest = self.shrunk.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(copy) = latest.as_ref()
            && copy.width == width
            && copy.height == height
        {
            return copy.clone();
        }
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            let rows = Footprint::new(y, height, self.height);
            pixels.extend((0..width).map(|x| self.average(Footprint::new(x, width, self.width), rows)));
        }
        let copy = Arc::new(Self::of_pixels(width, height, pixels));
        *latest = Some(copy.clone());
        copy
    }

    /// The mean, weighted by opacity, of the pixels under one place of a smaller grid.
    fn average(&self, cols: Footprint, rows: Footprint) -> Color {
        let pixels = self.pixels();
        let first = pixels[rows.first() * self.width + cols.first()];
        let mut is_uniform = true;
        let mut sums = [0_u64; 3];
        let mut total_weight = 0;
        let mut area = 0;
        for (row, tall) in rows.coverage() {
            for (col, wide) in cols.coverage() {
                let pixel = pixels[row * self.width + col];
                let [channels @ .., alpha] = pixel.to_rgba().map(u64::from);
                let weight = tall * wide * alpha;
                for (sum, channel) in sums.iter_mut().zip(channels) {
                    *sum += channel * weight;
                }
                total_weight += weight;
                area += tall * wide;
                is_uniform &= pixel == first;
            }
        }
        // This keeps a palette colour one.
        if is_uniform {
            return first;
        }
        let rounded_mean = |sum: u64, count: u64| ((sum + count / 2) / count.max(1)) as u8;
        let [r, g, b] = sums.map(|sum| rounded_mean(sum, total_weight));
        Color::rgba(r, g, b, rounded_mean(total_weight, area))
    }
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

    fn first(self) -> usize {
        self.start / self.parts_per_pixel
    }

    /// Each source pixel, with how many of its parts are covered.
    fn coverage(self) -> impl Iterator<Item = (usize, u64)> {
        (self.first()..self.end.div_ceil(self.parts_per_pixel)).map(move |pixel| {
            let from = self.start.max(pixel * self.parts_per_pixel);
            let to = self.end.min((pixel + 1) * self.parts_per_pixel);
            (pixel, (to - from) as u64)
        })
    }
}
