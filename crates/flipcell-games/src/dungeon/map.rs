//! A level's floor: the paths over it, and what can be seen across it.

use std::collections::{BTreeMap, BTreeSet};

use flipcell::Rng;
use flipcell::map::{Square, distances, field_of_view};

/// How many tiles away the Princess can see.
const SIGHT: u32 = 6;

#[derive(Clone, Copy)]
pub struct Room {
    /// Its top left tile.
    pub corner: Square,
    pub width: i32,
    pub height: i32,
}

impl Room {
    pub fn center(self) -> Square {
        self.corner + Square::new(self.width / 2, self.height / 2)
    }

    pub fn tiles(self) -> impl Iterator<Item = Square> {
        self.corner.block_to(self.corner + Square::new(self.width - 1, self.height - 1))
    }

    /// A tile that is not along its walls, where a chest could block a door.
    pub fn inner_tile(self, rng: &mut Rng) -> Square {
        self.corner + Square::new(rng.int(1..self.width - 1), rng.int(1..self.height - 1))
    }
}

pub struct Map {
    /// Every other tile is wall.
    pub floor: BTreeSet<Square>,
    /// The Princess starts in the first.
    pub rooms: Vec<Room>,
    pub stairs: Square,
}

impl Map {
    pub fn is_floor(&self, tile: Square) -> bool {
        self.floor.contains(&tile)
    }

    /// The steps from `from` to each tile that can be walked to.
    pub fn distances(&self, from: Square) -> BTreeMap<Square, u32> {
        distances(from, |tile| self.is_floor(tile))
    }

    /// The floor in sight of `eye`, and the walls around that floor.
    pub fn visible(&self, eye: Square) -> BTreeSet<Square> {
        field_of_view(eye, SIGHT, |tile| self.is_floor(tile))
    }
}
