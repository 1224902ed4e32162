//! Colours, themes and colour depths.

mod blend;
mod contrast;
mod names;
mod oklab;
mod palette;
mod reduce;
mod shades;

use std::fmt;

use crate::error::named;
pub(crate) use blend::ColorBlend;
pub(crate) use contrast::Contrast;
use oklab::Oklab;
pub(crate) use palette::{FIRST_BRIGHT, FIRST_FIXED};
pub(crate) use reduce::Reducer;
#[doc(hidden)]
pub use shades::Shades;

/// An RGB colour with opacity, one of the terminal's palette colours, or its default colour.
///
/// The named constants are palette colours, which follow the user's theme. It parses from `#fc3`, `#ffcc33`,
/// `#ffcc3380`, a CSS name, `ansi-red`, `ansi-bright-red`, `ansi-208`, `default` and `transparent`.
// Packed as 0xAARRGGBB. No visible RGB colour has alpha 0, so that space holds the terminal's own colours.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Color(#[doc(hidden)] pub u32);

/// Below this opacity a pixel leaves the terminal's own background alone, rather than guess at its colour.
pub(crate) const FAINTEST: u8 = 24;
/// Marks a palette colour, whose index is the lowest byte.
const PALETTE: u32 = 0x1_0000;
const ALPHA_SHIFT: u32 = 24;
const ALPHA_BITS: u32 = 0xff << ALPHA_SHIFT;

/// The opacity of a colour that hides what is beneath it.
#[doc(hidden)]
pub const OPAQUE: u8 = u8::MAX;

/// A background that is lighter than this makes a light theme.
const LIGHTEST_DARK: f32 = 0.6;

