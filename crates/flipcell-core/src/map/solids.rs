//! What is solid on a map.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::layer::TileLayer;
use super::tile::Solidity;
use super::{Square, Tile, TileMap};
use crate::error::{Error, Result};
use crate::geom::Bounds;

impl TileMap {
    /// Makes solid every tile of the layer with this name, and every tile of this [class](Tile::class).
    ///
    /// An imported tile or layer is solid already if it has a property `solid` or `collides` that is on, or the class
    /// `solid`. So is a tile that has collision shapes, each of which counts as its box.
    ///
    /// # Errors
    /// If there is no such layer or class. The message lists those that there are.
    pub fn with_solid(self, name: &str) -> Result<Self> {
        self.with_solidity(name, Solidity::Solid)
    }

    /// Makes the tiles of a class or a layer into platforms, which stop only what falls on them. In a file, the property or
    /// class `one_way` does this.
    ///
    /// # Errors
    /// As [`with_solid`](TileMap::with_solid).
    pub fn with_one_way(self, name: &str) -> Result<Self> {
        self.with_solidity(name, Solidity::OneWay)
    }

    fn with_solidity(mut self, name: &str, solidity: Solidity) -> Result<Self> {
        let mut known = BTreeSet::from_iter(self.layers());
        for layer in &self.layers {
            layer.chunks.each(|_, tile| _ = known.insert(tile.class()));
        }
        known.remove("");
        if !known.contains(name) {
            return Err(Error::unknown("layer or class", name, known));
        }
        for layer in self.layers.iter_mut().filter(|layer| layer.name == name && !layer.is_scenery) {
            Arc::make_mut(layer).solidity = solidity;
        }
        self.solid_classes.insert(name.into(), solidity);
        Ok(self)
    }

    fn solidity(&self, layer: &TileLayer, tile: &Tile) -> Solidity {
        let by_class = self.solid_classes.get(tile.class()).copied().unwrap_or_default();
        layer.solidity.max(tile.0.solidity).max(by_class)
    }

    /// Gives each solid box that may be in a part of the map, and whether it is one-way.
    #[doc(hidden)]
    pub fn each_solid(&self, area: Bounds, visit: &mut dyn FnMut(Bounds, bool)) {
        for layer in self.layers.iter().filter(|layer| !layer.is_scenery) {
            let whole = [Bounds::new((0.0, -layer.tile_size.y), (layer.tile_size.x, 0.0))];
            layer.each_near(area, |square, tile| {
                let solidity = self.solidity(layer, tile);
                if solidity != Solidity::Open {
                    let boxes = if tile.0.boxes.is_empty() { &whole[..] } else { &tile.0.boxes };
                    for own in boxes {
                        visit(own.shifted(layer.offset + layer.foot(square)), solidity == Solidity::OneWay);
                    }
                }
            });
        }
    }

    /// Whether a square is on the map, and its middle is in no solid tile: the rule that [`path`](super::path) and
    /// [`field_of_view`](super::field_of_view) want.
    pub fn is_open(&self, square: impl Into<Square>) -> bool {
        let middle = self.bounds_of(square).center();
        let blocks = |layer: &Arc<TileLayer>| {
            let tile = layer.chunks.get(layer.square_at(middle)).filter(|_| !layer.is_scenery);
            tile.is_some_and(|tile| self.solidity(layer, tile) == Solidity::Solid)
        };
        self.bounds.contains(middle) && !self.layers.iter().any(blocks)
    }
}
