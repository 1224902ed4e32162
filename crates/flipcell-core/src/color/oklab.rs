//! Björn Ottosson's Oklab, a colour space in which distance follows perceived difference.

use super::{Color, Theme};

/// Hue counts for more than lightness, or muted colours would all be nearest to a grey.
const HUE_WEIGHT: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Oklab {
    /// From 0 to 1.
    pub lightness: f32,
    green_to_red: f32,
    blue_to_yellow: f32,
}

impl Oklab {
    /// The two matrices are those of the definition: to the eye's three kinds of cone, and on to the axes.
    pub fn of(color: Color) -> Self {
        let [r, g, b] = color.resolved(Theme::Dark).channels().map(linear);
        let long = libm::cbrtf(0.412_221 * r + 0.536_333 * g + 0.051_446 * b);
        let medium = libm::cbrtf(0.211_903 * r + 0.680_700 * g + 0.107_397 * b);
        let short = libm::cbrtf(0.088_302 * r + 0.281_719 * g + 0.629_979 * b);
        Self {
            lightness: 0.210_454 * long + 0.793_618 * medium - 0.004_072 * short,
            green_to_red: 1.977_998 * long - 2.428_592 * medium + 0.450_594 * short,
            blue_to_yellow: 0.025_904 * long + 0.782_772 * medium - 0.808_676 * short,
        }
    }

    /// How unlike the two look, as a squared distance.
    pub fn difference(self, other: Self) -> f32 {
        let lighter = self.lightness - other.lightness;
        let redder = self.green_to_red - other.green_to_red;
        let yellower = self.blue_to_yellow - other.blue_to_yellow;
        lighter * lighter + HUE_WEIGHT * (redder * redder + yellower * yellower)
    }

    /// How far it is from a grey.
    pub fn chroma(self) -> f32 {
        libm::hypotf(self.green_to_red, self.blue_to_yellow)
    }

    /// The part of [`difference`](Self::difference) that is due to hue alone.
    pub fn hue_difference(self, other: Self) -> f32 {
        let alignment = self.green_to_red * other.green_to_red + self.blue_to_yellow * other.blue_to_yellow;
        HUE_WEIGHT * 2.0 * (self.chroma() * other.chroma() - alignment).max(0.0)
    }
}

/// The light that an sRGB channel stands for. A cubic fit of the curve is close enough to choose among 256 colours.
pub(super) fn linear(channel: u8) -> f32 {
    let share = f32::from(channel) / 255.0;
    share * (share * (share * 0.305_306 + 0.682_171) + 0.012_523)
}
