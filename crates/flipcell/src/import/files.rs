//! Finds and reads files, on disk or embedded.

use std::borrow::Cow;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use super::Importer;
use crate::error::{Error, Result};
use crate::limits;

const IMAGES: [&str; 8] = ["png", "apng", "gif", "jpg", "jpeg", "webp", "ase", "aseprite"];
const ART: [&str; 5] = ["ans", "asc", "nfo", "diz", "ice"];

impl Importer {
    /// A file's contents, if there are no more than `limit` bytes.
    pub(crate) fn bytes(&self, path: &Path, limit: u64) -> Result<Cow<'_, [u8]>> {
        if let Some((_, bytes)) = self.embedded.iter().find(|(known, _)| tidy(known) == tidy(path)) {
            return Ok(Cow::Borrowed(bytes));
        }
        self.note(path);
        let read = || {
            let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
            limits::check(file.metadata()?.len(), limit, "bytes")?;
            // A pipe or a device has no length to check beforehand.
            file.take(limit + 1).read_to_end(&mut bytes)?;
            limits::check(bytes.len() as u64, limit, "bytes").map(|()| bytes.into())
        };
        read().map_err(|error| error.in_file(path))
    }

    fn note(&self, path: &Path) {
        self.log.iter().for_each(|log| _ = log.send(path.into()));
    }

    /// What is in a folder, if `path` is one.
    pub(super) fn list(&self, path: &Path) -> Option<Result<Vec<PathBuf>>> {
        let inside =
            self.embedded.iter().map(|(known, _)| tidy(known)).filter(|known| known.parent() == Some(&tidy(path)));
        let on_disk = || {
            self.note(path);
            std::fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect()
        };
        Some(inside.collect::<Vec<_>>())
            .filter(|found| !found.is_empty())
            .map(Ok)
            .or_else(|| path.is_dir().then(on_disk))
    }
}

/// The path without `.` and `..`, as far as that can be known from its text.
fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components().filter(|&part| part != Component::CurDir) {
        if part != Component::ParentDir || !tidied.pop() {
            tidied.push(part);
        }
    }
    tidied
}

pub(super) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

pub(super) fn is_art_ending(ending: &str) -> bool {
    ART.contains(&ending)
}

/// Whether a file of no known kind should be shown as text, rather than refused.
pub(super) fn is_text(bytes: &[u8], ending: &str) -> bool {
    let text = || decode_text(bytes.split(|&byte| byte == 0x1a).next().unwrap_or_default());
    let is_binary = || text().contains(|c: char| c < ' ' && !"\t\n\r\x0b\x0c\x1b\x07\x08".contains(c));
    let claims_otherwise = IMAGES.contains(&ending) || ["xp", "dur", "svg", "html", "bmp", "pdf"].contains(&ending);
    !bytes.is_empty() && !claims_otherwise && (is_art_ending(ending) || sauce(bytes).is_some() || !is_binary())
}

/// The record of facts that ANSI art may end with.
pub(super) fn sauce(bytes: &[u8]) -> Option<&[u8; 128]> {
    bytes.last_chunk().filter(|record| record.starts_with(b"SAUCE00"))
}

/// Text as editors save it: UTF-8 or, after a byte order mark, UTF-16.
pub(crate) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>()).into()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest),
    }
}

/// The entries of a folder that are frames, in natural order: 2 comes before 10.
pub(super) fn frames_among(entries: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_numbered = |path: &Path| {
        path.file_stem().is_some_and(|stem| stem.to_string_lossy().contains(|c: char| c.is_ascii_digit()))
    };
    let kinds: [fn(&str) -> bool; 2] = [|end| IMAGES.contains(&end), |end| end == "txt" || is_art_ending(end)];
    // Numbered files are preferred, so that a licence or a preview beside them is not taken for a frame.
    for numbered in [true, false] {
        let [images, texts] = kinds.map(|is_kind| {
            let wanted = |path: &&PathBuf| {
                !name(path).starts_with('.') && is_kind(&ending(path)) && is_numbered(path) == numbered
            };
            entries.iter().filter(wanted).cloned().collect::<Vec<_>>()
        });
        let mut frames = if texts.len() > images.len() && (numbered || images.is_empty()) { texts } else { images };
        frames.sort_by_cached_key(|path| (natural_key(&name(path)), path.clone()));
        if !frames.is_empty() {
            return Ok(frames);
        }
    }
    Err(Error::invalid("the folder has no PNG, GIF, JPEG, WebP or .txt files; save the frames as walk_1.png and so on"))
}

fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let key = |run: &[u8]| {
        let digits: Vec<u8> = run.iter().copied().skip_while(|&byte| byte == b'0').collect();
        (if run[0].is_ascii_digit() { digits.len() } else { usize::MAX }, digits)
    };
    name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(key).collect()
}
