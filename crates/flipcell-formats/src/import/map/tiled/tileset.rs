//! Tilesets, whose tiles are cut out only when a map uses them.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use flipcell_core::animation::Clip;
use flipcell_core::color::Color;
use flipcell_core::error::{Error, Result};
use flipcell_core::geom::{Bounds, Vec2, vec2};
use flipcell_core::map::Tile;
use flipcell_core::map::tile::Solidity;
use flipcell_core::sprite::Sprite;
use flipcell_core::time::millis;
use serde_json::Value;

use super::appearance::{NUMBER_BITS, TileAppearance, Tint};
use super::objects::outline;
use super::values::{class, color, pair, properties};
use crate::import::json::{items, number, positive, whole};
use crate::import::map::{beside, document, hold_art, named_file, named_image, solidity, text, unsupported};
use crate::import::{Reading, damaged};

/// The files that a map names, each read once.
pub struct LoadedFiles<'a> {
    pub reading: &'a Reading<'a>,
    /// The size of the map's squares.
    pub grid: Vec2,
    images: RefCell<BTreeMap<PathBuf, Sprite>>,
    tilesets: RefCell<BTreeMap<PathBuf, Rc<Tileset>>>,
}

pub struct Tileset {
    /// The file that its own paths are relative to.
    path: PathBuf,
    fields: Value,
    /// What it says of single tiles, by their numbers.
    tiles: BTreeMap<u32, Value>,
    made: RefCell<BTreeMap<(u32, Tint), Tile>>,
}

/// The tilesets of a map or a template, by the number of each one's first tile.
pub struct Tilesets<'a> {
    path: &'a Path,
    entries: BTreeMap<u32, (&'a Value, OnceCell<Rc<Tileset>>)>,
}

impl<'a> LoadedFiles<'a> {
    pub fn new(reading: &'a Reading<'a>, grid: Vec2) -> Self {
        Self { reading, grid, images: RefCell::default(), tilesets: RefCell::default() }
    }

    /// The image of a tileset, a tile or a layer in the file at `path`, if it has one.
    pub fn image_of(&self, thing: &Value, path: &Path) -> Result<Option<Sprite>> {
        let name = text(&thing["image"]);
        if thing["is_embedded"] == true || name.starts_with("data:") {
            return Err(unsupported("it has an image embedded in it; save that as a file, and use the file"));
        }
        if name.is_empty() {
            return Ok(None);
        }
        let key = flipcell_files::tidy(&beside(path, name));
        if !self.images.borrow().contains_key(&key) {
            self.images.borrow_mut().insert(key.clone(), named_image(name, path, self.reading)?);
        }
        Ok(self.images.borrow().get(&key).cloned())
    }

    fn tileset(&self, entry: &Value, path: &Path) -> Result<Rc<Tileset>> {
        let Some(name) = entry["source"].as_str() else { return Ok(Rc::new(Tileset::new(entry.clone(), path.into()))) };
        let key = flipcell_files::tidy(&beside(path, name));
        if let Some(known) = self.tilesets.borrow().get(&key) {
            return Ok(known.clone());
        }
        let (own_path, bytes) = named_file("tileset", name, path, self.reading)?;
        let fields = document(&bytes).map_err(|error| error.in_file(&own_path))?;
        let tileset = Rc::new(Tileset::new(fields, own_path));
        self.tilesets.borrow_mut().insert(key, tileset.clone());
        Ok(tileset)
    }
}

impl<'a> Tilesets<'a> {
    pub fn new(entries: &'a [Value], path: &'a Path) -> Self {
        let entries = entries.iter().map(|entry| (whole(&entry["firstgid"]).unwrap_or(1), (entry, Default::default())));
        Self { path, entries: entries.collect() }
    }

