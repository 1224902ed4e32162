//! The colours between two others.

use super::Color;

/// Two colours, taken apart once so that many between them are quick to find.
#[derive(Clone, Copy)]
pub(crate) struct ColorBlend {
    from: Color,
    to: Color,
    /// Red, green, blue and opacity.
    start: [f64; 4],
    end: [f64; 4],
}

impl ColorBlend {
    #[inline]
    pub fn new(from: Color, to: Color) -> Self {
        Self { from, to, start: from.to_rgba().map(f64::from), end: to.to_rgba().map(f64::from) }
    }

    /// See [`Color::mix`].
    #[inline]
    pub fn at(&self, share: f64) -> Color {
        if share <= 0.0 || self.from == self.to {
            return self.from;
        }
        if share >= 1.0 {
            return self.to;
        }
        let [from_r, from_g, from_b, from_alpha] = self.start;
        let [to_r, to_g, to_b, to_alpha] = self.end;
        let alpha = from_alpha + (to_alpha - from_alpha) * share;
        // Each colour counts by its opacity, so a transparent one adds no black.
        let weight = to_alpha * share / alpha;
        let channel = |from: f64, to: f64| (from + (to - from) * weight + 0.5) as u8;
        Color::rgba(channel(from_r, to_r), channel(from_g, to_g), channel(from_b, to_b), (alpha + 0.5) as u8)
    }
}
