//! Picks a title's colours from a logo's.

use flipcell::{Color, Sprite, Theme};

/// The logo is looked at in this many pixels a side.
const SIDE: usize = 48;
/// Colours are grouped by this many levels of each channel.
const LEVELS: usize = 4;
/// A second colour must cover this share of what the first does.
const LEAST_SHARE: f64 = 0.12;

/// Similar colours.
#[derive(Clone, Copy, Default)]
struct Bucket {
    sums: [f64; 3],
    count: f64,
}

impl Bucket {
    fn mean(self) -> Color {
        let [r, g, b] = self.sums.map(|sum| (sum / self.count).round() as u8);
        Color::rgb(r, g, b)
    }

    fn distance(self, other: Self) -> u32 {
        let channels = self.mean().channels().into_iter().zip(other.mean().channels());
        channels.map(|(own, theirs)| u32::from(own.abs_diff(theirs))).sum()
    }
}

/// Its commonest colour and the one that is most unlike that, as they read on both black and white. Greys do not count.
pub fn accents(logo: &Sprite) -> Vec<Color> {
    let mut buckets = [Bucket::default(); LEVELS * LEVELS * LEVELS];
    let image = logo.resampled(Theme::Dark, SIDE, SIDE);
    for pixel in image.pixels().iter().filter(|pixel| pixel.alpha() > u8::MAX / 2 && !pixel.is_grey()) {
        let [r, g, b, _] = pixel.to_rgba();
        let place = [r, g, b].iter().fold(0, |place, &channel| place * LEVELS + usize::from(channel) * LEVELS / 256);
        let bucket = &mut buckets[place];
        bucket.count += 1.0;
        for (sum, channel) in bucket.sums.iter_mut().zip([r, g, b]) {
            *sum += f64::from(channel);
        }
    }
    let used = buckets.into_iter().filter(|bucket| bucket.count > 0.0);
    let Some(first) = used.clone().max_by(|a, b| a.count.total_cmp(&b.count)) else { return Vec::new() };
    let common = used.filter(|bucket| bucket.count >= LEAST_SHARE * first.count);
    let second = common.max_by_key(|bucket| bucket.distance(first)).unwrap_or(first);
    let mut colors = Vec::from([first, second].map(|bucket| bucket.mean().readable()));
    colors.dedup();
    colors
}

/// The white or black of all its corners, if they have one. That is a background, where a colour may be a badge.
pub fn background(logo: &Sprite) -> Option<Color> {
    let image = logo.resampled(Theme::Dark, SIDE, SIDE);
    let corners = [(0, 0), (SIDE - 1, 0), (0, SIDE - 1), (SIDE - 1, SIDE - 1)].map(|(x, y)| image.pixel(x, y));
    let is_background = |corner: &Color| *corner == corners[0] && corner.alpha() == u8::MAX && corner.is_grey();
    corners.iter().all(is_background).then_some(corners[0])
}
