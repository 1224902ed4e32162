//! The places along the way.

use flipcell::Result;
use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;

pub struct Place {
    pub name: &'static str,
    /// Its colour in the bar of progress.
    pub accent: Color,
    /// At the top, half way down, and at the horizon.
    pub sky: [Color; 3],
    /// From the furthest to the nearest.
    pub layers: Vec<Layer>,
    pub ceiling: Sprite,
    pub floor: Sprite,
    /// What a tall window shows under the floor.
    pub ground: Sprite,
}

pub struct Layer {
    pub sprite: Sprite,
    pub top: f64,
    /// How fast it passes, as a share of the field's speed.
    pub depth: f64,
}

/// `town` has the art of the first place, and `more` that of the others.
pub fn load(town: &SceneFile, more: &SceneFile) -> Result<[Place; 4]> {
    let frame = |file: &SceneFile, name, number: usize| file.sheet(name).map(|sheet| sheet.frames()[number].clone());
    let layer = |file, name, top, depth| frame(file, name, 0).map(|sprite| Layer { sprite, top, depth });
    Ok([
        Place {
            name: "The old town",
            accent: Color::hex(0xe8808a),
            sky: [0x1b1744, 0x5a3378, 0xd8707a].map(Color::hex),
            layers: vec![layer(town, "mountains", 22.0, 0.12)?, layer(town, "city", 31.0, 0.4)?],
            ceiling: frame(town, "clouds", 0)?,
            floor: frame(town, "bricks", 0)?,
            ground: frame(town, "bricks", 0)?,
        },
        Place {
            name: "The pine woods",
            accent: Color::hex(0x5ac078),
            sky: [0x0a1c34, 0x143c58, 0x2c7078].map(Color::hex),
            layers: vec![
                layer(more, "moon", 6.0, 0.03)?,
                layer(more, "hills", 26.0, 0.12)?,
                layer(more, "pines", 22.0, 0.4)?,
            ],
            ceiling: frame(more, "leaves", 0)?,
            floor: frame(more, "grass", 0)?,
            ground: frame(more, "grass", 1)?,
        },
        Place {
            name: "The crystal mine",
            accent: Color::hex(0xa878f0),
            sky: [0x120c1e, 0x181028, 0x2c1844].map(Color::hex),
            layers: vec![layer(more, "pillars", 2.0, 0.2)?, layer(more, "crystals", 28.0, 0.5)?],
            ceiling: frame(more, "stalactites", 0)?,
            floor: frame(more, "rails", 0)?,
            ground: frame(more, "rails", 1)?,
        },
        Place {
            name: "The frozen peaks",
            accent: Color::hex(0x8cd4ff),
            sky: [0x0a1030, 0x16245a, 0x30488c].map(Color::hex),
            layers: vec![
                layer(more, "aurora", 5.0, 0.04)?,
                layer(more, "peaks", 22.0, 0.12)?,
                layer(more, "crags", 35.0, 0.4)?,
            ],
            ceiling: frame(more, "storm", 0)?,
            floor: frame(more, "snow", 0)?,
            ground: frame(more, "snow", 1)?,
        },
    ])
}
