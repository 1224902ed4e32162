//! Every creature, as a row of data.

use std::sync::LazyLock;

use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;

use crate::{MIMIC, art};

pub struct Kind {
    pub name: &'static str,
    pub health: i32,
    /// Ten is one move for each of the Princess's.
    pub speed: i32,
    pub strength: i32,
    pub verbs: &'static [&'static str],
    /// It waits as a chest until it is disturbed.
    pub lurks: bool,
    /// The shortest and longest frame delay, in milliseconds, for one whose art is a single `walk` clip.
    delays: Option<(u64, u64)>,
}

pub const PRINCESS: usize = 0;
pub const CHEST: usize = 1;
pub const A_MIMIC: usize = 2;
/// The monsters that walk about, in the order of the depth at which they appear.
pub const WANDERERS: std::ops::Range<usize> = 3..6;

#[rustfmt::skip]
pub static KINDS: [Kind; 6] = [
    Kind { name: "Princess", health: 40, speed: 10, strength: 8,  lurks: false, delays: None,             verbs: &["strikes", "slashes", "jabs"] },
    Kind { name: "chest",    health: 1,  speed: 0,  strength: 0,  lurks: true,  delays: None,             verbs: &[] },
    Kind { name: "Mimic",    health: 10, speed: 10, strength: 10, lurks: true,  delays: None,             verbs: &["bites", "chomps", "gnaws"] },
    Kind { name: "slime",    health: 6,  speed: 5,  strength: 3,  lurks: false, delays: Some((130, 220)), verbs: &["slaps", "smothers"] },
    Kind { name: "bat",      health: 3,  speed: 15, strength: 2,  lurks: false, delays: Some((60, 110)),  verbs: &["nips", "scratches"] },
    Kind { name: "skeleton", health: 9,  speed: 8,  strength: 6,  lurks: false, delays: Some((100, 170)), verbs: &["hacks at", "claws"] },
];

pub struct Art {
    /// One for each of [`KINDS`].
    pub characters: Vec<Character>,
    pub floors: [Sprite; 3],
    pub wall: Sprite,
    pub wall_top: Sprite,
    pub stairs: Sprite,
    pub torch: Clip<Sprite>,
    pub gold: Sprite,
    pub potion: Sprite,
}

pub static ART: LazyLock<Art> = LazyLock::new(|| {
    // A real chest is a Mimic that never wakes, so the two cannot look different.
    let mimic = art(MIMIC, |file| file.character("mimic"));
    art(include_str!("../../assets/dungeon.toml"), |file| {
        let still = |sheet, name| file.sheet(sheet)?.clip(name).map(|clip| clip.frames()[0].clone());
        let character = |kind: &Kind| if kind.lurks { Ok(mimic.clone()) } else { character(kind, file) };
        Ok(Art {
            characters: KINDS.iter().map(character).collect::<Result<_, _>>()?,
            floors: [still("tiles", "floor")?, still("tiles", "floor2")?, still("tiles", "floor3")?],
            wall: still("tiles", "wall")?,
            wall_top: still("tiles", "walltop")?,
            stairs: still("tiles", "stairs")?,
            torch: file.sheet("tiles")?.clip("torch")?,
            gold: still("loot", "gold")?,
            potion: still("loot", "potion")?,
        })
    })
});

fn character(kind: &Kind, file: &SceneFile) -> flipcell::Result<Character> {
    let name = kind.name.to_lowercase();
    let Some((low, high)) = kind.delays else { return file.character(&name) };
    let state = |name: &str| State::new(name).random_delays(millis(low), millis(high));
    let brief = |name: &str| state(name).speed((low + high) as f64 / 80.0);
    Character::builder(file.sheet(&name)?)
        .fallback("walk")
        .state(state("idle"))
        .state(brief("walk").then("idle"))
        .state(brief("attack").marker(2, "hit").then("idle"))
        .state(brief("hurt").then("idle"))
        .state(brief("dead").once().final_state())
        .on("walk", Transition::to("walk").restart())
        .on("attack", Transition::to("attack").restart())
        .on("hurt", Transition::to("hurt").restart())
        .on("die", "dead")
        .build()
}
