//! What is known of a terminal's own two colours.

use super::{Color, Theme};

/// A theme, with the colours that stand for the terminal's background and text when something blends with them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct Shades {
    pub theme: Theme,
    pub background: Color,
    pub text: Color,
    /// Nothing has said what the theme is, so it may be the other.
    pub is_guess: bool,
}

impl Shades {
    /// Those of a theme or, if none is known, of a dark one.
    pub fn of(theme: Option<Theme>) -> Self {
        Self { is_guess: theme.is_none(), ..theme.unwrap_or_default().into() }
    }

    /// The text colour as RGB that is sure to read.
    pub(crate) fn ink(&self) -> Color {
        if self.is_guess { Color::ANY_TEXT } else { self.text }
    }

    /// A colour as RGB, where the terminal's text colour is its [ink](Self::ink).
    pub(crate) fn resolve_ink(&self, color: Color) -> Color {
        if color == Color::DEFAULT { self.ink() } else { self.resolve(color) }
    }

    /// A plain RGBA colour in place of one that the terminal chooses.
    #[inline]
    pub fn resolve(&self, color: Color) -> Color {
        if color == Color::DEFAULT { self.text } else { color.resolved(self.theme) }
    }

    /// The opaque RGB colour that one has on the terminal's background.
    #[inline]
    pub fn flatten(&self, color: Color) -> Color {
        let color = self.resolve(color);
        if color.is_opaque_rgb() { color } else { color.over(self.background, color.alpha()) }
    }
}

/// The colours that are typical of a theme.
impl From<Theme> for Shades {
    fn from(theme: Theme) -> Self {
        Self { theme, background: theme.backdrop(), text: theme.text(), is_guess: false }
    }
}

impl Default for Shades {
    fn default() -> Self {
        Theme::default().into()
    }
}
