//! The stored replays must look as they did when they were released. Their own checksums cover only the rules.

use flipcell::game::Replay;
use flipcell::prelude::*;
use flipcell_games::{Dungeon, Jetpack};

/// A frame is sampled every this many ticks. It is prime, so that it keeps step with no animation.
const TICKS_PER_SAMPLE: u32 = 7;

/// 64-bit FNV-1a. The standard library's hashes may change from one Rust to the next.
struct Hash(u64);

impl Hash {
    const START: Self = Self(0xcbf2_9ce4_8422_2325);
    const PRIME: u64 = 0x100_0000_01b3;

    fn add(&mut self, text: &str) {
        for byte in text.bytes() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(Self::PRIME);
        }
    }
}

/// Plays a replay through, and hashes the letter, colours and weight of each cell of the sampled frames.
fn hash_of_frames<G: Game>(under_rules: fn(u32, u64) -> flipcell::Result<G>, replay: &str) -> String {
    let replay: Replay = replay.parse().unwrap();
    let mut session = Session::replay(under_rules(replay.rules(), replay.seed()).unwrap(), &replay);
    let mut hash = Hash::START;
    while !session.is_over() {
        for cell in session.frame().cells() {
            let is_bold = cell.style().contains(flipcell::Style::BOLD);
            hash.add(&format!("{} {} {} {is_bold}\n", cell.char(), cell.fg(), cell.bg()));
        }
        for _ in 0..TICKS_PER_SAMPLE {
            session.step();
        }
    }
    format!("{:016x}", hash.0)
}

#[test]
fn the_stored_jetpack_replay_looks_as_it_did_in_0_1_0() {
    assert_eq!(hash_of_frames(Jetpack::under_rules, include_str!("stored/jetpack-v1.replay")), "e2ec449544125a7d");
}

#[test]
fn the_stored_dungeon_replay_looks_as_it_did_in_0_1_0() {
    assert_eq!(hash_of_frames(Dungeon::under_rules, include_str!("stored/dungeon-v1.replay")), "0340898cd779ac1c");
}
