//! Places on a grid.

use std::ops::{Add, Sub};

use crate::geom::Vec2;

/// A column and a row of a grid, or a step from one square to another. A pair of `i32`s converts into one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Rightwards.
    pub x: i32,
    /// Downwards.
    pub y: i32,
}

impl Square {
    /// The origin, or no step.
    pub const ZERO: Self = Self::new(0, 0);
    /// One step to the right.
    pub const RIGHT: Self = Self::new(1, 0);
    /// One step to the left.
    pub const LEFT: Self = Self::new(-1, 0);
    /// One step down.
    pub const DOWN: Self = Self::new(0, 1);
    /// One step up.
    pub const UP: Self = Self::new(0, -1);

    /// The square in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The squares one step away: right, left, down and up.
    pub fn neighbors(self) -> [Self; 4] {
        [Self::RIGHT, Self::LEFT, Self::DOWN, Self::UP].map(|step| self + step)
    }

    /// The squares one diagonal step away, clockwise from the lower right.
    pub(super) fn diagonal_neighbors(self) -> [Self; 4] {
        [(1, 1), (-1, 1), (-1, -1), (1, -1)].map(|step| self + step.into())
    }

    /// Every square of the block that has this one and `other` at opposite corners, row by row.
    pub fn block_to(self, other: Self) -> impl Iterator<Item = Self> {
        let rows = self.y.min(other.y)..=self.y.max(other.y);
        let cols = self.x.min(other.x)..=self.x.max(other.x);
        rows.flat_map(move |y| cols.clone().map(move |x| Self::new(x, y)))
    }

    /// Every square of the block that reaches this far to each side of it.
    pub fn around(self, reach: i32) -> impl Iterator<Item = Self> {
        let corner = Self::new(reach, reach);
        (self - corner).block_to(self + corner)
    }
}

impl Add for Square {
    type Output = Self;
    fn add(self, step: Self) -> Self {
        Self::new(self.x.saturating_add(step.x), self.y.saturating_add(step.y))
    }
}

impl Sub for Square {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

impl From<(i32, i32)> for Square {
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x, y)
    }
}

impl From<Square> for Vec2 {
    fn from(square: Square) -> Self {
        (square.x, square.y).into()
    }
}
