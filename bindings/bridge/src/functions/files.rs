//! Opening files.

use std::path::PathBuf;
use std::sync::Arc;

use flipcell::game::Replay;
use flipcell::import::{Font, Grid, Importer, OpenOptions, decode_text};
use flipcell::scenefile::SceneFile;
use flipcell::{Character, Color, Error, Sheet, limits};

use crate::function::functions;
use crate::options::IfGiven;
use crate::{Failure, FromValue, Result, Value, options_among};

// Each gives what it has opened, and the warnings about it.
functions! {
    "open"(source: Source, options: Value) => {
        let options: OpenOptions = options_among(&options)?;
        let show = options.configure(source.importer())?.open_show(&source.path)?;
        let show = options.adjust(show).map_err(|error| error.in_file(&source.path))?;
        let warnings = Vec::from_iter(show.origin().warnings().iter().map(ToString::to_string));
        (show, warnings)
    },
    "Sheet.open"(source: Source; name: String, grid: (u32, u32), margin: u32, spacing: u32, transparent: Color) => {
        let grid = grid.map(|(width, height)| {
            Grid::new(width, height).if_given(margin, Grid::with_margin).if_given(spacing, Grid::with_spacing)
        });
        let importer = source.importer().if_given(grid, Importer::with_grid).if_given(transparent, Importer::with_transparent);
        let sheet = open_sheet(&importer.strict(), &source, name)?;
        let warnings = warnings_of(&sheet, &source);
        (sheet, warnings)
    },
    "Sprite.open"(source: Source; transparent: Color) => {
        let sheet = open_sheet(&source.importer().if_given(transparent, Importer::with_transparent), &source, None)?;
        let first = sheet.frames().first().cloned().ok_or_else(|| source.lacks("no frames"))?;
        (first, warnings_of(&sheet, &source))
    },
    "Character.open"(source: Source; name: String) => {
        let character = open_character(&source, name)?;
        let warnings = warnings_of(character.sheet(), &source);
        (character, warnings)
    },
    "Sound.open"(source: Source) => (source.importer().open_sound(&source.path)?, NO_WARNINGS),
    "Font.open"(source: Source) => (source.read(Font::from_bytes)?, NO_WARNINGS),
    "Replay.open"(source: Source) => (source.read(|bytes| decode_text(bytes).parse::<Replay>())?, NO_WARNINGS),
}

pub const NO_WARNINGS: Vec<String> = Vec::new();

/// A path, with the file's bytes if the host has them already.
pub struct Source {
    pub path: PathBuf,
    bytes: Option<Arc<[u8]>>,
}

impl FromValue for Source {
    fn from_value(value: &Value) -> Result<Self> {
        let (path, bytes) = FromValue::from_value(value)?;
        Ok(Self { path, bytes })
    }
}

impl Source {
    pub fn importer(&self) -> Importer {
        Importer::new().if_given(self.bytes.as_ref(), |importer, bytes| importer.with_file(&self.path, bytes.to_vec()))
    }

    fn read<T>(&self, parse: impl FnOnce(&[u8]) -> flipcell::Result<T>) -> Result<T> {
        let bytes = self.importer().bytes(&self.path, limits::DECODED_BYTES)?;
        Ok(parse(&bytes).map_err(|error| error.in_file(&self.path))?)
    }

    fn lacks(&self, what: &str) -> Failure {
        Error::invalid(format!("it has {what}")).in_file(&self.path).into()
    }
}

fn open_sheet(importer: &Importer, source: &Source, name: Option<String>) -> Result<Sheet> {
    if let Some(name) = name {
        let sheet = SceneFile::open_with(importer, &source.path)?.sheet(&name);
        return Ok(sheet.map_err(|error| error.in_file(&source.path))?);
    }
    let show = importer.open_show(&source.path)?;
    show.sheet().cloned().ok_or_else(|| source.lacks("a scene, and not just one sheet; give the name of a sheet in it"))
}

fn open_character(source: &Source, name: Option<String>) -> Result<Character> {
    if let Some(name) = name {
        let character = SceneFile::open_with(&source.importer(), &source.path)?.character(&name);
        return Ok(character.map_err(|error| error.in_file(&source.path))?);
    }
    let show = source.importer().open_show(&source.path)?;
    let lack = "no one character; give the name of a character in it, or open it as a sheet and add the states";
    show.character().cloned().ok_or_else(|| source.lacks(lack))
}

fn warnings_of(sheet: &Sheet, source: &Source) -> Vec<String> {
    sheet.warnings().iter().map(|warning| Error::invalid(warning).in_file(&source.path).to_string()).collect()
}
