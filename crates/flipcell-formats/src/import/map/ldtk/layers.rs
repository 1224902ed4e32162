//! A level's layers. LDtk has worked out its automatic tiles already, so its rules are not needed.

use std::collections::BTreeMap;
use std::path::Path;

use flipcell_core::color::Color;
use flipcell_core::error::Result;
use flipcell_core::geom::{Vec2, vec2};
use flipcell_core::map::layer::{Axes, TileLayer};
use flipcell_core::map::{Square, Tile};
use flipcell_core::sprite::Sprite;
use serde_json::Value;

use super::{KIND, color, offset, pair, point};
use crate::import::json::{items, number, positive, whole};
use crate::import::map::{hold_art, named_image, place, solidity, text, unsupported};
use crate::import::{Reading, damaged};

// The bits of a tile's `f`.
const FLIPPED_ACROSS: u32 = 1;
const FLIPPED_DOWN: u32 = 2;

pub struct Layers<'a> {
    project: &'a Value,
    path: &'a Path,
    reading: &'a Reading<'a>,
    images: BTreeMap<&'a str, Sprite>,
    /// From the bottom up.
    pub made: Vec<TileLayer>,
    pub warnings: Vec<String>,
}

/// What makes one use of a tile differ from another. Fractions are held as their bits.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TileVariant {
    source: Square,
    flips: u32,
    opacity: u64,
    /// How far it lies off the grid.
    nudge: Square,
}

fn square(point: Vec2) -> Square {
    Square::new(point.x.floor() as i32, point.y.floor() as i32)
}

impl<'a> Layers<'a> {
    pub fn new(project: &'a Value, path: &'a Path, reading: &'a Reading<'a>) -> Self {
        Self { project, path, reading, images: BTreeMap::new(), made: Vec::new(), warnings: Vec::new() }
    }

