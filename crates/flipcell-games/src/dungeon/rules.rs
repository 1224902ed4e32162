//! What a turn does. Nothing here knows about time or pictures.

use std::collections::BTreeSet;

use flipcell::Rng;
use flipcell::game::Checksum;

use super::bestiary::{A_MIMIC, CHEST, KINDS, PRINCESS, WANDERERS};
use super::map::{Map, STEPS, Tile, add};

pub const DEPTHS: i32 = 3;
/// The Princess's place among the creatures.
pub const HER: usize = 0;
/// The turns without a blow after which a monster gives up the chase.
const PATIENCE: i32 = 8;
const POTION: i32 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Died,
}

#[derive(Clone, Copy, Debug)]
pub struct Creature {
    pub kind: usize,
    pub tile: Tile,
    pub health: i32,
    energy: i32,
    /// The turns for which it will go on chasing. A Mimic with none is a chest.
    pub interest: i32,
}

impl Creature {
    pub fn new(kind: usize, tile: Tile) -> Self {
        Self { kind, tile, health: KINDS[kind].health, energy: 0, interest: 0 }
    }

    pub fn looks_like_chest(&self) -> bool {
        KINDS[self.kind].lurks && self.interest == 0 && self.health > 0
    }
}

/// Something that a turn did, to the creatures at these places in the list.
#[derive(Clone, Copy, Debug)]
pub enum Happening {
    Moved(usize),
    Woke(usize),
    Hid(usize),
    Struck(Blow),
    Opened(usize, Loot),
    Descended,
}

#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub by: usize,
    pub target: usize,
    pub damage: i32,
}

#[derive(Clone, Copy, Debug)]
pub enum Loot {
    Gold(i32),
    Healing(i32),
}

pub struct Rules {
    rng: Rng,
    pub depth: i32,
    pub map: Map,
    /// The dead and the opened stay in the list, so places in it are stable for a level.
    pub creatures: Vec<Creature>,
    pub gold: i32,
    pub visible: BTreeSet<Tile>,
    pub explored: BTreeSet<Tile>,
    pub outcome: Option<Outcome>,
}

