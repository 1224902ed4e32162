//! One floor of the cave: its rooms, and what is in them.

use std::collections::BTreeSet;

use flipcell::map::Square;
use flipcell::prelude::*;

pub const WIDTH: i32 = 58;
pub const HEIGHT: i32 = 15;
/// The dragon lives on this floor.
pub const LAST_DEPTH: i32 = 3;

// The floor is cut into plots, and each has one room.
const PLOTS_ACROSS: i32 = 4;
const PLOTS_DOWN: i32 = 2;
const PLOT_WIDTH: i32 = WIDTH / PLOTS_ACROSS;
const PLOT_HEIGHT: i32 = HEIGHT / PLOTS_DOWN;
const POTIONS_PER_FLOOR: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Monster {
    pub name: &'static str,
    pub letter: char,
    pub color: Color,
    pub health: i32,
    /// The most damage that one of its blows does.
    pub strength: i32,
    pub place: Square,
}

const fn monster(name: &'static str, letter: char, color: u32, health: i32, strength: i32) -> Monster {
    Monster { name, letter, color: Color::hex(color), health, strength, place: Square::ZERO }
}

/// Each floor has one more of these kinds than the last.
pub const KINDS: [Monster; 4] = [
    monster("rat", 'r', 0xc8a078, 3, 2),
    monster("goblin", 'g', 0x7ee05a, 6, 3),
    monster("skeleton", 's', 0xf0ecf8, 9, 4),
    monster("troll", 'T', 0x5dc8ff, 14, 5),
];
pub const DRAGON: Monster = monster("dragon", 'D', 0xff5468, 40, 7);

pub struct Level {
    pub floor: BTreeSet<Square>,
    pub start: Square,
    /// The last floor has none.
    pub stairs: Option<Square>,
    pub monsters: Vec<Monster>,
    pub potions: Vec<Square>,
}

impl Level {
    pub fn new(depth: i32, rng: &mut Rng) -> Self {
        let plots = Square::ZERO.block_to(Square::new(PLOTS_ACROSS - 1, PLOTS_DOWN - 1));
        let rooms: Vec<Vec<Square>> = plots.map(|plot| room_in(plot, rng)).collect();
        let doors: Vec<Square> = rooms.iter().map(|room| *rng.pick(room).expect("no room is empty")).collect();

        // Each room is joined to the one on its left or the one above it, so all can be reached.
        let mut floor: BTreeSet<Square> = rooms.iter().flatten().copied().collect();
        let across = PLOTS_ACROSS as usize;
        for (index, &from) in doors.iter().enumerate().skip(1) {
            let goes_up = index >= across && (index == across || rng.chance(0.5));
            let to = doors[if goes_up { index - across } else { index - 1 }];
            let bend = Square::new(to.x, from.y);
            floor.extend(from.block_to(bend).chain(bend.block_to(to)));
        }

        // The hero has the first room alone, and the way on is in the last.
        let goal = doors[doors.len() - 1];
        let mut free: Vec<Square> = rooms[1..].iter().flatten().copied().filter(|&square| square != goal).collect();
        rng.shuffle(&mut free);
        let potions = free.split_off(free.len() - POTIONS_PER_FLOOR);
        let spawn = |&place: &Square| Monster { place, ..KINDS[rng.int(0..depth + 1) as usize] };
        let mut monsters: Vec<Monster> = free.iter().take(5 + depth as usize).map(spawn).collect();
        if depth == LAST_DEPTH {
            monsters.push(Monster { place: goal, ..DRAGON });
        }
        Self { floor, start: doors[0], stairs: (depth < LAST_DEPTH).then_some(goal), monsters, potions }
    }

    pub fn monster_at(&self, square: Square) -> Option<usize> {
        self.monsters.iter().position(|monster| monster.place == square)
    }
}

/// The squares of a room, which leaves space for a wall within its plot.
fn room_in(plot: Square, rng: &mut Rng) -> Vec<Square> {
    let width = rng.int(5..PLOT_WIDTH - 1);
    let height = rng.int(3..PLOT_HEIGHT - 1);
    let left = plot.x * PLOT_WIDTH + rng.int(1..PLOT_WIDTH - width);
    let top = plot.y * PLOT_HEIGHT + rng.int(1..PLOT_HEIGHT - height);
    Square::new(left, top).block_to(Square::new(left + width - 1, top + height - 1)).collect()
}
