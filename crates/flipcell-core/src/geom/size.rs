//! Sizes in cells.

use std::fmt;

use super::{CELL_HEIGHT, Vec2, cell};

/// Keeps a size that was fitted by division from spilling into one more cell.
const ROUNDING_MARGIN: f64 = 1e-6;

/// A size in cells. It parses from and prints as `80x24`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// Columns.
    pub cols: u16,
    /// Rows.
    pub rows: u16,
}

impl Size {
    /// A size of `cols` by `rows` cells.
    pub const fn new(cols: u16, rows: u16) -> Self {
        Self { cols, rows }
    }

    /// The fewest cells that cover a size in units.
    pub fn covering(units: Vec2) -> Self {
        let cells = |length: f64| ((length - ROUNDING_MARGIN).ceil() as u16).max(1);
        Self::new(cells(units.x), cells(units.y / CELL_HEIGHT))
    }

    /// The same size in units.
    pub fn units(self) -> Vec2 {
        cell(self.cols, self.rows)
    }

    /// Whether `other` fits inside it.
    pub fn holds(self, other: Self) -> bool {
        self.min(other) == other
    }

    #[doc(hidden)]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.cols.min(other.cols), self.rows.min(other.rows))
    }

    #[doc(hidden)]
    pub fn area(self) -> usize {
        usize::from(self.cols) * usize::from(self.rows)
    }
}

impl From<(u16, u16)> for Size {
    fn from((cols, rows): (u16, u16)) -> Self {
        Self { cols, rows }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.cols, self.rows)
    }
}
