//! Objects, and the templates that they may be made from.

use std::path::PathBuf;
use std::rc::Rc;

use flipcell_core::error::Result;
use flipcell_core::geom::{Affine, Bounds, Vec2, vec2};
use flipcell_core::map::{Object, Properties};
use flipcell_core::time::Time;
use serde_json::Value;

use super::MapReader;
use super::appearance::NO_TINT;
use super::tileset::Tilesets;
use super::values::{class, pair, properties};
use crate::import::json::{items, number, whole};
use crate::import::map::{document, named_file, text};

/// What each property or corner of an object takes, roughly. A template's are copied for every use of it.
const PART_BYTES: u64 = 128;

pub struct Template {
    path: PathBuf,
    fields: Value,
}

/// The corners of a polygon or a line, from the object's position.
fn corners(object: &Value) -> Vec<Vec2> {
    items(&object["polygon"]).iter().chain(items(&object["polyline"])).map(|point| pair(point, "x", "y", 0.0)).collect()
}

/// The upright box around an object that is no tile.
pub fn outline(object: &Value) -> Bounds {
    let mut corners = corners(object);
    if corners.is_empty() {
        let size = pair(object, "width", "height", 0.0);
        corners = vec![Vec2::ZERO, vec2(size.x, 0.0), size, vec2(0.0, size.y)];
    }
    let map =
        Affine { origin: pair(object, "x", "y", 0.0), ..Affine::rotate(number(&object["rotation"]).unwrap_or(0.0)) };
    Bounds::around(corners.into_iter().map(|corner| map.apply(corner)))
}

impl MapReader<'_> {
    fn template(&mut self, name: &str) -> Result<Rc<Template>> {
        if let Some(known) = self.templates.get(name) {
            return Ok(known.clone());
        }
        let (path, bytes) = named_file("template", name, self.path, self.library.reading)?;
        let fields = document(&bytes).map_err(|error| error.in_file(&path))?;
        Ok(self.templates.entry(name.into()).or_insert(Rc::new(Template { path, fields })).clone())
    }

    pub(super) fn object(&mut self, own: &Value, layer: &str, offset: Vec2) -> Result<Object> {
        let template = own["template"].as_str().map(|name| self.template(name)).transpose()?;
        let inherited = template.as_ref().map_or(&Value::Null, |template| &template.fields["object"]);
        let holder = |key: &str| if own[key].is_null() { inherited } else { own };
        let field = |key: &str| &holder(key)[key];

        let tile_of = |number: u32, tilesets: &Tilesets<'_>| {
            tilesets.tile(number, NO_TINT, &self.library).map(|(tile, tileset)| (tile, tileset.alignment()))
        };
        let tile = match (whole(&own["gid"]), whole(&inherited["gid"]).zip(template.as_ref())) {
            (Some(number @ 1..), _) => Some(tile_of(number, &self.tilesets)?),
            (_, Some((number @ 1.., template))) => Some(tile_of(
                number,
                &Tilesets::new(std::slice::from_ref(&template.fields["tileset"]), &template.path),
            )?),
            _ => None,
        };
        let (tile, alignment) = tile.unzip();

        let position = pair(own, "x", "y", 0.0) + offset;
        let art_size = tile.as_ref().and_then(|tile| tile.sprite(Time::ZERO)).map(|art| art.size()).unwrap_or_default();
        let size = vec2(number(field("width")).unwrap_or(art_size.x), number(field("height")).unwrap_or(art_size.y));
        let alignment = alignment.unwrap_or_default();
        let corner = position - vec2(size.x * alignment.x, size.y * alignment.y);
        let outline = Some(corners(own)).filter(|corners| !corners.is_empty()).unwrap_or_else(|| corners(inherited));
        let points: Vec<Vec2> = outline.into_iter().map(|corner| position + corner).collect();

        let mut all: Properties = tile.as_ref().map(|tile| tile.properties().clone()).unwrap_or_default();
        if let Some(words) = field("text")["text"].as_str() {
            all.insert("text".into(), words.into());
        }
        all.extend(properties(inherited).into_iter().chain(properties(own)));
        let text_bytes: usize = all.iter().map(|(name, value)| name.len() + value.to_string().len()).sum();
        self.library.reading.hold((all.len() + points.len()) as u64 * PART_BYTES + text_bytes as u64)?;
        Ok(Object {
            id: whole(&own["id"]).map(|id| id.to_string()).unwrap_or_default(),
            name: text(field("name")).into(),
            class: class(own)
                .or(class(inherited))
                .or(tile.as_ref().map(|tile| tile.class()))
                .unwrap_or_default()
                .into(),
            layer: layer.into(),
            position,
            bounds: if points.is_empty() {
                Bounds::new(corner, corner + size)
            } else {
                Bounds::around(points.iter().copied())
            },
            rotation: number(field("rotation")).unwrap_or(0.0),
            points,
            tile,
            properties: all,
        })
    }
}
