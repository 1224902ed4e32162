//! Colours that can be told from the background. Contrast is the ratio that WCAG defines, from 1 to 21.

use super::oklab::linear;
use super::{Color, Theme};

/// What WCAG adds to both luminances, for the light that a screen reflects.
const FLARE: f32 = 0.05;
/// Channels that are no further apart than this make a grey.
const GREY_SPREAD: u8 = 40;
/// Halving the range this often finds a channel to its last bit.
const SEARCH_STEPS: u32 = 10;

/// The least contrast that a colour is to have on each theme. A dark terminal is seldom quite black, and so needs more.
#[derive(Clone, Copy)]
pub(crate) struct Contrast {
    pub on_black: f32,
    pub on_white: f32,
}

impl Contrast {
    /// On white, it is WCAG's 3 for large text and graphics, with a margin for rounding.
    pub const TEXT: Self = Self { on_black: 4.2, on_white: 3.1 };
    /// Less, since a logo's shapes are large and its owner cares for its colours.
    pub const LOGO: Self = Self { on_black: 3.3, on_white: 2.1 };
}

impl Color {
    /// Stands for the terminal's text colour where only RGB will do and the theme is not known. It reads on both.
    pub(crate) const ANY_TEXT: Self = Self::hex(0x848689);

    /// The nearest colour that reads as text on both black and white.
    #[doc(hidden)]
    #[must_use]
    pub fn readable(self) -> Self {
        self.readable_on(None, Contrast::TEXT)
    }

    /// The nearest colour of its hue that has this contrast with a theme's black or white or, with no theme, with both.
    pub(crate) fn readable_on(self, theme: Option<Theme>, contrast: Contrast) -> Self {
        let Some(lost_on) = self.lost_on(theme, contrast) else { return self };
        let shifted = |share: f64| if lost_on == Theme::Dark { self.lightened(share) } else { self.darkened(share) };
        let mut too_little = 0.0;
        let mut enough = 1.0;
        for _ in 0..SEARCH_STEPS {
            let share = (too_little + enough) / 2.0;
            if shifted(share).lost_on(Some(lost_on), contrast).is_some() {
                too_little = share;
            } else {
                enough = share;
            }
        }
        let [r, g, b] = shifted(enough).channels();
        Self::rgba(r, g, b, self.alpha())
    }

    /// The theme on which it has less than this contrast, if that is the given one or none is given.
    pub(crate) fn lost_on(self, theme: Option<Theme>, contrast: Contrast) -> Option<Theme> {
        let [r, g, b] = self.resolved(Theme::Dark).channels().map(linear);
        let brightness = 0.2126 * r + 0.7152 * g + 0.0722 * b + FLARE;
        let lost_on = if brightness < FLARE * contrast.on_black {
            Theme::Dark
        } else if brightness * contrast.on_white > 1.0 + FLARE {
            Theme::Light
        } else {
            return None;
        };
        Some(lost_on).filter(|&lost_on| theme.is_none_or(|theme| theme == lost_on))
    }

    /// Whether it is black, white or a grey, or nearly.
    #[doc(hidden)]
    pub fn is_grey(self) -> bool {
        let [least, most] = self.extremes();
        most - least <= GREY_SPREAD
    }

    /// The same hue with at least this saturation, from 0 to 1. A pale colour that is only darkened turns grey.
    pub(crate) fn saturated(self, saturation: f64) -> Self {
        let [least, most] = self.extremes().map(f64::from);
        if least == most {
            return self;
        }
        let stretch = (saturation * most / (most - least)).max(1.0);
        let [r, g, b] = self.channels().map(|channel| (most - (most - f64::from(channel)) * stretch) as u8);
        Self::rgb(r, g, b)
    }

    /// First it grows as bright as its hue allows, and only then paler. A dark grey's slight tint is not brought out.
    fn lightened(self, share: f64) -> Self {
        let white = Self::hex(0xffffff);
        if self.is_grey() {
            return self.mix(white, share);
        }
        let [_, most] = self.extremes().map(u32::from);
        let [r, g, b] = self.channels().map(|channel| (u32::from(channel) * 255 / most) as u8);
        let brightest = Self::rgb(r, g, b);
        if share < 0.5 { self.mix(brightest, 2.0 * share) } else { brightest.mix(white, 2.0 * share - 1.0) }
    }

    /// Its weaker channels fall faster, so that yellow turns to amber rather than to olive.
    fn darkened(self, share: f64) -> Self {
        const STEEPNESS: f64 = 6.0;
        let [_, most] = self.extremes().map(f64::from);
        let darker = |channel: f64| channel * libm::pow(1.0 - share, 1.0 + STEEPNESS * (1.0 - channel / most));
        let [r, g, b] = self.resolved(Theme::Dark).channels().map(|channel| darker(channel.into()) as u8);
        Self::rgb(r, g, b)
    }

    /// Its least channel and its greatest.
    fn extremes(self) -> [u8; 2] {
        let [r, g, b] = self.resolved(Theme::Dark).channels();
        [r.min(g).min(b), r.max(g).max(b)]
    }
}
