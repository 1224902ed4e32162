//! The state of a run, and the Princess's half of a turn. Nothing here knows about time or pictures.

use std::collections::BTreeSet;

use flipcell::Rng;
use flipcell::game::Checksum;
use flipcell::map::Square;

use super::bestiary::{Creature, Kind};
use super::levels;
use super::loot::{self, Loot};
use super::map::Map;
use super::rules::Rules;
use super::shop::Ware;
use crate::Outcome;

pub const DEPTHS: i32 = 3;
/// The Princess's place among the creatures.
pub const HER: usize = 0;
/// The turns without a blow after which a monster gives up the chase.
pub const CHASE_TURNS: i32 = 8;
const SCORE_PER_FLOOR: i32 = 100;

/// What she does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Walks, opens or fights. A zero step waits.
    Step(Square),
    /// Strikes a monster that is next to her, or else a chest, in case it is not one.
    Strike,
    Drink,
}

/// Something that a turn did, to the creatures at these places in the list.
#[derive(Clone, Debug)]
pub enum Happening {
    Moved(usize),
    Woke(usize),
    Hid(usize),
    Struck(Blow),
    WoundUp(usize),
    /// A blow that was wound up has fallen on these tiles.
    Fell(Vec<Square>),
    Missed(usize),
    Opened(usize, Loot),
    Smashed(usize),
    Drank(i32),
    Bought(Ware),
    /// What she wanted cannot be done, for this reason.
    Refused(&'static str),
    Descended,
}

#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub by: usize,
    pub target: usize,
    pub damage: i32,
    pub is_double: bool,
    /// What the target had inside, if it died.
    pub spoils: Option<Loot>,
}

pub struct Crawl {
    pub rules: &'static Rules,
    pub rng: Rng,
    pub depth: i32,
    pub map: Map,
    /// The dead and the opened stay in the list, so places in it are stable for a level.
    pub creatures: Vec<Creature>,
    pub gold: i32,
    pub potions: i32,
    /// The full health of all the monsters that have died.
    kill_score: i32,
    /// The way that she last went, or tried to.
    heading: Square,
    pub visible: BTreeSet<Square>,
    pub explored: BTreeSet<Square>,
    pub outcome: Outcome,
}

impl Crawl {
    pub fn new(rules: &'static Rules, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let (map, creatures) = levels::build(rules, 1, Creature::new(rules, Kind::Princess, Square::ZERO), &mut rng);
        let mut crawl = Self {
            rules,
            rng,
            depth: 1,
            map,
            creatures,
            gold: 0,
            potions: rules.potions,
            kill_score: 0,
            heading: Square::RIGHT,
            visible: BTreeSet::new(),
            explored: BTreeSet::new(),
            outcome: Outcome::Unfinished,
        };
        crawl.look();
        crawl
    }

