//! Opens whatever FILE names.

use std::io::Read;
use std::path::Path;

use flipcell::game::Replay;
use flipcell::import::Importer;
use flipcell::scenefile::SceneFile;
use flipcell::{Error, Result, Scale, Show, Sprite, Stage};

use crate::args::Source;
use crate::{complain, demos, invalid};

/// The first bytes of a plain file. A pipe can be read only once, so it gives none.
pub fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        _ = std::fs::File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start));
    }
    start
}

pub fn is_scene(path: &Path) -> bool {
    let has_version = || {
        let start = String::from_utf8_lossy(&start_of(path)).replace([' ', '\u{feff}'], "");
        let first = start.lines().find(|line| !line.is_empty() && !line.starts_with('#'));
        first.and_then(|line| line.strip_prefix("version=")?.split('#').next()?.parse::<u32>().ok()).is_some()
    };
    is_named_toml(path) || has_version()
}

pub fn is_named_toml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

fn demo_name(path: &Path) -> Option<&str> {
    path.to_str()?.strip_prefix("demo:")
}

pub fn read_replay(path: &Path) -> Result<Replay> {
    let read = || String::from_utf8_lossy(&std::fs::read(path)?).parse();
    read().map_err(|error: Error| error.in_file(path))
}

pub fn open(path: &Path, importer: &Importer) -> Result<Show> {
    match demo_name(path) {
        Some(name) => demos::open(name),
        None if is_scene(path) => SceneFile::open_with(importer, path).map(Show::from),
        None if Replay::is_replay(&start_of(path)) => {
            Err(invalid("this is a replay; play it or export it").in_file(path))
        }
        None => importer.open(path).map(Show::from),
    }
}

impl Source {
    /// The replay, if the file is one.
    pub fn replay(&self) -> Result<Option<Replay>> {
        Replay::is_replay(&start_of(&self.file)).then(|| read_replay(&self.file)).transpose()
    }

    pub fn open(&self) -> Result<Show> {
        self.open_with(Importer::new())
    }

    pub fn open_with(&self, importer: Importer) -> Result<Show> {
        self.adjust(self.read(importer)?)
    }

    /// The file as it is.
    pub fn read(&self, importer: Importer) -> Result<Show> {
        if self.grid.is_some() && (is_scene(&self.file) || demo_name(&self.file).is_some()) {
            return Err(invalid("--grid cuts up an image; in a scene file, give the sheet a grid").in_file(&self.file));
        }
        let grid = self.grid.map(|grid| grid.with_margin(self.margin).with_spacing(self.spacing));
        open(&self.file, &grid.into_iter().fold(importer, Importer::with_grid))
    }

    /// The show with the clip, scale and playback that were asked for.
    pub fn adjust(&self, mut show: Show) -> Result<Show> {
        if let Some(clip) = &self.clip {
            show = show.with_clip(clip).map_err(|error| error.in_file(&self.file))?;
        }
        let is_text = show.sheet().is_some_and(|sheet| sheet.frames().iter().all(Sprite::is_text));
        if is_text && self.scale.is_some_and(|scale| scale != Scale::Exact(1.0)) {
            complain("flipcell: text art keeps its size, so --scale is ignored; export has --cell for its pixels");
        }
        let stage = self.scale.filter(|_| !is_text).into_iter().fold(show.stage(), Stage::with_scale);
        show = self.speed.into_iter().fold(show.with_stage(stage), Show::speed);
        for (wanted, change) in
            [(self.once, Show::once as fn(Show) -> Show), (self.reverse, Show::reverse), (self.looped, Show::looped)]
        {
            show = if wanted { change(show) } else { show };
        }
        Ok(show)
    }
}

/// Whether two paths lead to one file that exists.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
