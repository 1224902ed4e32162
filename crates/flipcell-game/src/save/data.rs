//! Makes saves of whatever serde can write, and reads them back.

use flipcell_core::error::{Error, ErrorKind, Result};
use flipcell_core::limits;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::{Save, Tick};

const VERSION: &str = "version";
/// The key of data whose own keys cannot stand beside the version.
const DATA: &str = "data";
/// The key of data that JSON cannot hold, which is written in Rusty Object Notation instead.
const RON: &str = "$ron";
/// What stands in that notation for the values that JSON would write as `null`, and not give back.
const LOST_IN_JSON: [&str; 4] = ["inf", "NaN", "Some(None)", "Some(())"];
/// The parser of JSON refuses to go much deeper.
const MOST_LEVELS: u64 = 100;

impl Save {
    /// Anything that serde can write, as this version of your format. It all comes back, even `f64::INFINITY`.
    ///
    /// # Errors
    /// If serde cannot write it, it is nested over 100 deep, or it is over [`limits::SAVE_BYTES`].
    pub fn new(version: u32, data: &impl Serialize) -> Result<Self> {
        let mut fields = Map::from_iter([(VERSION.to_owned(), version.into())]);
        match to_stored(data)? {
            SaveData::Json(Value::Object(own)) if !own.contains_key(VERSION) && !is_wrapper(&own) => fields.extend(own),
            SaveData::Json(other) => _ = fields.insert(DATA.into(), other),
            SaveData::Ron(text) => _ = fields.insert(RON.into(), text.into()),
        }
        let text = Value::Object(fields).to_string();
        limits::check(text.len() as u64, limits::SAVE_BYTES, "bytes of saved data")?;
        Ok(Self(text.into()))
    }

    /// The save in the text of a file.
    #[doc(hidden)]
    pub fn parse(text: &str) -> Result<Self> {
        let save = Self(parse(text)?.to_string().into());
        save.split()?;
        Ok(save)
    }

    fn split(&self) -> Result<(u32, SaveData)> {
        let no_version = || Error::invalid("the save has no version, so it is damaged; move it away to start afresh");
        let Value::Object(mut fields) = parse(&self.0)? else { return Err(no_version()) };
        let version = fields.shift_remove(VERSION).and_then(|version| version.as_u64()?.try_into().ok());
        let data = match fields.get(RON) {
            _ if !is_wrapper(&fields) => SaveData::Json(Value::Object(fields)),
            Some(text) => SaveData::Ron(text.as_str().unwrap_or_default().into()),
            None => SaveData::Json(fields[DATA].take()),
        };
        Ok((version.ok_or_else(no_version)?, data))
    }

    /// The version of its format. To open an older one, match on this, and read each as the type that it had.
    pub fn version(&self) -> u32 {
        self.split().map_or(0, |(version, _)| version)
    }

    /// Its data, which must be of this version.
    ///
    /// # Errors
    /// If it is of another version, or does not suit the type.
    pub fn read<T: DeserializeOwned>(&self, version: u32) -> Result<T> {
        let (own, data) = self.split()?;
        if own != version {
            let advice = if own > version {
                "upgrade the game"
            } else {
                "have restore check the save's version and read the older one, or move it away to start afresh"
            };
            let message = format!("the save has version {own}, and this game reads version {version}; {advice}");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        match data {
            SaveData::Json(json) => serde_json::from_value(json).map_err(damaged),
            SaveData::Ron(text) => ron::from_str(&text).map_err(damaged),
        }
    }
}

impl Tick {
    /// Asks for data to be saved as this version of your format, in place of what was saved before.
    ///
    /// The game goes on while it is written, and if that fails. [`View::save_status`](crate::View::save_status)
    /// says how it went, and [`Session::finish`](crate::Session::finish) reports a failure.
    pub fn save(&self, version: u32, data: &impl Serialize) {
        self.save.replace(Some(Save::new(version, data)));
    }
}

/// A save's data.
enum SaveData {
    Json(Value),
    Ron(String),
}

fn to_stored(data: &impl Serialize) -> Result<SaveData> {
    let to_ron = || {
        let unwritable = |error: ron::Error| Error::invalid(format!("it cannot be saved: {error}")).with_source(error);
        ron::to_string(data).map_err(unwritable)
    };
    let Ok(json) = serde_json::to_value(data) else { return to_ron().map(SaveData::Ron) };
    limits::check_or(depth_of(&json), MOST_LEVELS, "levels of saved data", "flatten it")?;
    if has_null(&json) {
        let ron = to_ron()?;
        if is_lost_in_json(&ron) {
            return Ok(SaveData::Ron(ron));
        }
    }
    Ok(SaveData::Json(json))
}

fn is_lost_in_json(ron: &str) -> bool {
    let starts_value = |(place, _): (usize, &str)| place == 0 || ron[..place].ends_with([':', ',', '(', '[', '{', '-']);
    let ends_value = |(place, word): (usize, &str)| !ron[place + word.len()..].starts_with(char::is_alphanumeric);
    LOST_IN_JSON.iter().any(|word| ron.match_indices(word).any(|found| starts_value(found) && ends_value(found)))
}

fn children(json: &Value) -> impl Iterator<Item = &Value> {
    let items = json.as_array().into_iter().flatten();
    items.chain(json.as_object().into_iter().flat_map(Map::values))
}

fn depth_of(json: &Value) -> u64 {
    children(json).map(|child| depth_of(child) + 1).max().unwrap_or(0)
}

fn has_null(json: &Value) -> bool {
    json.is_null() || children(json).any(has_null)
}

fn is_wrapper(fields: &Map<String, Value>) -> bool {
    fields.len() == 1 && (fields.contains_key(DATA) || fields.contains_key(RON))
}

fn parse(text: &str) -> Result<Value> {
    serde_json::from_str(text).map_err(damaged)
}

fn damaged(error: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::invalid(format!("the save is damaged ({error}); mend it, or move it away to start afresh"))
        .with_source(error)
}
