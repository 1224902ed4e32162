//! A folder of frames.

use std::path::{Path, PathBuf};

use super::kind::{ART_ENDINGS, IMAGE_ENDINGS};
use super::{BYTES_PER_PIXEL, Importer, files};
use crate::animation::Sheet;
use crate::error::{Error, Result};
use crate::limits;

impl Importer {
    pub(super) fn folder(&self, entries: &[PathBuf]) -> Result<Sheet> {
        let mut frames = Vec::new();
        let mut bytes = 0;
        for path in frames_among(entries)? {
            let sheet = self.file(path)?;
            for (frame, &delay) in sheet.frames().iter().zip(sheet.delays()) {
                bytes += u64::from(frame.width()) * u64::from(frame.height()) * BYTES_PER_PIXEL;
                frames.push((frame.clone(), delay));
            }
            limits::check(bytes, limits::DECODED_BYTES, "decoded bytes")?;
            limits::check(frames.len() as u64, limits::FRAMES, "frames")?;
        }
        Ok(Sheet::timed(frames))
    }
}

/// The entries of a folder that are frames, in natural order: 2 comes before 10.
fn frames_among(entries: &[PathBuf]) -> Result<Vec<&Path>> {
    // Numbered files are preferred, so that a licence or a preview beside them is not taken for a frame.
    let numbered = Candidates::among(entries.iter().filter(|path| is_numbered(path)));
    let others = Candidates::among(entries.iter().filter(|path| !is_numbered(path)));
    let mut frames = if numbered.texts.len() > numbered.images.len() {
        numbered.texts
    } else if !numbered.images.is_empty() {
        numbered.images
    } else if !others.images.is_empty() {
        others.images
    } else {
        others.texts
    };
    if frames.is_empty() {
        let message = "the folder has no PNG, GIF, JPEG, WebP or .txt files; save the frames as walk_1.png and so on";
        return Err(Error::invalid(message));
    }
    frames.sort_by_cached_key(|&path| (natural_key(&lowercase_name(path)), path));
    Ok(frames)
}

/// The files that could be frames.
#[derive(Default)]
struct Candidates<'a> {
    images: Vec<&'a Path>,
    texts: Vec<&'a Path>,
}

impl<'a> Candidates<'a> {
    fn among(paths: impl Iterator<Item = &'a PathBuf>) -> Self {
        let mut found = Self::default();
        for path in paths {
            if lowercase_name(path).starts_with('.') {
                continue;
            }
            let ending = files::ending(path);
            if IMAGE_ENDINGS.contains(&ending.as_str()) {
                found.images.push(path);
            } else if ending == "txt" || ART_ENDINGS.contains(&ending.as_str()) {
                found.texts.push(path);
            }
        }
        found
    }
}

fn lowercase_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_numbered(path: &Path) -> bool {
    path.file_stem().unwrap_or_default().to_string_lossy().contains(|c: char| c.is_ascii_digit())
}

/// A part of a name. Numbers sort before words, and shorter numbers before longer ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Run {
    Number { length: usize, digits: Vec<u8> },
    Word(Vec<u8>),
}

fn natural_key(name: &str) -> Vec<Run> {
    let mut key = Vec::new();
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run.iter().all(u8::is_ascii_digit) {
            let digits: Vec<u8> = run.iter().copied().skip_while(|&digit| digit == b'0').collect();
            key.push(Run::Number { length: digits.len(), digits });
        } else {
            key.push(Run::Word(run.to_vec()));
        }
    }
    key
}
