//! What effects do to colours.

use crate::color::{Color, OPAQUE, Shades, Theme};
use crate::simd::vectorized;

/// The opacity and tint that scenes pass down to their colours.
#[derive(Clone, Copy, Debug, PartialEq)]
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

    /// Whether what is opaque stays so.
    pub fn keeps_opacity(self) -> bool {
        self.opacity == 1.0
    }

    pub fn apply_to_all(self, colors: &mut [Color], shades: &Shades) {
        if self == Self::NONE {
            return;
        }
        vectorized(
            #[inline(always)]
            || {
                if !Color::are_plain(colors) {
                    colors.iter_mut().for_each(|color| *color = shades.resolve(*color));
                }
                for color in colors {
                    *color = self.apply_to_plain(*color);
                }
            },
        );
    }

    #[inline(always)]
    pub fn apply(self, color: Color, shades: &Shades) -> Color {
        if self == Self::NONE { color } else { self.apply_to_plain(shades.resolve(color)) }
    }

    #[inline(always)]
    fn apply_to_plain(self, color: Color) -> Color {
        /// Adding this leaves a float no room for a fraction, and its lowest byte is then the rounded number. Unlike a
        /// cast, that compiles to vector instructions.
        const ROUNDER: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;
        /// It would round a half to the even side, and a half must go up.
        const TIE_BREAK: f32 = 1e-4;
        let alpha = (f32::from(color.rgb_alpha()) * self.opacity + TIE_BREAK + ROUNDER).to_bits() as u8;
        self.tint.over(color, self.tint.rgb_alpha()).with_alpha(alpha)
    }
}
