//! Scenes and characters written in TOML.
//!
//! The format is described in the manual's page on scene files.

mod actors;
mod camera;
mod characters;
mod copies;
mod cost;
mod depth;
mod document;
mod draw;
mod effects;
mod fields;
mod fitting;
mod formulas;
mod inks;
mod keys;
mod layouts;
mod loader;
mod open;
mod paints;
mod paths;
mod pets;
mod report;
mod scope;
mod shapes;
mod sheets;
mod sounds;
mod stage;
mod syntax;
mod text;
mod themes;
#[cfg(feature = "figlet")]
mod title;
mod transform;
#[cfg(feature = "truetype")]
mod true_type_title;
mod unknown_keys;
mod values;
mod vars;

use std::path::Path;

use flipcell_core::animation::{Character, Sheet, Show, Warning};
use flipcell_core::color::Theme;
use flipcell_core::encoding;
use flipcell_core::error::{Diagnostic, Error, Result};
use flipcell_core::limits;
use flipcell_core::sound::Sound;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::import::{Importer, Reading};
use document::Document;
use fields::Node;
use loader::{Loader, is_themed};
pub use pets::{PETS, Pet};
use report::{Findings, Mistakes, WHOLE_FILE};
use scope::Scope;
use vars::Vars;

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
    sounds: Vec<(String, Sound)>,
    warnings: Findings,
    /// It has a `[[draw]]`, and so its show is more than a sheet or a character.
    draws: bool,
}

impl SceneFile {
    /// Loads a file, or a [built-in pet](Pet) such as `pet:cat`. Paths in a file are relative to it.
    ///
    /// # Errors
    /// With every mistake in the file, each as `file:line:column` and the line itself, and as data in
    /// [`Error::diagnostics`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(&Importer::new(), path)
    }

    /// Loads a file through an importer, which may hold it and its assets [embedded](Importer::with_file).
    ///
    /// # Errors
    /// As [`open`](SceneFile::open).
    pub fn open_with(importer: &Importer, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if let Some(pet) = Pet::named(path)? {
            let importer = importer.clone().with_file(path, pet.scene_file.as_bytes());
            return Self::load(Document { path, text: pet.scene_file }, &importer);
        }
        let bytes = importer.bytes(path, limits::SCENE_BYTES)?;
        let decoded = encoding::decode(&bytes);
        let document = Document { path, text: &decoded.text };
        if decoded.is_malformed
            && let Some(offset) = document.text.find(char::REPLACEMENT_CHARACTER)
        {
            return Err(not_utf8(document, offset));
        }
        Self::load(document, importer)
    }

    /// Loads text, as `include_str!` gives it.
    ///
    /// # Errors
    /// As [`open`](SceneFile::open).
    pub fn parse(text: &str) -> Result<Self> {
        limits::check(text.len() as u64, limits::SCENE_BYTES, "bytes")?;
        let document = Document { path: Path::new("scene"), text: encoding::without_mark(text) };
        Self::load(document, &Importer::new().with_file(document.path, &[][..]))
    }

    fn load(document: Document<'_>, importer: &Importer) -> Result<Self> {
        let report = Mistakes::new(document);
        let (table, mistakes) = DeTable::parse_recoverable(document.text);
        if !report.syntax(&mistakes) {
            report.finish()?;
        }
        if table.get_ref().is_empty() {
            report.error(WHOLE_FILE, &"there is nothing in this file; start one with: flipcell new");
        }
        let value = Spanned::new(WHOLE_FILE, DeValue::Table(table.into_inner()));
        let root = Node { value: &value, report: &report, vars: &Vars::default(), scope: &Scope::default() };
        let folder = document.path.parent().unwrap_or(Path::new(""));
        let reading = Reading::new(importer, document.path);
        let read = |theme| {
            let scope = &Scope::default();
            Loader::new(&reading, folder, theme, scope).file(Node { scope, ..root })
        };
        let dark = read(Theme::Dark);
        let light = if dark.is_some() && is_themed(root) { read(Theme::Light) } else { None };

        let warnings = report.finish()?;
        let mut file = dark.ok_or_else(|| Error::invalid("it cannot be read").in_file(document.path))?;
        if let Some(light) = light {
            file = themes::join(file, &light);
        }
        reading.check_options()?;
        for (index, quote) in warnings.quotes.iter().enumerate() {
            let diagnostic = warnings.diagnostics.get(index).cloned();
            reading.origin.add_warning(Warning { file: None, message: quote.clone(), diagnostic });
        }
        Ok(Self { warnings, show: file.show.with_origin(&reading.origin), ..file })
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

    /// The sound of that name.
    ///
    /// # Errors
    /// If there is none.
    pub fn sound(&self, name: &str) -> Result<Sound> {
        find("sound", name, &self.sounds)
    }

    /// What is allowed but probably not meant, such as a state that cannot be reached.
    pub fn warnings(&self) -> &[String] {
        &self.warnings.quotes
    }

    /// The first 100 [warnings](SceneFile::warnings) as data, in the order of the file.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.warnings.diagnostics
    }
}

/// The error for a file with a replacement character at `offset`, where its bytes made none.
fn not_utf8(document: Document<'_>, offset: usize) -> Error {
    const ADVICE: &str = "is not UTF-8; save the file as UTF-8";
    let span = offset..offset + char::REPLACEMENT_CHARACTER.len_utf8();
    let mistake = document.mistake(span, &format!("this {ADVICE}"));
    Error::invalid(format!("line {} {ADVICE}", mistake.line())).in_file(document.path).with_diagnostics(vec![mistake])
}

fn find<T: Clone>(what: &str, wanted: &str, known: &[(String, T)]) -> Result<T> {
    match known.iter().find(|(name, _)| name == wanted) {
        Some((_, value)) => Ok(value.clone()),
        None => Err(Error::unknown(what, wanted, known.iter().map(|(name, _)| name.as_str()))),
    }
}

impl From<SceneFile> for Show {
    fn from(file: SceneFile) -> Self {
        file.show
    }
}
