//! cli-spinners' JSON: one spinner, or a table of them. Each becomes a clip.

use flipcell_core::animation::Sheet;
use flipcell_core::color::Color;
use flipcell_core::error::Result;
use flipcell_core::sprite::Sprite;
use flipcell_core::time::secs;
use serde_json::Value;

use super::room_for;
use crate::import::json::{items, positive};
use crate::import::{Reading, USUAL_DELAY};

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

pub fn read(spinners: &[Spinner<'_>], reading: &Reading<'_>) -> Result<Sheet> {
    let mut frames = Vec::new();
    let mut clips = Vec::new();
    for Spinner { name, json } in spinners {
        let delay = positive(&json["interval"]).map_or(USUAL_DELAY, |milliseconds| secs(milliseconds / 1000.0));
        let first = frames.len();
        for art in items(&json["frames"]).iter().filter_map(Value::as_str) {
            let frame = Sprite::from_text(art, Color::DEFAULT);
            room_for(frames.len(), frame.width().into(), frame.height().into(), reading)?;
            frames.push((frame, delay));
        }
        clips.push((name, first..frames.len()));
    }

    let sheet = Sheet::timed(frames);
    let clips = clips.into_iter().map(|(name, range)| (name.to_string(), sheet.select(range))).collect();
    Ok(sheet.with_new_clips(clips))
}
