//! The colours of the terminal that a recording was made in.

use flipcell_core::color::Color;
use flipcell_core::frame::{Cell, Style, glyph};
use serde_json::Value;

/// A palette of only this many serves for the bright colours too.
const SHORT_PALETTE: usize = 8;

pub struct CastTheme {
    fg: Color,
    bg: Color,
    palette: Vec<Color>,
}

impl CastTheme {
    /// What the header leaves out follows the viewer's own terminal.
    pub fn of(theme: &Value) -> Self {
        let color = |key: &str| theme[key].as_str().and_then(|text| text.parse().ok()).unwrap_or(Color::DEFAULT);
        let listed = theme["palette"].as_str().unwrap_or_default().split(':');
        let mut palette: Vec<Color> = listed.map_while(|text| text.parse().ok()).collect();
        if palette.len() == SHORT_PALETTE {
            palette.extend_from_within(..);
        }
        Self { fg: color("fg"), bg: color("bg"), palette }
    }

    fn color(&self, color: avt::Color) -> Color {
        match color {
            avt::Color::Indexed(index) => {
                self.palette.get(usize::from(index)).copied().unwrap_or(Color::palette(index))
            }
            avt::Color::RGB(rgb) => Color::rgb(rgb.r, rgb.g, rgb.b),
        }
    }

    pub fn text(&self) -> Color {
        self.fg
    }

    pub fn blank(&self) -> Cell {
        Cell::new(' ', self.fg, self.bg).canonical()
    }

    pub fn cell(&self, source: &avt::Cell) -> Cell {
        let pen = source.pen();
        let mut style = Style::PLAIN;
        for (is_on, part) in [
            (pen.is_bold(), Style::BOLD),
            (pen.is_faint(), Style::DIM),
            (pen.is_italic(), Style::ITALIC),
            (pen.is_underline(), Style::UNDERLINE),
            (pen.is_inverse(), Style::REVERSE),
            (pen.is_strikethrough(), Style::STRIKE),
        ] {
            if is_on {
                style = style | part;
            }
        }
        let fg = pen.foreground().map_or(self.fg, |color| self.color(color));
        let bg = pen.background().map_or(self.bg, |color| self.color(color));
        Cell::from_glyph(glyph::from_char(source.char()), fg, bg).with_style(style).canonical()
    }
}