    /// The tile that a number in a layer stands for, with its tileset.
    pub fn tile(&self, number: u32, tint: Tint, library: &LoadedFiles<'_>) -> Result<(Tile, &Tileset)> {
        let (tileset, own_number) = self.find(number, library)?;
        Ok((tileset.tile(own_number, tint, library)?, tileset))
    }

    /// The same tile without its picture: whether it is solid, its class and its properties.
    pub fn bare_tile(&self, number: u32, library: &LoadedFiles<'_>) -> Result<Tile> {
        let (tileset, own_number) = self.find(number, library)?;
        let about = tileset.about(own_number & NUMBER_BITS);
        let boxes =
            items(&about["objectgroup"]["objects"]).iter().map(outline).filter(|shape| shape.size() != Vec2::ZERO);
        Ok(described(Tile::new(Sprite::from_fn(0, 0, |_, _| Color::TRANSPARENT)), about, boxes))
    }

    fn find(&self, number: u32, library: &LoadedFiles<'_>) -> Result<(&Tileset, u32)> {
        let plain = number & NUMBER_BITS;
        let Some((first, (entry, opened))) = self.entries.range(..=plain).next_back() else {
            return Err(damaged("map", &format!("no tileset has tile {plain}")));
        };
        let tileset = match opened.get() {
            Some(tileset) => tileset,
            None => {
                let tileset = library.tileset(entry, self.path)?;
                opened.get_or_init(|| tileset)
            }
        };
        Ok((tileset, number - first))
    }
}

impl Tileset {
    fn new(mut fields: Value, path: PathBuf) -> Self {
        let tiles = match fields.get_mut("tiles").map(Value::take) {
            Some(Value::Array(tiles)) => {
                tiles.into_iter().filter_map(|tile| Some((whole(&tile["id"])?, tile))).collect()
            }
            // Before Tiled 1.2, JSON had them by number.
            Some(Value::Object(tiles)) => {
                tiles.into_iter().filter_map(|(id, tile)| Some((id.parse().ok()?, tile))).collect()
            }
            _ => BTreeMap::new(),
        };
        Self { path, fields, tiles, made: RefCell::default() }
    }

    /// How far across and down an object of this tileset its position is.
    pub fn alignment(&self) -> Vec2 {
        match text(&self.fields["objectalignment"]) {
            "topleft" => vec2(0.0, 0.0),
            "top" => vec2(0.5, 0.0),
            "topright" => vec2(1.0, 0.0),
            "left" => vec2(0.0, 0.5),
            "center" => vec2(0.5, 0.5),
            "right" => vec2(1.0, 0.5),
            "bottom" => vec2(0.5, 1.0),
            "bottomright" => vec2(1.0, 1.0),
            _ => vec2(0.0, 1.0),
        }
    }

    fn about(&self, id: u32) -> &Value {
        self.tiles.get(&id).unwrap_or(&Value::Null)
    }

    /// `number` is its own, with the bits that flip it.
    fn tile(&self, number: u32, tint: Tint, library: &LoadedFiles<'_>) -> Result<Tile> {
        if let Some(tile) = self.made.borrow().get(&(number, tint)) {
            return Ok(tile.clone());
        }
        let look = TileAppearance { flags: number, tint, key: color(&self.fields["transparentcolor"]) };
        let tile = self.make(number & NUMBER_BITS, look, library).map_err(|error| error.in_file(&self.path))?;
        self.made.borrow_mut().insert((number, tint), tile.clone());
        Ok(tile)
    }

