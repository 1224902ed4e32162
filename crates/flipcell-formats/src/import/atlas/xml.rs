//! XML atlases: Starling's, which Kenney's packs use too, and TexturePacker's own.

use std::collections::BTreeMap;
use std::path::Path;

use flipcell_core::animation::Sheet;
use flipcell_core::encoding::decode_text;
use flipcell_core::error::{Error, Result};
use flipcell_core::geom::vec2;
use flipcell_core::limits;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::place::AtlasRegion;
use super::{Atlas, AtlasFrame};
use crate::import::{Reading, USUAL_DELAY, damaged, undecodable};

pub fn read(bytes: &[u8], path: &Path, reading: &Reading<'_>) -> Result<Sheet> {
    let text = decode_text(bytes);
    let mut reader = Reader::from_str(&text);
    let mut image = None;
    let mut entries = Vec::new();
    loop {
        let element = match reader.read_event().map_err(fault)? {
            Event::Start(element) | Event::Empty(element) => element,
            Event::End(end) if end.name().as_ref() == "TextureAtlas" => break,
            Event::Eof => return Err(damaged("XML atlas", "it has no </TextureAtlas>")),
            _ => continue,
        };
        let attributes = Attributes::of(&element)?;
        match element.name().as_ref() {
            "TextureAtlas" => image = Some(attributes.text("imagePath")).filter(|name| !name.is_empty()),
            "SubTexture" => entries.push(attributes.of_starling()),
            "sprite" => entries.push(attributes.of_texture_packer()),
            _ => {}
        }
        limits::check(entries.len() as u64, limits::FRAMES, "frames")?;
    }
    let mut atlas = Atlas::default();
    atlas.add_page(image.as_deref(), entries, path, reading)?;
    Ok(atlas.sheet_by_names())
}

fn fault(error: impl Into<quick_xml::Error>) -> Error {
    undecodable("XML atlas", error.into())
}

struct Attributes(BTreeMap<String, String>);

impl Attributes {
    fn of(element: &BytesStart<'_>) -> Result<Self> {
        let mut found = BTreeMap::new();
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute.map_err(fault)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(fault)?;
            found.insert(attribute.key.as_ref().to_owned(), value.into_owned());
        }
        Ok(Self(found))
    }

    fn text(&self, key: &str) -> String {
        self.0.get(key).cloned().unwrap_or_default()
    }

    fn number(&self, key: &str) -> Option<f64> {
        self.0.get(key)?.trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    fn whole(&self, key: &str) -> Option<u32> {
        self.number(key).filter(|&number| number >= 0.0).map(|number| number.round() as u32)
    }

    /// The rectangle as it lies in the image, with nothing trimmed.
    fn place(&self, width_key: &str, height_key: &str, is_rotated: bool) -> Option<AtlasRegion> {
        let across = self.whole(width_key)?;
        let down = self.whole(height_key)?;
        let width = if is_rotated { down } else { across };
        let height = if is_rotated { across } else { down };
        Some(AtlasRegion {
            left: self.whole("x")?,
            top: self.whole("y")?,
            width,
            height,
            is_rotated,
            trimmed_left: 0,
            trimmed_top: 0,
            source_width: width,
            source_height: height,
        })
    }

    fn of_starling(&self) -> AtlasFrame {
        // It gives where the whole frame starts, as seen from the trimmed one.
        let trimmed = |key| self.number(key).map_or(0, |start| (-start).round() as u32);
        let place = self.place("width", "height", self.text("rotated") == "true").map(|place| AtlasRegion {
            trimmed_left: trimmed("frameX"),
            trimmed_top: trimmed("frameY"),
            source_width: self.whole("frameWidth").filter(|&width| width > 0).unwrap_or(place.width),
            source_height: self.whole("frameHeight").filter(|&height| height > 0).unwrap_or(place.height),
            ..place
        });
        let pivot = self.number("pivotX").zip(self.number("pivotY")).map(|(x, y)| vec2(x, y));
        AtlasFrame { name: self.text("name"), place, delay: USUAL_DELAY, pivot }
    }

    fn of_texture_packer(&self) -> AtlasFrame {
        let place = self.place("w", "h", self.text("r") == "y").map(|place| AtlasRegion {
            trimmed_left: self.whole("oX").unwrap_or(0),
            trimmed_top: self.whole("oY").unwrap_or(0),
            source_width: self.whole("oW").unwrap_or(place.width),
            source_height: self.whole("oH").unwrap_or(place.height),
            ..place
        });
        let share = self.number("pX").zip(self.number("pY"));
        let pivot = share
            .zip(place)
            .map(|((x, y), place)| vec2(x * f64::from(place.source_width), y * f64::from(place.source_height)));
        AtlasFrame { name: self.text("n"), place, delay: USUAL_DELAY, pivot }
    }
}
