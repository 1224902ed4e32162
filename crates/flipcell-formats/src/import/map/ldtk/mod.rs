//! Projects of LDtk.

mod layers;

use std::path::Path;

use flipcell_core::color::Color;
use flipcell_core::error::{Error, Result};
use flipcell_core::geom::{Bounds, Vec2, vec2};
use flipcell_core::limits;
use flipcell_core::map::{Object, Properties, TileMap};
use serde_json::Value;

use super::{Opened, add_property, document, named_file, text};
use crate::import::json::{items, number, positive};
use crate::import::{Reading, damaged};
use layers::Layers;

const KIND: &str = "LDtk project";
/// The grid of a project that gives none.
const USUAL_GRID: f64 = 16.0;

/// Reads the level with a name or a number, or else the first.
pub fn read_project(project: &Value, wanted: Option<&str>, path: &Path, reading: &Reading<'_>) -> Result<Opened> {
    let of_worlds = items(&project["worlds"]).iter().flat_map(|world| items(&world["levels"]));
    let levels: Vec<&Value> = items(&project["levels"]).iter().chain(of_worlds).collect();
    let level = match wanted {
        None => levels.first().ok_or_else(|| Error::invalid("the project has no levels; add one in LDtk"))?,
        Some(wanted) => {
            let named = levels.iter().find(|level| level["identifier"] == wanted || level["iid"] == wanted);
            let names = levels.iter().map(|level| text(&level["identifier"]));
            named
                .or_else(|| levels.get(wanted.parse::<usize>().ok()?))
                .ok_or_else(|| Error::unknown("level", wanted, names))?
        }
    };
    let Some(name) = level["externalRelPath"].as_str().filter(|_| !level["layerInstances"].is_array()) else {
        return read_level(level, project, path, reading);
    };
    let (own_path, bytes) = named_file("level", name, path, reading)?;
    read_level(&document(&bytes).map_err(|error| error.in_file(own_path))?, project, path, reading)
}

/// A level in a file of its own needs its project, which LDtk keeps beside the folder of the same name.
pub fn read_lone_level(level: &Value, path: &Path, reading: &Reading<'_>) -> Result<Opened> {
    let mut project_path = path.parent().unwrap_or(Path::new("")).as_os_str().to_owned();
    project_path.push(".ldtk");
    let project_path = Path::new(&project_path);
    let bytes = reading.bytes(project_path, limits::DECODED_BYTES).map_err(|error| {
        let name = text(&level["identifier"]);
        Error::invalid(format!("it is one level of LDtk; open its project, and ask for the level {name:?}"))
            .with_source_of(&error)
    })?;
    read_level(level, &document(&bytes).map_err(|error| error.in_file(project_path))?, project_path, reading)
}

fn read_level(level: &Value, project: &Value, path: &Path, reading: &Reading<'_>) -> Result<Opened> {
    let (Some(width), Some(height)) = (positive(&level["pxWid"]), positive(&level["pxHei"])) else {
        return Err(damaged(KIND, "a level has no size"));
    };
    let instances = items(&level["layerInstances"]);
    // Walking goes by the grid that says what is solid.
    let int_grid = instances.iter().find(|layer| layer["__type"] == "IntGrid");
    let grid = int_grid.and_then(|layer| positive(&layer["__gridSize"])).or(positive(&project["defaultGridSize"]));
    let grid = grid.unwrap_or(USUAL_GRID);

    let mut layers = Layers::new(project, path, reading);
    layers.add_backdrop(level)?;
    let mut objects = Vec::new();
    // The file lists them from the top down.
    for instance in instances.iter().rev() {
        layers.add(instance, vec2(width, height))?;
        objects.extend(items(&instance["entityInstances"]).iter().map(|entity| object(entity, instance)));
    }

    let mut map = TileMap::new(0, 0, (grid, grid));
    map.bounds = Bounds::new(Vec2::ZERO, (width, height));
    map.layers = layers.made.into_iter().map(Into::into).collect();
    map.objects = objects.into();
    map.properties = fields(level);
    map.background = color(&level["__bgColor"]).unwrap_or(Color::TRANSPARENT);
    Ok(Opened { picture: map.bounds, map, warnings: layers.warnings })
}

/// A list of two numbers.
fn point(value: &Value) -> Vec2 {
    vec2(number(&value[0]).unwrap_or(0.0), number(&value[1]).unwrap_or(0.0))
}

fn pair(thing: &Value, x: &str, y: &str) -> Vec2 {
    vec2(number(&thing[x]).unwrap_or(0.0), number(&thing[y]).unwrap_or(0.0))
}

fn offset(layer: &Value) -> Vec2 {
    pair(layer, "__pxTotalOffsetX", "__pxTotalOffsetY")
}

fn color(value: &Value) -> Option<Color> {
    value.as_str()?.parse().ok()
}

fn fields(thing: &Value) -> Properties {
    let mut properties = Properties::new();
    for field in items(&thing["fieldInstances"]) {
        let name = text(&field["__identifier"]);
        match color(&field["__value"]).filter(|_| field["__type"] == "Color") {
            Some(color) => _ = properties.insert(name.into(), color.into()),
            None => add_property(name, &field["__value"], &mut properties),
        }
    }
    properties
}

fn object(entity: &Value, layer: &Value) -> Object {
    let position = point(&entity["px"]) + offset(layer);
    let size = pair(entity, "width", "height");
    let pivot = point(&entity["__pivot"]);
    let corner = position - vec2(size.x * pivot.x, size.y * pivot.y);
    let class = text(&entity["__identifier"]);
    Object {
        id: text(&entity["iid"]).into(),
        name: class.into(),
        class: class.into(),
        layer: text(&layer["__identifier"]).into(),
        position,
        bounds: Bounds::new(corner, corner + size),
        properties: fields(entity),
        ..Object::default()
    }
}