    pub fn princess(&self) -> &Creature {
        &self.creatures[HER]
    }

    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::Unfinished
    }

    pub fn is_locked(&self) -> bool {
        self.creatures.iter().any(|creature| creature.has_key)
    }

    /// Under the first rules, which kept no score, this is her gold.
    pub fn score(&self) -> u32 {
        let floors = self.depth - 1 + i32::from(self.outcome == Outcome::Won);
        let feats = if self.rules.has_locks { self.kill_score + SCORE_PER_FLOOR * floors } else { 0 };
        (self.gold + feats).unsigned_abs()
    }

    /// Brings what she sees, and has seen, up to date.
    pub fn look(&mut self) {
        self.visible = self.map.visible(self.princess().tile);
        self.explored.extend(&self.visible);
    }

    pub fn sees(&self, creature: &Creature) -> bool {
        creature.tiles().any(|tile| self.visible.contains(&tile))
    }

    pub fn occupant(&self, tile: Square) -> Option<usize> {
        self.creatures.iter().position(|creature| creature.occupies(tile))
    }

    /// What is next to her. A monster comes before a chest, and what is ahead before what is not.
    pub fn at_hand(&self) -> Option<usize> {
        let her = self.princess().tile;
        let near = [her + self.heading].into_iter().chain(her.neighbors());
        let others = near.filter_map(|tile| self.occupant(tile)).filter(|&index| index != HER);
        others.min_by_key(|&index| self.creatures[index].looks_like_chest())
    }

    /// She acts, and then the monsters answer. What cannot be done, such as walking into a wall, takes no turn.
    pub fn take_turn(&mut self, deed: Deed) -> Vec<Happening> {
        let mut happenings = match deed {
            Deed::Step(step) if !self.map.is_floor(self.princess().tile + step) => return Vec::new(),
            Deed::Step(step) => self.step(step),
            Deed::Strike => match self.at_hand() {
                Some(chest) if self.creatures[chest].looks_like_chest() => self.strike_chest(chest),
                Some(monster) => vec![self.strike(HER, monster)],
                None => return vec![Happening::Refused("Nothing is next to her.")],
            },
            Deed::Drink if self.potions == 0 => return vec![Happening::Refused("She has no potion.")],
            Deed::Drink if self.potion_healing() == 0 => return vec![Happening::Refused("She is not hurt.")],
            Deed::Drink => vec![self.drink()],
        };
        if !self.is_over() && !matches!(happenings.last(), Some(Happening::Descended)) {
            self.look();
            self.run_monster_turns(&mut happenings);
        }
        happenings
    }

    /// She walks onto a free tile, and otherwise deals with what is on it.
    fn step(&mut self, step: Square) -> Vec<Happening> {
        let target = self.princess().tile + step;
        self.heading = step;
        match self.occupant(target) {
            None => {
                self.creatures[HER].tile = target;
                [Happening::Moved(HER)].into_iter().chain(self.try_stairs()).collect()
            }
            Some(HER) => self.try_stairs().into_iter().collect(),
            Some(index) if self.creatures[index].kind == Kind::Chest => vec![self.open(index)],
            Some(index) if self.creatures[index].looks_like_chest() => {
                self.creatures[index].interest = CHASE_TURNS;
                let bite = self.rules.has_ambushes.then(|| self.strike(index, HER));
                [Happening::Woke(index)].into_iter().chain(bite).collect()
            }
            Some(index) => vec![self.strike(HER, index)],
        }
    }

    fn strike_chest(&mut self, chest: usize) -> Vec<Happening> {
        if self.creatures[chest].kind == Kind::Chest {
            self.creatures[chest].health = 0;
            return vec![Happening::Smashed(chest)];
        }
        self.creatures[chest].is_dazed = true;
        vec![Happening::Woke(chest), self.strike(HER, chest)]
    }

    fn drink(&mut self) -> Happening {
        let health = self.potion_healing();
        self.potions -= 1;
        self.take(Loot::Healing(health));
        Happening::Drank(health)
    }

    fn open(&mut self, chest: usize) -> Happening {
        self.creatures[chest].health = 0;
        let loot = (self.rules.loot)(self);
        self.take(loot);
        Happening::Opened(chest, loot)
    }

    fn try_stairs(&mut self) -> Option<Happening> {
        if self.princess().tile != self.map.stairs {
            return None;
        }
        if self.is_locked() {
            return Some(Happening::Refused("The stairs are locked. A Mimic has swallowed the key."));
        }
        if self.depth == DEPTHS {
            self.outcome = Outcome::Won;
            return None;
        }
        self.depth += 1;
        (self.map, self.creatures) = levels::build(self.rules, self.depth, *self.princess(), &mut self.rng);
        self.explored.clear();
        self.look();
        Some(Happening::Descended)
    }

    pub fn strike(&mut self, by: usize, target: usize) -> Happening {
        let usual = self.creatures[by].stats.strength / 2;
        let least = (usual - 1).max(1);
        let most = usual + 1;
        let is_double = self.creatures[target].is_dazed;
        let force = self.rng.int(least..most + 1) * if is_double { 2 } else { 1 };
        let damage = force.min(self.creatures[target].health);
        self.creatures[target].health -= damage;

        let monster = if by == HER { target } else { by };
        self.creatures[monster].interest = CHASE_TURNS;
        let spoils = if self.creatures[target].is_alive() { None } else { self.handle_death(target) };
        Happening::Struck(Blow { by, target, damage, is_double, spoils })
    }

    /// Deals with a death, and gives what she gains by it.
    fn handle_death(&mut self, index: usize) -> Option<Loot> {
        if index == HER {
            self.outcome = Outcome::Lost;
            return None;
        }
        let dead = &mut self.creatures[index];
        dead.aim = None;
        dead.is_dazed = false;
        self.kill_score += dead.stats.health;
        if std::mem::take(&mut dead.has_key) {
            return Some(Loot::Key);
        }
        let spoils = (dead.kind.lurks() && self.rules.has_locks).then(|| loot::gold(self))?;
        self.take(spoils);
        Some(spoils)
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
