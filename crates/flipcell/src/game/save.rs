//! What a game keeps from one run to the next.

use std::fmt;
use std::sync::Arc;

use crate::error::{Error, Result};

/// A game's saved data, with the version of its format. It prints as one line of JSON.
///
/// A tick makes one, and [`Game::restore`](super::Game::restore) is given it before the next run. Making and reading
/// one need the cargo feature `save`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save(pub(crate) Arc<str>);

impl fmt::Display for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub(crate) type Keeper = Box<dyn FnMut(&Save) -> Result<()> + Send>;

/// A session's saves.
#[derive(Default)]
pub(crate) struct Saves {
    pub restored: Option<Save>,
    pub latest: Option<Save>,
    /// Only a host gives one, so tests and replays write nothing.
    pub keeper: Option<Keeper>,
    pub fault: Option<Error>,
}

impl Saves {
    pub(super) fn keep(&mut self, save: Result<Save>) {
        let kept = save.and_then(|save| {
            // A game may well ask on every tick.
            if self.latest.as_ref() == Some(&save) {
                return Ok(());
            }
            let save = self.latest.insert(save);
            self.keeper.as_mut().map_or(Ok(()), |keeper| keeper(save))
        });
        self.fault = kept.err().or(self.fault.take());
    }
}
