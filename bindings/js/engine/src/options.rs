//! An object of JavaScript's as one of the library's sets of options.

use flipcell::{NamedOptions, Result};
use serde_json::{Map, Value as Json};

pub type Object = Map<String, Json>;

/// Keys that are not of this set are passed over, since one object may hold several sets.
pub fn options_of<T: NamedOptions>(object: &Object) -> Result<T> {
    let mut options = T::default();
    for name in T::NAMES {
        let values = match object.get(&camel_case(name)) {
            None | Some(Json::Null) => &[],
            Some(Json::Array(items)) => items.as_slice(),
            Some(value) => std::slice::from_ref(value),
        };
        for value in values {
            options.set(name, &value.as_str().map_or_else(|| value.to_string(), String::from))?;
        }
    }
    Ok(options)
}

/// `idle-limit` is `idleLimit`.
fn camel_case(name: &str) -> String {
    let mut words = name.split('-');
    let mut key = words.next().unwrap_or_default().to_owned();
    for word in words {
        key += &word[..1].to_ascii_uppercase();
        key += &word[1..];
    }
    key
}
