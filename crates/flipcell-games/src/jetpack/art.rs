//! Everything that is only for looks.

use std::sync::LazyLock;

use flipcell::game::Burst;
use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;

use super::places::{self, Place};
use crate::load_art;
use crate::panels::GOLD;

pub struct Art {
    pub hero: Character,
    pub dragon: Character,
    pub coin: Clip<Sprite>,
    pub magnet: Clip<Sprite>,
    pub snowball: Clip<Sprite>,
    pub bullet: Clip<Sprite>,
    pub missile: Clip<Sprite>,
    pub icicle: Sprite,
    /// The sign of a missile that is aiming, and of one that has aimed.
    pub warnings: [Sprite; 2],
    /// A life, and a lost one.
    pub hearts: [Sprite; 2],
    pub places: [Place; 4],
}

pub static ART: LazyLock<Art> = LazyLock::new(|| {
    load_art(include_str!("../../assets/jetpack.toml"), |file| {
        let more = SceneFile::parse(include_str!("../../assets/places.toml"))?;
        let pair = |name| more.sheet(name).map(|sheet| [0, 1].map(|frame| sheet.frames()[frame].clone()));
        Ok(Art {
            hero: file.character("hero")?,
            dragon: file.character("dragon")?,
            coin: file.sheet("coin")?.clip("spin")?,
            magnet: file.sheet("magnet")?.clip("hum")?,
            snowball: file.sheet("snowball")?.clip("spin")?,
            bullet: file.sheet("bullet")?.clip("fly")?,
            missile: more.sheet("missile")?.all(),
            icicle: more.sheet("icicle")?.frames()[0].clone(),
            warnings: pair("warning")?,
            hearts: pair("heart")?,
            places: places::load(file, &more)?,
        })
    })
});

pub const YELLOW: Color = Color::hex(0xfff3a0);
pub const AMBER: Color = Color::hex(0xffb030);
pub const ORANGE: Color = Color::hex(0xff6a1f);
const EMBER: Color = Color::hex(0xc2362b);
pub const SNOW: Color = Color::hex(0xffffff);
pub const FROST: Color = Color::hex(0xb5ecff);
pub const BLUE: Color = Color::hex(0x5ab4f0);

/// The colours that a particle passes through as it ages.
pub const FIRE: [Color; 4] = [YELLOW, AMBER, ORANGE, EMBER];
pub const ICE: [Color; 3] = [SNOW, FROST, BLUE];

pub fn exhaust() -> Burst {
    Burst::new(1, FIRE).direction(70.0..120.0).speed(12.0..28.0).life(millis(320))
}

pub fn sparkle() -> Burst {
    Burst::new(5, [SNOW, GOLD]).speed(8.0..18.0).life(millis(260))
}

pub fn blast(count: u16, colors: &[Color]) -> Burst {
    Burst::new(count, colors.iter().copied()).speed(6.0..34.0).gravity(45.0).life(millis(750))
}
