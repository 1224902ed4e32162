//! What chests and Mimics hold.

use std::ops::Range;

use super::Crawl;
use super::crawl::HER;

/// The most that a potion heals.
const POTION: i32 = 15;
/// The gold in a chest, for each level of depth.
const GOLD: Range<i32> = 5..16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loot {
    Gold(i32),
    /// A potion that is drunk on the spot.
    Healing(i32),
    Potion,
    Key,
}

/// The worse she is hurt, the likelier a chest is to heal her.
pub fn drunk_at_once(crawl: &mut Crawl) -> Loot {
    const WOUNDS_FOR_SURE_POTION: f64 = 24.0;
    let is_potion = crawl.rng.chance(f64::from(crawl.princess().wounds()) / WOUNDS_FOR_SURE_POTION);
    if is_potion { Loot::Healing(crawl.potion_healing()) } else { gold(crawl) }
}

pub fn carried(crawl: &mut Crawl) -> Loot {
    const POTION_CHANCE: f64 = 0.2;
    if crawl.rng.chance(POTION_CHANCE) { Loot::Potion } else { gold(crawl) }
}

pub fn gold(crawl: &mut Crawl) -> Loot {
    Loot::Gold(crawl.rng.int(GOLD) * crawl.depth)
}

impl Crawl {
    /// What a potion would heal now.
    pub fn potion_healing(&self) -> i32 {
        self.princess().wounds().min(POTION)
    }

    pub fn take(&mut self, loot: Loot) {
        match loot {
            Loot::Gold(gold) => self.gold += gold,
            Loot::Healing(health) => self.creatures[HER].health += health,
            Loot::Potion => self.potions += 1,
            Loot::Key => {}
        }
    }
}
