//! Scenes and characters written in TOML.
//!
//! The loader only calls the library's public constructors, so whatever a file can say, Rust can too. The format
//! is described in the manual's page on scene files.

mod characters;
mod draw;
mod fields;
mod loader;
mod report;
mod shapes;
mod sheets;
mod stage;
mod values;

use std::path::Path;

use toml::de::DeValue;

use crate::animation::{Character, Sheet, Show};
use crate::color::Theme;
use crate::error::{Error, Result};
use crate::import::{Importer, decode_text};
use crate::limits;
use loader::Loader;
use report::Report;

/// The newest version of the format.
const VERSION: u64 = 1;

/// A JSON Schema of the format, for completion in editors.
pub const SCHEMA: &str = include_str!("schema.json");

/// A loaded scene file. It converts into the [`Show`] that it describes.
///
/// ```
/// use flipcell::scenefile::SceneFile;
///
/// let file = SceneFile::parse(r#"
///     version = 1
///     stage.size = [8, 1]
///     draw = [{ text = "hello", cell = [2, 0], color = "gold" }]
/// "#)?;
/// let show = file.show();
/// assert_eq!(show.stage().render(show.animation().at(flipcell::Time::ZERO)).to_string(), "  hello\n");
/// # Ok::<(), flipcell::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SceneFile {
    show: Show,
    sheets: Vec<(String, Sheet)>,
    characters: Vec<(String, Character)>,
    warnings: Vec<String>,
}

impl SceneFile {
    /// Loads a file. Paths in it are relative to it.
    ///
    /// # Errors
    /// With every mistake in the file, each as `file:line:column` and the line itself.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(&Importer::new(), path)
    }

    /// Loads a file through an importer, which may hold it and its assets [embedded](Importer::with_file).
    ///
    /// # Errors
    /// As [`open`](SceneFile::open).
    pub fn open_with(importer: &Importer, path: impl AsRef<Path>) -> Result<Self> {
        let bytes = importer.bytes(path.as_ref(), limits::SCENE_BYTES)?;
        let text = decode_text(&bytes);
        match text.find(char::REPLACEMENT_CHARACTER).filter(|_| str::from_utf8(&bytes).is_err()) {
            Some(at) => {
                let line = text[..at].matches('\n').count() + 1;
                Err(Error::invalid(format!("line {line} is not UTF-8; save the file as UTF-8")).in_file(path))
            }
            None => Self::load(&text, path.as_ref(), importer),
        }
    }

    /// Loads text, as `include_str!` gives it.
    ///
    /// # Errors
    /// As [`open`](SceneFile::open).
    pub fn parse(text: &str) -> Result<Self> {
        limits::check(text.len() as u64, limits::SCENE_BYTES, "bytes")?;
        Self::load(text.trim_start_matches('\u{feff}'), Path::new("scene"), &Importer::new())
    }

    fn load(text: &str, path: &Path, importer: &Importer) -> Result<Self> {
        let (report, (table, mistakes)) = (Report::new(path, text), toml::de::DeTable::parse_recoverable(text));
        mistakes.iter().for_each(|mistake| report.syntax(mistake));
        if table.get_ref().is_empty() {
            report.error::<()>(0..0, "there is nothing in this file; start one with: flipcell new");
        }
        let root = toml::Spanned::new(0..0, DeValue::Table(table.into_inner()));
        let load = |theme| Loader::new(&report, importer, path.parent().unwrap_or(Path::new("")), theme).file(&root);
        let file = load(Theme::Dark);
        let file = file.map(|(dark, is_themed)| match is_themed.then(|| load(Theme::Light)).flatten() {
            Some((light, _)) => dark.with_light(&light),
            None => dark,
        });
        let warnings = report.finish()?;
        file.map(|file| Self { warnings, ..file }).ok_or_else(|| Error::invalid("it cannot be read").in_file(path))
    }

    /// Joins what the file says on a dark theme with what it says on a light one.
    fn with_light(self, light: &Self) -> Self {
        let sheet = |dark: &Sheet, light: &Sheet| {
            let mut frames = light.frames().iter();
            dark.clone().map(|frame| frame.clone().with_light(frames.next().unwrap_or(frame)))
        };
        let character = |dark: &Character, light: &Character| {
            dark.with_art(sheet(dark.sheet(), light.sheet())).unwrap_or(dark.clone())
        };
        let stage = self.show.stage().with_light_background(light.show.stage().background(Theme::Light));
        let show = match (self.show.character().zip(light.show.character()), self.show.sheet().zip(light.show.sheet()))
        {
            (Some((dark, light)), _) => character(dark, light).into(),
            (_, Some((dark, light))) => sheet(dark, light).into(),
            _ => self.show.clone().with_light(&light.show),
        };
        Self {
            show: show.with_stage(stage).with_still(self.show.still()),
            sheets: joined(&self.sheets, &light.sheets, sheet),
            characters: joined(&self.characters, &light.characters, character),
            warnings: self.warnings,
        }
    }

    /// What it draws or, if it draws nothing, its first character or sheet.
    pub fn show(&self) -> Show {
        self.show.clone()
    }

    /// The sheet of that name.
    ///
    /// # Errors
    /// If there is none.
    pub fn sheet(&self, name: &str) -> Result<Sheet> {
        find("sheet", name, &self.sheets)
    }

    /// The character of that name.
    ///
    /// # Errors
    /// If there is none.
    pub fn character(&self, name: &str) -> Result<Character> {
        find("character", name, &self.characters)
    }

    /// What is allowed but probably not meant, such as a state that cannot be reached.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

fn joined<T>(dark: &[(String, T)], light: &[(String, T)], join: impl Fn(&T, &T) -> T) -> Vec<(String, T)> {
    dark.iter().zip(light).map(|((name, dark), (_, light))| (name.clone(), join(dark, light))).collect()
}

fn find<T: Clone>(what: &str, name: &str, known: &[(String, T)]) -> Result<T> {
    let found = known.iter().find(|entry| entry.0 == name).map(|entry| entry.1.clone());
    found.ok_or_else(|| Error::unknown(what, name, known.iter().map(|entry| entry.0.as_str())))
}

impl From<SceneFile> for Show {
    fn from(file: SceneFile) -> Self {
        file.show
    }
}
