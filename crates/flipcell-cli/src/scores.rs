//! Jetpack's high scores.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use flipcell::{Error, Result};
use serde_json::{Value, json};

use crate::invalid;

/// The version of the file's format.
const VERSION: u64 = 1;
/// How many scores are kept.
const KEPT: usize = 10;

pub struct Scores {
    /// There is none if the user has no folder for data.
    path: Option<PathBuf>,
}

impl Scores {
    pub fn of_user() -> Self {
        let folders = etcetera::choose_base_strategy().ok();
        Self { path: folders.map(|folders| folders.data_dir().join("flipcell/jetpack-scores.json")) }
    }

    pub fn best(&self) -> Option<u32> {
        let entries = read(self.path.as_ref()?)?;
        let score = entries.first()?["score"].as_u64()?;
        score.try_into().ok()
    }

    /// Adds a score. If the file cannot be read it is set aside, and this gives a note that says where.
    pub fn add(&self, score: u32, seed: u64) -> Result<Option<String>> {
        let path = self.path.as_ref().ok_or_else(|| invalid("there is no home folder; set HOME or XDG_DATA_HOME"))?;
        add(path, json!({ "score": score, "seed": seed })).map_err(|error| Error::from(error).in_file(path))
    }
}

/// The entries, best first. A missing file has none, and an unreadable one gives `None`.
fn read(path: &Path) -> Option<Vec<Value>> {
    let bytes = match std::fs::read(path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == ErrorKind::NotFound => return Some(Vec::new()),
        Err(_) => return None,
    };
    let file: Value = serde_json::from_slice(&bytes).ok()?;
    let entries = file["scores"].as_array()?;
    let is_understood = file["version"] == VERSION && entries.iter().all(|entry| entry["score"].is_u64());
    is_understood.then(|| entries.clone())
}

fn add(path: &Path, entry: Value) -> std::io::Result<Option<String>> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Two games that end together must not lose each other's scores.
    let lock = std::fs::File::create(folder.join(".lock"))?;
    _ = lock.lock();

    let mut note = None;
    let mut entries = match read(path) {
        Some(entries) => entries,
        None => {
            let aside = set_aside(path)?;
            note = Some(format!("the high scores could not be read, and were set aside as {}", aside.display()));
            Vec::new()
        }
    };
    entries.push(entry);
    entries.sort_by_key(|entry| std::cmp::Reverse(entry["score"].as_u64()));
    entries.truncate(KEPT);

    // The new file takes the place of the old in one step, so that a crash cannot leave half of it.
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(file, "{}", json!({ "version": VERSION, "scores": entries }))?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(note)
}

/// Renames a file to a name that is free, and gives that name.
fn set_aside(path: &Path) -> std::io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let aside = path.with_extension(format!("unreadable-{number}"));
        if !aside.exists() {
            std::fs::rename(path, &aside)?;
            return Ok(aside);
        }
        number += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_sample_opens_and_keeps_its_scores() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scores.json");
        std::fs::write(&path, include_str!("../tests/stored/scores-v1.json")).unwrap();
        let scores = Scores { path: Some(path.clone()) };
        assert_eq!(scores.best(), Some(212));
        assert_eq!(scores.add(300, 1), Ok(None));
        assert_eq!(scores.best(), Some(300));
        assert_eq!(read(&path).unwrap().len(), 3);
    }

    #[test]
    fn an_unreadable_file_is_set_aside_and_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scores.json");
        for (number, junk) in [(1, "{\"version\": 1, \"sco"), (2, "{\"version\": 2, \"scores\": []}")] {
            std::fs::write(&path, junk).unwrap();
            let scores = Scores { path: Some(path.clone()) };
            let note = scores.add(5, 1).unwrap().unwrap();
            assert!(note.contains("set aside"));
            assert_eq!(std::fs::read_to_string(path.with_extension(format!("unreadable-{number}"))).unwrap(), junk);
        }
    }
}
