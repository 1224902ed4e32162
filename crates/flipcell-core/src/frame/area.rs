//! Boxes of samples or of cells.

use std::ops::Range;

/// A half-open box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    #[inline]
    pub fn new(columns: Range<i32>, rows: Range<i32>) -> Self {
        Self { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn width(self) -> usize {
        self.columns().len()
    }

    pub fn height(self) -> usize {
        self.rows().len()
    }

    pub fn columns(self) -> Range<i32> {
        self.left..self.right
    }

    pub fn rows(self) -> Range<i32> {
        self.top..self.bottom
    }

    /// Its columns as indexes. It must not reach left of the first.
    #[inline]
    pub fn column_indexes(self) -> Range<usize> {
        self.left as usize..self.right as usize
    }

    /// Its rows as indexes. It must not reach above the first.
    #[inline]
    pub fn row_indexes(self) -> Range<usize> {
        self.top as usize..self.bottom as usize
    }

    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        self.columns().contains(&x) && self.rows().contains(&y)
    }
}
