//! Cells that are changed in place.

use super::{HOLE, ImageContent, Sprite};
use crate::color::{Color, Theme};
use crate::frame::{Cell, Frame};
use crate::geom::{Number, Size, Vec2, index_within};
use crate::scene::{Scene, Text};

/// Letters that a game keeps and changes in place: a roguelike's map, or a board.
///
/// A reference to it converts into a [`Scene`] or a [`Sprite`]. Cells start blank, and what is beneath shows through
/// blank ones. Coordinates are numbers of any type, and whatever lies outside is ignored.
///
/// ```
/// use flipcell::prelude::*;
///
/// let mut grid = CellGrid::new(6, 2);
/// grid.fill('.', Color::GRAY);
/// grid.set(1, 0, '@', Color::YELLOW);
/// grid.print(2, 1, text("door").bold());
/// assert_eq!(grid.get(1, 0).unwrap().char(), '@');
/// assert_eq!(Stage::new(6, 2).render(&grid).to_string(), ".@....\n..door\n");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellGrid(Frame);

impl CellGrid {
    /// A blank grid, cut to the size of the largest [stage](crate::limits::STAGE).
    pub fn new(cols: impl Number, rows: impl Number) -> Self {
        Self(Frame::new(cols.to_f64() as u16, rows.to_f64() as u16))
    }

    /// Its size in cells.
    pub fn size(&self) -> Size {
        self.0.size()
    }

    fn locate(&self, col: impl Number, row: impl Number) -> Option<(u16, u16)> {
        let col = index_within(col, self.size().cols.into())?;
        let row = index_within(row, self.size().rows.into())?;
        Some((col as u16, row as u16))
    }

    /// The cell at a column and row, unless that is outside the grid.
    pub fn get(&self, col: impl Number, row: impl Number) -> Option<Cell> {
        let (col, row) = self.locate(col, row)?;
        self.0.get(col, row)
    }

    /// Puts a character in a cell, with no background. A wide one takes the next cell too.
    pub fn set(&mut self, col: impl Number, row: impl Number, character: char, color: Color) {
        self.set_cell(col, row, Cell::new(character, color, Color::DEFAULT));
    }

    /// Replaces a cell with one that has its own background and style.
    pub fn set_cell(&mut self, col: impl Number, row: impl Number, cell: Cell) {
        if let Some((col, row)) = self.locate(col, row) {
            self.0.set(col, row, cell);
        }
    }

    /// Writes text, which may have spans and several lines, with its top left corner at a column and row.
    pub fn print(&mut self, col: impl Number, row: impl Number, text: impl Into<Text>) {
        let left = col.to_f64().floor();
        let top = row.to_f64().floor();
        let sprite = text.into().to_sprite();
        let image = sprite.image(Theme::Dark);
        let ImageContent::Glyphs(cells) = &image.content else { return };
        for (index, &packed) in cells.iter().enumerate().filter(|&(_, &packed)| packed != HOLE) {
            let written = Cell(packed);
            let solid = Cell::from_glyph(written.glyph(), written.fg(), written.bg());
            self.set_cell(left + (index % image.width) as f64, top + (index / image.width) as f64, solid);
        }
    }

    /// Fills the grid with one character.
    pub fn fill(&mut self, character: char, color: Color) {
        let cell = Cell::new(character, color, Color::DEFAULT);
        let Size { cols, rows } = self.size();
        for row in 0..rows {
            for col in (0..cols).step_by(cell.width().max(1)) {
                self.0.set(col, row, cell);
            }
        }
    }

    /// Makes every cell blank.
    pub fn clear(&mut self) {
        self.fill(' ', Color::DEFAULT);
    }

    /// Its cells, for this same process to make a copy from.
    #[doc(hidden)]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.cells.as_flattened().iter().flat_map(|word| word.to_ne_bytes()).collect()
    }

    #[doc(hidden)]
    pub fn from_bytes(size: Size, bytes: &[u8]) -> Self {
        let mut grid = Self::new(size.cols, size.rows);
        let (words, _) = bytes.as_chunks();
        for (word, &bytes) in grid.0.cells.as_flattened_mut().iter_mut().zip(words) {
            *word = u32::from_ne_bytes(bytes);
        }
        grid
    }

    /// Its picture as a scene, with its top left corner at `position`. That is in units; [`cell`](crate::geom::cell)
    /// gives those of a cell.
    pub fn at(&self, position: impl Into<Vec2>) -> Scene {
        Scene::from(self).at(position)
    }
}

impl From<&CellGrid> for Sprite {
    fn from(grid: &CellGrid) -> Self {
        Self::from_frame(&grid.0)
    }
}

impl From<&CellGrid> for Scene {
    fn from(grid: &CellGrid) -> Self {
        Sprite::from(grid).into()
    }
}

impl From<CellGrid> for Scene {
    fn from(grid: CellGrid) -> Self {
        Self::from(&grid)
    }
}
