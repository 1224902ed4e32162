//! Tile maps, and seeing and walking on grids.
//!
//! A [`TileMap`] is data: built in code, written as text, or imported from Tiled or LDtk.
//! Drawing one, and moving against it, cost only as much as the tiles in view or in reach.
//!
//! ```
//! use flipcell::map::{Tile, TileMap};
//! use flipcell::prelude::*;
//!
//! let wall = Tile::new(Sprite::from_text("[]", Color::GRAY)).solid();
//! let map = TileMap::from_text("#..#\n####", (2, 2), &[('#', wall)])?;
//! assert_eq!(Stage::new(8, 2).render(map.render(Time::ZERO)).to_string(), "[]    []\n[][][][]\n");
//! assert!(map.is_open((1, 0)) && !map.is_open((1, 1)));
//! # Ok::<(), flipcell::Error>(())
//! ```

#[doc(hidden)]
pub mod chunks;
#[doc(hidden)]
pub mod layer;
mod object;
mod search;
mod solids;
mod square;
#[doc(hidden)]
pub mod tile;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use crate::animation::Value;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::geom::{Bounds, Vec2, vec2};
use crate::limits;
use crate::scene::{Scene, group};
use crate::sprite::unindented;
use crate::time::Time;
use layer::{LayerAtMoment, TileLayer};
pub use object::Object;
pub use search::{diagonal_distances, diagonal_path, distances, field_of_view, path};
pub use square::Square;
use tile::Solidity;
pub use tile::Tile;

/// The custom properties of a map, a tile or an object, by name.
///
/// Those within a class, a list or a point have names such as `loot.0` and `target.cx`.
pub type Properties = BTreeMap<String, Value>;

/// No square is smaller, so that their number in view stays in bounds.
const SMALLEST_TILE: f64 = 1e-3;

/// Layers of tiles, and objects. One pixel of its art is one unit. It is cheap to clone.
#[derive(Clone)]
#[must_use]
pub struct TileMap {
    tile_size: Vec2,
    #[doc(hidden)]
    pub bounds: Bounds,
    /// From the bottom up.
    #[doc(hidden)]
    pub layers: Vec<Arc<TileLayer>>,
    #[doc(hidden)]
    pub objects: Arc<[Object]>,
    #[doc(hidden)]
    pub properties: Properties,
    #[doc(hidden)]
    pub background: Color,
    /// Those that make a tile solid, whether or not it says so itself.
    solid_classes: BTreeMap<String, Solidity>,
}

impl TileMap {
    /// The name of the one layer of a map that is made [from text](TileMap::from_text).
    pub const GROUND: &str = "ground";

    /// A map of so many squares, each of a size in units, with no layers yet.
    pub fn new(cols: u32, rows: u32, tile_size: impl Into<Vec2>) -> Self {
        let tile_size = tile_size.into().clamp((SMALLEST_TILE, SMALLEST_TILE), (f32::MAX, f32::MAX));
        Self {
            tile_size,
            bounds: Bounds::new(Vec2::ZERO, (f64::from(cols) * tile_size.x, f64::from(rows) * tile_size.y)),
            layers: Vec::new(),
            objects: Arc::new([]),
            properties: Properties::new(),
            background: Color::TRANSPARENT,
            solid_classes: BTreeMap::new(),
        }
    }

    /// A map written with one character for each square. `.` and spaces are empty, unless they are given a tile.
    ///
    /// A letter or a digit that has no tile, and `@`, becomes an [`Object`] of that class, as large as its square.
    /// Blank lines around the text and the indentation that all its lines share are dropped.
    ///
    /// # Errors
    /// If any other character has no tile, or it is over [`limits::MAP_SQUARES`].
    pub fn from_text(text: &str, tile_size: impl Into<Vec2>, tiles: &[(char, Tile)]) -> Result<Self> {
        let lines = unindented(crate::encoding::without_mark(text));
        let cols = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        limits::check(cols as u64 * lines.len() as u64, limits::MAP_SQUARES, "squares")?;
        let mut map = Self::new(cols as u32, lines.len() as u32, tile_size);
        let mut layer = TileLayer::new(Self::GROUND, map.tile_size);
        let mut objects = Vec::new();
        for (y, line) in (0..).zip(lines) {
            for (x, sign) in (0..).zip(line.chars()) {
                if let Some((_, tile)) = tiles.iter().find(|(known, _)| *known == sign) {
                    layer.insert(Square::new(x, y), tile.clone());
                } else if sign.is_alphanumeric() || sign == '@' {
                    objects.push(map.object_of_sign(sign, Square::new(x, y), objects.len() + 1));
                } else if sign != '.' && sign != ' ' {
                    let place = format!("row {}, column {} of the map", y + 1, x + 1);
                    return Err(Error::invalid(format!("{sign:?} in {place} has no tile; give it one or use '.'")));
                }
            }
        }
        map.layers.push(layer.into());
        map.objects = objects.into();
        Ok(map)
    }

