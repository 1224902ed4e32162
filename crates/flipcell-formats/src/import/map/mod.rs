//! Tile maps, from Tiled and LDtk.

mod ldtk;
#[cfg(feature = "maps")]
pub(super) mod picture;
mod tiled;

use std::path::{Path, PathBuf};

use flipcell_core::encoding::decode_text;
use flipcell_core::error::{Error, ErrorKind, Result};
use flipcell_core::geom::Bounds;
use flipcell_core::limits;
use flipcell_core::map::chunks::CHUNK_BYTES;
use flipcell_core::map::layer::TileLayer;
use flipcell_core::map::tile::Solidity;
use flipcell_core::map::{Properties, Square, Tile, TileMap};
use flipcell_core::sprite::Sprite;
use serde_json::Value;

use super::detect::format_of;
use super::formats::FileContent;
use super::{BYTES_PER_PIXEL, FileBytes, Importer, Reading, check_frames, files, json};
use crate::import::reading::LEVEL;

/// What a kind of tile takes beside its pixels, roughly.
const TILE_BYTES: u64 = 1024;

/// Reads a map of Tiled, as TMX or JSON, or the first level of an LDtk project.
///
/// # Errors
/// If it or a file that it names cannot be read, is damaged or is over a [limit](flipcell_core::limits), or if it uses
/// something that is not supported, such as an isometric grid.
pub fn open_map(path: impl AsRef<Path>) -> Result<TileMap> {
    Importer::new().open_map(path)
}

impl Importer {
    /// Reads a map, which may be [embedded](Importer::with_file) with its tilesets and images.
    ///
    /// # Errors
    /// As [`open_map`].
    pub fn open_map(&self, path: impl AsRef<Path>) -> Result<TileMap> {
        let path = path.as_ref();
        let bytes = self.bytes(path, limits::DECODED_BYTES)?;
        let opened = match format_of(&bytes, &files::ending(path)) {
            Ok(format) if format.content == FileContent::Document => {
                document(&bytes).and_then(|file| read(&file, path, &Reading::new(self, path)))
            }
            Ok(_) => Err(not_a_map()),
            Err(error) => Err(error),
        };
        opened.map(|opened| opened.map).map_err(|error| error.in_file(path))
    }
}

#[cfg_attr(not(feature = "maps"), expect(dead_code, reason = "only a picture needs more than the map"))]
struct Opened {
    map: TileMap,
    /// The part that the editor would export as an image.
    picture: Bounds,
    warnings: Vec<String>,
}

/// A file of either editor. XML is given the shape that Tiled's JSON has.
fn document(bytes: &[u8]) -> Result<Value> {
    let text = decode_text(bytes);
    if text.trim_start().starts_with('<') { tiled::xml::parse(&text) } else { json::parse(&text, "map") }
}

fn read(file: &Value, path: &Path, reading: &Reading<'_>) -> Result<Opened> {
    let level = reading.importer.level.as_deref();
    if file["levels"].is_array() || file["worlds"].is_array() {
        reading.note_used(LEVEL);
        ldtk::read_project(file, level, path, reading)
    } else if file["layerInstances"].is_array() {
        ldtk::read_lone_level(file, path, reading)
    } else if file["type"] == "tileset" || file["type"] == "template" {
        Err(unsupported("it is a tileset or a template of Tiled; open a map that uses it"))
    } else if file["tilewidth"].is_null() {
        Err(not_a_map())
    } else if let Some(level) = level {
        Err(Error::invalid(format!("a map of Tiled has no levels, so none is {level:?}; leave --level out")))
    } else {
        tiled::read(file, path, reading)
    }
}

fn not_a_map() -> Error {
    unsupported("it is not a map; open a .tmx or .tmj file of Tiled, or an .ldtk file")
}

fn unsupported(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unsupported, message)
}

/// Where a file is that another names.
fn beside(path: &Path, name: &str) -> PathBuf {
    path.parent().unwrap_or(Path::new("")).join(name.replace('\\', "/"))
}

/// The contents of a file that the one at `path` names. If it is not where that says, it may be beside it.
fn named_file(what: &str, name: &str, path: &Path, reading: &Reading<'_>) -> Result<(PathBuf, FileBytes)> {
    let read = |path: PathBuf| reading.bytes(&path, limits::DECODED_BYTES).map(|bytes| (path, bytes));
    let file_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    read(beside(path, name)).or_else(|error| match read(beside(path, file_name)) {
        Err(_) if error.kind() == ErrorKind::Io => {
            let message = format!("its {what} {name:?} is missing; keep that where the map says, or beside it");
            Err(Error::invalid(message).with_source_of(&error).in_file(path))
        }
        other => other.map_err(|_| error),
    })
}

/// The first frame of an image that the file at `path` names.
fn named_image(name: &str, path: &Path, reading: &Reading<'_>) -> Result<Sprite> {
    let (path, bytes) = named_file("image", name, path, reading)?;
    Ok(reading.image(&bytes, &path)?.frames()[0].clone())
}

/// The warning that stands for a failure to read the art of a hidden layer, which artists use for sketches and notes.
fn excuse_hidden(layer: &TileLayer, error: Error) -> Result<String> {
    if layer.is_visible || error.kind() == ErrorKind::Limit {
        return Err(error);
    }
    Ok(format!("the hidden layer {:?} has no picture: {error}", layer.name))
}

/// Counts a picture that is about to be made for a tile.
fn hold_art(width: u32, height: u32, reading: &Reading<'_>) -> Result<()> {
    check_frames(width.into(), height.into(), 1)?;
    reading.hold(u64::from(width) * u64::from(height) * BYTES_PER_PIXEL + TILE_BYTES)
}

/// Puts a tile on a layer, and counts the memory that this takes.
fn place(layer: &mut TileLayer, square: Square, tile: Tile, reading: &Reading<'_>) -> Result<()> {
    let chunks = layer.chunks.count();
    layer.insert(square, tile);
    if layer.chunks.count() > chunks { reading.hold(CHUNK_BYTES) } else { Ok(()) }
}

/// What a tile or a layer says of itself, by the names that makers of maps usually choose.
fn solidity(class: &str, properties: &Properties) -> Option<Solidity> {
    let is_called =
        |name: &str, names: &[&str]| names.contains(&name.to_lowercase().replace(['_', '-', ' '], "").as_str());
    let says = |names: &[&str]| {
        let property = properties.iter().find(|(name, _)| is_called(name, names));
        property
            .map(|(_, value)| value.is_on() && value.to_string() != "false")
            .or(is_called(class, names).then_some(true))
    };
    if says(&["oneway"]) == Some(true) {
        return Some(Solidity::OneWay);
    }
    says(&["solid", "collides"]).map(|is_solid| if is_solid { Solidity::Solid } else { Solidity::Open })
}

/// Adds a value of JSON as properties, with a dot before the name of each part of it.
fn add_property(name: &str, value: &Value, properties: &mut Properties) {
    let own = match value {
        Value::Null => return,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => number.as_f64().unwrap_or_default().into(),
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => {
            return items
                .iter()
                .enumerate()
                .for_each(|(index, item)| add_property(&format!("{name}.{index}"), item, properties));
        }
        Value::Object(members) => {
            return members.iter().for_each(|(key, member)| add_property(&format!("{name}.{key}"), member, properties));
        }
    };
    properties.insert(name.into(), own);
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
