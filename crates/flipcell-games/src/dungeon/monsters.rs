//! The monsters' half of a turn.

use std::collections::BTreeMap;

use flipcell::map::Square;

use super::bestiary::{Creature, MOVE_COST};
use super::crawl::{CHASE_TURNS, Crawl, HER, Happening};
use super::swing::Aim;

/// The steps from each tile to the Princess.
type Distances = BTreeMap<Square, u32>;

impl Crawl {
    /// `happenings` has what she has just done, and gains what they do.
    pub fn run_monster_turns(&mut self, happenings: &mut Vec<Happening>) {
        let distances = self.map.distances(self.princess().tile);
        // Waking takes a Mimic its whole turn.
        let woken = if let Some(&Happening::Woke(index)) = happenings.first() { Some(index) } else { None };
        for index in HER + 1..self.creatures.len() {
            if woken != Some(index) {
                self.monster_turn(index, &distances, happenings);
            }
        }
    }

    /// The tiles on which a monster's next blow will fall.
    pub fn threatened_by(&self, monster: &Creature) -> Vec<Square> {
        monster.aim.map_or_else(Vec::new, |aim| aim.tiles(monster, &self.map))
    }

    /// A monster whose next blow will fall where she stands.
    pub fn threat(&self) -> Option<&Creature> {
        let mut monsters = self.creatures.iter().filter(|_| !self.is_over());
        monsters.find(|monster| self.threatened_by(monster).contains(&self.princess().tile))
    }

    fn monster_turn(&mut self, index: usize, distances: &Distances, happenings: &mut Vec<Happening>) {
        let monster = &mut self.creatures[index];
        if !monster.kind.lurks() && self.visible.contains(&monster.tile) {
            monster.interest = CHASE_TURNS;
        }
        if !monster.is_alive() || monster.interest == 0 || std::mem::take(&mut monster.is_dazed) {
            return;
        }
        if let Some(aim) = monster.aim {
            return self.resolve_swing(index, aim, happenings);
        }
        monster.interest -= 1;
        monster.energy += monster.stats.speed;
        while self.creatures[index].energy >= MOVE_COST && !self.is_over() {
            self.creatures[index].energy -= MOVE_COST;
            happenings.extend(self.monster_move(index, distances));
        }

        let aim = self.aim_of(index);
        let monster = &mut self.creatures[index];
        if aim.is_some() {
            monster.aim = aim;
            monster.swings_made += 1;
            monster.interest = CHASE_TURNS;
            happenings.push(Happening::WoundUp(index));
        } else if monster.looks_like_chest() {
            // Otherwise she could wear it down with one surprise after another.
            if self.rules.has_ambushes {
                monster.health = monster.stats.health;
            }
            happenings.push(Happening::Hid(index));
        }
    }

    fn aim_of(&self, index: usize) -> Option<Aim> {
        Aim::find(&self.creatures[index], self.princess().tile, &self.map).filter(|_| !self.is_over())
    }

    /// A blow that misses carries the monster a step forward, and dazes it.
    fn resolve_swing(&mut self, index: usize, aim: Aim, happenings: &mut Vec<Happening>) {
        let tiles = self.threatened_by(&self.creatures[index]);
        let is_hit = tiles.contains(&self.princess().tile) && !self.is_over();
        self.creatures[index].aim = None;
        happenings.push(Happening::Fell(tiles));
        if is_hit {
            happenings.push(self.strike(index, HER));
            return;
        }
        let ahead = self.creatures[index].tile + aim.direction;
        if self.has_room(index, ahead) {
            self.creatures[index].tile = ahead;
        }
        self.creatures[index].is_dazed = true;
        happenings.push(Happening::Missed(index));
    }

    /// A quick monster strikes if it is next to her. Any that cannot reach her comes a step nearer, if it cares to.
    fn monster_move(&mut self, index: usize, distances: &Distances) -> Option<Happening> {
        let monster = self.creatures[index];
        let distance_at = |tile| Creature { tile, ..monster }.tiles().filter_map(|own| distances.get(&own)).min();
        let distance = distance_at(monster.tile);
        if distance == Some(&1) && monster.stats.swings.is_empty() {
            return Some(self.strike(index, HER));
        }
        if monster.interest == 0 || self.aim_of(index).is_some() {
            return None;
        }
        let is_better = |&tile: &Square| self.has_room(index, tile) && distance_at(tile) < distance;
        self.creatures[index].tile = monster.tile.neighbors().into_iter().find(is_better)?;
        Some(Happening::Moved(index))
    }

    fn has_room(&self, index: usize, tile: Square) -> bool {
        let is_free = |tile| self.map.is_floor(tile) && self.occupant(tile).is_none_or(|other| other == index);
        Creature { tile, ..self.creatures[index] }.tiles().all(is_free)
    }
}
