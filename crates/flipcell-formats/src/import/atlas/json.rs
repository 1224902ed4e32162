//! JSON sheets, as Aseprite and TexturePacker write them.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use flipcell_core::animation::Sheet;
use flipcell_core::encoding::decode_text;
use flipcell_core::error::Result;
use flipcell_core::geom::{Vec2, vec2};
use flipcell_core::limits;
use flipcell_core::time::millis;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::place::AtlasRegion;
use super::{Atlas, AtlasFrame, tags};
use crate::import::json::{self, items, whole};
use crate::import::{Reading, USUAL_DELAY, undecodable};

pub fn read(text: &str, json: &Value, path: &Path, reading: &Reading<'_>) -> Result<Sheet> {
    let mut atlas = Atlas::default();
    add_pages(&mut atlas, text, json, path, reading)?;
    // PixiJS has a file for each page, and each names the others.
    for name in items(&json["meta"]["related_multi_packs"]).iter().filter_map(Value::as_str) {
        let other_path = path.with_file_name(name);
        let added = reading.bytes(&other_path, limits::DECODED_BYTES).and_then(|bytes| {
            let text = decode_text(&bytes);
            add_pages(&mut atlas, &text, &json::parse(&text, "JSON")?, &other_path, reading)
        });
        if let Err(error) = added {
            atlas.warnings.push(format!("the frames of another page are left out: {}", error.in_file(other_path)));
        }
    }

    let tags = items(&json["meta"]["frameTags"]);
    let animations = json["animations"].as_object().filter(|animations| !animations.is_empty());
    if tags.is_empty() && animations.is_none() {
        return Ok(atlas.sheet_by_names());
    }
    let sheet = tags::add(atlas.sheet(), tags, &atlas.names)?;
    match animations {
        Some(animations) => add_animations(sheet, animations, &atlas.names),
        None => Ok(sheet),
    }
}

fn add_pages(atlas: &mut Atlas, text: &str, json: &Value, path: &Path, reading: &Reading<'_>) -> Result<()> {
    // Phaser's form keeps the frames and the image's name in a list of textures.
    let pages = if json["frames"].is_null() { items(&json["textures"]) } else { std::slice::from_ref(json) };
    let meta = &json["meta"];
    for page in pages {
        let mut entries: Vec<AtlasFrame> = match &page["frames"] {
            Value::Object(_) if json["frames"].is_object() => every_frame(text)?,
            Value::Object(table) => table.iter().map(|(name, frame)| entry(name, frame)).collect(),
            list => items(list).iter().map(|frame| entry(frame["filename"].as_str().unwrap_or(""), frame)).collect(),
        };
        let pivots = slice_pivots(&meta["slices"]);
        for (number, entry) in (0..).zip(&mut entries) {
            let latest = pivots.range(..=number).next_back().or(pivots.first_key_value());
            entry.pivot = latest.map(|(_, &pivot)| pivot).or(entry.pivot);
        }
        atlas.add_page(page["image"].as_str().or(meta["image"].as_str()), entries, path, reading)?;
    }
    Ok(())
}

/// The table of frames, read again from the text. Aseprite may give many the same key, and a `Value` keeps only one.
fn every_frame(text: &str) -> Result<Vec<AtlasFrame>> {
    struct Frames;

    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<AtlasFrame>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a table of frames")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Vec<AtlasFrame>, A::Error> {
            let mut entries = Vec::new();
            while let Some((name, frame)) = table.next_entry::<String, Value>()? {
                entries.push(entry(&name, &frame));
            }
            Ok(entries)
        }
    }

    let fault = |error| undecodable("JSON", error);
    let parts: BTreeMap<String, &RawValue> = serde_json::from_str(text).map_err(fault)?;
    parts["frames"].deserialize_map(Frames).map_err(fault)
}

fn entry(name: &str, frame: &Value) -> AtlasFrame {
    let place = place(frame);
    // TexturePacker's pivot is a share of the frame's size.
    let share = point(&frame["pivot"]).or_else(|| point(&frame["anchor"]));
    let pivot = share
        .zip(place)
        .map(|(share, place)| vec2(share.x * f64::from(place.source_width), share.y * f64::from(place.source_height)));
    let delay = match whole(&frame["duration"]) {
        None | Some(0) => USUAL_DELAY,
        Some(milliseconds) => millis(milliseconds.into()),
    };
    AtlasFrame { name: name.into(), place, delay, pivot }
}

fn place(frame: &Value) -> Option<AtlasRegion> {
    let (left, top) = pair(&frame["frame"], "x", "y")?;
    let (padded_width, padded_height) = pair(&frame["frame"], "w", "h")?;
    // Aseprite's inner padding makes the rectangle larger than the picture in it, by as much on every side.
    let padding = match pair(&frame["spriteSourceSize"], "w", "h") {
        Some((width @ 1.., height @ 1..)) if padded_width.checked_sub(width) == padded_height.checked_sub(height) => {
            padded_width.saturating_sub(width) / 2
        }
        _ => 0,
    };
    let width = padded_width - 2 * padding;
    let height = padded_height - 2 * padding;
    let (trimmed_left, trimmed_top) = pair(&frame["spriteSourceSize"], "x", "y").unwrap_or_default();
    let (source_width, source_height) = pair(&frame["sourceSize"], "w", "h").unwrap_or((width, height));
    Some(AtlasRegion {
        left: left.saturating_add(padding),
        top: top.saturating_add(padding),
        width,
        height,
        is_rotated: frame["rotated"] == true,
        trimmed_left,
        trimmed_top,
        source_width,
        source_height,
    })
}

/// Aseprite's pivots, by the frame from which each holds: those of the first slice that has any.
fn slice_pivots(slices: &Value) -> BTreeMap<u32, Vec2> {
    let keyed = |key: &Value| Some((whole(&key["frame"]).unwrap_or(0), point(&key["bounds"])? + point(&key["pivot"])?));
    let mut each = items(slices).iter().map(|slice| items(&slice["keys"]).iter().filter_map(keyed).collect());
    each.find(|pivots: &BTreeMap<u32, Vec2>| !pivots.is_empty()).unwrap_or_default()
}

/// TexturePacker's clips, which list frames by name.
fn add_animations(mut sheet: Sheet, animations: &serde_json::Map<String, Value>, names: &[String]) -> Result<Sheet> {
    // In reverse, so that the first of a name is the one that stays.
    let numbers: BTreeMap<&str, usize> =
        names.iter().enumerate().rev().map(|(number, name)| (&**name, number)).collect();
    limits::check(animations.len() as u64, tags::MOST_CLIPS, "clips")?;
    for (name, members) in animations {
        let members = items(members);
        let clip = sheet.select(members.iter().filter_map(|member| numbers.get(member.as_str()?).copied()));
        if clip.frames().len() < members.len() {
            sheet.warnings.push(format!("clip {name:?} names frames that are not in the sheet; export it again"));
        }
        if !clip.frames().is_empty() {
            sheet = sheet.with_clip(name, clip)?;
        }
    }
    Ok(sheet)
}

fn pair(value: &Value, first: &str, second: &str) -> Option<(u32, u32)> {
    Some((whole(&value[first])?, whole(&value[second])?))
}

fn point(value: &Value) -> Option<Vec2> {
    Some(vec2(value["x"].as_f64()?, value["y"].as_f64()?))
}
