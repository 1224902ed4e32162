//! The box that a menu and a text field are drawn in.

use flipcell_core::color::Color;
use flipcell_core::geom::cell;
use flipcell_core::scene::{Anchor, Border, Scene, Text, group, text};

/// The spaces on each side of the widest line, within the box's own.
const MARGIN: usize = 1;
/// Where the box's first line begins: after its edge and a space.
const INSIDE_COL: usize = 2;

#[derive(Clone, Debug)]
pub(super) struct Panel {
    title: String,
    ink: Color,
    accent: Color,
    paper: Color,
}

impl Panel {
    pub fn new(title: String) -> Self {
        Self { title, ink: Color::hex(0xf0ecf8), accent: Color::hex(0xffcc33), paper: Color::hex(0x15112b) }
    }

    pub fn set_colors(&mut self, ink: Color, accent: Color, paper: Color) {
        self.ink = ink;
        self.accent = accent;
        self.paper = paper;
    }

    pub fn plain(&self, words: impl Into<String>) -> Text {
        text(words).color(self.ink).background(self.paper)
    }

    pub fn highlighted(&self, words: impl Into<String>) -> Text {
        text(words).color(self.paper).background(self.accent).bold()
    }

    /// The title over a body of so many cells, in a box in the middle of the view. The title's first line is its heading.
    pub fn render(&self, body: Scene, cols: usize, rows: usize) -> Scene {
        let width = cols.max(text(self.title.as_str()).width() as usize) + 2 * MARGIN;
        let centered = |cols: usize| INSIDE_COL + (width - cols) / 2;
        let mut parts = Vec::new();
        for (index, line) in self.title.lines().enumerate() {
            let words = if index == 0 { self.plain(line).color(self.accent).bold() } else { self.plain(line) };
            let left = centered(words.width() as usize);
            parts.push(words.at(cell(left, 1 + index)));
        }
        let above = if parts.is_empty() { 0 } else { parts.len() + 1 };
        let blank = vec![" ".repeat(width); above + rows].join("\n");
        let frame = self.plain(blank).boxed(Border::Round, self.accent);
        group([frame, group(parts), body.at(cell(centered(cols), 1 + above))]).pinned(Anchor::Center)
    }
}
