//! What a turn does. Nothing here knows about time or pictures.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use flipcell::Rng;
use flipcell::game::Checksum;
use flipcell::map::Square;

use super::bestiary::{Creature, Kind, MOVE_COST};
use super::levels;
use super::map::Map;

pub const DEPTHS: i32 = 3;
/// The Princess's place among the creatures.
pub const HER: usize = 0;
/// The turns without a blow after which a monster gives up the chase.
const PATIENCE: i32 = 8;
/// The most that a potion heals.
const POTION: i32 = 15;
/// The worse she is hurt, the likelier a chest is to hold a potion. With this much health lost it always does.
const WOUNDS_FOR_SURE_POTION: f64 = 24.0;
/// The gold in a chest, for each level of depth.
const GOLD: Range<i32> = 5..16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Died,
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
    pub visible: BTreeSet<Square>,
    pub explored: BTreeSet<Square>,
    pub outcome: Option<Outcome>,
}

impl Rules {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let map = levels::lay_out(&mut rng);
        let creatures = levels::populate(&map, 1, Creature::new(Kind::Princess, Square::ZERO), &mut rng);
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
        rules.look();
        rules
    }

    pub fn princess(&self) -> &Creature {
        &self.creatures[HER]
    }

    /// Brings what she sees, and has seen, up to date.
    pub fn look(&mut self) {
        self.visible = self.map.visible(self.princess().tile);
        self.explored.extend(&self.visible);
    }

    pub fn occupant(&self, tile: Square) -> Option<usize> {
        self.creatures.iter().position(|creature| creature.occupies(tile))
    }

    /// The Princess steps, or with a zero step waits, and then the monsters answer. Walking into a wall takes no turn.
    pub fn take_turn(&mut self, step: Square) -> Vec<Happening> {
        let mut happenings = Vec::new();
        let target = self.princess().tile + step;
        if !self.map.is_floor(target) {
            return happenings;
        }
        let her_move = self.move_into(target);
        happenings.extend(her_move);

        if self.princess().tile == self.map.stairs {
            if self.depth == DEPTHS {
                self.outcome = Some(Outcome::Won);
            } else {
                self.descend();
                happenings.push(Happening::Descended);
            }
            return happenings;
        }
        self.look();
        let distances = self.map.distances(self.princess().tile);
        for index in HER + 1..self.creatures.len() {
            // Waking takes a Mimic its whole turn.
            let has_just_woken = matches!(her_move, Some(Happening::Woke(woken)) if woken == index);
            if !has_just_woken {
                self.monster_turn(index, &distances, &mut happenings);
            }
        }
        happenings
    }

    /// She walks onto a free tile, and otherwise deals with what is on it.
    fn move_into(&mut self, target: Square) -> Option<Happening> {
        let Some(index) = self.occupant(target) else {
            self.creatures[HER].tile = target;
            return Some(Happening::Moved(HER));
        };
        let creature = &mut self.creatures[index];
        if index == HER {
            None
        } else if creature.kind == Kind::Chest {
            Some(self.open(index))
        } else if creature.looks_like_chest() {
            creature.interest = PATIENCE;
            Some(Happening::Woke(index))
        } else {
            Some(self.strike(HER, index))
        }
    }

    fn open(&mut self, chest: usize) -> Happening {
        self.creatures[chest].health = 0;
        let wounds = Kind::Princess.stats().health - self.princess().health;
        let loot = if self.rng.chance(f64::from(wounds) / WOUNDS_FOR_SURE_POTION) {
            let healed = wounds.min(POTION);
            self.creatures[HER].health += healed;
            Loot::Healing(healed)
        } else {
            let gold = self.rng.int(GOLD) * self.depth;
            self.gold += gold;
            Loot::Gold(gold)
        };
        Happening::Opened(chest, loot)
    }

    fn descend(&mut self) {
        self.depth += 1;
        self.map = levels::lay_out(&mut self.rng);
        self.creatures = levels::populate(&self.map, self.depth, *self.princess(), &mut self.rng);
        self.explored.clear();
        self.look();
    }

    fn strike(&mut self, by: usize, target: usize) -> Happening {
        let usual = self.creatures[by].kind.stats().strength / 2;
        let least = (usual - 1).max(1);
        let most = usual + 1;
        let damage = self.rng.int(least..most + 1).min(self.creatures[target].health);
        self.creatures[target].health -= damage;

        let monster = if by == HER { target } else { by };
        self.creatures[monster].interest = PATIENCE;
        if !self.princess().is_alive() {
            self.outcome = Some(Outcome::Died);
        }
        Happening::Struck(Blow { by, target, damage })
    }

    /// `distances` has the steps from each tile to the Princess.
    fn monster_turn(&mut self, index: usize, distances: &BTreeMap<Square, u32>, happenings: &mut Vec<Happening>) {
        let monster = &mut self.creatures[index];
        if !monster.kind.lurks() && self.visible.contains(&monster.tile) {
            monster.interest = PATIENCE;
        }
        if !monster.is_alive() || monster.interest == 0 {
            return;
        }
        monster.interest -= 1;
        monster.energy += monster.kind.stats().speed;
        while self.creatures[index].energy >= MOVE_COST && self.outcome.is_none() {
            self.creatures[index].energy -= MOVE_COST;
            if let Some(happening) = self.monster_move(index, distances) {
                happenings.push(happening);
            }
        }
        if self.creatures[index].looks_like_chest() {
            happenings.push(Happening::Hid(index));
        }
    }

    /// A monster strikes if it is next to her, and otherwise comes a step nearer if it still cares to and can.
    fn monster_move(&mut self, index: usize, distances: &BTreeMap<Square, u32>) -> Option<Happening> {
        let monster = self.creatures[index];
        let distance = distances[&monster.tile];
        if distance == 1 {
            return Some(self.strike(index, HER));
        }
        if monster.interest == 0 {
            return None;
        }
        let is_nearer = |tile: Square| distances.get(&tile).is_some_and(|&steps| steps < distance);
        let next =
            monster.tile.neighbors().into_iter().find(|&tile| is_nearer(tile) && self.occupant(tile).is_none())?;
        self.creatures[index].tile = next;
        Some(Happening::Moved(index))
    }

    pub fn checksum(&self, sum: &mut Checksum) {
        sum.int(self.depth);
        sum.int(self.gold);
        for creature in &self.creatures {
            sum.int(creature.kind as i32);
            sum.int(creature.tile.x);
            sum.int(creature.tile.y);
            sum.int(creature.health);
            sum.int(creature.interest);
        }
    }
}
