//! The cells that a pen gives, by the rules of each kind of text art.

use crate::color::Color;
use crate::frame::text_style::TextStyle;
use crate::frame::{Cell, Style};

use super::Rules;
use super::vga;

impl Rules {
    pub(super) fn cell(self, pen: TextStyle, glyph: u32) -> Cell {
        let glyph = pen.shown(glyph);
        let is_bold = pen.style.contains(Style::BOLD);
        let is_iced = pen.blinks && self.ice_colors;
        if !self.is_dos {
            let fg = brightened_if(is_bold && self.bold_is_bright, pen.fg.unwrap_or(Color::DEFAULT));
            let bg = brightened_if(is_iced, pen.bg.unwrap_or(Color::DEFAULT));
            return Cell::from_glyph(glyph, fg, bg).with_style(pen.style);
        }
        let light_grey = Color::palette(vga::RED | vga::GREEN | vga::BLUE);
        let mut fg = pen.fg.unwrap_or(light_grey);
        let mut bg = pen.bg.unwrap_or(Color::BLACK);
        if pen.style.contains(Style::REVERSE) {
            std::mem::swap(&mut fg, &mut bg);
        }
        Cell::from_glyph(glyph, on_vga(brightened_if(is_bold, fg)), on_vga(brightened_if(is_iced, bg)))
    }
}

fn brightened_if(is_bright: bool, color: Color) -> Color {
    match color.palette_index() {
        Some(index @ 0..8) if is_bright => Color::palette(index | vga::BRIGHT),
        _ => color,
    }
}

fn on_vga(color: Color) -> Color {
    match color.palette_index() {
        Some(index @ 0..16) => vga::color(index),
        _ => color,
    }
}
