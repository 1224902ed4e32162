//! JSON sheets, as Aseprite and TexturePacker write them.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Importer, check_frames};
use crate::animation::{Playback, Sheet};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::geom::{Vec2, vec2};
use crate::limits;
use crate::sprite::Sprite;
use crate::time::millis;

pub fn read(json: &Value, path: &Path, importer: &Importer) -> Result<Sheet> {
    // Phaser's form keeps the frames and the image's name in a list of textures.
    let page = if json["frames"].is_null() { &json["textures"][0] } else { json };
    let entries: Vec<(&str, &Value)> = match &page["frames"] {
        Value::Object(frames) => frames.iter().map(|(name, frame)| (name.as_str(), frame)).collect(),
        Value::Array(frames) => {
            frames.iter().map(|frame| (frame["filename"].as_str().unwrap_or_default(), frame)).collect()
        }
        _ => return Err(Error::invalid("it has no \"frames\"; export a JSON sheet from Aseprite or TexturePacker")),
    };
    limits::check(entries.len() as u64, limits::FRAMES, "frames")?;
    let image = image(json["meta"]["image"].as_str().or(page["image"].as_str()), path, importer)?;

    let mut places = Vec::new();
    let mut bytes = 0;
    for (index, (name, entry)) in entries.iter().enumerate() {
        let place = Place::of(entry, &image).ok_or_else(|| {
            let size = format!("{}x{}", image.width(), image.height());
            Error::invalid(format!(
                "frame {index} {name:?} has no rectangle inside the {size} image; export the sheet again"
            ))
        })?;
        let [width, height] = place.whole.map(u64::from);
        check_frames(width, height, 1)?;
        bytes += width * height * 4;
        limits::check(bytes, limits::DECODED_BYTES, "decoded bytes")?;
        places.push(place);
    }
    let frames = places.iter().zip(&entries).enumerate().map(|(index, (place, (_, entry)))| {
        let sprite = place.restore(&image);
        let pivot = slice_pivot(&json["meta"]["slices"], index).or_else(|| frame_pivot(entry, sprite.size()));
        let delay = millis(whole(&entry["duration"]).filter(|&delay| delay > 0).unwrap_or(100).into());
        (if let Some(pivot) = pivot { sprite.with_pivot(pivot) } else { sprite }, delay)
    });
    let sheet = add_tags(Sheet::timed(frames), &json["meta"]["frameTags"])?;

    json["animations"].as_object().into_iter().flatten().try_fold(sheet, |sheet, (name, members)| {
        let index = |member: &Value| entries.iter().position(|&(known, _)| Some(known) == member.as_str());
        // A sheet packed on several pages names frames that are on the others.
        let clip = sheet.select(members.as_array().into_iter().flatten().filter_map(index));
        if clip.frames().is_empty() { Ok(sheet) } else { sheet.with_clip(name, clip) }
    })
}

/// The sheet's image: the one that it names, or one of that name beside it, or the PNG of its own name.
fn image(named: Option<&str>, path: &Path, importer: &Importer) -> Result<Sprite> {
    let (folder, named) = (path.parent().unwrap_or(Path::new("")), named.map(|name| name.replace('\\', "/")));
    let beside =
        named.iter().flat_map(|name| [folder.join(name), folder.join(name.rsplit('/').next().unwrap_or(name))]);
    let places: Vec<PathBuf> = beside.chain([path.with_extension("png")]).filter(|place| place != path).collect();
    let found = places.iter().find_map(|place| Some((place, importer.bytes(place, limits::DECODED_BYTES).ok()?)));
    let Some((place, bytes)) = found.filter(|(place, _)| super::files::ending(place) != "json") else {
        let wanted = places.first().map_or(String::new(), |place| place.display().to_string());
        return Err(Error::invalid(format!("its image {wanted:?} is missing; keep the image beside the JSON file")));
    };
    let sheet = importer.decode(&bytes, &place.with_extension("png")).map_err(|error| error.in_file(place))?;
    sheet.frames().first().cloned().ok_or_else(|| Error::invalid("the image is empty").in_file(place))
}

/// A whole number, however it is written.
fn whole(value: &Value) -> Option<u32> {
    value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok())
        .filter(|&number| number >= 0.0)
        .map(|n| n.round() as u32)
}

fn pair(value: &Value, keys: [&str; 2]) -> Option<[u32; 2]> {
    Some([whole(&value[keys[0]])?, whole(&value[keys[1]])?])
}

fn point(value: &Value) -> Option<Vec2> {
    Some(vec2(value["x"].as_f64()?, value["y"].as_f64()?))
}

/// Where a frame is in the image, and where that goes in the frame as it was before trimming.
struct Place {
    corner: [u32; 2],
    size: [u32; 2],
    rotated: bool,
    offset: [u32; 2],
    whole: [u32; 2],
}

impl Place {
    fn of(entry: &Value, image: &Sprite) -> Option<Self> {
        let (corner, size) = (pair(&entry["frame"], ["x", "y"])?, pair(&entry["frame"], ["w", "h"])?);
        let rotated = entry["rotated"] == true;
        let [across, down] = if rotated { [size[1], size[0]] } else { size };
        let fits = corner[0].checked_add(across)? <= image.width() && corner[1].checked_add(down)? <= image.height();
        let offset = pair(&entry["spriteSourceSize"], ["x", "y"]).unwrap_or_default();
        fits.then(|| Self {
            corner,
            size,
            rotated,
            offset,
            whole: pair(&entry["sourceSize"], ["w", "h"]).unwrap_or(size),
        })
    }

    fn restore(&self, image: &Sprite) -> Sprite {
        let ([left, top], [width, height]) = (self.corner, self.size);
        Sprite::from_fn(self.whole[0], self.whole[1], |x, y| {
            match (x.wrapping_sub(self.offset[0]), y.wrapping_sub(self.offset[1])) {
                (x, y) if x >= width || y >= height => Color::TRANSPARENT,
                (x, y) if self.rotated => image.pixel(left + height - 1 - y, top + x),
                (x, y) => image.pixel(left + x, top + y),
            }
        })
    }
}

fn frame_pivot(entry: &Value, size: Vec2) -> Option<Vec2> {
    point(&entry["pivot"]).or_else(|| point(&entry["anchor"])).map(|share| vec2(share.x * size.x, share.y * size.y))
}

fn slice_pivot(slices: &Value, frame: usize) -> Option<Vec2> {
    slices.as_array()?.iter().find_map(|slice| {
        let keys = slice["keys"].as_array()?;
        let key = keys.iter().rfind(|key| whole(&key["frame"]).unwrap_or(0) as usize <= frame).or(keys.first())?;
        Some(point(&key["bounds"])? + point(&key["pivot"])?)
    })
}

fn add_tags(sheet: Sheet, tags: &Value) -> Result<Sheet> {
    tags.as_array().into_iter().flatten().try_fold(sheet, |sheet, tag| {
        let name = tag["name"].as_str().unwrap_or_default();
        let range = pair(tag, ["from", "to"]).filter(|&[from, to]| from <= to && (to as usize) < sheet.frames().len());
        let [from, to] = range
            .ok_or_else(|| Error::invalid(format!("tag {name:?} is outside the frames; export the sheet again")))?;
        let playback: Playback = tag["direction"].as_str().unwrap_or("forward").parse()?;
        let playback = whole(&tag["repeat"]).filter(|&times| times > 0).map_or(playback, |times| playback.times(times));
        let clip = sheet.select(from as usize..=to as usize).playback(playback);
        sheet.with_clip(name, clip)
    })
}
