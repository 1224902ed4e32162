//! Opens whatever FILE names.

use std::io::Read;
use std::path::Path;

use flipcell::game::Replay;
use flipcell::import::Importer;
use flipcell::scenefile::SceneFile;
use flipcell::{Error, Result, Show};

use crate::args::Source;
use crate::{demos, invalid};

/// The first bytes of a plain file. A pipe can be read only once, so it gives none.
fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        _ = std::fs::File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
    }
    start
}

pub fn is_scene(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
        || start_of(path).starts_with(b"version = ")
}

pub fn read_replay(path: &Path) -> Result<Replay> {
    let read = || String::from_utf8_lossy(&std::fs::read(path)?).parse();
    read().map_err(|error: Error| error.in_file(path))
}

pub fn open(path: &Path, importer: &Importer) -> Result<Show> {
    match path.to_str().and_then(|name| name.strip_prefix("demo:")) {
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
        let grid = self
            .grid
            .filter(|_| !is_scene(&self.file))
            .map(|grid| grid.with_margin(self.margin).with_spacing(self.spacing));
        let mut show = open(&self.file, &grid.into_iter().fold(importer, Importer::with_grid))?;
        if let Some(clip) = &self.clip {
            show = show.with_clip(clip).map_err(|error| error.in_file(&self.file))?;
        }
        let stage = self.scale.into_iter().fold(show.stage(), flipcell::Stage::with_scale);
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
