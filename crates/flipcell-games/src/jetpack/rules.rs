//! All that differs between the versions of the rules. Stored replays depend on every number of a released one.

use flipcell::prelude::*;

use super::course::{Course, designed, scattered};
use super::dragon::script::{self, Script};

pub struct Rules {
    /// Lays out the course of a seed.
    pub course: fn(u64) -> Course,
    pub dragon: &'static Script,
    pub time_limit: Time,
    /// How fast the field moves in each place.
    pub paces: &'static [f64],
    /// How fast it moves once the dragon is beaten.
    pub last_pace: f64,
    /// In units a second at the magnet, falling to half at the edge of its reach. The hero can always outfly it.
    pub magnet_pull: f64,
    /// The score for a boost in which he is not hurt, before the dragon comes.
    pub boost_bonus: u32,
    /// The score for each hit on the dragon, and for each life that is left when it is beaten.
    pub wound_bonus: u32,
    pub life_bonus: u32,
    /// Without key releases, how long a tap thrusts.
    pub hop: Time,
    /// Without key releases, how long a held key is taken to stay down after another is pressed.
    pub carry: Time,
}

pub static FIRST: Rules = Rules {
    course: scattered::lay_out,
    dragon: &script::FIRST,
    time_limit: secs(180.0),
    paces: &[24.0],
    last_pace: 24.0,
    magnet_pull: 20.0,
    boost_bonus: 0,
    wound_bonus: 0,
    life_bonus: 0,
    hop: millis(300),
    carry: millis(1100),
};

pub static SECOND: Rules = Rules {
    course: designed::lay_out,
    dragon: &script::SECOND,
    time_limit: secs(240.0),
    paces: &[24.0, 30.0, 36.0, 42.0],
    // Any faster, and the dragon's hoard would be swept out of view as it falls.
    last_pace: 6.0,
    magnet_pull: 26.0,
    boost_bonus: 10,
    wound_bonus: 10,
    life_bonus: 25,
    hop: millis(240),
    // With any carry, each shot would prolong a climb, and steady fire would hold him on the ceiling.
    carry: Time::ZERO,
};