    fn definition(&self, kind: &str, uid: &Value) -> &'a Value {
        items(&self.project["defs"][kind]).iter().find(|known| known["uid"] == *uid).unwrap_or(&Value::Null)
    }

    fn image(&mut self, name: &'a str) -> Result<Sprite> {
        if !self.images.contains_key(name) {
            self.images.insert(name, named_image(name, self.path, self.reading)?);
        }
        Ok(self.images[name].clone())
    }

    /// Adds the image behind a level, if it has one.
    pub fn add_backdrop(&mut self, level: &'a Value) -> Result<()> {
        let Some(name) = level["bgRelPath"].as_str() else { return Ok(()) };
        let image = self.image(name)?;
        let position = &level["__bgPos"];
        let crop = &position["cropRect"];
        let scale = point(&position["scale"]);
        let repeats = level["bgPos"] == "Repeat";
        let size = vec2(number(&crop[2]).unwrap_or(0.0) * scale.x, number(&crop[3]).unwrap_or(0.0) * scale.y).round();
        let art = if repeats {
            image
        } else {
            hold_art(size.x as u32, size.y as u32, self.reading)?;
            Sprite::from_fn(size.x as u32, size.y as u32, |x, y| {
                let source = point(crop) + vec2((f64::from(x) + 0.5) / scale.x, (f64::from(y) + 0.5) / scale.y);
                image.pixel(source.x as u32, source.y as u32)
            })
        };
        let mut layer = TileLayer::new("background", art.size().clamp((1, 1), art.size()));
        layer.offset = point(&position["topLeftPx"]);
        layer.repeats = Axes { x: repeats, y: repeats };
        layer.is_scenery = true;
        place(&mut layer, Square::ZERO, Tile::new(art), self.reading)?;
        self.made.push(layer);
        Ok(())
    }

    pub fn add(&mut self, instance: &'a Value, level_size: Vec2) -> Result<()> {
        let name = text(&instance["__identifier"]);
        let definition = self.definition("layers", &instance["layerDefUid"]);
        let Some(grid) = positive(&instance["__gridSize"]).filter(|&grid| grid >= 1.0) else {
            return Err(damaged(KIND, &format!("layer {name:?} has no grid")));
        };
        let mut blank = TileLayer::new(name, vec2(grid, grid));
        blank.offset = offset(instance);
        blank.opacity = number(&instance["__opacity"]).unwrap_or(1.0);
        blank.is_visible = instance["visible"] != false;
        // LDtk counts how far a layer lags, where Tiled counts how far it moves.
        blank.parallax = vec2(1.0, 1.0) - pair(definition, "parallaxFactorX", "parallaxFactorY");
        blank.parallax_origin = level_size / 2.0;
        match text(&instance["__type"]) {
            "Entities" => Ok(()),
            "Tiles" | "AutoLayer" => self.add_art(instance, &blank),
            "IntGrid" => {
                let mut art = blank.clone();
                art.is_scenery = true;
                self.add_art(instance, &art)?;
                // As in LDtk, the values show as their colours only where no tiles stand for them.
                blank.is_visible &= instance["__tilesetDefUid"].is_null()
                    || items(&definition["autoRuleGroups"]).is_empty() && items(&instance["autoLayerTiles"]).is_empty();
                self.add_values(instance, definition, blank)
            }
            other => Err(unsupported(format!("layer {name:?} is of the unknown type {other:?}; remove it"))),
        }
    }

    fn add_art(&mut self, instance: &'a Value, blank: &TileLayer) -> Result<()> {
        if let Err(error) = self.add_tiles(instance, blank) {
            self.warnings.push(crate::import::map::excuse_hidden(blank, error)?);
        }
        Ok(())
    }

    fn add_values(&mut self, instance: &Value, definition: &Value, mut layer: TileLayer) -> Result<()> {
        let Some(values) = instance["intGridCsv"].as_array() else {
            return Err(unsupported("it is from an LDtk before 0.8; save it again in a newer one"));
        };
        let side = layer.tile_size.x as u32;
        let mut kinds = BTreeMap::new();
        for known in items(&definition["intGridValues"]) {
            hold_art(side, side, self.reading)?;
            let value = whole(&known["value"]).unwrap_or(0);
            let color = color(&known["color"]).unwrap_or(Color::TRANSPARENT);
            let class = known["identifier"].as_str().map_or_else(|| value.to_string(), String::from);
            kinds.insert(
                value,
                classed(Tile::new(Sprite::from_fn(side, side, |_, _| color)), &class).with_property("value", value),
            );
        }
        let cols = u64::from(whole(&instance["__cWid"]).unwrap_or(0).max(1));
        for (index, value) in (0..).zip(values) {
            if let Some(tile) = whole(value).and_then(|value| kinds.get(&value)) {
                place(
                    &mut layer,
                    Square::new((index % cols) as i32, (index / cols) as i32),
                    tile.clone(),
                    self.reading,
                )?;
            }
        }
        self.made.push(layer);
        Ok(())
    }

    /// A tile may lie on others, and off the grid. Each goes on the first sheet of squares above all that it overlaps.
    fn add_tiles(&mut self, instance: &'a Value, blank: &TileLayer) -> Result<()> {
        let uses: Vec<&Value> =
            items(&instance["gridTiles"]).iter().chain(items(&instance["autoLayerTiles"])).collect();
        let tileset = self.definition("tilesets", &instance["__tilesetDefUid"]);
        let first = self.made.len();
        self.made.push(blank.clone());
        if uses.is_empty() {
            return Ok(());
        }
        let Some(name) = instance["__tilesetRelPath"].as_str().or(tileset["relPath"].as_str()) else {
            let name = &blank.name;
            self.warnings.push(format!("layer {name:?} is left out, since its icons are LDtk's own; give it an image"));
            return Ok(());
        };
        let image = self.image(name)?;
        let grid = blank.tile_size.x;
        let side = positive(&tileset["tileGridSize"]).unwrap_or(grid);
        let definition = self.definition("layers", &instance["layerDefUid"]);
        let pivot = pair(definition, "tilePivotX", "tilePivotY") * (grid - side);
        // A larger tile stands on the bottom of its square here, and hangs from the top in LDtk.
        let hang = if instance["__type"] == "Tiles" { pivot } else { Vec2::ZERO };

        let mut tiles = BTreeMap::new();
        let mut heights: BTreeMap<Square, usize> = BTreeMap::new();
        for entry in uses {
            let corner = point(&entry["px"]) + hang;
            let home = square(corner / grid);
            let nudge = square(corner - Vec2::from(home) * grid);
            let opacity = number(&entry["a"]).unwrap_or(1.0).to_bits();
            let kind = TileVariant {
                source: square(point(&entry["src"])),
                flips: whole(&entry["f"]).unwrap_or(0),
                opacity,
                nudge,
            };
            let tile = match tiles.get(&kind) {
                Some(tile) => Tile::clone(tile),
                None => {
                    let tile = self.cut(&image, &kind, side, tileset, &entry["t"])?;
                    let tile = tile.edited(|tile| tile.offset = Vec2::from(nudge) + vec2(0.0, side - grid));
                    tiles.entry(kind).or_insert(tile).clone()
                }
            };
            let covered: Vec<Square> = home.block_to(square((corner + vec2(side - 1.0, side - 1.0)) / grid)).collect();
            self.reading.hold((covered.len() * size_of::<(Square, usize)>()) as u64)?;
            let height = covered.iter().filter_map(|square| heights.get(square)).max().copied().unwrap_or(0);
            heights.extend(covered.into_iter().map(|square| (square, height + 1)));
            if first + height == self.made.len() {
                self.made.push(blank.clone());
            }
            place(&mut self.made[first + height], home, tile, self.reading)?;
        }
        Ok(())
    }

    fn cut(&self, image: &Sprite, kind: &TileVariant, side: f64, tileset: &Value, id: &Value) -> Result<Tile> {
        let side = side as u32;
        hold_art(side, side, self.reading)?;
        let along = |start: i32, own: u32, flip: u32| {
            (start as u32).saturating_add(if kind.flips & flip == 0 { own } else { side - 1 - own })
        };
        let art = Sprite::from_fn(side, side, |x, y| {
            let pixel = image.pixel(along(kind.source.x, x, FLIPPED_ACROSS), along(kind.source.y, y, FLIPPED_DOWN));
            pixel.faded(f64::from_bits(kind.opacity))
        });
        let tags = items(&tileset["enumTags"]).iter().filter(|tag| items(&tag["tileIds"]).contains(id));
        let tags: Vec<&str> = tags.map(|tag| text(&tag["enumValueId"])).collect();
        let mut tile = tags.iter().fold(Tile::new(art), |tile, &tag| tile.with_property(tag, true));
        if let Some(custom) = items(&tileset["customData"]).iter().find(|custom| custom["tileId"] == *id) {
            tile = tile.with_property("data", text(&custom["data"]));
        }
        Ok(classed(tile, tags.first().unwrap_or(&"")))
    }
}

fn classed(tile: Tile, class: &str) -> Tile {
    tile.with_class(class).edited(|tile| tile.solidity = solidity(class, &tile.properties).unwrap_or_default())
}
