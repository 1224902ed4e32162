//! The cells that a pen gives, by the rules of each kind of text art.

use super::ansi::Rules;
use super::dos;
use crate::color::Color;
use crate::frame::pen::Pen;
use crate::frame::{Cell, Style};

impl Pen {
    pub(super) fn cell(self, glyph: u32, rules: Rules) -> Cell {
        let is_bold = self.style.contains(Style::BOLD);
        let is_iced = self.blinks && rules.ice_colors;
        if !rules.is_dos {
            let fg = brightened_if(is_bold && rules.bold_is_bright, self.fg.unwrap_or(Color::DEFAULT));
            let bg = brightened_if(is_iced, self.bg.unwrap_or(Color::DEFAULT));
            return Cell::from_glyph(glyph, fg, bg).with_style(self.style);
        }
        let light_grey = Color::palette(dos::RED | dos::GREEN | dos::BLUE);
        let mut fg = self.fg.unwrap_or(light_grey);
        let mut bg = self.bg.unwrap_or(Color::BLACK);
        if self.style.contains(Style::REVERSE) {
            std::mem::swap(&mut fg, &mut bg);
        }
        Cell::from_glyph(glyph, on_vga(brightened_if(is_bold, fg)), on_vga(brightened_if(is_iced, bg)))
    }
}

fn brightened_if(is_bright: bool, color: Color) -> Color {
    match color.palette_index() {
        Some(index @ 0..8) if is_bright => Color::palette(index | dos::BRIGHT),
        _ => color,
    }
}

fn on_vga(color: Color) -> Color {
    match color.palette_index() {
        Some(index @ 0..16) => dos::vga(index),
        _ => color,
    }
}
