//! Opens FILE as its flags ask, and refuses those that would do nothing to it.

use flipcell::import::{Importer, OpenOptions};
use flipcell::{Error, Result, Show, Warning};

use crate::args::{Assignment, Source};
use crate::input::InputFile;
use crate::{complain, invalid};

/// The flags that say how to read a file, and how to play it.
const FLAGS_OF_SHOWS: [&str; 9] =
    ["clip", "grid", "transparent", "width", "idle-limit", "level", "speed", "reverse", "scale"];

impl Source {
    pub fn input(&self) -> Result<InputFile> {
        InputFile::new(&self.file)
    }

    /// Refuses the first of these flags that has been given.
    pub fn refuse(&self, flags: &[&str], reason: &str) -> Result<()> {
        self.options.refuse(flags, reason).map_err(|error| error.in_file(&self.file))
    }

    pub fn refuse_for_replay(&self) -> Result<()> {
        let reason = "a replay is shown as it was played";
        if !self.set.is_empty() {
            return Err(Error::unused_option("set", reason).in_file(&self.file));
        }
        self.refuse(&FLAGS_OF_SHOWS, reason)
    }

    /// The show as it was asked for.
    pub fn show_of(&self, input: InputFile) -> Result<Show> {
        self.adjust(self.read(input, Importer::new())?)
    }

    /// The same, with a word about what is known to be missing. A scene file's doubts are left to `check`.
    pub fn open_to_play(&self, input: InputFile) -> Result<Show> {
        let is_scene = input.is_scene();
        let show = self.show_of(input)?;
        if !is_scene {
            warn_of(&show.origin().warnings_so_far());
        }
        Ok(show)
    }

    /// The file as it is.
    pub fn read(&self, input: InputFile, importer: Importer) -> Result<Show> {
        if input.demo_name().is_some() {
            self.refuse(&["grid", "transparent", "width", "idle-limit", "level"], "a built-in has been read already")?;
        } else if input.is_scene() {
            self.refuse(&["grid", "transparent"], "in a scene file that is a key of the sheet")?;
        }
        input.show(self.options.configure(importer)?)
    }

    /// The show with the variables, clip, scale and playback that were asked for.
    pub fn adjust(&self, mut show: Show) -> Result<Show> {
        let in_flag = |flag: &str, error| invalid(format!("--{flag}: {error}")).in_file(&self.file);
        // The library's message would not name the flag.
        if let Some(clip) = &self.options.clip {
            show = show.with_clip(clip).map_err(|error| in_flag("clip", error))?;
        }
        // A clip may leave variables behind, and setting one of those must then be refused.
        for Assignment { name, value } in &self.set {
            show.set(name, value.as_str()).map_err(|error| in_flag("set", error))?;
        }
        let playback = OpenOptions { clip: None, ..self.options.clone() };
        playback.adjust(show).map_err(|error| error.in_file(&self.file))
    }
}

/// Tells of everything that is missing from a show's files, which takes a look through all their frames.
pub fn warn_of_all(show: &Show) {
    warn_of(&show.origin().warnings());
}

pub fn warn_of(warnings: &[Warning]) {
    for warning in warnings {
        complain(&warning.to_string());
    }
}
