//! All that differs between the versions of the rules. Stored replays depend on every number of a released one.

use super::bestiary::{self, Kind, Stats};
use super::loot::{self, Loot};
use super::{Crawl, shop};

pub struct Rules {
    pub stats: fn(Kind) -> Stats,
    /// Decides what a chest holds.
    pub loot: fn(&mut Crawl) -> Loot,
    /// Whether the stairs are locked, with their key inside a Mimic. On the last floor that is the great one.
    pub has_locks: bool,
    /// Whether a Mimic bites the hand that opens it, and mends when it hides. Otherwise waking takes its turn.
    pub has_ambushes: bool,
    /// The potions that she starts with.
    pub potions: i32,
    /// What is for sale on the stairs.
    pub wares: &'static [shop::Ware],
}

pub static FIRST: Rules = Rules {
    stats: bestiary::first,
    loot: loot::drunk_at_once,
    has_locks: false,
    has_ambushes: false,
    potions: 0,
    wares: &[],
};

pub static SECOND: Rules = Rules {
    stats: bestiary::second,
    loot: loot::carried,
    has_locks: true,
    has_ambushes: true,
    potions: 1,
    wares: &[shop::Ware::Potion, shop::Ware::Whetstone, shop::Ware::Mail],
};
