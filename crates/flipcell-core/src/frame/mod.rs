//! The grid of cells that every output starts from.

mod area;
mod bitmap;
#[doc(hidden)]
pub mod cell;
mod console;
#[doc(hidden)]
pub mod downgrade;
#[doc(hidden)]
pub mod glyph;
mod inks;
mod mode;
mod plain;
#[doc(hidden)]
pub mod raster;
#[doc(hidden)]
pub mod styled;
#[doc(hidden)]
pub mod text_style;

use std::fmt;

use unicode_segmentation::UnicodeSegmentation;

use crate::color::Color;
use crate::geom::Size;
use crate::limits;
pub(crate) use area::Area;
pub(crate) use bitmap::Bitmap;
#[doc(hidden)]
pub use cell::Packed;
pub use cell::{Cell, Style};
use glyph::{TAIL, WIDE};
pub use mode::Mode;
pub use raster::Raster;

/// A grid of cells: one picture as a terminal shows it.
///
/// It prints as plain text, one line a row and without trailing spaces, in which pixels are ink.
///
/// ```
/// use flipcell::{Cell, Color, Frame, Style};
///
/// let mut frame = Frame::new(6, 1);
/// frame.set(0, 0, Cell::new('>', Color::GREEN, Color::DEFAULT));
/// frame.print(2, 0, "漢字", Color::DEFAULT, Color::DEFAULT, Style::BOLD);
/// assert_eq!(frame.to_string(), "> 漢字\n");
/// ```
#[derive(Clone)]
pub struct Frame {
    size: Size,
    #[doc(hidden)]
    pub cells: Vec<Packed>,
    /// The stage's background, which is left blank where there is no colour.
    #[doc(hidden)]
    pub paper: Color,
}

impl Frame {
    /// A blank frame, cut to the largest [stage](limits::STAGE). A narrower one may have as many cells in more rows.
    pub fn new(cols: u16, rows: u16) -> Self {
        let size = limits::frame(Size::new(cols, rows));
        Self { size, cells: vec![Cell::BLANK.0; size.area()], paper: Color::TRANSPARENT }
    }

    /// A blank frame of any size, whose cells stand for something smaller.
    #[doc(hidden)]
    pub fn unlimited(size: Size) -> Self {
        Self { size, cells: vec![Cell::BLANK.0; size.area()], paper: Color::TRANSPARENT }
    }

    /// Its size in cells.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cell at a column and row, if there is one.
    pub fn get(&self, col: u16, row: u16) -> Option<Cell> {
        self.index(col, row).map(|index| Cell(self.cells[index]))
    }

    /// Replaces a cell; outside the frame nothing happens.
    ///
    /// A wide glyph takes the next cell too, and damage to either of its cells removes both.
    #[inline]
    pub fn set(&mut self, col: u16, row: u16, cell: Cell) {
        let Some(index) = self.index(col, row) else { return };
        let old = Cell(self.cells[index]);
        if (old.glyph() | cell.glyph()) & (WIDE | TAIL) == 0 {
            self.cells[index] = cell.canonical().0;
        } else {
            self.set_beside_wide(index, col + 1 == self.size.cols, cell);
        }
    }

    fn set_beside_wide(&mut self, index: usize, in_last_column: bool, cell: Cell) {
        // The second cell of a wide glyph comes with the first, which lets a frame be copied cell by cell.
        if cell.width() == 0 && Cell(self.cells[index]).width() == 0 {
            return;
        }
        self.remove_wide(index);
        if cell.width() == 2 && !in_last_column {
            self.remove_wide(index + 1);
            self.cells[index + 1] = cell.tail().0;
            self.cells[index] = cell.0;
        } else if cell.width() == 1 {
            self.cells[index] = cell.canonical().0;
        } else {
            // Half a wide glyph cannot be shown.
            self.cells[index] = cell.emptied().0;
        }
    }

    /// Empties both cells of the wide glyph that has this one, if there is such a glyph.
    fn remove_wide(&mut self, index: usize) {
        let first = match Cell(self.cells[index]).width() {
            0 => index - 1,
            2 => index,
            _ => return,
        };
        for cell in &mut self.cells[first..first + 2] {
            *cell = Cell(*cell).emptied().0;
        }
    }

    /// Writes one line of text, clipped at the right edge.
    pub fn print(&mut self, mut col: u16, row: u16, text: &str, fg: Color, bg: Color, style: Style) {
        for glyph in glyphs(text) {
            let cell = Cell::from_glyph(glyph, fg, bg).with_style(style);
            self.set(col, row, cell);
            col = col.saturating_add(cell.width() as u16);
        }
    }

    /// Gives a colour to the text that has the terminal's own.
    pub(crate) fn color_plain_text(&mut self, color: Color) {
        for packed in &mut self.cells {
            let cell = Cell(*packed);
            if cell.fg() == Color::DEFAULT && !cell.is_blank() {
                *packed = Cell::from_glyph(cell.glyph(), color, cell.bg()).0;
            }
        }
    }

    /// Every cell in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells.iter().copied().map(Cell)
    }

    #[doc(hidden)]
    pub fn rows(&self) -> std::slice::ChunksExact<'_, Packed> {
        self.cells.chunks_exact(usize::from(self.size.cols).max(1))
    }

    /// Takes on a size, keeping its memory. The cells are the caller's to fill.
    pub(crate) fn reshape(&mut self, size: Size) {
        self.size = limits::frame(size);
        self.cells.resize(self.size.area(), Cell::BLANK.0);
    }

    #[inline]
    fn index(&self, col: u16, row: u16) -> Option<usize> {
        let inside = col < self.size.cols && row < self.size.rows;
        inside.then(|| usize::from(row) * usize::from(self.size.cols) + usize::from(col))
    }
}

/// The glyphs of one line of text.
#[doc(hidden)]
pub fn glyphs(line: &str) -> impl Iterator<Item = u32> {
    line.graphemes(true).map(glyph::from_cluster)
}

impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && (self.cells == other.cells || self.cells().eq(other.cells()))
    }
}

impl Eq for Frame {}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = String::new();
        for row in self.rows() {
            line.clear();
            for &cell in row {
                line += plain::without_color(Cell(cell), self.paper).text(&mut [0; 4]);
            }
            writeln!(f, "{}", line.trim_end_matches(' '))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Frame {}\n{self}", self.size)
    }
}
