//! Saved games: data with a version, in a file of the user's.
//!
//! A tick asks to save, and the next run's [`Game::restore`](crate::game::Game::restore) is given what it saved. Only a
//! session that has been given a [`SaveFile`] touches the disk, so tests do not, and a replay never does.
//!
//! ```
//! use flipcell::game::Save;
//! use flipcell::prelude::*;
//!
//! struct Taps(u32);
//!
//! impl Game for Taps {
//!     fn restore(&mut self, save: &Save) -> flipcell::Result<()> {
//!         self.0 = save.read(1)?;
//!         Ok(())
//!     }
//!
//!     fn tick(&mut self, tick: &mut Tick) {
//!         if tick.input().pressed(Key::SPACE) {
//!             self.0 += 1;
//!             tick.save(1, &self.0);
//!         }
//!     }
//!
//!     fn render(&self, _: &View) -> Scene {
//!         text(self.0.to_string()).into()
//!     }
//! }
//!
//! let mut session = Session::from(Taps(0)).with_save(Save::new(1, &41)?)?;
//! session.tap(Key::SPACE);
//! session.step();
//! assert_eq!(session.saved(), Some(&Save::new(1, &42)?));
//! # Ok::<(), flipcell::Error>(())
//! ```

#[cfg_attr(all(target_arch = "wasm32", feature = "term"), path = "page.rs")]
mod disk;
mod file;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::{Error, ErrorKind, Result};
use crate::game::{Save, Tick};
use crate::limits;
pub use file::SaveFile;

const VERSION: &str = "version";
/// The key of data whose own keys cannot stand beside the version.
const DATA: &str = "data";

impl Save {
    /// Anything that serde can write, as this version of your format.
    ///
    /// # Errors
    /// If it cannot be written as JSON, or is over [`limits::SAVE_BYTES`].
    pub fn new(version: u32, data: &impl Serialize) -> Result<Self> {
        let unwritable =
            |error: serde_json::Error| Error::invalid(format!("it cannot be saved: {error}")).with_source(error);
        let mut fields = Map::from_iter([(VERSION.to_owned(), version.into())]);
        match serde_json::to_value(data).map_err(unwritable)? {
            Value::Object(own) if !own.contains_key(VERSION) && !is_wrapper(&own) => fields.extend(own),
            other => _ = fields.insert(DATA.into(), other),
        }
        let text = Value::Object(fields).to_string();
        limits::check(text.len() as u64, limits::SAVE_BYTES, "bytes of saved data")?;
        Ok(Self(text.into()))
    }

    /// The save in the text of a file.
    fn parse(text: &str) -> Result<Self> {
        let save = Self(parse(text)?.to_string().into());
        save.split()?;
        Ok(save)
    }

    fn split(&self) -> Result<(u32, Value)> {
        let no_version = || Error::invalid("the save has no version, so it is damaged; move it away to start afresh");
        let Value::Object(mut fields) = parse(&self.0)? else { return Err(no_version()) };
        let version = fields.shift_remove(VERSION).and_then(|version| version.as_u64()?.try_into().ok());
        let data = if is_wrapper(&fields) { fields[DATA].take() } else { Value::Object(fields) };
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
            let advice = if own > version { "upgrade the game" } else { "move it away to start afresh" };
            let message = format!("the save has version {own}, and this game reads version {version}; {advice}");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        serde_json::from_value(data).map_err(damaged)
    }
}

impl Tick {
    /// Asks for data to be saved as this version of your format, in place of what was saved before.
    ///
    /// The game goes on if that fails, and [`Session::finish`](crate::game::Session::finish) reports it.
    pub fn save(&self, version: u32, data: &impl Serialize) {
        self.save.replace(Some(Save::new(version, data)));
    }
}

fn is_wrapper(fields: &Map<String, Value>) -> bool {
    fields.len() == 1 && fields.contains_key(DATA)
}

fn parse(text: &str) -> Result<Value> {
    serde_json::from_str(text).map_err(damaged)
}

fn damaged(error: serde_json::Error) -> Error {
    Error::invalid(format!("the save is damaged ({error}); mend it, or move it away to start afresh"))
        .with_source(error)
}
