//! The glyphs and colours of all a module's frames, each once.

use std::collections::HashMap;

use flipcell_core::color::Color;
use flipcell_core::frame::{Cell, Style};
use serde_json::{Value, json};

/// The number of each style in an escape sequence.
const STYLE_CODES: [(Style, u8); 6] = [
    (Style::BOLD, 1),
    (Style::DIM, 2),
    (Style::ITALIC, 3),
    (Style::UNDERLINE, 4),
    (Style::REVERSE, 7),
    (Style::STRIKE, 9),
];

/// Both are in the order in which they were met.
#[derive(Default)]
pub struct Tables {
    glyphs: Vec<Cell>,
    colors: Vec<Color>,
    glyph_places: HashMap<u32, u32>,
    color_places: HashMap<Color, u32>,
}

impl Tables {
    /// The place of a cell's glyph, with its style.
    pub fn glyph_place(&mut self, cell: Cell) -> u32 {
        *self.glyph_places.entry(cell.glyph()).or_insert_with(|| {
            self.glyphs.push(cell);
            self.glyphs.len() as u32 - 1
        })
    }

    pub fn color_place(&mut self, color: Color) -> u32 {
        *self.color_places.entry(color).or_insert_with(|| {
            self.colors.push(color);
            self.colors.len() as u32 - 1
        })
    }

    pub fn color(&self, place: u32) -> Color {
        self.colors[place as usize]
    }

    /// For each: its text, the codes of its styles, and its columns.
    pub fn glyphs_json(&self) -> Value {
        let entry = |cell: &Cell| {
            let mut buffer = [0; 4];
            let text = if cell.width() == 0 { "" } else { cell.text(&mut buffer) };
            let styles = STYLE_CODES.iter().filter(|&&(style, _)| cell.style().contains(style));
            let codes: String = styles.map(|(_, code)| format!(";{code}")).collect();
            json!([text, codes, cell.width()])
        };
        self.glyphs.iter().map(entry).collect()
    }

    /// Each is `#rrggbb`, a place in the terminal's palette, or null for the terminal's own.
    pub fn colors_json(&self) -> Value {
        let entry =
            |color: &Color| if color.is_rgb() { color.to_string().into() } else { Value::from(color.palette_index()) };
        self.colors.iter().map(entry).collect()
    }
}
