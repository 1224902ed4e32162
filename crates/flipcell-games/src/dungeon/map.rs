//! Rooms, corridors, paths and sight.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use flipcell::Rng;

/// A column and a row of the grid.
pub type Tile = (i32, i32);

pub const STEPS: [Tile; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
/// The map is a grid of plots, each with one room.
const PLOTS: Tile = (3, 2);
const PLOT: Tile = (10, 8);
pub const SIZE: Tile = (PLOTS.0 * PLOT.0 + 1, PLOTS.1 * PLOT.1 + 1);
pub const SIGHT: i32 = 6;

pub fn add(a: Tile, b: Tile) -> Tile {
    (a.0 + b.0, a.1 + b.1)
}

#[derive(Clone, Copy)]
pub struct Room {
    corner: Tile,
    size: Tile,
}

impl Room {
    pub fn center(self) -> Tile {
        add(self.corner, (self.size.0 / 2, self.size.1 / 2))
    }

    /// A tile that is not along its walls, where a chest could block a door.
    pub fn inner_tile(self, rng: &mut Rng) -> Tile {
        add(self.corner, (rng.int(1..self.size.0 - 1), rng.int(1..self.size.1 - 1)))
    }
}

pub struct Map {
    pub floor: BTreeSet<Tile>,
    /// The Princess starts in the first.
    pub rooms: Vec<Room>,
    pub stairs: Tile,
}

impl Map {
    pub fn generate(rng: &mut Rng) -> Self {
        let (mut floor, mut rooms) = (BTreeSet::new(), Vec::<Room>::new());
        for plot in (0..PLOTS.1).flat_map(|y| (0..PLOTS.0).map(move |x| (x, y))) {
            let size = (rng.int(5..PLOT.0 - 1), rng.int(4..PLOT.1 - 2));
            let corner = (plot.0 * PLOT.0 + rng.int(1..PLOT.0 - size.0), plot.1 * PLOT.1 + rng.int(1..PLOT.1 - size.1));
            let room = Room { corner, size };
            floor.extend((0..size.0).flat_map(|x| (0..size.1).map(move |y| add(corner, (x, y)))));
            // Each room joins one that is joined already, so the whole level is connected.
            let left = rooms.last().filter(|_| plot.0 > 0);
            let above = rooms.len().checked_sub(PLOTS.0 as usize).map(|index| &rooms[index]);
            let both = rng.chance(0.4);
            let choices = if rng.chance(0.5) { [left, above] } else { [above, left] };
            for other in choices.into_iter().flatten().take(1 + usize::from(both)) {
                let (a, b) = (room.center(), other.center());
                floor.extend((a.0.min(b.0)..=a.0.max(b.0)).map(|x| (x, a.1)));
                floor.extend((a.1.min(b.1)..=a.1.max(b.1)).map(|y| (b.0, y)));
            }
            rooms.push(room);
        }
        let first = rng.int(0..rooms.len() as i32) as usize;
        rooms.swap(0, first);
        let mut map = Self { floor, stairs: rooms[0].center(), rooms };
        let distances = map.distances(map.stairs);
        map.stairs =
            map.rooms.iter().map(|room| room.center()).max_by_key(|center| distances[center]).unwrap_or(map.stairs);
        map
    }

    /// The steps from `from` to each tile that can be walked to.
    pub fn distances(&self, from: Tile) -> BTreeMap<Tile, i32> {
        let (mut distances, mut frontier) = (BTreeMap::from([(from, 0)]), VecDeque::from([(from, 0)]));
        while let Some((tile, distance)) = frontier.pop_front() {
            for next in STEPS.map(|step| add(tile, step)) {
                if self.floor.contains(&next) && !distances.contains_key(&next) {
                    distances.insert(next, distance + 1);
                    frontier.push_back((next, distance + 1));
                }
            }
        }
        distances
    }

    /// The floor in sight of `eye`, and the walls around that floor.
    pub fn visible(&self, eye: Tile) -> BTreeSet<Tile> {
        let square = |reach: i32| (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |y| (x, y)));
        let is_clear = |&(x, y): &Tile| {
            let steps = x.abs().max(y.abs()).max(1);
            let along = |total: i32, step: i32| (2 * total * step + steps * total.signum()) / (2 * steps);
            (1..=steps).all(|step| self.floor.contains(&add(eye, (along(x, step), along(y, step)))))
        };
        let floor = square(SIGHT)
            .filter(|(x, y)| x * x + y * y <= SIGHT * SIGHT + 1)
            .filter(is_clear)
            .map(|offset| add(eye, offset));
        floor
            .flat_map(|tile| {
                square(1)
                    .map(move |step| add(tile, step))
                    .filter(move |near| *near == tile || !self.floor.contains(near))
            })
            .collect()
    }
}
