//! Colours, themes and colour depths.

mod names;
mod reduce;

use std::fmt;

use crate::error::named;
pub(crate) use reduce::Reducer;

/// An RGB colour with opacity, one of the terminal's palette colours, or its default colour.
///
/// The named constants are palette colours, which follow the user's theme. It parses from `#fc3`, `#ffcc33`,
/// `#ffcc3380`, a CSS name, `ansi-red`, `ansi-bright-red`, `ansi-208`, `default` and `transparent`.
// Packed as 0xAARRGGBB. No visible RGB colour has alpha 0, so that space holds the terminal's own colours.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Color(pub(crate) u32);

const PALETTE: u32 = 0x1_0000;

/// The 16 colours as pictures show them, where there is no terminal to choose.
const SIXTEEN: [u32; 16] = [
    0x000000, 0xcd3131, 0x2fae5b, 0xe0b828, 0x2f6fd0, 0xb44fc4, 0x22a7bd, 0xcccccc, //
    0x6e6e6e, 0xff5c57, 0x5af078, 0xfff05a, 0x61a6ff, 0xff7de9, 0x62ecf5, 0xffffff,
];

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
        Self::rgba(r, g, b, 255)
    }

    /// A colour with an opacity from 0 to 255.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        if a == 0 { Self::TRANSPARENT } else { Self(u32::from_be_bytes([a, r, g, b])) }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self(0xff00_0000 | rgb)
    }

    /// An opaque colour from a hue in degrees, and a saturation and a value from 0 to 1.
    pub fn hsv(hue: f64, saturation: f64, value: f64) -> Self {
        let [r, g, b] = [5.0, 3.0, 1.0].map(|offset: f64| {
            let sector = (offset + hue / 60.0).rem_euclid(6.0);
            (255.0 * value * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0)) + 0.5) as u8
        });
        Self::rgb(r, g, b)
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
    pub fn mix(self, other: Self, share: f64) -> Self {
        if share <= 0.0 || self == other {
            return self;
        } else if share >= 1.0 {
            return other;
        }
        let (from, to) = (self.to_rgba().map(f64::from), other.to_rgba().map(f64::from));
        let alpha = from[3] + (to[3] - from[3]) * share;
        let weight = to[3] * share / alpha;
        let [r, g, b] = [0, 1, 2].map(|i| (from[i] + (to[i] - from[i]) * weight + 0.5) as u8);
        Self::rgba(r, g, b, (alpha + 0.5) as u8)
    }

    /// A plain RGBA colour in place of one that the terminal chooses.
    #[inline]
    pub(crate) fn resolved(self, theme: Theme) -> Self {
        if self.is_rgb() || self == Self::TRANSPARENT {
            return self;
        }
        match self.palette_index() {
            None => theme.text(),
            Some(index @ 0..16) => Self::hex(SIXTEEN[usize::from(index)]),
            Some(index @ 16..232) => {
                let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
                let cube = index - 16;
                Self::rgb(level(cube / 36), level(cube / 6 % 6), level(cube % 6))
            }
            Some(grey) => Self::hex(0x01_0101 * (8 + 10 * u32::from(grey - 232))),
        }
    }

    #[inline]
    pub(crate) fn is_rgb(self) -> bool {
        self.0 >> 24 != 0
    }

    #[inline]
    pub(crate) fn alpha(self) -> u8 {
        if self.is_rgb() || self == Self::TRANSPARENT { (self.0 >> 24) as u8 } else { 255 }
    }

    #[inline]
    pub(crate) fn channels(self) -> [u8; 3] {
        [(self.0 >> 16) as u8, (self.0 >> 8) as u8, self.0 as u8]
    }

    /// `alpha` 255ths of this RGB colour over the RGB colour `beneath`. Red and blue share one multiplication.
    #[inline]
    pub(crate) fn over(self, beneath: Self, alpha: u8) -> Self {
        let (a, rest) = (u32::from(alpha), 255 - u32::from(alpha));
        let lanes = |mask: u32, shift: u32| {
            let sum = (self.0 >> shift & mask) * a + (beneath.0 >> shift & mask) * rest + (0x0080_0080 & mask);
            ((sum + (sum >> 8 & mask)) >> 8 & mask) << shift
        };
        Self::hex(lanes(0x00ff_00ff, 0) | lanes(0xff, 8))
    }

    /// Perceived lightness, from 0 to 1.
    pub(crate) fn lightness(self) -> f32 {
        reduce::oklab(self.resolved(Theme::Dark))[0]
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (*self, self.palette_index(), self.alpha()) {
            (Self::TRANSPARENT, ..) => f.write_str("transparent"),
            (Self::DEFAULT, ..) => f.write_str("default"),
            (_, Some(index), _) => write!(f, "ansi-{index}"),
            (_, _, 255) => write!(f, "#{:06x}", self.0 & 0xff_ffff),
            _ => write!(f, "#{:08x}", self.0.rotate_left(8)),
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
        if background.lightness() > 0.6 { Self::Light } else { Self::Dark }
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
    pub(crate) fn text(self) -> Color {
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
