//! What the readers of JSON share.

use std::path::Path;

use flipcell_core::animation::Sheet;
use flipcell_core::encoding;
use flipcell_core::error::{Error, ErrorKind, Result};
use flipcell_core::limits;
use serde_json::Value;

use super::{Reading, undecodable};

/// Each value takes many times the memory of its text.
const MOST_VALUES: u64 = 12_000_000;

#[cfg_attr(not(feature = "json"), allow(unused_variables))]
pub fn read(bytes: &[u8], path: &Path, reading: &Reading<'_>) -> Result<Sheet> {
    let text = encoding::decode(bytes).text;
    let text = encoding::without_mark(&text);
    let json = parse(text, "JSON")?;
    if json["flipcell"] == "frames" {
        let message =
            "these are baked frames, which are for a player of your own; open the file that they were made from";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    #[cfg(feature = "text-art")]
    if let Some(sheet) = super::text::json(&json, reading) {
        return sheet;
    }
    if json["frames"].is_object() || json["frames"].is_array() || json["textures"].is_array() {
        #[cfg(feature = "json")]
        return super::atlas::json::read(text, &json, path, reading);
        #[cfg(not(feature = "json"))]
        return Err(super::needs_feature("json"));
    }
    #[cfg(feature = "json")]
    if super::pet::is_manifest(&json, path) {
        return super::pet::read(&json, path, reading);
    }
    let is_of_ldtk = ["levels", "layerInstances"].iter().any(|key| json[key].is_array());
    if is_of_ldtk || json["tilewidth"].is_number() || json["type"] == "template" {
        #[cfg(feature = "maps")]
        return super::map::picture::of(&json, path, reading);
        #[cfg(not(feature = "maps"))]
        return Err(super::needs_feature("maps"));
    }
    let message = if json["stdout"].is_array() {
        "it is an asciicast of version 1; convert it, as in: asciinema convert old.json new.cast"
    } else {
        "it is JSON of an unknown kind, with no \"frames\"; export a JSON sheet from Aseprite or TexturePacker"
    };
    Err(Error::new(ErrorKind::Unsupported, message))
}

pub fn parse(text: &str, kind: &str) -> Result<Value> {
    let values = text.bytes().filter(|byte| b",[{".contains(byte)).count();
    limits::check(values as u64, MOST_VALUES, "values in the JSON")?;
    serde_json::from_str(text).map_err(|error| undecodable(kind, error))
}

/// The items of a list. Anything else has none.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A number, in quotes or not.
pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|number: &f64| number.is_finite())
}

pub fn positive(value: &Value) -> Option<f64> {
    number(value).filter(|&number| number > 0.0)
}

pub fn whole(value: &Value) -> Option<u32> {
    number(value).filter(|&number| number >= 0.0).map(|number| number.round() as u32)
}
