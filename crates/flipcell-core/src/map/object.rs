//! Things that are placed on a map, for a game to make what it likes of.

use super::{Properties, Tile};
use crate::geom::{Bounds, Vec2};

/// An object of Tiled, or an entity of LDtk. A map neither draws it nor collides with it.
#[derive(Clone, Debug, Default)]
pub struct Object {
    #[doc(hidden)]
    pub id: String,
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub class: String,
    #[doc(hidden)]
    pub layer: String,
    #[doc(hidden)]
    pub position: Vec2,
    #[doc(hidden)]
    pub bounds: Bounds,
    #[doc(hidden)]
    pub rotation: f64,
    #[doc(hidden)]
    pub points: Vec<Vec2>,
    #[doc(hidden)]
    pub tile: Option<Tile>,
    #[doc(hidden)]
    pub properties: Properties,
}

impl Object {
    /// What other objects' properties refer to it by.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its name. An entity has that of its class.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What sort of thing it is: its class in Tiled, or else its tile's; its identifier in LDtk.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The name of its layer.
    pub fn layer(&self) -> &str {
        &self.layer
    }

    /// The point that the editor gives for it, about which it is turned.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The box that it takes before it is turned, whatever corner the editor counts from.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// How far it is turned clockwise, in degrees.
    pub fn rotation(&self) -> f64 {
        self.rotation
    }

    /// The corners of a polygon or a line, on the map.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// The tile that it looks like in Tiled, if it has one.
    pub fn tile(&self) -> Option<&Tile> {
        self.tile.as_ref()
    }

    /// Its properties, with those that it has from its template and its tile.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }
}
