//! Places on the grid.

use std::ops::{Add, Sub};

use flipcell::Vec2;

/// A column and a row of the grid, or a step from one tile to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile {
    pub x: i32,
    pub y: i32,
}

impl Tile {
    pub const ZERO: Self = Self::new(0, 0);
    pub const RIGHT: Self = Self::new(1, 0);
    pub const LEFT: Self = Self::new(-1, 0);
    pub const DOWN: Self = Self::new(0, 1);
    pub const UP: Self = Self::new(0, -1);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The tiles one step away. Of two equally good steps, a monster takes the earlier.
    pub fn neighbours(self) -> [Self; 4] {
        [Self::RIGHT, Self::LEFT, Self::DOWN, Self::UP].map(|step| self + step)
    }

    /// Every tile of the block that has this tile and `other` at opposite corners, row by row.
    pub fn block_to(self, other: Self) -> impl Iterator<Item = Self> {
        let rows = self.y.min(other.y)..=self.y.max(other.y);
        let cols = self.x.min(other.x)..=self.x.max(other.x);
        rows.flat_map(move |y| cols.clone().map(move |x| Self::new(x, y)))
    }

    /// Every tile of the square that reaches this far to each side of it.
    pub fn square(self, reach: i32) -> impl Iterator<Item = Self> {
        let corner = Self::new(reach, reach);
        (self - corner).block_to(self + corner)
    }
}

impl Add for Tile {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        Self::new(self.x + step.x, self.y + step.y)
    }
}

impl Sub for Tile {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl From<Tile> for Vec2 {
    fn from(tile: Tile) -> Self {
        (tile.x, tile.y).into()
    }
}
