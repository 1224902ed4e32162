//! Saved games, whose data is whatever JSON can give back.

use flipcell::game::{Save, SaveStore};
use flipcell::save::SaveFile;
use serde_json::Value as Json;

use crate::function::functions;
use crate::game::LentTick;
use crate::object::Shared;
use crate::{Failure, FromValue, Result, Value};

functions! {
    "Save.new"(version: u32, data: Json) => Save::new(version, &data)?,
    "Save.version"(save: Save) => save.version(),
    "Save.read"(save: Save, version: u32) => save.read::<Json>(version)?.to_string(),
    // For a process that is ending in the middle of a tick, when the session cannot be reached.
    "Save.write"(save: Save, save_name: String) => {
        let writer = SaveFile::of_user(&save_name, "save")?.open(&mut |_| Ok(()))?;
        writer.keep(save);
        writer.flush();
        writer.outcome().transpose()?
    },
    "Tick.save"(tick: Shared<LentTick>, version: u32, data: Json) => {
        // The session would tell of a save that cannot be made only at its end, far from the mistake.
        Save::new(version, &data)?;
        tick.with(|tick| tick.save(version, &data))?
    },
}

impl FromValue for Json {
    fn from_value(value: &Value) -> Result<Self> {
        let field = |(key, value): &(String, Value)| Ok((key.clone(), Self::from_value(value)?));
        match value {
            Value::Nothing => Ok(Self::Null),
            Value::Flag(flag) => Ok((*flag).into()),
            Value::Integer(number) => Ok((*number).into()),
            Value::Number(number) if number.is_finite() => Ok((*number).into()),
            Value::Text(text) => Ok(text.as_str().into()),
            Value::List(_) => Vec::from_value(value).map(Self::Array),
            Value::Record(fields) => fields.iter().map(field).collect::<Result<_>>().map(Self::Object),
            other => Err(Failure::mismatch(
                "what JSON holds: finite numbers (whole ones below 2 ** 63), text, lists, and mappings by text",
                other,
            )),
        }
    }
}
