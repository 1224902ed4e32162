//! The dungeon's pictures at its two sizes, with tiles for each floor.

use std::sync::LazyLock;

use flipcell::Result;
use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;

use crate::dungeon::art::ART;
use crate::dungeon::bestiary::Kind;
use crate::load_art;

/// The sheet and the name of each floor.
const FLOORS: [(&str, &str); 3] = [("cellar", "The cellar"), ("cistern", "The cistern"), ("vault", "The vault")];
/// The colours of the Mimic's wood, and what they are on the great one.
const ROYAL: [(u32, u32); 4] = [(0x4a2218, 0x2c1440), (0x74401f, 0x54268a), (0xa5622d, 0x7c40b8), (0xd4924a, 0xb07ce8)];

pub struct Floor {
    pub name: &'static str,
    /// The plain one, and then two that vary it.
    pub grounds: Vec<Sprite>,
    /// What fills the places that she has not seen.
    pub rocks: Vec<Sprite>,
    pub wall: Sprite,
    pub wall_top: Sprite,
    /// A wall with something on it that moves.
    pub feature: Clip<Sprite>,
    pub stairs: Sprite,
    pub grate: Sprite,
}

/// A creature's picture for each frame of its [character](crate::dungeon::art::Art::character).
pub struct Figure {
    pub frames: Vec<Sprite>,
    pub zoom: f64,
    /// From its feet to its bar of health.
    pub height: f64,
}

pub struct Look {
    /// The side of a tile, in units.
    pub tile: f64,
    pub floors: Vec<Floor>,
    /// In the order of the kinds' numbers.
    figures: Vec<Figure>,
    pub key: Sprite,
}

impl Look {
    pub fn figure(&self, kind: Kind) -> &Figure {
        &self.figures[kind as usize]
    }
}

pub static SMALL: LazyLock<Look> = LazyLock::new(|| {
    load_art(include_str!("../../../assets/dungeon-small.toml"), |file| {
        let figure = |name| Ok(Figure { frames: frames(file, name, "frames")?, zoom: 1.0, height: 8.0 });
        let mut figures: Vec<Figure> = ["princess", "mimic", "mimic", "slime", "bat", "skeleton"]
            .into_iter()
            .map(figure)
            .collect::<Result<_>>()?;
        figures.push(great_mimic(1.0));
        look(file, figures)
    })
});

pub static LARGE: LazyLock<Look> = LazyLock::new(|| {
    load_art(include_str!("../../../assets/dungeon-large.toml"), |file| {
        let figure =
            |(kind, height)| Figure { frames: ART.character(kind).sheet().frames().to_vec(), zoom: 1.0, height };
        let heights = [
            (Kind::Princess, 12.0),
            (Kind::Chest, 12.0),
            (Kind::Mimic, 17.0),
            (Kind::Slime, 10.0),
            (Kind::Bat, 10.0),
            (Kind::Skeleton, 12.0),
        ];
        look(file, heights.into_iter().map(figure).chain([great_mimic(2.0)]).collect())
    })
});

fn look(file: &SceneFile, figures: Vec<Figure>) -> Result<Look> {
    let still = |sheet, clip| Ok::<_, flipcell::Error>(frames(file, sheet, clip)?[0].clone());
    let floor = |(sheet, name)| {
        Ok(Floor {
            name,
            grounds: frames(file, sheet, "ground")?,
            rocks: frames(file, sheet, "rock")?,
            wall: still(sheet, "wall")?,
            wall_top: still(sheet, "walltop")?,
            feature: file.sheet(sheet)?.clip("feature")?,
            stairs: still(sheet, "stairs")?,
            grate: still(sheet, "grate")?,
        })
    };
    let floors: Vec<Floor> = FLOORS.into_iter().map(floor).collect::<Result<_>>()?;
    Ok(Look { tile: floors[0].wall.size().x, floors, figures, key: file.sheet("key")?.frames()[0].clone() })
}

fn frames(file: &SceneFile, sheet: &str, clip: &str) -> Result<Vec<Sprite>> {
    Ok(file.sheet(sheet)?.clip(clip)?.frames().to_vec())
}

fn great_mimic(zoom: f64) -> Figure {
    let dye = |color: Color| {
        let swap = ROYAL.into_iter().find(|&(wood, _)| Color::hex(wood) == color);
        swap.map_or(color, |(_, royal)| Color::hex(royal))
    };
    let dyed = |frame: &Sprite| {
        let pivot = frame.pivot().unwrap_or_default();
        Sprite::from_fn(frame.width(), frame.height(), |x, y| dye(frame.pixel(x, y))).with_pivot(pivot)
    };
    let frames = ART.character(Kind::GreatMimic).sheet().frames().iter().map(dyed).collect();
    Figure { frames, zoom, height: 17.0 * zoom }
}
