//! The colours and style that SGR sequences select.

use vte::Params;

use super::{Cell, Style};
use crate::color::{Color, FIRST_BRIGHT};

// The parameters of "select graphic rendition", from ECMA-48. The bright colours are xterm's.
const RESET: u16 = 0;
const BLINK: u16 = 5;
const CONCEALED: u16 = 8;
const NORMAL_INTENSITY: u16 = 22;
const NOT_ITALIC: u16 = 23;
const NOT_BLINKING: u16 = 25;
const REVEALED: u16 = 28;
const NOT_CROSSED_OUT: u16 = 29;
const FG_BLACK: u16 = 30;
const FG_WHITE: u16 = 37;
const FG_EXTENDED: u16 = 38;
const FG_DEFAULT: u16 = 39;
const BG_BLACK: u16 = 40;
const BG_WHITE: u16 = 47;
const BG_EXTENDED: u16 = 48;
const BG_DEFAULT: u16 = 49;
const UNDERLINE_COLOR: u16 = 58;
const FG_BRIGHT_BLACK: u16 = 90;
const FG_BRIGHT_WHITE: u16 = 97;
const BG_BRIGHT_BLACK: u16 = 100;
const BG_BRIGHT_WHITE: u16 = 107;
/// The parameter that ends a style is this much more than the one that starts it.
const OFF_OFFSET: u16 = 20;

// The kinds of extended colour, from ITU-T T.416.
const DIRECT: u16 = 2;
const INDEXED: u16 = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TextStyle {
    pub fg: Option<Color>,
    pub bg: Option<Color>,
    pub style: Style,
    pub blinks: bool,
    pub is_concealed: bool,
}

impl TextStyle {
    pub fn select_graphics(&mut self, params: &Params) {
        let normal = |offset: u16| Some(Color::palette(offset as u8));
        let bright = |offset: u16| Some(Color::palette(offset as u8 + FIRST_BRIGHT));
        let mut params = params.iter();
        while let Some(param) = params.next() {
            let code = param[0];
            match code {
                RESET => *self = Self::default(),
                BLINK => self.blinks = true,
                NOT_BLINKING => self.blinks = false,
                CONCEALED => self.is_concealed = true,
                REVEALED => self.is_concealed = false,
                NORMAL_INTENSITY => self.end_style(Style::BOLD | Style::DIM),
                NOT_ITALIC..=NOT_CROSSED_OUT => self.end_style(style_started_by(code - OFF_OFFSET)),
                FG_BLACK..=FG_WHITE => self.fg = normal(code - FG_BLACK),
                BG_BLACK..=BG_WHITE => self.bg = normal(code - BG_BLACK),
                FG_BRIGHT_BLACK..=FG_BRIGHT_WHITE => self.fg = bright(code - FG_BRIGHT_BLACK),
                BG_BRIGHT_BLACK..=BG_BRIGHT_WHITE => self.bg = bright(code - BG_BRIGHT_BLACK),
                FG_EXTENDED => self.fg = extended_color(param, &mut params),
                BG_EXTENDED => self.bg = extended_color(param, &mut params),
                // It is read only so that its numbers are not taken for styles.
                UNDERLINE_COLOR => _ = extended_color(param, &mut params),
                FG_DEFAULT => self.fg = None,
                BG_DEFAULT => self.bg = None,
                _ => self.style = self.style | style_started_by(code),
            }
        }
    }

    fn end_style(&mut self, style: Style) {
        self.style.0 &= !style.0;
    }

    /// What shows of a glyph: itself or, if it is concealed, a space as wide.
    pub fn shown(self, glyph: u32) -> u32 {
        const WIDE_SPACE: char = '\u{3000}';
        if !self.is_concealed {
            return glyph;
        }
        let is_wide = Cell::from_glyph(glyph, Color::DEFAULT, Color::DEFAULT).width() == 2;
        u32::from(if is_wide { WIDE_SPACE } else { ' ' })
    }

    /// A glyph in its colours and style.
    pub fn ink(self, glyph: u32) -> Cell {
        let fg = self.fg.unwrap_or(Color::DEFAULT);
        let bg = self.bg.unwrap_or(Color::DEFAULT);
        Cell::from_glyph(self.shown(glyph), fg, bg).with_style(self.style)
    }

    /// The sequence that selects it, whatever was selected before.
    pub fn sequence(self) -> String {
        let mut codes = vec![RESET];
        for (style, code) in Style::SGR {
            if self.style.contains(style) {
                codes.push(code.into());
            }
        }
        codes.extend(self.is_concealed.then_some(CONCEALED));
        for (color, extended) in [(self.fg, FG_EXTENDED), (self.bg, BG_EXTENDED)] {
            let Some(color) = color else { continue };
            let [r, g, b] = color.channels().map(u16::from);
            match color.palette_index() {
                Some(index) => codes.extend([extended, INDEXED, index.into()]),
                None => codes.extend([extended, DIRECT, r, g, b]),
            }
        }
        let codes: Vec<String> = codes.iter().map(u16::to_string).collect();
        format!("\x1b[{}m", codes.join(";"))
    }
}

fn style_started_by(code: u16) -> Style {
    let found = Style::SGR.into_iter().find(|&(_, start)| u16::from(start) == code);
    found.map_or(Style::PLAIN, |(style, _)| style)
}

/// What follows 38 or 48, whether it is joined by colons, into `param`, or by semicolons.
fn extended_color<'a>(param: &[u16], rest: &mut impl Iterator<Item = &'a [u16]>) -> Option<Color> {
    match *param {
        [_, DIRECT, .., r, g, b] => return Some(Color::rgb(r as u8, g as u8, b as u8)),
        [_, INDEXED, index] => return Some(Color::palette(index as u8)),
        _ => {}
    }
    let mut next = || rest.next().map(|param| param[0] as u8);
    let kind = u16::from(next()?);
    if kind == INDEXED { Some(Color::palette(next()?)) } else { Some(Color::rgb(next()?, next()?, next()?)) }
}
