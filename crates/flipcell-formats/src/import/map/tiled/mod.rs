//! Maps of Tiled.

mod appearance;
mod data;
mod objects;
mod tileset;
mod values;
pub mod xml;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;
use std::rc::Rc;
use std::slice;

use flipcell_core::color::Color;
use flipcell_core::error::Result;
use flipcell_core::geom::{Bounds, Vec2, vec2};
use flipcell_core::limits;
use flipcell_core::map::layer::{Axes, TileLayer};
use flipcell_core::map::tile::Solidity;
use flipcell_core::map::{Object, Square, Tile, TileMap};
use flipcell_core::sprite::Sprite;
use serde_json::Value;

use super::{Opened, excuse_hidden, hold_art, place, solidity, text, unsupported};
use crate::import::json::{items, number, whole};
use crate::import::{Reading, damaged};
use appearance::{NO_TINT, NUMBER_BITS, TileAppearance, Tint, multiplied};
use objects::Template;
use tileset::{LoadedFiles, Tilesets};
use values::{color, flag, pair, properties};

/// Tiled counts the size of an infinite map in chunks of this many squares a side.
const CHUNK_SIDE: f64 = 16.0;
/// A smaller image that repeats is first made this large, since each copy has a cost of its own.
const LEAST_REPEATED: u32 = 64;

struct MapReader<'a> {
    path: &'a Path,
    library: LoadedFiles<'a>,
    tilesets: Tilesets<'a>,
    templates: BTreeMap<String, Rc<Template>>,
    layers: Vec<TileLayer>,
    objects: Vec<Object>,
    squares: u64,
    /// The squares that have tiles, and those that have visible ones.
    used: Bounds,
    shown: Bounds,
    warnings: Vec<String>,
    /// What the visible layers add to the map's picture: their offsets, and their images.
    offsets: Bounds,
    images: Bounds,
}

/// What a layer has from itself and the groups around it.
#[derive(Clone)]
struct Inherited {
    blank: TileLayer,
    tint: Tint,
}

pub fn read(file: &Value, path: &Path, reading: &Reading<'_>) -> Result<Opened> {
    if let Some(other) = file["orientation"].as_str().filter(|&orientation| orientation != "orthogonal") {
        return Err(unsupported(format!(
            "the map is {other:.20}, and flipcell reads only orthogonal ones; export it as an image"
        )));
    }
    let grid = pair(file, "tilewidth", "tileheight", 0.0);
    if grid.x < 1.0 || grid.y < 1.0 {
        return Err(damaged("map", "it gives no size for its tiles"));
    }
    let mut reader = MapReader {
        path,
        library: LoadedFiles::new(reading, grid),
        tilesets: Tilesets::new(items(&file["tilesets"]), path),
        templates: BTreeMap::new(),
        layers: Vec::new(),
        objects: Vec::new(),
        squares: 0,
        used: Bounds::EMPTY,
        shown: Bounds::EMPTY,
        warnings: Vec::new(),
        offsets: Bounds::default(),
        images: Bounds::EMPTY,
    };
    let mut blank = TileLayer::new("", grid);
    let order = text(&file["renderorder"]);
    blank.is_reversed = Axes { x: order.starts_with("left"), y: order.ends_with("up") };
    blank.parallax_origin = pair(file, "parallaxoriginx", "parallaxoriginy", 0.0);
    reader.layers(file, &Inherited { blank, tint: NO_TINT })?;
    Ok(reader.finish(file))
}

impl Inherited {
    fn within(&self, layer: &Value) -> Self {
        let mut own = self.clone();
        let blank = &mut own.blank;
        blank.name = text(&layer["name"]).into();
        blank.offset += pair(layer, "offsetx", "offsety", 0.0);
        blank.opacity *= number(&layer["opacity"]).unwrap_or(1.0).clamp(0.0, 1.0);
        blank.is_visible &= flag(&layer["visible"]).unwrap_or(true);
        let parallax = pair(layer, "parallaxx", "parallaxy", 1.0);
        blank.parallax = vec2(blank.parallax.x * parallax.x, blank.parallax.y * parallax.y);
        blank.solidity = solidity(text(&layer["class"]), &properties(layer)).unwrap_or(blank.solidity);
        // Tiles that slide about cannot be where they seem to be.
        blank.is_scenery = blank.parallax != vec2(1.0, 1.0) && blank.solidity == Solidity::Open;
        own.tint = multiplied(own.tint, color(&layer["tintcolor"]).map_or(NO_TINT, Color::to_rgba));
        own
    }
}

