//! The size and colours that cells have in a picture.

use flipcell_core::color::{Color, Shades};
use flipcell_core::frame::Cell;
use flipcell_core::geom::Size;

#[derive(Clone, Copy, Debug)]
pub struct ExportStyle {
    pub cell_width: usize,
    pub cell_height: usize,
    pub shades: Shades,
    pub transparent: bool,
}

/// A cell's two colours, or whatever a format writes for them.
#[derive(Clone, Copy, PartialEq)]
pub struct Tones<T> {
    pub paper: T,
    pub ink: T,
}

impl<T: Copy> Tones<T> {
    pub fn both(tone: T) -> Self {
        Self { paper: tone, ink: tone }
    }

    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Tones<U> {
        Tones { paper: change(self.paper), ink: change(self.ink) }
    }
}

impl ExportStyle {
    /// A picture's width and height in pixels.
    pub fn pixels(&self, size: Size) -> (usize, usize) {
        (usize::from(size.cols) * self.cell_width, usize::from(size.rows) * self.cell_height)
    }

    pub fn backdrop(&self) -> Color {
        if self.transparent { Color::TRANSPARENT } else { self.shades.background }
    }

    /// A cell that shows only one colour gives it twice.
    pub fn colors(&self, cell: Cell) -> Tones<Color> {
        let (ink, paper) = cell.inks(self.shades);
        let paper = paper.unwrap_or(self.backdrop());
        if cell.code() == u32::from('█') {
            Tones::both(ink)
        } else if cell.is_blank() {
            Tones::both(paper)
        } else {
            Tones { paper, ink }
        }
    }
}
