//! One kind of tile.

use std::sync::Arc;

use super::Properties;
use crate::animation::{Clip, Value};
use crate::geom::{Bounds, Vec2};
use crate::sprite::Sprite;
use crate::time::Time;

/// What a tile or a layer does to things that move. The order is that of strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Solidity {
    #[default]
    Open,
    Solid,
    OneWay,
}

/// One kind of tile: its art, and what a game should know of it. It is cheap to clone, and a sprite converts into one.
///
/// Art that is larger than the map's squares stands on the bottom left corner of its own.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tile(#[doc(hidden)] pub Arc<TileData>);

#[derive(Clone, Debug)]
pub struct TileData {
    pub art: Clip<Sprite>,
    /// How far the art is moved from its usual place.
    pub offset: Vec2,
    pub solidity: Solidity,
    /// The parts that are solid, from the bottom left corner of its square. Without any, the whole square is.
    pub boxes: Vec<Bounds>,
    pub class: String,
    pub properties: Properties,
}

impl Tile {
    /// A tile that is not solid.
    pub fn new(sprite: Sprite) -> Self {
        Self::animated(Clip::new([sprite]))
    }

    /// A tile that plays a clip. Every use of it in a map shows the same frame.
    pub fn animated(art: Clip<Sprite>) -> Self {
        Self(Arc::new(TileData {
            art,
            offset: Vec2::ZERO,
            solidity: Solidity::Open,
            boxes: Vec::new(),
            class: String::new(),
            properties: Properties::new(),
        }))
    }

    #[doc(hidden)]
    pub fn edited(mut self, edit: impl FnOnce(&mut TileData)) -> Self {
        edit(Arc::make_mut(&mut self.0));
        self
    }

    /// Makes it stop a `Mover`.
    pub fn solid(self) -> Self {
        self.edited(|tile| tile.solidity = Solidity::Solid)
    }

    /// Makes it a platform, which stops only what falls on it.
    pub fn one_way(self) -> Self {
        self.edited(|tile| tile.solidity = Solidity::OneWay)
    }

    /// Sets its [class](Tile::class).
    pub fn with_class(self, class: impl Into<String>) -> Self {
        self.edited(|tile| tile.class = class.into())
    }

    /// Sets one of its properties.
    pub fn with_property(self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.edited(|tile| _ = tile.properties.insert(name.into(), value.into()))
    }

    /// What sort of thing it is: its class in Tiled, or in LDtk the name of its IntGrid value or its first tag.
    pub fn class(&self) -> &str {
        &self.0.class
    }

    /// Its properties, by name.
    pub fn properties(&self) -> &Properties {
        &self.0.properties
    }

    /// Its art at a time. Only a tile without frames has none.
    #[inline]
    pub fn sprite(&self, now: Time) -> Option<&Sprite> {
        match self.0.art.frames() {
            [only] => Some(only),
            _ => self.0.art.at(now),
        }
    }

    /// Where a frame of its art lies, from the bottom left corner of its square.
    #[inline]
    pub(super) fn place_of(&self, frame: &Sprite) -> Bounds {
        let size = frame.size();
        Bounds::new((0.0, -size.y), (size.x, 0.0)).shifted(self.0.offset)
    }

    /// The box around all its art and its solid parts, from the same corner.
    pub(super) fn reach(&self) -> Bounds {
        let art = self.0.art.frames().iter().map(|frame| self.place_of(frame));
        art.chain(self.0.boxes.iter().copied()).fold(Bounds::EMPTY, Bounds::union)
    }
}

impl From<Sprite> for Tile {
    fn from(sprite: Sprite) -> Self {
        Self::new(sprite)
    }
}

impl From<&Tile> for Tile {
    fn from(tile: &Tile) -> Self {
        tile.clone()
    }
}