impl Rules {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let (map, creatures) = (Map::generate(&mut rng), vec![Creature::new(PRINCESS, (0, 0))]);
        let mut rules = Self {
            rng,
            depth: 1,
            map,
            creatures,
            gold: 0,
            visible: BTreeSet::new(),
            explored: BTreeSet::new(),
            outcome: None,
        };
        rules.populate();
        rules
    }

    fn populate(&mut self) {
        self.creatures.truncate(1);
        self.creatures[HER].tile = self.map.rooms[0].center();
        let rooms = self.map.rooms.clone();
        let mimic_room = self.rng.int(1..rooms.len() as i32) as usize;
        for (index, room) in rooms.into_iter().enumerate() {
            let is_mimic = index == mimic_room || (index > 0 && self.rng.chance(0.25));
            let wanderer = WANDERERS.start + self.rng.int(0..(self.depth + 1).min(WANDERERS.len() as i32)) as usize;
            let count = if index == 0 { 0 } else { 1 + usize::from(self.rng.chance(0.15 * f64::from(self.depth))) };
            for kind in [if is_mimic { A_MIMIC } else { CHEST }].into_iter().chain(std::iter::repeat_n(wanderer, count))
            {
                let tiles: Vec<Tile> = (0..20).map(|_| room.inner_tile(&mut self.rng)).collect();
                let free = tiles.into_iter().find(|&tile| tile != self.map.stairs && self.occupant(tile).is_none());
                self.creatures.extend(free.map(|tile| Creature::new(kind, tile)));
            }
        }
        self.explored.clear();
        self.look();
    }

    pub fn look(&mut self) {
        self.visible = self.map.visible(self.creatures[HER].tile);
        self.explored.extend(&self.visible);
    }

    pub fn occupant(&self, tile: Tile) -> Option<usize> {
        self.creatures.iter().position(|creature| creature.tile == tile && creature.health > 0)
    }

    /// The Princess steps, or with (0, 0) waits, and then the monsters answer. Walking into a wall takes no turn.
    pub fn take_turn(&mut self, step: Tile) -> Vec<Happening> {
        let target = add(self.creatures[HER].tile, step);
        if !self.map.floor.contains(&target) {
            return Vec::new();
        }
        let mut happenings = Vec::from_iter(self.meet(target));
        if self.creatures[HER].tile == self.map.stairs {
            self.descend();
            happenings.extend(self.outcome.is_none().then_some(Happening::Descended));
            return happenings;
        }
        self.look();
        let just_woke = if let Some(&Happening::Woke(index)) = happenings.first() { index } else { HER };
        for index in (1..self.creatures.len()).filter(|&index| index != just_woke) {
            self.monster_turn(index, &mut happenings);
        }
        happenings
    }

    fn meet(&mut self, target: Tile) -> Option<Happening> {
        let Some(index) = self.occupant(target) else {
            self.creatures[HER].tile = target;
            return Some(Happening::Moved(HER));
        };
        match self.creatures[index] {
            _ if index == HER => None,
            Creature { kind: CHEST, .. } => Some(self.open(index)),
            mimic if mimic.looks_like_chest() => {
                self.creatures[index].interest = PATIENCE;
                Some(Happening::Woke(index))
            }
            _ => Some(self.strike(HER, index)),
        }
    }

    fn open(&mut self, chest: usize) -> Happening {
        self.creatures[chest].health = 0;
        let wounds = KINDS[PRINCESS].health - self.creatures[HER].health;
        if self.rng.chance(f64::from(wounds) / 24.0) {
            self.creatures[HER].health += wounds.min(POTION);
            return Happening::Opened(chest, Loot::Healing(wounds.min(POTION)));
        }
        let gold = self.rng.int(5..16) * self.depth;
        self.gold += gold;
        Happening::Opened(chest, Loot::Gold(gold))
    }

    fn descend(&mut self) {
        if self.depth == DEPTHS {
            self.outcome = Some(Outcome::Won);
        } else {
            (self.depth, self.map) = (self.depth + 1, Map::generate(&mut self.rng));
            self.populate();
        }
    }

    fn strike(&mut self, by: usize, target: usize) -> Happening {
        let half = KINDS[self.creatures[by].kind].strength / 2;
        let damage = self.rng.int((half - 1).max(1)..half + 2).min(self.creatures[target].health);
        self.creatures[target].health -= damage;
        // The Princess's place is 0, so the greater is the monster's.
        self.creatures[by.max(target)].interest = PATIENCE;
        if self.creatures[HER].health == 0 {
            self.outcome = Some(Outcome::Died);
        }
        Happening::Struck(Blow { by, target, damage })
    }

    fn monster_turn(&mut self, index: usize, happenings: &mut Vec<Happening>) {
        let (her, monster) = (self.map.distances(self.creatures[HER].tile), &mut self.creatures[index]);
        let kind = &KINDS[monster.kind];
        if !kind.lurks && self.visible.contains(&monster.tile) {
            monster.interest = PATIENCE;
        }
        if monster.health == 0 || monster.interest == 0 {
            return;
        }
        (monster.interest, monster.energy) = (monster.interest - 1, monster.energy + kind.speed);
        while self.creatures[index].energy >= 10 && self.outcome.is_none() {
            self.creatures[index].energy -= 10;
            let tile = self.creatures[index].tile;
            let is_better =
                |next: &Tile| her.get(next).is_some_and(|steps| *steps < her[&tile]) && self.occupant(*next).is_none();
            if her[&tile] == 1 {
                happenings.push(self.strike(index, HER));
            } else if let Some(next) = STEPS
                .map(|step| add(tile, step))
                .into_iter()
                .find(is_better)
                .filter(|_| self.creatures[index].interest > 0)
            {
                self.creatures[index].tile = next;
                happenings.push(Happening::Moved(index));
            }
        }
        happenings.extend(self.creatures[index].looks_like_chest().then_some(Happening::Hid(index)));
    }

    pub fn checksum(&self, sum: &mut Checksum) {
        let facts = |one: &Creature| [one.kind as i32, one.tile.0, one.tile.1, one.health, one.interest];
        [self.depth, self.gold].into_iter().chain(self.creatures.iter().flat_map(facts)).for_each(|fact| sum.int(fact));
    }
}
