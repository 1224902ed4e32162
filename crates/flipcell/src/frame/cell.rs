//! One packed cell and its text attributes.

use std::fmt;
use std::ops::BitOr;

use super::glyph::{self, CODE, TAIL, WIDE};
use crate::color::{Color, Theme};

/// Text attributes. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style(pub(crate) u8);

impl Style {
    /// No attributes.
    pub const PLAIN: Self = Self(0);
    /// Bold.
    pub const BOLD: Self = Self(1);
    /// Faint.
    pub const DIM: Self = Self(2);
    /// Italic.
    pub const ITALIC: Self = Self(4);
    /// Underlined.
    pub const UNDERLINE: Self = Self(8);
    /// Text and background colours swapped.
    pub const REVERSE: Self = Self(16);
    /// Struck through.
    pub const STRIKE: Self = Self(32);

    /// The attributes that can be seen on a space.
    pub(crate) const SEEN_ON_SPACE: Self = Self(Self::UNDERLINE.0 | Self::REVERSE.0 | Self::STRIKE.0);
    /// Each attribute with the SGR parameter that turns it on.
    pub(crate) const SGR: [(Self, u8); 6] = [
        (Self::BOLD, 1),
        (Self::DIM, 2),
        (Self::ITALIC, 3),
        (Self::UNDERLINE, 4),
        (Self::REVERSE, 7),
        (Self::STRIKE, 9),
    ];

    /// Whether every attribute of `other` is set.
    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOr for Style {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A cell as frames store it: glyph and attributes, text colour, background.
/// Plain arrays let rows be compared with `memcmp`.
pub(crate) type Packed = [u32; 3];

const STYLE_SHIFT: u32 = 24;
const STYLE: u32 = 0x3f << STYLE_SHIFT;
/// The cell was fitted from pixels, so without colour it turns into ink rather than staying text.
pub(crate) const PIXELS: u32 = 1 << 31;

/// One cell of a [`Frame`](crate::Frame): a glyph, two colours and a style.
#[derive(Clone, Copy)]
pub struct Cell(pub(crate) Packed);

impl Cell {
    /// A space on the terminal's own background.
    pub const BLANK: Self = Self([' ' as u32, Color::DEFAULT.0, Color::DEFAULT.0]);

    /// A character in `fg` on `bg`. Control characters become U+FFFD, and translucent colours opaque.
    #[inline]
    pub fn new(c: char, fg: Color, bg: Color) -> Self {
        Self::from_glyph(glyph::from_char(c), fg, bg)
    }

    #[inline]
    pub(crate) fn from_glyph(glyph: u32, fg: Color, bg: Color) -> Self {
        let solid = |color: Color| match color {
            Color::TRANSPARENT => Color::DEFAULT.0,
            _ if color.is_rgb() => color.0 | 0xff00_0000,
            _ => color.0,
        };
        Self([glyph, solid(fg), solid(bg)])
    }

    /// The same cell with other attributes.
    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        let [glyph, fg, bg] = self.0;
        Self([glyph & !STYLE | u32::from(style.0) << STYLE_SHIFT, fg, bg])
    }

    /// The first character of its glyph. The second cell of a wide glyph gives a space.
    pub fn char(self) -> char {
        self.text(&mut [0; 4]).chars().next().unwrap_or(' ')
    }

    /// The columns that it takes: 1, 2 for a wide glyph, or 0 for the cell that a wide glyph spills into.
    #[inline]
    pub fn width(self) -> usize {
        usize::from(self.0[0] & TAIL == 0) + usize::from(self.0[0] & WIDE != 0)
    }

    /// The glyph's colour.
    #[inline]
    pub fn fg(self) -> Color {
        Color(self.0[1])
    }

    /// The background colour. [`Color::DEFAULT`] is the terminal's own.
    #[inline]
    pub fn bg(self) -> Color {
        Color(self.0[2])
    }

    /// The attributes.
    #[inline]
    pub fn style(self) -> Style {
        Style(((self.0[0] & STYLE) >> STYLE_SHIFT) as u8)
    }

    /// The glyph with its flags and attributes.
    #[inline]
    pub(crate) fn glyph(self) -> u32 {
        self.0[0]
    }

    #[inline]
    pub(crate) fn code(self) -> u32 {
        self.0[0] & CODE
    }

    pub(crate) fn text(self, buffer: &mut [u8; 4]) -> &str {
        glyph::text(self.0[0], buffer)
    }

    /// Whether only its background can be seen.
    #[inline]
    pub(crate) fn is_blank(self) -> bool {
        self.0[0] & (CODE | u32::from(Style::SEEN_ON_SPACE.0) << STYLE_SHIFT) == ' ' as u32
    }

    /// The one spelling of cells that look alike: a blank has no text colour and no attributes.
    #[inline]
    pub(crate) fn canonical(self) -> Self {
        if self.is_blank() { Self([self.0[0] & !STYLE, Color::DEFAULT.0, self.0[2]]) } else { self }
    }

    /// The cell that follows this wide one.
    pub(crate) fn tail(self) -> Self {
        Self([self.0[0] & STYLE | TAIL, self.0[1], self.0[2]])
    }

    /// What is left when its glyph is removed.
    pub(crate) fn emptied(self) -> Self {
        Self([' '.into(), Color::DEFAULT.0, self.0[2]])
    }

    /// The RGB colours of its ink and paper, with reverse and dim applied. No paper means the terminal's own.
    #[cfg_attr(not(feature = "export"), allow(dead_code))]
    pub(crate) fn inks(self, theme: Theme) -> (Color, Option<Color>) {
        let (ink, paper) =
            (self.fg().resolved(theme), (self.bg() != Color::DEFAULT).then(|| self.bg().resolved(theme)));
        let behind = paper.unwrap_or(theme.backdrop());
        let ink = if self.style().contains(Style::DIM) { ink.over(behind, 150) } else { ink };
        if self.style().contains(Style::REVERSE) { (behind, Some(ink)) } else { (ink, paper) }
    }
}

impl Default for Cell {
    fn default() -> Self {
        Self::BLANK
    }
}

impl PartialEq for Cell {
    fn eq(&self, other: &Self) -> bool {
        let look = |cell: &Self| {
            let [glyph, fg, bg] = cell.canonical().0;
            [glyph & !PIXELS, fg, bg]
        };
        look(self) == look(other)
    }
}

impl Eq for Cell {}

/// Prints the whole glyph, combining marks included.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text(&mut [0; 4]))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cell({:?}, {}, {}, {:?})", self.to_string(), self.fg(), self.bg(), self.style())
    }
}
