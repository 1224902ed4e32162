//! The box that a menu and a text field are drawn in.

use flipcell_core::color::Color;
use flipcell_core::geom::cell;
use flipcell_core::scene::{Anchor, Scene, Text, group, panel, text};

use crate::input::FromCenter;

/// The border and two spaces, on each side of the widest line.
const SIDE_COLS: usize = 3;
const BORDER_ROWS: usize = 1;

/// The size of what a dialog has under its title.
#[derive(Clone, Copy)]
pub(super) struct BodySize {
    pub cols: usize,
    pub rows: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Dialog {
    title: String,
    ink: Color,
    accent: Color,
    paper: Color,
}

impl Dialog {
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

    fn cols(&self, body: BodySize) -> usize {
        body.cols.max(width(&self.title)) + 2 * SIDE_COLS
    }

    fn rows(&self, body: BodySize) -> usize {
        self.body_top() + body.rows + BORDER_ROWS
    }

    /// A blank row parts the body from any title.
    fn body_top(&self) -> usize {
        let title_rows = self.title.lines().count();
        BORDER_ROWS + title_rows + usize::from(title_rows > 0)
    }

    /// The row of the body that the mouse is on, anywhere across the box.
    pub fn body_row_at(&self, mouse: FromCenter, body: BodySize) -> Option<usize> {
        let (_, row) = mouse.within(self.cols(body), self.rows(body))?;
        row.checked_sub(self.body_top()).filter(|&row| row < body.rows)
    }

    /// The title over a body, in a box in the middle of the view. The title's first line is its heading.
    pub fn render(&self, body: Scene, size: BodySize) -> Scene {
        let cols = self.cols(size);
        let centered = |inner_cols: usize| (cols - inner_cols) / 2;
        let mut parts = vec![panel(cols, self.rows(size)).color(self.accent).background(self.paper).into()];
        for (index, line) in self.title.lines().enumerate() {
            let words = if index == 0 { self.plain(line).color(self.accent).bold() } else { self.plain(line) };
            let left = centered(words.width() as usize);
            parts.push(words.at(cell(left, BORDER_ROWS + index)));
        }
        parts.push(body.at(cell(centered(size.cols), self.body_top())));
        group(parts).pinned(Anchor::Center)
    }
}

/// The columns of the longest line.
pub(super) fn width(words: &str) -> usize {
    text(words).width() as usize
}
