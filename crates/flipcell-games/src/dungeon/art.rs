//! The dungeon's characters and colours, and the tiles of the first rules.

use std::sync::LazyLock;

use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;

use super::bestiary::Kind;
use crate::{MIMIC, load_art};

/// The side of a tile in the first rules' pictures, and in the positions of actors.
pub const TILE: f64 = 8.0;
pub const DARK: Color = Color::hex(0x0c0a12);
pub const BLOOD: Color = Color::hex(0xff5566);

pub struct Art {
    princess: Character,
    mimic: Character,
    slime: Character,
    bat: Character,
    skeleton: Character,
    /// The plain floor, and then two that vary it.
    pub floors: [Sprite; 3],
    pub wall: Sprite,
    pub wall_top: Sprite,
    pub stairs: Sprite,
    pub torch: Clip<Sprite>,
    pub gold: Sprite,
    pub potion: Sprite,
}

impl Art {
    pub fn character(&self, kind: Kind) -> &Character {
        match kind {
            Kind::Princess => &self.princess,
            // A real chest is a Mimic that never wakes, so the two cannot look different.
            Kind::Chest | Kind::Mimic | Kind::GreatMimic => &self.mimic,
            Kind::Slime => &self.slime,
            Kind::Bat => &self.bat,
            Kind::Skeleton => &self.skeleton,
        }
    }
}

pub static ART: LazyLock<Art> = LazyLock::new(|| {
    load_art(include_str!("../../assets/dungeon.toml"), |file| {
        let still = |sheet, name| file.sheet(sheet)?.clip(name).map(|clip| clip.frames()[0].clone());
        Ok(Art {
            princess: file.character("princess")?,
            mimic: load_art(MIMIC, |file| file.character("mimic")),
            slime: wanderer(file, "slime", 130, 220)?,
            bat: wanderer(file, "bat", 60, 110)?,
            skeleton: wanderer(file, "skeleton", 100, 170)?,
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

/// Makes every state from a sheet's single `walk` clip. An idle frame lasts from `shortest` to `longest` milliseconds.
fn wanderer(file: &SceneFile, sheet: &str, shortest: u64, longest: u64) -> flipcell::Result<Character> {
    /// The mean milliseconds for a frame of any other state, so that no monster holds up a turn.
    const BRISK_FRAME: f64 = 40.0;
    let mean = (shortest + longest) as f64 / 2.0;
    let state = |name: &str| State::new(name).random_delays(millis(shortest), millis(longest));
    let brisk = |name: &str| state(name).speed(mean / BRISK_FRAME);
    Character::builder(file.sheet(sheet)?)
        .fallback("walk")
        .state(state("idle"))
        .state(brisk("walk").then("idle"))
        .state(brisk("attack").marker(2, "hit").then("idle"))
        .state(brisk("hurt").then("idle"))
        .state(brisk("dead").once().final_state())
        .on("walk", Transition::to("walk").restart())
        .on("attack", Transition::to("attack").restart())
        .on("hurt", Transition::to("hurt").restart())
        .on("die", "dead")
        .build()
}
