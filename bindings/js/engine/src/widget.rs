//! The calls of a widget's driver.

use flipcell::driver::WidgetDriver;
use flipcell::{Result, Time};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::give;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Call {
    Send(String),
    Set(String, String),
    Theme(String),
    Motion(String),
    Lines(u16),
    Painting(u32),
    NaturalSize,
    NextWake,
}

pub fn answer(driver: &mut WidgetDriver, call: Call, now: Time) -> Result<Json> {
    match call {
        Call::Send(event) => return Ok(driver.send(&event, now).into()),
        Call::Lines(most_cols) => {
            let lines = driver.lines(most_cols, now);
            return Ok(json!({"lines": lines, "width": driver.size().cols}));
        }
        Call::NaturalSize => return Ok(json!(driver.natural_size())),
        Call::NextWake => return Ok(driver.next_wake().map(Time::as_secs).into()),
        Call::Painting(width) => {
            let painting = driver.painting(width, now);
            give(painting.rgba());
            give(painting.letters().as_bytes());
            return Ok(painting.width().into());
        }
        Call::Set(name, value) => driver.set(&name, value, now)?,
        Call::Theme(theme) => driver.set_theme(theme.parse()?),
        Call::Motion(motion) => driver.set_motion(motion.parse()?, now),
    }
    Ok(Json::Null)
}
