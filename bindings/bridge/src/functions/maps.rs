//! Tile maps, and seeing and walking on grids.

use flipcell::map::{self, Object, Properties, Square, Tile, TileMap};
use flipcell::{Error, Sprite, Time, Vec2};

use crate::callback::Callback;
use crate::convert::Entries;
use crate::function::functions;
use crate::object::Shared;
use crate::options::IfGiven;
use crate::value::list;
use crate::{Failure, FromValue, IntoValue, Result, Value};

type Map = Shared<TileMap>;

functions! {
    "Tile.new"(sprite: Sprite; solid: bool, one_way: bool, class_name: String) => {
        Tile::new(sprite).if_set(solid, Tile::solid).if_set(one_way, Tile::one_way).if_given(class_name, Tile::with_class)
    },
    "Tile.class_name"(tile: Tile) => tile.class().to_owned(),
    "Tile.properties"(tile: Tile) => pairs_of(tile.properties()),
    "Tile.sprite"(tile: Tile, now: Time) => tile.sprite(now).cloned(),

    "TileMap.from_text"(text: String, tile_size: Vec2, tiles: Entries<char, Tile>) => {
        Shared::new(TileMap::from_text(&text, tile_size, &tiles.0)?)
    },
    "TileMap.tile_size"(map: Map) => map.lock()?.tile_size(),
    "TileMap.bounds"(map: Map) => map.lock()?.bounds(),
    "TileMap.background"(map: Map) => map.lock()?.background(),
    "TileMap.layers"(map: Map) => Vec::from_iter(map.lock()?.layers().into_iter().map(String::from)),
    "TileMap.properties"(map: Map) => pairs_of(map.lock()?.properties()),
    "TileMap.objects"(map: Map) => Vec::from_iter(map.lock()?.objects().iter().map(object_value)),
    "TileMap.object"(map: Map, name: String) => object_value(map.lock()?.object(&name)?),
    "TileMap.square_at"(map: Map, point: Vec2) => map.lock()?.square_at(point),
    "TileMap.bounds_of"(map: Map, square: Square) => map.lock()?.bounds_of(square),
    "TileMap.is_open"(map: Map, square: Square) => map.lock()?.is_open(square),
    "TileMap.tiles_at"(map: Map, point: Vec2) => Vec::from_iter(map.lock()?.tiles_at(point).cloned()),
    "TileMap.set_tile"(map: Map, layer: String, square: Square, tile: Tile) => map.lock()?.set_tile(&layer, square, tile),
    "TileMap.remove_tile"(map: Map, layer: String, square: Square) => {
        let mut map = map.lock()?;
        check_layer(&map, &layer)?;
        map.remove_tile(&layer, square)
    },
    "TileMap.with_solid"(map: Map, name: String) => Shared::new(map.lock()?.clone().with_solid(&name)?),
    "TileMap.with_one_way"(map: Map, name: String) => Shared::new(map.lock()?.clone().with_one_way(&name)?),
    "TileMap.render"(map: Map, now: Time; layers: Vec<String>) => {
        let map = map.lock()?;
        layers.iter().flatten().try_for_each(|layer| check_layer(&map, layer))?;
        map.render_where(now, |name| layers.as_ref().is_none_or(|layers| layers.iter().any(|layer| layer == name)))
    },

    "find_path"(start: Square, end: Square, is_open: Callback; diagonal: bool) => {
        let is_open = asking(&is_open);
        if diagonal == Some(true) { map::diagonal_path(start, end, is_open) } else { map::path(start, end, is_open) }
    },
    "field_of_view"(eye: Square, reach: u32, is_clear: Callback) => {
        Vec::from_iter(map::field_of_view(eye, reach, asking(&is_clear)))
    },
}

fn asking(question: &Callback) -> impl Fn(Square) -> bool {
    |square| question.call_for("the function for squares", vec![square.into_value()]).unwrap_or(false)
}

fn check_layer(map: &TileMap, name: &str) -> Result<()> {
    let layers = map.layers();
    if layers.contains(&name) { Ok(()) } else { Err(Error::unknown("layer", name, layers).into()) }
}

fn pairs_of(properties: &Properties) -> Vec<(String, flipcell::Value)> {
    properties.clone().into_iter().collect()
}

fn object_value(object: &Object) -> Value {
    let properties = pairs_of(object.properties());
    let points = object.points().to_vec();
    list![object.name(), object.class(), object.layer(), object.bounds(), points, object.tile().cloned(), properties]
}

impl FromValue for Tile {
    fn from_value(value: &Value) -> Result<Self> {
        let tile = value.object().cloned().or_else(|| Sprite::from_value(value).ok().map(Self::new));
        tile.ok_or_else(|| Failure::mismatch("a Tile, or a sprite", value))
    }
}