    fn make(&self, id: u32, look: TileAppearance, library: &LoadedFiles<'_>) -> Result<Tile> {
        let about = self.about(id);
        let draw = |id: u32| {
            let (image, part) = self.source(id, library)?;
            let size = self.drawn_size(part.size(), library.grid);
            hold_art(size.x as u32, size.y as u32, library.reading)?;
            Ok(look.draw(&image, part, size))
        };
        let frames = items(&about["animation"]);
        let art = if frames.is_empty() {
            Clip::new([draw(id)?])
        } else {
            let sprites: Result<Vec<Sprite>> =
                frames.iter().map(|frame| draw(whole(&frame["tileid"]).unwrap_or(0))).collect();
            Clip::new(sprites?).delays(frames.iter().map(|frame| millis(whole(&frame["duration"]).unwrap_or(0).into())))
        };

        let own = self.source(id, library)?.1.size();
        let size = self.drawn_size(own, library.grid);
        let scaled = |point: Vec2| vec2(point.x * size.x / own.x, point.y * size.y / own.y);
        let mut offset = scaled(pair(&self.fields["tileoffset"], "x", "y", 0.0));
        if self.fits_grid() {
            let spare = (library.grid - size) / 2.0;
            offset += vec2(spare.x, -spare.y);
        }
        let shapes =
            items(&about["objectgroup"]["objects"]).iter().map(outline).filter(|shape| shape.size() != Vec2::ZERO);
        let place =
            |shape: Bounds| look.moved_box(Bounds::new(scaled(shape.min), scaled(shape.max)), size).shifted(offset);
        Ok(described(Tile::animated(art).edited(|tile| tile.offset = offset), about, shapes.map(place)))
    }

    fn fits_grid(&self) -> bool {
        self.fields["tilerendersize"] == "grid"
    }

    fn drawn_size(&self, own: Vec2, grid: Vec2) -> Vec2 {
        match text(&self.fields["fillmode"]) {
            _ if !self.fits_grid() => own,
            "preserve-aspect-fit" => (own * (grid.x / own.x).min(grid.y / own.y)).round(),
            _ => grid,
        }
    }

    /// The image that a tile is in, and its part of that.
    fn source(&self, id: u32, library: &LoadedFiles<'_>) -> Result<(Sprite, Bounds)> {
        let name = text(&self.fields["name"]);
        let lacking = || {
            Error::invalid(format!("tileset {name:?} has no tile {id}; mend the map in Tiled, which marks it in red"))
        };
        let about = self.about(id);
        if let Some(image) = library.image_of(about, &self.path)? {
            let corner = pair(about, "x", "y", 0.0);
            let width = positive(&about["width"]).unwrap_or(image.size().x);
            let height = positive(&about["height"]).unwrap_or(image.size().y);
            return Ok((image, Bounds::new(corner, corner + vec2(width, height))));
        }

        let image = library.image_of(&self.fields, &self.path)?.ok_or_else(lacking)?;
        let size = pair(&self.fields, "tilewidth", "tileheight", 0.0);
        if size.x < 1.0 || size.y < 1.0 {
            return Err(damaged("map", &format!("tileset {name:?} gives no size for its tiles")));
        }
        let margin = number(&self.fields["margin"]).unwrap_or(0.0).max(0.0);
        let spacing = number(&self.fields["spacing"]).unwrap_or(0.0).max(0.0);
        // As Tiled does, go by the image as it is now, and want no margin after the last column.
        let cols = (((image.size().x - margin + spacing) / (size.x + spacing)) as u32).max(1);
        let corner = vec2(
            margin + f64::from(id % cols) * (size.x + spacing),
            margin + f64::from(id / cols) * (size.y + spacing),
        );
        if !Bounds::new(Vec2::ZERO, image.size()).contains(corner + size) {
            return Err(lacking());
        }
        Ok((image, Bounds::new(corner, corner + size)))
    }
}

/// A tile with what its tileset says of it.
fn described(tile: Tile, about: &Value, boxes: impl Iterator<Item = Bounds>) -> Tile {
    tile.edited(|tile| {
        tile.boxes = boxes.collect();
        tile.class = class(about).unwrap_or_default().into();
        tile.properties = properties(about);
        let by_shapes = if tile.boxes.is_empty() { Solidity::Open } else { Solidity::Solid };
        tile.solidity = solidity(&tile.class, &tile.properties).unwrap_or(by_shapes);
    })
}
