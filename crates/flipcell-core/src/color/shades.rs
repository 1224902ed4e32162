//! What is known of a terminal's own two colours.

use super::{Color, Theme};

/// A theme, with the colours that stand for the terminal's background and text when something blends with them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct Shades {
    pub theme: Theme,
    pub background: Color,
    pub text: Color,
}

impl Shades {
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
        Self { theme, background: theme.backdrop(), text: theme.text() }
    }
}

impl Default for Shades {
    fn default() -> Self {
        Theme::default().into()
    }
}
