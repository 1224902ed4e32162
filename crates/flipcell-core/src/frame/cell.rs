//! One packed cell and its text attributes.

use std::fmt;
use std::ops::BitOr;

use super::glyph::{self, CODE, DOUBTFUL, SPACE, TAIL, WIDE};
use crate::color::Color;

/// Text attributes. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style(#[doc(hidden)] pub u8);

impl Style {
    /// No attributes.
    pub const PLAIN: Self = Self(0);
    /// Bold.
    pub const BOLD: Self = Self(1);
    /// Faint.
    pub const DIM: Self = Self(1 << 1);
    /// Italic.
    pub const ITALIC: Self = Self(1 << 2);
    /// Underlined.
    pub const UNDERLINE: Self = Self(1 << 3);
    /// Text and background colours swapped.
    pub const REVERSE: Self = Self(1 << 4);
    /// Struck through.
    pub const STRIKE: Self = Self(1 << 5);

    /// What scene files and other languages call each.
    #[doc(hidden)]
    pub const NAMES: [(&str, Self); 6] = [
        ("bold", Self::BOLD),
        ("dim", Self::DIM),
        ("italic", Self::ITALIC),
        ("underline", Self::UNDERLINE),
        ("reverse", Self::REVERSE),
        ("strike", Self::STRIKE),
    ];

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

    #[inline]
    #[doc(hidden)]
    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[doc(hidden)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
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
pub type Packed = [u32; 3];

// The words of a packed cell.
const GLYPH: usize = 0;
const FG: usize = 1;
const BG: usize = 2;

// The first word has the glyph in its low bits, and above it a bit for each attribute.
const STYLE_SHIFT: u32 = 24;
const STYLE: u32 = ((1 << Style::SGR.len()) - 1) << STYLE_SHIFT;
/// A space that only clears the inside of a box, and so gives way to the smallest pixel. It never reaches a frame.
pub(crate) const FILLER: u32 = 1 << 30;
/// The cell was fitted from pixels, so without colour it turns into ink rather than staying text.
pub const PIXELS: u32 = 1 << 31;

/// One cell of a [`Frame`](crate::frame::Frame): a glyph, two colours and a style.
#[derive(Clone, Copy)]
pub struct Cell(#[doc(hidden)] pub Packed);

impl Cell {
    /// A space on the terminal's own background.
    pub const BLANK: Self = Self::from_parts(SPACE, Color::DEFAULT, Color::DEFAULT);

    /// A character in `fg` on `bg`. Control characters become U+FFFD, and translucent colours opaque.
    #[inline]
    pub fn new(c: char, fg: Color, bg: Color) -> Self {
        Self::from_glyph(glyph::from_char(c), fg, bg)
    }

    /// A glyph in colours that a terminal can show.
    #[inline]
    #[doc(hidden)]
    pub fn from_glyph(glyph: u32, fg: Color, bg: Color) -> Self {
        let solid = |color: Color| match color {
            Color::TRANSPARENT => Color::DEFAULT,
            _ if color.is_rgb() => Color::hex(color.0),
            _ => color,
        };
        Self::from_parts(glyph, solid(fg), solid(bg))
    }

    /// A glyph in exactly these colours, which may be translucent.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn from_parts(glyph: u32, fg: Color, bg: Color) -> Self {
        Self([glyph, fg.0, bg.0])
    }

    /// The same cell with other attributes.
    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        self.with_glyph((self.glyph() & !STYLE) | (u32::from(style.0) << STYLE_SHIFT))
    }

    /// The same cell with another character of the same width.
    #[inline]
    #[doc(hidden)]
    pub fn with_char(self, c: char) -> Self {
        self.with_glyph((self.glyph() & !CODE) | u32::from(c))
    }

    #[inline]
    fn with_glyph(self, glyph: u32) -> Self {
        Self::from_parts(glyph, self.fg(), self.bg())
    }

    #[inline]
    #[doc(hidden)]
    pub fn with_colors(self, fg: Color, bg: Color) -> Self {
        Self::from_parts(self.glyph(), fg, bg)
    }

    /// The first character of its glyph. The second cell of a wide glyph gives a space.
    pub fn char(self) -> char {
        self.text(&mut [0; 4]).chars().next().unwrap_or(' ')
    }

    /// The columns that it takes: 1, 2 for a wide glyph, or 0 for the cell that a wide glyph spills into.
    #[inline]
    pub fn width(self) -> usize {
        usize::from(self.glyph() & TAIL == 0) + usize::from(self.glyph() & WIDE != 0)
    }

    /// The glyph's colour.
    #[inline]
    pub fn fg(self) -> Color {
        Color(self.0[FG])
    }

    /// The background colour. [`Color::DEFAULT`] is the terminal's own.
    #[inline]
    pub fn bg(self) -> Color {
        Color(self.0[BG])
    }

    /// The attributes.
    #[inline]
    pub fn style(self) -> Style {
        Style(((self.glyph() & STYLE) >> STYLE_SHIFT) as u8)
    }

    /// The glyph with its flags and attributes.
    #[inline]
    #[doc(hidden)]
    pub fn glyph(self) -> u32 {
        self.0[GLYPH]
    }

    /// The glyph without them.
    #[inline]
    #[doc(hidden)]
    pub fn code(self) -> u32 {
        self.glyph() & CODE
    }

    #[doc(hidden)]
    pub fn text(self, buffer: &mut [u8; 4]) -> &str {
        glyph::text(self.glyph(), buffer)
    }

    /// Whether it was fitted from pixels.
    #[inline]
    #[doc(hidden)]
    pub fn is_pixels(self) -> bool {
        self.glyph() & PIXELS != 0
    }

    /// Whether terminals disagree about its width.
    #[inline]
    pub(crate) fn is_doubtful(self) -> bool {
        self.glyph() & DOUBTFUL != 0
    }

    /// Whether its glyph is one byte long.
    #[inline(always)]
    pub(crate) fn is_ascii(self) -> bool {
        self.glyph() & (CODE | WIDE | TAIL | DOUBTFUL) <= 0x7f
    }

    /// Whether only its background can be seen.
    #[inline]
    #[doc(hidden)]
    pub fn is_blank(self) -> bool {
        let seen_on_space = u32::from(Style::SEEN_ON_SPACE.0) << STYLE_SHIFT;
        self.glyph() & (CODE | seen_on_space) == SPACE
    }

    /// The one spelling of cells that look alike: a blank has no text colour and no attributes.
    #[inline]
    #[doc(hidden)]
    pub fn canonical(self) -> Self {
        if self.is_blank() { Self::from_parts(self.glyph() & !STYLE, Color::DEFAULT, self.bg()) } else { self }
    }

    /// The cell that follows this wide one.
    #[doc(hidden)]
    pub fn tail(self) -> Self {
        self.with_glyph((self.glyph() & STYLE) | TAIL)
    }

    /// What is left when its glyph is removed.
    #[doc(hidden)]
    pub fn emptied(self) -> Self {
        Self::from_parts(SPACE, Color::DEFAULT, self.bg())
    }

    /// The words of what can be seen of it.
    fn look(self) -> Packed {
        self.with_glyph(self.glyph() & !PIXELS).canonical().0
    }
}

impl Default for Cell {
    fn default() -> Self {
        Self::BLANK
    }
}

impl PartialEq for Cell {
    fn eq(&self, other: &Self) -> bool {
        self.look() == other.look()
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