    fn object_of_sign(&self, sign: char, square: Square, id: usize) -> Object {
        let bounds = self.bounds_of(square);
        let name = sign.to_string();
        let layer = Self::GROUND.into();
        Object {
            id: id.to_string(),
            class: name.clone(),
            name,
            layer,
            position: bounds.min,
            bounds,
            ..Object::default()
        }
    }

    /// The size of a square, in units.
    pub fn tile_size(&self) -> Vec2 {
        self.tile_size
    }

    /// The box around its squares, in units.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The square that a point is in.
    pub fn square_at(&self, point: impl Into<Vec2>) -> Square {
        let point = point.into();
        Square::new((point.x / self.tile_size.x).floor() as i32, (point.y / self.tile_size.y).floor() as i32)
    }

    /// The box that a square takes.
    pub fn bounds_of(&self, square: impl Into<Square>) -> Bounds {
        let square = Vec2::from(square.into());
        let corner = vec2(square.x * self.tile_size.x, square.y * self.tile_size.y);
        Bounds::new(corner, corner + self.tile_size)
    }

    /// The names of its layers of tiles and images, from the bottom up, each once.
    pub fn layers(&self) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        self.layers.iter().map(|layer| layer.name.as_str()).filter(|&name| seen.insert(name)).collect()
    }

    /// Its objects, layer by layer.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The first object with this name, or else of this class.
    ///
    /// # Errors
    /// If there is none. The message lists those that there are.
    pub fn object(&self, name: &str) -> Result<&Object> {
        let named = self.objects.iter().find(|object| object.name == name);
        named.or_else(|| self.objects.iter().find(|object| object.class == name)).ok_or_else(|| {
            let known = self.objects.iter().flat_map(|object| [object.name(), object.class()]);
            Error::unknown("object", name, known.filter(|known| !known.is_empty()).collect::<BTreeSet<_>>())
        })
    }

    /// Its own properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The background that its file gives it, for a [`Stage`](crate::scene::Stage). It does not draw that itself.
    pub fn background(&self) -> Color {
        self.background
    }

    /// The tile in a square of a layer, or the top one if there are several.
    pub fn tile(&self, layer: &str, square: impl Into<Square>) -> Option<&Tile> {
        let square = square.into();
        self.layers.iter().rev().filter(|own| own.name == layer).find_map(|own| own.chunks.get(square))
    }

    /// The tiles whose squares hold a point, on any layer, from the top down.
    pub fn tiles_at(&self, point: impl Into<Vec2>) -> impl Iterator<Item = &Tile> {
        let point = point.into();
        self.layers.iter().rev().filter_map(move |layer| layer.chunks.get(layer.square_at(point)))
    }

    /// Puts a tile in a square, in place of what was there. A layer that it does not have is added on top.
    pub fn set_tile(&mut self, layer: &str, square: impl Into<Square>, tile: impl Into<Tile>) {
        let square = square.into();
        let tile = tile.into();
        self.remove_tile(layer, square);
        if self.layers.iter().all(|own| own.name != layer) {
            self.layers.push(TileLayer::new(layer, self.tile_size).into());
        }
        // LDtk's layer is two here: one that is seen, and a hidden one that is solid.
        for own in self.layers.iter_mut().rev().filter(|own| own.name == layer) {
            Arc::make_mut(own).insert(square, tile.clone());
            if own.is_visible {
                break;
            }
        }
    }

    /// Empties a square of a layer, and gives the tile that was there.
    pub fn remove_tile(&mut self, layer: &str, square: impl Into<Square>) -> Option<Tile> {
        let square = square.into();
        let mut top = None;
        for own in self.layers.iter_mut().filter(|own| own.name == layer && own.chunks.get(square).is_some()) {
            top = Arc::make_mut(own).chunks.remove(square);
        }
        top
    }

    /// Its visible layers at a time, with its origin at the scene's.
    ///
    /// A layer with parallax slides by itself, as in Tiled, by where the middle of the view is.
    pub fn render(&self, now: Time) -> Scene {
        self.render_where(now, |_| true)
    }

    /// Only the visible layers whose names are chosen, so that others can be drawn in front of a game's actors.
    pub fn render_where(&self, now: Time, is_chosen: impl Fn(&str) -> bool) -> Scene {
        let shown = self.layers.iter().filter(|layer| layer.is_visible && is_chosen(&layer.name));
        let map_bounds = self.bounds;
        group(
            shown.map(|layer| {
                Scene::tiled(LayerAtMoment { layer: layer.clone(), now, map_bounds }).opacity(layer.opacity)
            }),
        )
    }
}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileMap").field("bounds", &self.bounds).field("layers", &self.layers()).finish_non_exhaustive()
    }
}
