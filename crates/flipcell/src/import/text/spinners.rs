//! cli-spinners' JSON: one spinner, or a table of them. Each becomes a clip.

use serde_json::Value;

use super::{Budget, items, positive};
use crate::animation::Sheet;
use crate::color::Color;
use crate::error::Result;
use crate::import::USUAL_DELAY;
use crate::sprite::Sprite;
use crate::time::secs;

pub struct Spinner<'a> {
    name: &'a str,
    json: &'a Value,
}

pub fn find(json: &Value) -> Vec<Spinner<'_>> {
    let is_spinner = |value: &Value| value["frames"][0].is_string();
    if is_spinner(json) {
        return vec![Spinner { name: "spinner", json }];
    }
    let Some(table) = json.as_object() else {
        return Vec::new();
    };
    table.iter().filter(|(_, json)| is_spinner(json)).map(|(name, json)| Spinner { name, json }).collect()
}

pub fn read(spinners: &[Spinner<'_>]) -> Result<Sheet> {
    let mut frames = Vec::new();
    let mut clips = Vec::new();
    let mut budget = Budget::default();
    for Spinner { name, json } in spinners {
        let delay = positive(&json["interval"]).map_or(USUAL_DELAY, |milliseconds| secs(milliseconds / 1000.0));
        let first = frames.len();
        for art in items(&json["frames"]).iter().filter_map(Value::as_str) {
            let frame = Sprite::from_text(art, Color::DEFAULT);
            budget.add(frame.width().into(), frame.height().into())?;
            frames.push((frame, delay));
        }
        clips.push((name, first..frames.len()));
    }

    let mut sheet = Sheet::timed(frames);
    for (name, range) in clips {
        let clip = sheet.select(range);
        sheet = sheet.with_clip(name, clip)?;
    }
    Ok(sheet)
}
