//! Jetpack's high scores.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use flipcell::{Error, Result};
use serde_json::{Value, json};

use crate::invalid;

const VERSION: u64 = 1;
const KEPT: usize = 10;

/// The file of scores, if the user has a folder for data.
pub struct Scores(Option<PathBuf>);

impl Scores {
    pub fn of_user() -> Self {
        Self(
            etcetera::choose_base_strategy()
                .ok()
                .map(|folders| folders.data_dir().join("flipcell/jetpack-scores.json")),
        )
    }

    pub fn best(&self) -> Option<u32> {
        read(self.0.as_ref()?)?.first()?["score"].as_u64()?.try_into().ok()
    }

    /// Adds a score. If the file cannot be read it is set aside, and this gives a note that says where.
    pub fn add(&self, score: u32, seed: u64) -> Result<Option<String>> {
        let path = self.0.as_ref().ok_or_else(|| invalid("there is no home folder; set HOME or XDG_DATA_HOME"))?;
        add(path, json!({ "score": score, "seed": seed })).map_err(|error| Error::from(error).in_file(path))
    }
}

/// The entries, best first. A missing file has none, and an unreadable one gives `None`.
fn read(path: &Path) -> Option<Vec<Value>> {
    let file: Value = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Some(Vec::new()),
        bytes => serde_json::from_slice(&bytes.ok()?).ok()?,
    };
    let entries = file["scores"].as_array().filter(|_| file["version"] == VERSION)?;
    entries.iter().all(|entry| entry["score"].is_u64()).then(|| entries.clone())
}

fn add(path: &Path, entry: Value) -> std::io::Result<Option<String>> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Two games that end together must not lose each other's scores.
    let lock = std::fs::File::create(folder.join(".lock"))?;
    _ = lock.lock();

    let (mut entries, mut note) = (read(path), None);
    if entries.is_none() {
        let aside =
            (1..).map(|number| path.with_extension(format!("unreadable-{number}"))).find(|aside| !aside.exists());
        let aside = aside.unwrap_or_default();
        std::fs::rename(path, &aside)?;
        note = Some(format!("the high scores could not be read, and were set aside as {}", aside.display()));
    }
    let entries = entries.get_or_insert_default();
    entries.push(entry);
    entries.sort_by_key(|entry| std::cmp::Reverse(entry["score"].as_u64()));
    entries.truncate(KEPT);

    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(file, "{}", json!({ "version": VERSION, "scores": entries }))?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(note)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_sample_opens_and_keeps_its_scores() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scores.json");
        std::fs::write(&path, include_str!("../tests/stored/scores-v1.json")).unwrap();
        let scores = Scores(Some(path.clone()));
        assert_eq!(scores.best(), Some(212));
        assert_eq!(scores.add(300, 1), Ok(None));
        assert_eq!((scores.best(), read(&path).unwrap().len()), (Some(300), 3));
    }

    #[test]
    fn an_unreadable_file_is_set_aside_and_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scores.json");
        for (number, junk) in [(1, "{\"version\": 1, \"sco"), (2, "{\"version\": 2, \"scores\": []}")] {
            std::fs::write(&path, junk).unwrap();
            assert!(Scores(Some(path.clone())).add(5, 1).unwrap().unwrap().contains("set aside"));
            assert_eq!(std::fs::read_to_string(path.with_extension(format!("unreadable-{number}"))).unwrap(), junk);
        }
    }
}
