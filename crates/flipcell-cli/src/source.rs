//! Opens whatever FILE names.

use std::io::Read;
use std::path::Path;

use flipcell::game::Replay;
use flipcell::import::{Importer, decode_text};
use flipcell::scenefile::SceneFile;
use flipcell::{Error, Result, Scale, Show, Sprite};

use crate::args::{Assignment, Source};
use crate::{complain, demos, invalid};

/// How much of a file is looked at to tell its kind. A scene file's version may follow some comments.
const START_BYTES: u64 = 4096;

/// The first bytes of a plain file. A pipe can be read only once, so it gives none.
pub fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        // A file that cannot be read is reported when it is opened in earnest.
        _ = std::fs::File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start));
    }
    start
}

pub fn is_scene(path: &Path) -> bool {
    is_named_toml(path) || starts_with_version(&decode_text(&start_of(path)))
}

/// Whether the first line that says anything is like `version = 1`.
fn starts_with_version(text: &str) -> bool {
    let text = text.replace(' ', "");
    let first_line = text.lines().find(|line| !line.is_empty() && !line.starts_with('#'));
    let Some(value) = first_line.and_then(|line| line.strip_prefix("version=")) else {
        return false;
    };
    let before_comment = value.split('#').next().unwrap_or(value);
    before_comment.parse::<u32>().is_ok()
}

pub fn is_named_toml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

fn demo_name(path: &Path) -> Option<&str> {
    path.to_str()?.strip_prefix("demo:")
}

pub fn read_replay(path: &Path) -> Result<Replay> {
    let bytes = std::fs::read(path).map_err(|error| Error::from(error).in_file(path))?;
    decode_text(&bytes).parse().map_err(|error: Error| error.in_file(path))
}

pub fn open(path: &Path, importer: &Importer) -> Result<Show> {
    if let Some(name) = demo_name(path) {
        demos::open(name)
    } else if is_scene(path) {
        SceneFile::open_with(importer, path).map(Show::from)
    } else if Replay::is_replay(&start_of(path)) {
        Err(invalid("this is a replay; play it or export it").in_file(path))
    } else {
        importer.open(path).map(Show::from)
    }
}

impl Source {
    /// The replay, if the file is one.
    pub fn replay(&self) -> Result<Option<Replay>> {
        if !Replay::is_replay(&start_of(&self.file)) {
            return Ok(None);
        }
        read_replay(&self.file).map(Some)
    }

    pub fn open(&self) -> Result<Show> {
        self.open_with(Importer::new())
    }

    pub fn open_with(&self, importer: Importer) -> Result<Show> {
        self.adjust(self.read(importer)?)
    }

    /// The file as it is.
    pub fn read(&self, mut importer: Importer) -> Result<Show> {
        if let Some(grid) = self.grid {
            if is_scene(&self.file) || demo_name(&self.file).is_some() {
                let error = invalid("--grid cuts up an image; in a scene file, give the sheet a grid");
                return Err(error.in_file(&self.file));
            }
            importer = importer.with_grid(grid.with_margin(self.margin).with_spacing(self.spacing));
        }
        open(&self.file, &importer)
    }

    /// The show with the variables, clip, scale and playback that were asked for.
    pub fn adjust(&self, mut show: Show) -> Result<Show> {
        for Assignment { name, value } in &self.set {
            show.set(name, value.as_str()).map_err(|error| error.in_file(&self.file))?;
        }
        if let Some(clip) = &self.clip {
            show = show.with_clip(clip).map_err(|error| error.in_file(&self.file))?;
        }
        let is_text = show.sheet().is_some_and(|sheet| sheet.frames().iter().all(Sprite::is_text));
        if let Some(scale) = self.scale {
            if !is_text {
                let stage = show.stage().with_scale(scale);
                show = show.with_stage(stage);
            } else if scale != Scale::Exact(1.0) {
                complain("flipcell: text art keeps its size, so --scale is ignored; export has --cell for its pixels");
            }
        }
        if let Some(speed) = self.speed {
            show = show.speed(speed);
        }
        if self.once {
            show = show.once();
        }
        if self.reverse {
            show = show.reverse();
        }
        if self.looped {
            show = show.looped();
        }
        Ok(show)
    }
}

/// Whether two paths lead to one file that exists.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    match (a.canonicalize(), b.canonicalize()) {
        (Ok(a), Ok(b)) => a == b,
        _ => false,
    }
}
