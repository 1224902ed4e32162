//! What a game keeps from one run to the next.

#[cfg(feature = "save")]
mod data;

use std::fmt;
use std::sync::Arc;

use flipcell_core::error::{Error, Result};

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

/// How the latest save is getting on. See [`View::save_status`](super::View::save_status).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveStatus {
    /// The game has not asked for one.
    #[default]
    Nothing,
    /// It is being written.
    Saving,
    /// It is in its file. A session without one, such as a test's or a replay's, says this at once.
    Saved,
    /// It is not in its file: writing failed, or another copy of the game has saved there meanwhile.
    Failed,
}

/// Where a session's saves are kept from one run to the next. `flipcell::save::SaveFile` is one.
pub trait SaveStore {
    /// Passes the save that it holds, if any, to `restore`, and gives what writes those that follow.
    ///
    /// # Errors
    /// If the game should not start without that save.
    #[doc(hidden)]
    fn open(self, restore: &mut dyn FnMut(Save) -> Result<()>) -> Result<Box<dyn SaveWriter>>;
}

/// Whatever puts saves in a store. Only a host gives a session one, so tests and replays write nothing.
#[doc(hidden)]
pub trait SaveWriter: Send {
    /// Begins to write a save, in place of any that it has not begun on.
    fn keep(&self, save: Save);

    /// How the latest went, once that is known.
    fn outcome(&self) -> Option<Result<()>>;

    /// Waits until it is.
    fn flush(&self);

    /// A function that flushes from any thread, for a process that is about to end.
    fn flusher(&self) -> fn();

    /// Whether it has told of its failures itself, so that the game should end well in spite of them.
    fn is_forgiving(&self) -> bool;
}

/// A session's saves.
#[derive(Default)]
pub(crate) struct Saves {
    pub restored: Option<Save>,
    pub latest: Option<Save>,
    pub writer: Option<Box<dyn SaveWriter>>,
    /// Why a replay's save could not be restored, or why the latest could not even be made.
    pub fault: Option<Error>,
}

impl Saves {
    pub(super) fn keep(&mut self, save: Result<Save>) {
        let Ok(save) = save else {
            self.fault = save.err();
            return;
        };
        // A game may well ask on every tick.
        let is_kept_already = self.latest.as_ref() == Some(&save) && self.status() != SaveStatus::Failed;
        self.fault = None;
        if let Some(writer) = self.writer.as_ref().filter(|_| !is_kept_already) {
            writer.keep(save.clone());
        }
        self.latest = Some(save);
    }

    pub(super) fn status(&self) -> SaveStatus {
        match self.writer.as_ref().map_or(Some(Ok(())), |writer| writer.outcome()) {
            _ if self.fault.is_some() => SaveStatus::Failed,
            _ if self.latest.is_none() => SaveStatus::Nothing,
            None => SaveStatus::Saving,
            Some(Ok(())) => SaveStatus::Saved,
            Some(Err(_)) => SaveStatus::Failed,
        }
    }

    /// Why the latest save is not in its file, once any writing has ended.
    pub(super) fn failure(&self) -> Option<Error> {
        let unwritten = self.writer.as_ref().and_then(|writer| {
            writer.flush();
            writer.outcome()?.err().filter(|_| !writer.is_forgiving())
        });
        self.fault.clone().or(unwritten)
    }
}
