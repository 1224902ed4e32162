//! What effects do to colours.

use crate::color::{Color, OPAQUE, Shades, Theme};

/// The opacity and tint that scenes pass down to their colours.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ColorTransform {
    opacity: f32,
    tint: Color,
}

impl ColorTransform {
    pub const NONE: Self = Self { opacity: 1.0, tint: Color::TRANSPARENT };

    pub fn faded(self, opacity: f64) -> Self {
        Self { opacity: self.opacity * opacity as f32, ..self }
    }

    /// Adds a tint that lies under the ones so far.
    pub fn tinted(self, inner: Color) -> Self {
        let strength = |color: Color| f64::from(color.alpha()) / f64::from(OPAQUE);
        let opaque = |color: Color| Color::hex(color.resolved(Theme::Dark).0);
        let above = strength(self.tint);
        let both = above + strength(inner) * (1.0 - above);
        let tint = opaque(inner).mix(opaque(self.tint), above / both).faded(both);
        Self { tint, ..self }
    }

    #[inline]
    pub fn apply(self, color: Color, shades: &Shades) -> Color {
        if self == Self::NONE || color == Color::TRANSPARENT {
            return color;
        }
        let [r, g, b] = self.tint.over(shades.resolve(color), self.tint.alpha()).channels();
        Color::rgba(r, g, b, (f32::from(color.alpha()) * self.opacity + 0.5) as u8)
    }
}
