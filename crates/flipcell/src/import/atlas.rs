//! JSON sheets, as Aseprite and TexturePacker write them.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{BYTES_PER_PIXEL, Importer, USUAL_DELAY, check_frames, files};
use crate::animation::{Playback, Sheet};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::geom::{Vec2, vec2};
use crate::limits;
use crate::sprite::Sprite;
use crate::time::millis;

/// What the file says of one frame.
struct Entry<'a> {
    name: &'a str,
    json: &'a Value,
}

pub fn read(json: &Value, path: &Path, importer: &Importer) -> Result<Sheet> {
    // Phaser's form keeps the frames and the image's name in a list of textures.
    let page = if json["frames"].is_null() { &json["textures"][0] } else { json };
    let meta = &json["meta"];
    let entries = entries(&page["frames"])?;
    limits::check(entries.len() as u64, limits::FRAMES, "frames")?;
    let image = image(meta["image"].as_str().or(page["image"].as_str()), path, importer)?;
    let places = places(&entries, &image)?;

    let mut frames = Vec::new();
    for (index, (entry, place)) in entries.iter().zip(places).enumerate() {
        let mut sprite = place.restore(&image);
        if let Some(pivot) = slice_pivot(&meta["slices"], index).or_else(|| frame_pivot(entry.json, sprite.size())) {
            sprite = sprite.with_pivot(pivot);
        }
        let delay = match whole(&entry.json["duration"]) {
            None | Some(0) => USUAL_DELAY,
            Some(milliseconds) => millis(milliseconds.into()),
        };
        frames.push((sprite, delay));
    }
    let sheet = add_tags(Sheet::timed(frames), &meta["frameTags"])?;
    add_animations(sheet, &json["animations"], &entries)
}

/// The frames are either a table by name, or a list.
fn entries(frames: &Value) -> Result<Vec<Entry<'_>>> {
    match frames {
        Value::Object(table) => Ok(table.iter().map(|(name, json)| Entry { name, json }).collect()),
        Value::Array(list) => {
            Ok(list.iter().map(|json| Entry { name: json["filename"].as_str().unwrap_or_default(), json }).collect())
        }
        _ => Err(Error::invalid("it has no \"frames\"; export a JSON sheet from Aseprite or TexturePacker")),
    }
}

fn image(name: Option<&str>, json_path: &Path, importer: &Importer) -> Result<Sprite> {
    let paths = image_paths(name, json_path);
    let wanted = paths.first().map(|path| path.display().to_string()).unwrap_or_default();
    let mut missing = Error::invalid(format!("its image {wanted:?} is missing; keep the image beside the JSON file"));
    for (index, path) in paths.iter().enumerate() {
        match importer.bytes(path, limits::DECODED_BYTES) {
            // Another sheet is no image.
            Ok(_) if files::ending(path) == "json" => break,
            Ok(bytes) => {
                let sheet =
                    importer.decode(&bytes, &path.with_extension("png")).map_err(|error| error.in_file(path))?;
                let first = sheet.frames().first().cloned();
                return first.ok_or_else(|| Error::invalid("the image is empty").in_file(path));
            }
            Err(error) if index == 0 => missing = missing.with_source_of(&error),
            Err(_) => {}
        }
    }
    Err(missing)
}

/// Where the image may be: where the sheet says, or beside the sheet under that name, or under the sheet's own.
fn image_paths(name: Option<&str>, json_path: &Path) -> Vec<PathBuf> {
    let folder = json_path.parent().unwrap_or(Path::new(""));
    let mut paths = Vec::new();
    if let Some(name) = name {
        let name = name.replace('\\', "/");
        let file_name = name.rsplit('/').next().unwrap_or(&name);
        paths.push(folder.join(&name));
        paths.push(folder.join(file_name));
    }
    paths.push(json_path.with_extension("png"));
    paths.retain(|path| path != json_path);
    paths
}

