//! Tiled's flags, colours and properties, as its XML and its JSON write them.

use flipcell_core::color::Color;
use flipcell_core::geom::{Vec2, vec2};
use flipcell_core::map::Properties;
use serde_json::Value;

use crate::import::json::{items, number};
use crate::import::map::{add_property, text};

pub fn flag(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| Some(!matches!(value.as_str()?, "0" | "false")))
}

/// Two numbers of a thing, each of which is `usual` unless it is given.
pub fn pair(thing: &Value, x: &str, y: &str, usual: f64) -> Vec2 {
    vec2(number(&thing[x]).unwrap_or(usual), number(&thing[y]).unwrap_or(usual))
}

/// `#RRGGBB`, or `#AARRGGBB` with the opacity first.
pub fn color(value: &Value) -> Option<Color> {
    let digits = value.as_str()?.trim_start_matches('#');
    let [alpha, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(if digits.len() > "RRGGBB".len() { Color::rgba(r, g, b, alpha) } else { Color::rgb(r, g, b) })
}

/// Tiled 1.9 alone calls it `class`.
pub fn class(thing: &Value) -> Option<&str> {
    [text(&thing["type"]), text(&thing["class"])].into_iter().find(|class| !class.is_empty())
}

pub fn properties(thing: &Value) -> Properties {
    let mut properties = Properties::new();
    add_members("", &thing["properties"], &mut properties);
    properties
}

fn add_members(prefix: &str, members: &Value, properties: &mut Properties) {
    // Before Tiled 1.2, JSON had them by name.
    for (name, value) in members.as_object().into_iter().flatten() {
        add_property(&format!("{prefix}{name}"), value, properties);
    }
    for member in items(members) {
        add_typed(&format!("{prefix}{}", text(&member["name"])), member, properties);
    }
}

fn add_typed(name: &str, property: &Value, properties: &mut Properties) {
    let value = &property["value"];
    let own = match text(&property["type"]) {
        "int" | "float" | "object" => number(value).unwrap_or(0.0).into(),
        "bool" => flag(value).unwrap_or(false).into(),
        "color" => color(value).unwrap_or(Color::TRANSPARENT).into(),
        "class" if !value.is_object() => return add_members(&format!("{name}."), &property["properties"], properties),
        "list" => {
            for (index, item) in items(value).iter().chain(items(&property["items"])).enumerate() {
                add_typed(&format!("{name}.{index}"), item, properties);
            }
            return;
        }
        _ => return add_property(name, value, properties),
    };
    properties.insert(name.into(), own);
}
