//! Gives Tiled's XML the shape of its JSON, so that one reader serves both. Numbers and flags stay as text.

use flipcell_core::error::{Error, Result};
use flipcell_core::limits;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value};

use crate::import::{damaged, undecodable};

/// As deep as JSON may go.
const DEEPEST: u64 = 128;
/// Each takes many times the memory of its text. Those that are only a tile of a layer do not count.
const MOST_ELEMENTS: u64 = 1_000_000;
const KIND: &str = "TMX";

struct Element {
    name: String,
    fields: Map<String, Value>,
    text: String,
}

pub fn parse(text: &str) -> Result<Value> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    let mut count = 0;
    loop {
        let words = match reader.read_event().map_err(fault)? {
            Event::Start(start) => {
                count += u64::from(!open.last().is_some_and(Element::holds_tiles));
                limits::check(count, MOST_ELEMENTS, "elements or more")?;
                limits::check(open.len() as u64, DEEPEST, "levels of nesting")?;
                open.push(Element::of(&start)?);
                continue;
            }
            Event::End(_) => {
                let Some(mut child) = open.pop() else { continue };
                let Some(parent) = open.last_mut() else {
                    child.fields.insert("type".into(), child.name.into());
                    return Ok(child.fields.into());
                };
                parent.adopt(child);
                continue;
            }
            Event::Text(words) => words.xml10_content().into_owned(),
            Event::CData(words) => words.xml10_content().into_owned(),
            Event::GeneralRef(name) => match name.resolve_char_ref().map_err(fault)? {
                Some(character) => character.into(),
                None => resolve_predefined_entity(name.as_ref()).unwrap_or_default().into(),
            },
            Event::Eof => return Err(damaged(KIND, "its last element is not closed")),
            _ => continue,
        };
        if let Some(element) = open.last_mut() {
            element.text += &words;
        }
    }
}

fn fault(error: impl Into<quick_xml::Error>) -> Error {
    undecodable(KIND, error.into())
}

impl Element {
    fn of(start: &BytesStart<'_>) -> Result<Self> {
        let mut fields = Map::new();
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(fault)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(fault)?;
            fields.insert(attribute.key.as_ref().to_owned(), value.as_ref().into());
        }
        Ok(Self { name: start.name().as_ref().to_owned(), fields, text: String::new() })
    }

    fn holds_tiles(&self) -> bool {
        self.name == "data" || self.name == "chunk"
    }

    fn take(&mut self, key: &str) -> Value {
        self.fields.swap_remove(key).unwrap_or_default()
    }

    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.fields.insert(key.into(), value.into());
    }

    fn push(&mut self, list: &str, item: impl Into<Value>) {
        if let Value::Array(items) = self.fields.entry(list).or_insert_with(|| Value::Array(Vec::new())) {
            items.push(item.into());
        }
    }

    fn adopt(&mut self, mut child: Self) {
        match std::mem::take(&mut child.name).as_str() {
            // The oldest encoding, an element for each square, becomes the text that CSV would be.
            "tile" if self.holds_tiles() => {
                self.text += child.take("gid").as_str().unwrap_or("0");
                self.text.push(',');
            }
            "objectgroup" if self.name == "tile" => self.set("objectgroup", child.fields),
            "object" if self.name == "template" => self.set("object", child.fields),
            "tileset" if self.name == "template" => self.set("tileset", child.fields),
            kind @ ("layer" | "objectgroup" | "imagelayer" | "group") => {
                child.set("type", if kind == "layer" { "tilelayer" } else { kind });
                self.push("layers", child.fields);
            }
            kind @ ("tileset" | "tile" | "object") => self.push(&format!("{kind}s"), child.fields),
            "data" if self.name == "image" => self.set("is_embedded", true),
            "data" => {
                self.fields.append(&mut child.fields);
                self.set("data", child.text);
            }
            "chunk" => {
                child.fields.insert("data".into(), child.text.into());
                self.push("chunks", child.fields);
            }
            "image" => {
                for (own, ours) in [("source", "image"), ("trans", "transparentcolor"), ("is_embedded", "is_embedded")]
                {
                    self.set(ours, child.take(own));
                }
            }
            kind @ ("property" | "item") => {
                if !child.fields.contains_key("value") {
                    child.fields.insert("value".into(), child.text.into());
                }
                self.push(if kind == "item" { "items" } else { "properties" }, child.fields);
            }
            "frame" => self.push("animation", child.fields),
            kind @ ("properties" | "animation") => self.set(kind, child.take(kind)),
            kind @ ("polygon" | "polyline") => {
                self.set(kind, points(child.take("points").as_str().unwrap_or_default()))
            }
            "text" => self.set("text", serde_json::json!({ "text": child.text })),
            "tileoffset" => self.set("tileoffset", child.fields),
            _ => {}
        }
    }
}

/// `0,0 16,8`
fn points(list: &str) -> Vec<Value> {
    let pairs = list.split_whitespace().filter_map(|pair| pair.split_once(','));
    pairs.map(|(x, y)| serde_json::json!({ "x": x, "y": y })).collect()
}
