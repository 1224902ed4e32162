//! Screens of text that share the rows that they have in common, so that a long recording stays small.

use std::sync::Arc;

use crate::frame::{Cell, Packed};
use crate::geom::Size;
use crate::sprite::{Extent, Image, Sprite, as_art};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TextRow {
    pub cells: Vec<Packed>,
    /// What fills it from there to the right edge.
    pub rest: Packed,
}

impl TextRow {
    pub fn of(rest: Cell) -> Self {
        Self { cells: Vec::new(), rest: rest.0 }
    }

    pub fn bytes(&self) -> u64 {
        (size_of::<Self>() + size_of_val(self.cells.as_slice())) as u64
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct TextScreen {
    pub rows: Vec<Arc<TextRow>>,
}

impl TextScreen {
    /// Its own memory, without its rows'.
    pub fn bytes(&self) -> u64 {
        size_of_val(self.rows.as_slice()) as u64
    }

    /// `blank` fills the rows that it lacks.
    pub fn image(&self, size: Size, blank: Cell) -> Image {
        let cols = usize::from(size.cols);
        let mut cells = vec![as_art(blank); size.area()];
        for (line, row) in cells.chunks_exact_mut(cols.max(1)).zip(&self.rows) {
            let source = row.cells.iter().chain(std::iter::repeat(&row.rest));
            for (place, &cell) in line.iter_mut().zip(source) {
                *place = as_art(Cell(cell));
            }
        }
        Image::of_glyphs(cols, size.rows.into(), cells)
    }

    /// A sprite that is laid out whenever it is drawn.
    pub fn into_frame(self, size: Size, blank: Cell) -> Sprite {
        let extent = Extent { width: size.cols.into(), height: size.rows.into(), is_text: true };
        Sprite::on_demand(extent, move || Arc::new(self.image(size, blank)))
    }
}
