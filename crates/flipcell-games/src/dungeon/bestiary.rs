//! The kinds of creature, and what the rules know about each one.

use flipcell::map::Square;
use flipcell::{Vec2, vec2};

use super::rules::Rules;
use super::swing::{Aim, Swing};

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
    GreatMimic = 6,
}

impl Kind {
    /// The monsters that walk about, in the order of the depth at which they appear.
    pub const WANDERERS: [Self; 3] = [Self::Slime, Self::Bat, Self::Skeleton];

    pub fn name(self) -> &'static str {
        match self {
            Self::Princess => "Princess",
            Self::Chest => "chest",
            Self::Mimic => "Mimic",
            Self::Slime => "slime",
            Self::Bat => "bat",
            Self::Skeleton => "skeleton",
            Self::GreatMimic => "great Mimic",
        }
    }

    /// What the messages call its blows.
    pub fn verbs(self) -> &'static [&'static str] {
        match self {
            Self::Princess => &["strikes", "slashes", "jabs"],
            Self::Chest => &[],
            Self::Mimic | Self::GreatMimic => &["bites", "chomps", "gnaws"],
            Self::Slime => &["slaps", "smothers"],
            Self::Bat => &["nips", "scratches"],
            Self::Skeleton => &["hacks at", "claws"],
        }
    }

    /// Whether it waits as a chest until it is disturbed.
    pub fn lurks(self) -> bool {
        matches!(self, Self::Chest | Self::Mimic | Self::GreatMimic)
    }

    /// The side of the square of tiles that it covers.
    pub fn side(self) -> i32 {
        if self == Self::GreatMimic { 2 } else { 1 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Stats {
    pub health: i32,
    /// See [`MOVE_COST`].
    pub speed: i32,
    /// A blow does about half as much damage.
    pub strength: i32,
    /// The blows that it winds up, taking them in turn. With none, it strikes as soon as it is next to her.
    pub swings: &'static [Swing],
}

#[rustfmt::skip]
pub fn first(kind: Kind) -> Stats {
    let row = |health, speed, strength| Stats { health, speed, strength, swings: &[] };
    match kind {
        //                                    health  speed  strength
        Kind::Princess                 => row(40,     10,    8),
        Kind::Chest                    => row(1,      0,     0),
        Kind::Mimic | Kind::GreatMimic => row(10,     10,    10),
        Kind::Slime                    => row(6,      5,     3),
        Kind::Bat                      => row(3,      15,    2),
        Kind::Skeleton                 => row(9,      8,     6),
    }
}

#[rustfmt::skip]
pub fn second(kind: Kind) -> Stats {
    let row = |health, speed, strength, swings| Stats { health, speed, strength, swings };
    match kind {
        //                      health  speed  strength  swings
        Kind::Princess   => row(40,     10,    8,        &[][..]),
        Kind::Chest      => row(1,      0,     0,        &[]),
        Kind::Mimic      => row(20,     10,    14,       &[Swing::Sweep]),
        Kind::Slime      => row(9,      5,     8,        &[Swing::Slap]),
        Kind::Bat        => row(3,      15,    4,        &[]),
        Kind::Skeleton   => row(14,     8,     12,       &[Swing::Thrust]),
        Kind::GreatMimic => row(80,     10,    22,       &[Swing::Ring, Swing::Thrust]),
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Creature {
    pub kind: Kind,
    pub stats: Stats,
    /// Its top left tile.
    pub tile: Square,
    pub health: i32,
    pub energy: i32,
    /// The turns for which it will go on chasing. A Mimic with none is a chest.
    pub interest: i32,
    /// The blow that falls on its next turn.
    pub aim: Option<Aim>,
    /// How many blows it has wound up.
    pub swings_made: usize,
    /// Whether it loses its next turn, and takes double damage until then.
    pub is_dazed: bool,
    pub has_key: bool,
}

impl Creature {
    pub fn new(rules: &Rules, kind: Kind, tile: Square) -> Self {
        let stats = (rules.stats)(kind);
        Self {
            kind,
            stats,
            tile,
            health: stats.health,
            energy: 0,
            interest: 0,
            aim: None,
            swings_made: 0,
            is_dazed: false,
            has_key: false,
        }
    }

    /// A chest is alive until it is opened.
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn wounds(&self) -> i32 {
        self.stats.health - self.health
    }

    pub fn tiles(&self) -> impl Iterator<Item = Square> + use<> {
        let beyond = self.kind.side() - 1;
        self.tile.block_to(self.tile + Square::new(beyond, beyond))
    }

    /// In tiles, from the middle of the tile at the origin.
    pub fn middle(&self) -> Vec2 {
        Vec2::from(self.tile) + vec2(0.5, 0.5) * f64::from(self.kind.side() - 1)
    }

    pub fn occupies(&self, tile: Square) -> bool {
        self.is_alive() && self.tiles().any(|own| own == tile)
    }

    pub fn looks_like_chest(&self) -> bool {
        self.kind.lurks() && self.interest == 0 && self.is_alive()
    }
}