impl MapReader<'_> {
    fn layers(&mut self, group: &Value, inherited: &Inherited) -> Result<()> {
        for layer in items(&group["layers"]) {
            let own = inherited.within(layer);
            let name = &own.blank.name;
            if let Some(mode) = layer["mode"].as_str().filter(|&mode| mode != "normal" && own.blank.is_visible) {
                return Err(unsupported(format!("layer {name:?} has the blend mode {mode:?}; set it to normal")));
            }
            match text(&layer["type"]) {
                "group" => self.layers(layer, &own)?,
                "tilelayer" => self.tiles(layer, own)?,
                "imagelayer" => {
                    if let Err(error) = self.image(layer, own.clone()) {
                        self.warnings.push(excuse_hidden(&own.blank, error)?);
                    }
                }
                "objectgroup" => {
                    for object in items(&layer["objects"]) {
                        let object = self.object(object, name, own.blank.offset)?;
                        self.objects.push(object);
                    }
                }
                other => {
                    return Err(unsupported(format!("layer {name:?} is of the unknown type {other:?}; remove it")));
                }
            }
        }
        Ok(())
    }

    fn tiles(&mut self, layer: &Value, inherited: Inherited) -> Result<()> {
        let Inherited { blank: mut own, tint } = inherited;
        // An infinite layer with nothing in it has neither chunks nor data.
        let has_data = layer["data"].is_array() || !text(&layer["data"]).trim().is_empty();
        // Once a hidden layer's art has failed, this has its tiles by their numbers.
        let mut bare_tiles: Option<BTreeMap<u32, Tile>> = None;
        let is_whole = layer["chunks"].is_null() && has_data;
        for piece in if is_whole { slice::from_ref(layer) } else { items(&layer["chunks"]) } {
            let width = u64::from(whole(&piece["width"]).unwrap_or(0));
            let count = width * u64::from(whole(&piece["height"]).unwrap_or(0));
            self.squares = self.squares.saturating_add(count);
            limits::check(self.squares, limits::MAP_SQUARES, "squares")?;
            let corner = pair(piece, "x", "y", 0.0);
            let corner = Square::new(corner.x as i32, corner.y as i32);
            for (index, number) in (0..).zip(data::numbers(&piece["data"], layer, count as usize)?) {
                if number & NUMBER_BITS == 0 {
                    continue;
                }
                let square = corner + Square::new((index % width) as i32, (index / width) as i32);
                let tile = self.tile(number, tint, &own, &mut bare_tiles)?;
                place(&mut own, square, tile, self.library.reading)?;
                self.used = self.used.union(Bounds::new(square, square));
                if own.is_visible {
                    self.shown = self.shown.union(Bounds::new(square, square));
                }
            }
        }
        if own.is_visible {
            self.offsets = self.offsets.union(Bounds::new(own.offset, own.offset));
        }
        self.layers.push(own);
        Ok(())
    }

    /// A hidden layer often says what is solid, which it can do without its pictures.
    fn tile(
        &mut self,
        number: u32,
        tint: Tint,
        layer: &TileLayer,
        bare_tiles: &mut Option<BTreeMap<u32, Tile>>,
    ) -> Result<Tile> {
        if bare_tiles.is_none() {
            match self.tilesets.tile(number, tint, &self.library) {
                Ok((tile, _)) => return Ok(tile),
                Err(error) => self.warnings.push(excuse_hidden(layer, error)?),
            }
        }
        Ok(match bare_tiles.get_or_insert_default().entry(number) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(unknown) => {
                hold_art(0, 0, self.library.reading)?;
                unknown.insert(self.tilesets.bare_tile(number, &self.library)?).clone()
            }
        })
    }

    fn image(&mut self, layer: &Value, inherited: Inherited) -> Result<()> {
        let Some(image) = self.library.image_of(layer, self.path)? else { return Ok(()) };
        let Inherited { blank, tint } = inherited;
        let repeats = Axes { x: flag(&layer["repeatx"]) == Some(true), y: flag(&layer["repeaty"]) == Some(true) };
        let look = TileAppearance { flags: 0, tint, key: color(&layer["transparentcolor"]) };
        let enough =
            |side: u32, repeats: bool| if repeats { LEAST_REPEATED.next_multiple_of(side.max(1)) } else { side };
        let width = enough(image.width(), repeats.x);
        let height = enough(image.height(), repeats.y);
        hold_art(width, height, self.library.reading)?;
        let one = look.draw(&image, Bounds::new(Vec2::ZERO, image.size()), image.size());
        let art = Sprite::from_fn(width, height, |x, y| one.pixel(x % one.width(), y % one.height()));

        let mut own = blank.with_tile_size(art.size());
        // Before Tiled 0.15, an image had a position rather than an offset.
        own.offset += pair(layer, "x", "y", 0.0);
        own.repeats = repeats;
        own.is_scenery = true;
        let mut bounds = Bounds::new(own.offset, own.offset + image.size());
        if repeats.x {
            bounds = Bounds::new((Bounds::EMPTY.min.x, bounds.min.y), (Bounds::EMPTY.max.x, bounds.max.y));
        }
        if repeats.y {
            bounds = Bounds::new((bounds.min.x, Bounds::EMPTY.min.y), (bounds.max.x, Bounds::EMPTY.max.y));
        }
        if own.is_visible {
            self.images = self.images.union(bounds);
        }
        place(&mut own, Square::ZERO, Tile::new(art), self.library.reading)?;
        self.layers.push(own);
        Ok(())
    }

    fn finish(self, file: &Value) -> Opened {
        let grid = self.library.grid;
        let side = |key: &str| whole(&file[key]).unwrap_or(0);
        let mut map = TileMap::new(side("width"), side("height"), grid);
        let is_infinite = flag(&file["infinite"]) == Some(true);
        let chunks_around = |squares: Bounds| {
            let in_units = |chunk: Vec2| vec2(chunk.x * grid.x, chunk.y * grid.y) * CHUNK_SIDE;
            let first = (squares.min / CHUNK_SIDE).floor();
            let last = (squares.max / CHUNK_SIDE).floor();
            (is_infinite && !squares.is_empty()).then(|| Bounds::new(in_units(first), in_units(last + vec2(1.0, 1.0))))
        };
        map.bounds = chunks_around(self.used).unwrap_or(map.bounds);
        let with_images = chunks_around(self.shown).unwrap_or(map.bounds).union(self.images);
        let picture = Bounds::new(with_images.min + self.offsets.min, with_images.max + self.offsets.max);
        map.layers = self.layers.into_iter().map(Into::into).collect();
        map.objects = self.objects.into();
        map.properties = properties(file);
        map.background = color(&file["backgroundcolor"]).unwrap_or(Color::TRANSPARENT);
        Opened { map, picture, warnings: self.warnings }
    }
}
