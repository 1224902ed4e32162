//! The file that a save is kept in.

use std::fmt;
use std::path::{Component, Path, PathBuf};

use super::disk;
use crate::encoding::decode_text;
use crate::error::{Error, Result};
use crate::game::{Game, Save, Session};
use crate::limits;

type Merge = fn(&Save, &Save) -> Result<Save>;

/// Where a game's [`Save`] is kept. Give it to [`Session::with_save_file`].
///
/// The file is replaced in one step, so a crash leaves the old save or the new one. One that cannot be read is never
/// overwritten. In a web page, the file is an entry of the browser's local storage.
#[must_use]
pub struct SaveFile {
    path: PathBuf,
    merge: Option<Merge>,
    on_trouble: Option<Box<dyn FnMut(String) + Send>>,
    /// The game could not use what is in the file.
    is_unreadable: bool,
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
        Ok(Self::at(disk::user_folder()?.join(game).join(format!("{name}.json"))))
    }

    /// A file anywhere.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), merge: None, on_trouble: None, is_unreadable: false }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes what `merge` makes of the save in the file and the new one, so that two games at once lose nothing.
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
            let Some(bytes) = disk::read(&self.path, limits::SAVE_BYTES + 2)? else { return Ok(None) };
            limits::check(bytes.trim_ascii_end().len() as u64, limits::SAVE_BYTES, "bytes or more")?;
            Save::parse(&decode_text(&bytes)).map(Some)
        };
        read().map_err(|error| error.in_file(&self.path))
    }

    fn keep(&mut self, save: &Save) -> Result<()> {
        let stored = self.store(save).map_err(|error| error.in_file(&self.path));
        match (stored, &mut self.on_trouble) {
            (Err(error), Some(tell)) => tell(format!("the game was not saved: {error}")),
            (stored, _) => return stored,
        }
        Ok(())
    }

    fn store(&mut self, save: &Save) -> Result<()> {
        let path = disk::prepare(&self.path)?;
        let _lock = self.merge.map(|_| disk::lock(&path)).transpose()?;

        let merged = self.load().and_then(|old| match (old, self.merge) {
            (Some(old), Some(merge)) => merge(&old, save),
            _ => Ok(save.clone()),
        });
        if merged.is_err() && self.on_trouble.is_none() {
            return merged.map(drop);
        }
        if (merged.is_err() || self.is_unreadable) && disk::exists(&path) {
            self.set_aside(&path)?;
        }
        self.is_unreadable = false;
        disk::replace(&path, &merged.as_ref().unwrap_or(save).to_string())
    }

    fn set_aside(&mut self, path: &Path) -> Result<()> {
        let mut names = (1..).map(|number: u64| path.with_extension(format!("unreadable-{number}")));
        let aside = names.find(|name| !disk::exists(name)).unwrap_or_default();
        disk::rename(path, &aside)?;
        if let Some(tell) = &mut self.on_trouble {
            tell(format!("the saved game could not be read, and was set aside as {}", aside.display()));
        }
        Ok(())
    }
}

impl fmt::Debug for SaveFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SaveFile").field("path", &self.path).finish_non_exhaustive()
    }
}

impl<G: Game> Session<G> {
    /// Starts from the save in a file, if there is one, and writes there whatever the game saves. Call it before the
    /// first tick. A replay neither reads nor writes the file.
    ///
    /// # Errors
    /// If the file cannot be read, or the game cannot use it, unless it is [forgiving](SaveFile::forgiving).
    pub fn with_save_file(mut self, mut file: SaveFile) -> Result<Self> {
        if self.is_replay() {
            return Ok(self);
        }
        let restored = file.load().and_then(|save| save.map_or(Ok(()), |save| self.restore(save)));
        match restored {
            Err(error) if file.on_trouble.is_none() => {
                let error = error.in_file(&file.path);
                // In a page, an error that `main` returns is printed nowhere.
                #[cfg(all(target_arch = "wasm32", feature = "term"))]
                crate::browser::tell("log", &format!("{error}. It is in this site's local storage"), &[]);
                return Err(error);
            }
            _ => file.is_unreadable = restored.is_err(),
        }
        self.saves.keeper = Some(Box::new(move |save| file.keep(save)));
        Ok(self)
    }
}
