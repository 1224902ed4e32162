//! The file that a save is kept in.

use std::fmt;
use std::path::{Component, Path, PathBuf};

use flipcell_core::encoding::decode_text;
use flipcell_core::error::{Error, ErrorKind, Result};
use flipcell_core::limits;
use flipcell_game::{Save, SaveStore, SaveWriter};

use super::storage;
use super::writer::BackgroundWriter;

type Merge = fn(&Save, &Save) -> Result<Save>;

/// Where a game's [`Save`] is kept. Give it to [`Session::with_save_file`](flipcell_game::Session::with_save_file).
///
/// The file is replaced in one step, so a crash leaves the old save or the new one. One that cannot be read is never
/// overwritten, and nor is what another copy of the game has saved meanwhile: see [`with_merge`](SaveFile::with_merge).
/// Writing is done in the background, and is finished however the program ends, short of being killed. In a web
/// page, the file is an entry of the browser's local storage.
#[must_use]
pub struct SaveFile {
    path: PathBuf,
    merge: Option<Merge>,
    on_trouble: Option<Box<dyn FnMut(String) + Send>>,
    /// The game could not use what is in the file.
    is_unreadable: bool,
    /// What was in the file when this copy of the game last read or wrote it.
    known: Option<Save>,
    /// Where this copy's saves go, since another has changed the file.
    conflict_path: Option<PathBuf>,
    /// What `on_trouble` was last told, which need not be said on every tick.
    last_trouble: Option<String>,
}

impl SaveFile {
    /// The file `game/name.json` in the user's data folder: `$XDG_DATA_HOME`, `~/.local/share` or `%APPDATA%`.
    ///
    /// # Errors
    /// If the user has no such folder, or a name would lead out of it.
    pub fn of_user(game: &str, name: &str) -> Result<Self> {
        for part in [game, name] {
            if !matches!(Vec::from_iter(Path::new(part).components())[..], [Component::Normal(_)]) {
                return Err(Error::invalid(format!("{part:?} cannot name a save; use a plain name, without slashes")));
            }
        }
        Ok(Self::at(storage().user_folder()?.join(game).join(format!("{name}.json"))))
    }

    /// A file anywhere.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            merge: None,
            on_trouble: None,
            is_unreadable: false,
            known: None,
            conflict_path: None,
            last_trouble: None,
        }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes what `merge` makes of the save in the file and the new one, so that two games at once lose nothing.
    ///
    /// Without this, a game that finds another's save in its file leaves that there. Its own saves then count as
    /// [failed](flipcell_game::SaveStatus::Failed), and go beside it, as `NAME.conflict-1.json`.
    pub fn with_merge(self, merge: fn(&Save, &Save) -> Result<Save>) -> Self {
        Self { merge: Some(merge), ..self }
    }

    /// Lets the game start and end well whatever is wrong with the file, and tells `on_trouble` instead.
    ///
    /// A file that cannot be read is passed over, and is set aside under another name at the first save.
    pub fn forgiving(self, on_trouble: impl FnMut(String) + Send + 'static) -> Self {
        Self { on_trouble: Some(Box::new(on_trouble)), ..self }
    }

    /// The save in it, if there is one yet.
    ///
    /// # Errors
    /// If it cannot be read, or is damaged.
    pub fn load(&self) -> Result<Option<Save>> {
        let read = || {
            let Some(bytes) = storage().read(&self.path, limits::SAVE_BYTES + 2)? else { return Ok(None) };
            limits::check(bytes.trim_ascii_end().len() as u64, limits::SAVE_BYTES, "bytes or more")?;
            Save::parse(&decode_text(&bytes)).map(Some)
        };
        read().map_err(|error| error.in_file(&self.path))
    }

    pub(super) fn is_forgiving(&self) -> bool {
        self.on_trouble.is_some()
    }

    pub(super) fn keep(&mut self, save: &Save) -> Result<()> {
        let stored = self.store(save).map_err(|error| error.in_file(&self.path));
        if let Err(error) = &stored {
            self.tell(format!("the game was not saved: {error}"));
        }
        stored
    }

    fn tell(&mut self, trouble: String) {
        if let Some(on_trouble) = &mut self.on_trouble
            && self.last_trouble.as_ref() != Some(&trouble)
        {
            self.last_trouble = Some(trouble.clone());
            on_trouble(trouble);
        }
    }

    fn store(&mut self, save: &Save) -> Result<()> {
        let path = storage().prepare(&self.path)?;
        let _lock = storage().lock(&path)?;

        let stored = self.load();
        if let Ok(Some(other)) = &stored
            && self.merge.is_none()
            && self.known.as_ref() != Some(other)
            && other != save
        {
            return Err(self.store_beside(&path, save));
        }
        let merged = stored.and_then(|old| match (old, self.merge) {
            (Some(old), Some(merge)) => merge(&old, save),
            _ => Ok(save.clone()),
        });
        if merged.is_err() && self.on_trouble.is_none() {
            return merged.map(drop);
        }
        if (merged.is_err() || self.is_unreadable) && storage().exists(&path) {
            self.set_aside(&path)?;
        }
        self.is_unreadable = false;
        let written = merged.unwrap_or_else(|_| save.clone());
        storage().replace(&path, &written.to_string())?;
        self.known = Some(written);
        Ok(())
    }

    /// Keeps a save that must not replace another's, and gives the error that says so.
    fn store_beside(&mut self, path: &Path, save: &Save) -> Error {
        let beside =
            self.conflict_path.get_or_insert_with(|| free_name(path, |number| format!("conflict-{number}.json")));
        if let Err(error) = storage().replace(beside, &save.to_string()) {
            return error;
        }
        let message = format!(
            "another copy of the game has saved here meanwhile, so this one's save is in {}; keep the one that you want",
            beside.display()
        );
        Error::new(ErrorKind::Io, message)
    }

    fn set_aside(&mut self, path: &Path) -> Result<()> {
        let aside = free_name(path, |number| format!("unreadable-{number}"));
        storage().rename(path, &aside)?;
        self.tell(format!("the saved game could not be read, and was set aside as {}", aside.display()));
        Ok(())
    }
}

/// The path with the first numbered ending that no file has.
fn free_name(path: &Path, ending: impl Fn(u64) -> String) -> PathBuf {
    let mut names = (1..).map(|number| path.with_extension(ending(number)));
    names.find(|name| !storage().exists(name)).unwrap_or_default()
}

impl fmt::Debug for SaveFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SaveFile").field("path", &self.path).finish_non_exhaustive()
    }
}

impl SaveStore for SaveFile {
    fn open(mut self, restore: &mut dyn FnMut(Save) -> Result<()>) -> Result<Box<dyn SaveWriter>> {
        let stored = self.load();
        self.known = stored.clone().unwrap_or_default();
        if let Err(error) = stored.and_then(|save| save.map_or(Ok(()), restore)) {
            let error = error.in_file(&self.path);
            if !self.is_forgiving() {
                storage().report(&error);
                return Err(error);
            }
            self.is_unreadable = true;
            self.tell(format!("the game started without its save: {error}"));
        }
        Ok(Box::new(BackgroundWriter::new(self)))
    }
}