impl Color {
    /// Nothing: what is beneath shows, down to the terminal's own background.
    pub const TRANSPARENT: Self = Self(0);
    /// The terminal's own text colour or, as a cell's background, its own background.
    pub const DEFAULT: Self = Self(0x2_0000);
    /// Palette colour 0.
    pub const BLACK: Self = Self::palette(0);
    /// Palette colour 1.
    pub const RED: Self = Self::palette(1);
    /// Palette colour 2.
    pub const GREEN: Self = Self::palette(2);
    /// Palette colour 3.
    pub const YELLOW: Self = Self::palette(3);
    /// Palette colour 4.
    pub const BLUE: Self = Self::palette(4);
    /// Palette colour 5.
    pub const MAGENTA: Self = Self::palette(5);
    /// Palette colour 6.
    pub const CYAN: Self = Self::palette(6);
    /// Palette colour 8.
    pub const GRAY: Self = Self::palette(8);
    /// Palette colour 15.
    pub const WHITE: Self = Self::palette(15);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, OPAQUE)
    }

    /// A colour with an opacity from 0 to 255.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        if a == 0 { Self::TRANSPARENT } else { Self(u32::from_be_bytes([a, r, g, b])) }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self(ALPHA_BITS | rgb)
    }

    /// An opaque colour from a hue in degrees, and a saturation and a value from 0 to 1.
    pub fn hsv(hue: f64, saturation: f64, value: f64) -> Self {
        // The wheel has six sectors of 60 degrees. Each channel follows one curve round it, from its own offset.
        let channel = |offset: f64| {
            let sector = (offset + hue / 60.0).rem_euclid(6.0);
            let dip = sector.min(4.0 - sector).clamp(0.0, 1.0);
            (255.0 * value * (1.0 - saturation * dip) + 0.5) as u8
        };
        Self::rgb(channel(5.0), channel(3.0), channel(1.0))
    }

    /// One of the terminal's 256 palette colours. The first 16 follow the user's theme.
    pub const fn palette(index: u8) -> Self {
        Self(PALETTE | index as u32)
    }

    /// Its index, if it is a palette colour.
    pub fn palette_index(self) -> Option<u8> {
        (self.0 >> 8 == PALETTE >> 8).then_some(self.0 as u8)
    }

    /// Red, green, blue and opacity. The terminal's own colours give typical values for a dark theme.
    #[inline]
    pub fn to_rgba(self) -> [u8; 4] {
        let [a, r, g, b] = self.resolved(Theme::Dark).0.to_be_bytes();
        [r, g, b, a]
    }

    /// The same colour with its opacity multiplied by `opacity`, from 0 to 1.
    #[must_use]
    pub fn faded(self, opacity: f64) -> Self {
        if opacity >= 1.0 {
            return self;
        }
        let [r, g, b, a] = self.to_rgba();
        Self::rgba(r, g, b, (f64::from(a) * opacity + 0.5) as u8)
    }

    /// The colour `share` of the way to `other`. Fading to transparent keeps the hue.
    #[must_use]
    #[inline]
    pub fn mix(self, other: Self, share: f64) -> Self {
        // The ends are common, and need no taking apart.
        match share {
            ..=0.0 => self,
            1.0.. => other,
            _ => ColorBlend::new(self, other).at(share),
        }
    }

    /// A plain RGBA colour in place of one that the terminal chooses.
    #[inline]
    #[doc(hidden)]
    pub fn resolved(self, theme: Theme) -> Self {
        if self.is_rgb() || self == Self::TRANSPARENT {
            return self;
        }
        match self.palette_index() {
            Some(index) => palette::typical(index),
            None => theme.text(),
        }
    }

    #[inline]
    #[doc(hidden)]
    pub fn is_rgb(self) -> bool {
        self.0 >> ALPHA_SHIFT != 0
    }

    #[inline]
    #[doc(hidden)]
    pub fn alpha(self) -> u8 {
        if self.is_rgb() || self == Self::TRANSPARENT { (self.0 >> ALPHA_SHIFT) as u8 } else { OPAQUE }
    }

    /// The same for a colour that is not one of the terminal's own.
    #[inline]
    pub(crate) fn rgb_alpha(self) -> u8 {
        (self.0 >> ALPHA_SHIFT) as u8
    }

    /// An RGB colour with another opacity.
    #[inline]
    pub(crate) fn with_alpha(self, alpha: u8) -> Self {
        if alpha == 0 { Self::TRANSPARENT } else { Self(self.0 & !ALPHA_BITS | u32::from(alpha) << ALPHA_SHIFT) }
    }

    /// The red, green and blue of an RGB colour.
    #[inline]
    #[doc(hidden)]
    pub fn channels(self) -> [u8; 3] {
        [(self.0 >> 16) as u8, (self.0 >> 8) as u8, self.0 as u8]
    }

    /// `alpha` 255ths of this RGB colour over the RGB colour `beneath`. Red and blue share one multiplication.
    #[inline]
    pub(crate) fn over(self, beneath: Self, alpha: u8) -> Self {
        const RED_AND_BLUE: u32 = 0x00ff_00ff;
        const ONE_CHANNEL: u32 = 0xff;
        const GREEN_SHIFT: u32 = 8;
        const HALVES: u32 = 0x0080_0080;

        let weight = u32::from(alpha);
        let rest = u32::from(OPAQUE) - weight;
        let blend = |mask: u32, shift: u32| {
            let upper = (self.0 >> shift) & mask;
            let lower = (beneath.0 >> shift) & mask;
            let sum = upper * weight + lower * rest + (HALVES & mask);
            // Adding a 256th before dividing by 256 is an exact division by 255.
            let quotient = (sum + ((sum >> 8) & mask)) >> 8;
            (quotient & mask) << shift
        };
        Self::hex(blend(RED_AND_BLUE, 0) | blend(ONE_CHANNEL, GREEN_SHIFT))
    }

    /// This translucent RGB colour over another, which leaves a translucent one.
    #[doc(hidden)]
    pub fn over_translucent(self, beneath: Self) -> Self {
        let full = u32::from(OPAQUE);
        let own = u32::from(self.alpha()) * full;
        let both = own + u32::from(beneath.alpha()) * (full - u32::from(self.alpha()));
        let [r, g, b] = self.over(beneath, ((own * full + both / 2) / both.max(1)) as u8).channels();
        Self::rgba(r, g, b, ((both + full / 2) / full) as u8)
    }

    #[inline]
    pub(crate) fn is_opaque_rgb(self) -> bool {
        self.0 >= ALPHA_BITS
    }

    /// Whether none is one of the terminal's own. It does not stop early, so that it compiles to vector instructions.
    #[inline]
    pub(crate) fn are_plain(colors: &[Self]) -> bool {
        colors.iter().fold(true, |all, &color| all & (color.is_rgb() | (color == Self::TRANSPARENT)))
    }

    /// Whether none is translucent, in the same way.
    #[inline]
    pub(crate) fn are_crisp(colors: &[Self]) -> bool {
        colors.iter().fold(true, |all, &color| all & (!color.is_rgb() | color.is_opaque_rgb()))
    }

    /// Perceived lightness, from 0 to 1.
    pub(crate) fn lightness(self) -> f32 {
        Oklab::of(self).lightness
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(index) = self.palette_index() {
            return write!(f, "ansi-{index}");
        }
        let [r, g, b] = self.channels();
        match *self {
            Self::TRANSPARENT => f.write_str("transparent"),
            Self::DEFAULT => f.write_str("default"),
            _ if self.alpha() == OPAQUE => write!(f, "#{r:02x}{g:02x}{b:02x}"),
            _ => write!(f, "#{r:02x}{g:02x}{b:02x}{:02x}", self.alpha()),
        }
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Whether the terminal's own background is dark or light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Light text on a dark background.
    #[default]
    Dark,
    /// Dark text on a light background.
    Light,
}

named!(Theme, "theme", { "dark" => Dark, "light" => Light });

impl Theme {
    /// The theme of a terminal with this background.
    pub fn of(background: Color) -> Self {
        if background.lightness() > LIGHTEST_DARK { Self::Light } else { Self::Dark }
    }

    /// `dark` on a dark theme and `light` on a light one.
    pub fn pick<T>(self, dark: T, light: T) -> T {
        if self == Self::Dark { dark } else { light }
    }

    /// What stands in for the terminal's background, in blends and in pictures.
    pub(crate) fn backdrop(self) -> Color {
        Color::hex(self.pick(0x121216, 0xffffff))
    }

    /// What stands in for the terminal's text colour.
    #[doc(hidden)]
    pub fn text(self) -> Color {
        Color::hex(self.pick(0xdcdcdc, 0x202124))
    }
}

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColorDepth {
    /// Any RGB colour.
    #[default]
    TrueColor,
    /// The 256-colour palette.
    Ansi256,
    /// The 16-colour palette.
    Ansi16,
    /// No colour: pixels become ink, by their lightness.
    None,
}

named!(ColorDepth, "colour depth", {
    "truecolor" | "24bit" | "always" => TrueColor,
    "256" => Ansi256,
    "16" => Ansi16,
    "none" | "never" | "no" => None,
});
