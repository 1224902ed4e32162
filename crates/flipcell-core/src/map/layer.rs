//! One layer of a map, and the part of a scene that draws it.

use std::sync::Arc;

use super::chunks::Chunks;
use super::tile::Solidity;
use super::{Square, Tile};
use crate::geom::{Bounds, Vec2, vec2};
use crate::scene::{Tiling, TilingVersion};
use crate::sprite::Sprite;
use crate::time::Time;

/// A view that would hold more copies of a repeating layer than this, along one axis, shows only so many.
const MOST_COPIES: f64 = 1024.0;

/// Yes or no for each axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Axes {
    pub x: bool,
    pub y: bool,
}

#[derive(Clone)]
pub struct TileLayer {
    /// Several may share one, and are then one layer to a user: tiles that lie on each other need a grid each.
    pub name: String,
    pub tile_size: Vec2,
    pub offset: Vec2,
    pub opacity: f64,
    pub is_visible: bool,
    /// It is only to be looked at, and never solid.
    pub is_scenery: bool,
    pub solidity: Solidity,
    /// How far it moves for each unit that the view does, and the middle of the view at which it is in its own place.
    pub parallax: Vec2,
    pub parallax_origin: Vec2,
    /// Its first square is repeated without end.
    pub repeats: Axes,
    /// Its tiles are drawn from the last, which matters where they overlap.
    pub is_reversed: Axes,
    pub chunks: Chunks,
    /// The box around all that its tiles have, from the bottom left corners of their squares.
    reach: Bounds,
    /// The same, from the layer's own origin.
    bounds: Bounds,
    has_text: bool,
    has_animation: bool,
}

impl TileLayer {
    pub fn new(name: &str, tile_size: Vec2) -> Self {
        Self {
            name: name.into(),
            tile_size,
            offset: Vec2::ZERO,
            opacity: 1.0,
            is_visible: true,
            is_scenery: false,
            solidity: Solidity::Open,
            parallax: vec2(1.0, 1.0),
            parallax_origin: Vec2::ZERO,
            repeats: Axes::default(),
            is_reversed: Axes::default(),
            chunks: Chunks::default(),
            reach: Bounds::new((0.0, -tile_size.y), (tile_size.x, 0.0)),
            bounds: Bounds::EMPTY,
            has_text: false,
            has_animation: false,
        }
    }

    /// The same for squares of another size, while it has no tiles.
    pub fn with_tile_size(self, tile_size: Vec2) -> Self {
        Self { tile_size, reach: Self::new("", tile_size).reach, ..self }
    }

    pub fn insert(&mut self, square: Square, tile: Tile) {
        let reach = tile.reach();
        self.reach = self.reach.union(reach);
        self.bounds = self.bounds.union(reach.shifted(self.foot(square)));
        self.has_text |= tile.sprite(Time::ZERO).is_some_and(Sprite::is_text);
        self.has_animation |= tile.0.art.frames().len() > 1;
        self.chunks.insert(square, tile);
    }

    /// The bottom left corner of a square, before the layer's offset.
    #[inline]
    pub fn foot(&self, square: Square) -> Vec2 {
        vec2(f64::from(square.x) * self.tile_size.x, (f64::from(square.y) + 1.0) * self.tile_size.y)
    }

    pub fn square_at(&self, point: Vec2) -> Square {
        let own = point - self.offset;
        Square::new((own.x / self.tile_size.x).floor() as i32, (own.y / self.tile_size.y).floor() as i32)
    }

    /// Gives each tile that may have something in a part of the map.
    pub fn each_near<'a>(&'a self, area: Bounds, visit: impl FnMut(Square, &'a Tile)) {
        // A square's foot is the top left corner of the one below it.
        let first = self.square_at(area.min - self.reach.max) + Square::UP;
        let last = self.square_at(area.max - self.reach.min) + Square::UP;
        self.chunks.each_in(first, last, visit);
    }

    /// Gives each sprite that may show in a view, with its top left corner, in the order of drawing.
    pub fn each_sprite(&self, view: Bounds, now: Time, draw: &mut dyn FnMut(&Sprite, Vec2)) {
        let mut place = |square: Square, tile: &Tile| {
            if let Some(sprite) = tile.sprite(now) {
                draw(sprite, self.offset + self.foot(square) + tile.place_of(sprite).min);
            }
        };
        if self.repeats != Axes::default() {
            let Some(tile) = self.chunks.get(Square::ZERO) else { return };
            let most = self.tile_size * MOST_COPIES;
            let used = |square: Square| {
                Square::new(if self.repeats.x { square.x } else { 0 }, if self.repeats.y { square.y } else { 0 })
            };
            let last = self.square_at(view.max.clamp(view.min, view.min + most));
            used(self.square_at(view.min)).block_to(used(last)).for_each(|square| place(square, tile));
        } else if self.is_reversed == Axes::default() {
            self.each_near(view, place);
        } else {
            let mut tiles = Vec::new();
            self.each_near(view, |square, tile| tiles.push((square, tile)));
            let order = |number: i32, is_reversed: bool| if is_reversed { !number } else { number };
            tiles.sort_by_key(|(square, _)| (order(square.y, self.is_reversed.y), order(square.x, self.is_reversed.x)));
            tiles.into_iter().for_each(|(square, tile)| place(square, tile));
        }
    }
}

/// A layer at one moment.
pub(super) struct LayerAtMoment {
    pub layer: Arc<TileLayer>,
    pub now: Time,
    pub map_bounds: Bounds,
}

impl Tiling for LayerAtMoment {
    fn version(&self) -> TilingVersion {
        TilingVersion {
            tiles: Arc::<TileLayer>::downgrade(&self.layer),
            moment: self.layer.has_animation.then_some(self.now),
        }
    }

    fn bounds(&self) -> Bounds {
        let own = self.layer.bounds.shifted(self.layer.offset);
        // One that repeats or slides has no edges of its own.
        let is_fixed = self.layer.repeats == Axes::default() && self.layer.parallax == vec2(1.0, 1.0);
        if is_fixed { own } else { own.union(self.map_bounds) }
    }

    fn is_text(&self) -> bool {
        self.layer.has_text
    }

    fn shift(&self, view_center: Vec2) -> Vec2 {
        let TileLayer { parallax, parallax_origin, .. } = *self.layer;
        let moved = view_center - parallax_origin;
        vec2(moved.x * (1.0 - parallax.x), moved.y * (1.0 - parallax.y))
    }

    fn each(&self, view: Bounds, draw: &mut dyn FnMut(&Sprite, Vec2)) {
        self.layer.each_sprite(view, self.now, draw);
    }
}
