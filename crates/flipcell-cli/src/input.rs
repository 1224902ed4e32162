//! What FILE names: a file, a folder, a built-in, or a stream that can be read only once.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use flipcell::game::Replay;
use flipcell::import::{Importer, decode_text};
use flipcell::scenefile::SceneFile;
use flipcell::{Error, ErrorKind, Result, Show, limits};

use crate::invalid;

/// How much of a file is looked at to tell its kind. A scene file's version may follow some comments.
const START_BYTES: usize = 4096;
/// What messages call `-`. With no folder in it, what a scene file names is looked for in the current one.
const STANDARD_INPUT: &str = "standard input";

pub struct InputFile {
    pub path: PathBuf,
    start: Vec<u8>,
    /// All of it, if it is a stream.
    streamed: Option<Vec<u8>>,
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

impl InputFile {
    pub fn new(path: &Path) -> Result<Self> {
        if is_stdin(path) {
            if io::stdin().is_terminal() {
                return Err(invalid("nothing is piped to standard input; pipe something in, or name a file"));
            }
            return Self::of_stream(Path::new(STANDARD_INPUT), io::stdin());
        }
        if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            return Self::of_stream(path, File::open(path).map_err(|error| Error::from(error).in_file(path))?);
        }
        Ok(Self { path: path.into(), start: start_of(path), streamed: None })
    }

    fn of_stream(path: &Path, stream: impl Read) -> Result<Self> {
        let bytes = read_all(stream).map_err(|error| error.in_file(path))?;
        Ok(Self { path: path.into(), start: bytes[..bytes.len().min(START_BYTES)].to_vec(), streamed: Some(bytes) })
    }

    pub fn demo_name(&self) -> Option<&str> {
        self.path.to_str()?.strip_prefix("demo:")
    }

    pub fn is_scene(&self) -> bool {
        SceneFile::is_scene_file(&self.path, &self.start)
    }

    pub fn is_replay(&self) -> bool {
        Replay::is_replay(&self.start)
    }

    /// Whether it is text as a terminal would be sent it, rather than a file to be imported.
    pub fn is_plain_text(&self) -> bool {
        let is_utf_8 = str::from_utf8(&self.start).err().is_none_or(|error| error.error_len().is_none());
        let is_stream = self.streamed.is_some();
        let is_svg = self.path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"));
        let is_other =
            self.demo_name().is_some() || self.path.is_dir() || SceneFile::is_scene_file(&self.path, &[]) || is_svg;
        !is_other && !self.start.contains(&0) && (is_utf_8 || is_stream)
    }

    pub fn bytes(self) -> Result<Vec<u8>> {
        match self.streamed {
            Some(bytes) => Ok(bytes),
            None => File::open(&self.path)
                .map_err(Error::from)
                .and_then(read_all)
                .map_err(|error| error.in_file(&self.path)),
        }
    }

    pub fn replay(self) -> Result<Replay> {
        let path = self.path.clone();
        decode_text(&self.bytes()?).parse().map_err(|error: Error| error.in_file(path))
    }

    pub fn show(self, importer: Importer) -> Result<Show> {
        if let Some(name) = self.demo_name() {
            flipcell_demos::open(name)
        } else if let Some(runner) = self.runner() {
            let message = format!("this is a program; run it with {runner}, and call export in it to make a film");
            Err(invalid(message).in_file(&self.path))
        } else {
            let path = self.path.clone();
            self.within(importer).open_show(path)
        }
    }

    /// What runs it, if it is a program that uses one of the packages.
    fn runner(&self) -> Option<&'static str> {
        let runner = match self.path.extension()?.to_str()? {
            "py" => "python",
            "js" | "mjs" => "node",
            _ => return None,
        };
        String::from_utf8_lossy(&self.start).contains("flipcell").then_some(runner)
    }

    /// The importer, now able to find this.
    fn within(self, importer: Importer) -> Importer {
        match self.streamed {
            Some(bytes) => importer.with_file(self.path, bytes),
            None => importer,
        }
    }
}

fn read_all(stream: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut stream = stream.take(limits::DECODED_BYTES);
    stream.read_to_end(&mut bytes)?;
    if stream.into_inner().read(&mut [0])? > 0 {
        return Err(Error::new(ErrorKind::Limit, "it is over the limit of 1 GiB; make it smaller"));
    }
    Ok(bytes)
}

/// The first bytes of a plain file. Anything else gives none.
pub fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        // A file that cannot be read is reported when it is opened in earnest.
        _ = File::open(path).and_then(|file| file.take(START_BYTES as u64).read_to_end(&mut start));
    }
    start
}

/// The file that FILE stands for, which an output must not replace.
pub fn on_disk(path: &Path) -> &Path {
    if is_stdin(path) { Path::new("/dev/stdin") } else { path }
}

pub fn is_named_toml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}
