//! A level's floor: the paths over it, and what can be seen across it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use flipcell::Rng;

use super::tile::Tile;

/// How many tiles away the Princess can see.
const SIGHT: i32 = 6;

#[derive(Clone, Copy)]
pub struct Room {
    /// Its top left tile.
    pub corner: Tile,
    pub width: i32,
    pub height: i32,
}

impl Room {
    pub fn center(self) -> Tile {
        self.corner + Tile::new(self.width / 2, self.height / 2)
    }

    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        self.corner.block_to(self.corner + Tile::new(self.width - 1, self.height - 1))
    }

    /// A tile that is not along its walls, where a chest could block a door.
    pub fn inner_tile(self, rng: &mut Rng) -> Tile {
        self.corner + Tile::new(rng.int(1..self.width - 1), rng.int(1..self.height - 1))
    }
}

pub struct Map {
    /// Every other tile is wall.
    pub floor: BTreeSet<Tile>,
    /// The Princess starts in the first.
    pub rooms: Vec<Room>,
    pub stairs: Tile,
}

impl Map {
    pub fn is_floor(&self, tile: Tile) -> bool {
        self.floor.contains(&tile)
    }

    /// The steps from `from` to each tile that can be walked to.
    pub fn distances(&self, from: Tile) -> BTreeMap<Tile, i32> {
        let mut distances = BTreeMap::from([(from, 0)]);
        let mut frontier = VecDeque::from([(from, 0)]);
        while let Some((tile, distance)) = frontier.pop_front() {
            for next in tile.neighbours() {
                if self.is_floor(next) && !distances.contains_key(&next) {
                    distances.insert(next, distance + 1);
                    frontier.push_back((next, distance + 1));
                }
            }
        }
        distances
    }

    /// The floor in sight of `eye`, and the walls around that floor.
    pub fn visible(&self, eye: Tile) -> BTreeSet<Tile> {
        let mut visible = BTreeSet::new();
        for tile in eye.square(SIGHT) {
            let Tile { x, y } = tile - eye;
            // The extra 1 rounds off the single tile that would stick out of each side of the circle.
            let is_near = x * x + y * y <= SIGHT * SIGHT + 1;
            if is_near && self.is_clear(eye, tile) {
                visible.insert(tile);
                visible.extend(tile.square(1).filter(|&near| !self.is_floor(near)));
            }
        }
        visible
    }

    /// Whether there is only floor on the straight line from `eye` up to and including `target`.
    fn is_clear(&self, eye: Tile, target: Tile) -> bool {
        let Tile { x, y } = target - eye;
        let steps = x.abs().max(y.abs()).max(1);
        // This is `total * step / steps` to the nearest whole number, with halves going away from the eye.
        let along = |total: i32, step: i32| (2 * total * step + steps * total.signum()) / (2 * steps);
        (1..=steps).all(|step| self.is_floor(eye + Tile::new(along(x, step), along(y, step))))
    }
}
