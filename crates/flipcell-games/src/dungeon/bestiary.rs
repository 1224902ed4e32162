//! The kinds of creature, and what the rules know about each one.

use flipcell::map::Square;

/// The energy that a move costs. A creature gains its speed in energy for each of the Princess's moves.
pub const MOVE_COST: i32 = 10;

/// The numbers go into the checksums of replays, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Princess = 0,
    Chest = 1,
    Mimic = 2,
    Slime = 3,
    Bat = 4,
    Skeleton = 5,
}

pub struct Stats {
    pub name: &'static str,
    pub health: i32,
    /// See [`MOVE_COST`].
    pub speed: i32,
    /// A blow does about half as much damage.
    pub strength: i32,
    /// What the messages call its blows.
    pub verbs: &'static [&'static str],
}

impl Kind {
    /// The monsters that walk about, in the order of the depth at which they appear.
    pub const WANDERERS: [Self; 3] = [Self::Slime, Self::Bat, Self::Skeleton];

    #[rustfmt::skip]
    pub fn stats(self) -> Stats {
        let row = |name, health, speed, strength, verbs| Stats { name, health, speed, strength, verbs };
        match self {
            //                    name        health  speed  strength  verbs
            Self::Princess => row("Princess", 40,     10,    8,        &["strikes", "slashes", "jabs"][..]),
            Self::Chest    => row("chest",    1,      0,     0,        &[]),
            Self::Mimic    => row("Mimic",    10,     10,    10,       &["bites", "chomps", "gnaws"]),
            Self::Slime    => row("slime",    6,      5,     3,        &["slaps", "smothers"]),
            Self::Bat      => row("bat",      3,      15,    2,        &["nips", "scratches"]),
            Self::Skeleton => row("skeleton", 9,      8,     6,        &["hacks at", "claws"]),
        }
    }

    /// Whether it waits as a chest until it is disturbed.
    pub fn lurks(self) -> bool {
        matches!(self, Self::Chest | Self::Mimic)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Creature {
    pub kind: Kind,
    pub tile: Square,
    pub health: i32,
    pub energy: i32,
    /// The turns for which it will go on chasing. A Mimic with none is a chest.
    pub interest: i32,
}

impl Creature {
    pub fn new(kind: Kind, tile: Square) -> Self {
        Self { kind, tile, health: kind.stats().health, energy: 0, interest: 0 }
    }

    /// A chest is alive until it is opened.
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn occupies(&self, tile: Square) -> bool {
        self.tile == tile && self.is_alive()
    }

    pub fn looks_like_chest(&self) -> bool {
        self.kind.lurks() && self.interest == 0 && self.is_alive()
    }
}