/// Checks every frame against the image and the limits, before any is cut out.
fn places(entries: &[Entry<'_>], image: &Sprite) -> Result<Vec<Place>> {
    let mut places = Vec::new();
    let mut bytes = 0;
    for (index, Entry { name, json }) in entries.iter().enumerate() {
        let Some(place) = Place::of(json).filter(|place| place.is_inside(image)) else {
            let size = format!("{}x{}", image.width(), image.height());
            return Err(Error::invalid(format!(
                "frame {index} {name:?} has no rectangle inside the {size} image; export the sheet again"
            )));
        };
        let width = u64::from(place.source_width);
        let height = u64::from(place.source_height);
        check_frames(width, height, 1)?;
        bytes += width * height * BYTES_PER_PIXEL;
        limits::check(bytes, limits::DECODED_BYTES, "decoded bytes")?;
        places.push(place);
    }
    Ok(places)
}

/// Where a frame is in the image, and where that goes in the frame as it was before trimming.
struct Place {
    left: u32,
    top: u32,
    width: u32,
    height: u32,
    /// It lies in the image a quarter turn clockwise. Its width and height are those before the turn.
    is_rotated: bool,
    trimmed_left: u32,
    trimmed_top: u32,
    source_width: u32,
    source_height: u32,
}

impl Place {
    fn of(entry: &Value) -> Option<Self> {
        let (left, top) = pair(&entry["frame"], "x", "y")?;
        let (width, height) = pair(&entry["frame"], "w", "h")?;
        let (trimmed_left, trimmed_top) = pair(&entry["spriteSourceSize"], "x", "y").unwrap_or_default();
        let (source_width, source_height) = pair(&entry["sourceSize"], "w", "h").unwrap_or((width, height));
        let is_rotated = entry["rotated"] == true;
        Some(Self { left, top, width, height, is_rotated, trimmed_left, trimmed_top, source_width, source_height })
    }

    fn is_inside(&self, image: &Sprite) -> bool {
        let across = if self.is_rotated { self.height } else { self.width };
        let down = if self.is_rotated { self.width } else { self.height };
        self.left.saturating_add(across) <= image.width() && self.top.saturating_add(down) <= image.height()
    }

    fn restore(&self, image: &Sprite) -> Sprite {
        Sprite::from_fn(self.source_width, self.source_height, |x, y| {
            // What was trimmed above and to the left wraps round, and so is outside too.
            let x = x.wrapping_sub(self.trimmed_left);
            let y = y.wrapping_sub(self.trimmed_top);
            if x >= self.width || y >= self.height {
                Color::TRANSPARENT
            } else if self.is_rotated {
                image.pixel(self.left + self.height - 1 - y, self.top + x)
            } else {
                image.pixel(self.left + x, self.top + y)
            }
        })
    }
}

/// TexturePacker's pivot, which is a share of the frame's size.
fn frame_pivot(entry: &Value, size: Vec2) -> Option<Vec2> {
    let share = point(&entry["pivot"]).or_else(|| point(&entry["anchor"]))?;
    Some(vec2(share.x * size.x, share.y * size.y))
}

/// Aseprite's pivot: that of the first slice that has one at this frame.
fn slice_pivot(slices: &Value, frame: usize) -> Option<Vec2> {
    items(slices).iter().find_map(|slice| {
        let keys = items(&slice["keys"]);
        let has_begun = |key: &&Value| whole(&key["frame"]).unwrap_or(0) as usize <= frame;
        let key = keys.iter().rfind(has_begun).or(keys.first())?;
        Some(point(&key["bounds"])? + point(&key["pivot"])?)
    })
}

/// Aseprite's clips, which are ranges of frames.
fn add_tags(mut sheet: Sheet, tags: &Value) -> Result<Sheet> {
    for tag in items(tags) {
        let name = tag["name"].as_str().unwrap_or_default();
        let frames = match pair(tag, "from", "to") {
            Some((from, to)) if from <= to && (to as usize) < sheet.frames().len() => from as usize..=to as usize,
            _ => return Err(Error::invalid(format!("tag {name:?} is outside the frames; export the sheet again"))),
        };
        let mut playback: Playback = tag["direction"].as_str().unwrap_or("forward").parse()?;
        if let Some(times @ 1..) = whole(&tag["repeat"]) {
            playback = playback.times(times);
        }
        let clip = sheet.select(frames).playback(playback);
        sheet = sheet.with_clip(name, clip)?;
    }
    Ok(sheet)
}

/// TexturePacker's clips, which list frames by name.
fn add_animations(mut sheet: Sheet, animations: &Value, entries: &[Entry<'_>]) -> Result<Sheet> {
    let Some(animations) = animations.as_object() else {
        return Ok(sheet);
    };
    let index_of = |member: &Value| entries.iter().position(|entry| Some(entry.name) == member.as_str());
    for (name, members) in animations {
        // A sheet packed on several pages names frames that are on the others.
        let clip = sheet.select(items(members).iter().filter_map(index_of));
        if !clip.frames().is_empty() {
            sheet = sheet.with_clip(name, clip)?;
        }
    }
    Ok(sheet)
}

/// The items of a list. Anything else has none.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A whole number, however it is written.
fn whole(value: &Value) -> Option<u32> {
    let number: f64 = match value {
        Value::String(text) => text.trim().parse().ok()?,
        _ => value.as_f64()?,
    };
    (number >= 0.0).then_some(number.round() as u32)
}

fn pair(value: &Value, first: &str, second: &str) -> Option<(u32, u32)> {
    Some((whole(&value[first])?, whole(&value[second])?))
}

fn point(value: &Value) -> Option<Vec2> {
    Some(vec2(value["x"].as_f64()?, value["y"].as_f64()?))
}
