//! High scores.

use std::cmp::Reverse;

use flipcell::Result;
use flipcell::game::{Save, Tick};
use flipcell::save::SaveFile;
use serde::{Deserialize, Serialize};

/// The version of the file's format.
const VERSION: u32 = 1;
/// How many scores are kept.
const KEPT: usize = 10;

#[derive(Default, Serialize, Deserialize)]
pub struct Scores {
    /// Best first.
    scores: Vec<Entry>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Entry {
    score: u32,
    #[serde(default)]
    seed: u64,
}

impl Scores {
    /// The user's file of a game's scores.
    pub fn file(game: &str) -> Result<SaveFile> {
        Ok(SaveFile::of_user("flipcell", &format!("{game}-scores"))?.with_merge(merge))
    }

    pub fn read(save: &Save) -> Result<Self> {
        save.read(VERSION)
    }

    pub fn best(&self) -> u32 {
        self.scores.iter().map(|entry| entry.score).max().unwrap_or(0)
    }

    /// A line for each score, best first.
    pub fn table(&self) -> String {
        if self.scores.is_empty() {
            return "None yet".into();
        }
        let line = |(place, entry): (usize, &Entry)| format!("{place:>2}. {:>5}   seed {:<6}", entry.score, entry.seed);
        (1..).zip(&self.scores).map(line).collect::<Vec<_>>().join("\n")
    }

    /// Adds a score, and asks for them all to be saved.
    pub fn add(&mut self, score: u32, seed: u64, tick: &Tick) {
        self.scores.push(Entry { score, seed });
        self.keep_best();
        tick.save(VERSION, self);
    }

    fn keep_best(&mut self) {
        self.scores.sort_by_key(|entry| Reverse(entry.score));
        self.scores.truncate(KEPT);
    }
}

/// Two games that are open together must not lose each other's scores.
fn merge(stored: &Save, new: &Save) -> Result<Save> {
    let mut all = Scores::read(stored)?;
    let mut added = Scores::read(new)?.scores;
    for entry in &all.scores {
        if let Some(known) = added.iter().position(|other| other == entry) {
            added.remove(known);
        }
    }
    all.scores.append(&mut added);
    all.keep_best();
    Save::new(VERSION, &all)
}

#[cfg(test)]
mod tests {
    use flipcell::prelude::*;
    use tempfile::TempDir;

    use super::*;
    use crate::Jetpack;
    use crate::testing::shows;

    const STORED: &str = include_str!("../tests/stored/scores-v1.json");
    const NAME: &str = "scores.json";

    fn folder_with_sample() -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(NAME), STORED).unwrap();
        folder
    }

    fn file(folder: &TempDir) -> SaveFile {
        SaveFile::at(folder.path().join(NAME)).with_merge(merge)
    }

    fn start(folder: &TempDir, seed: u64) -> Session<Jetpack> {
        Session::from(Jetpack::under_rules(1, seed).unwrap()).with_save_file(file(folder)).unwrap()
    }

    fn play(mut session: Session<Jetpack>) {
        session.tap(Key::Enter);
        session.run_for(secs(300.0));
        session.finish().unwrap();
    }

    #[test]
    fn the_stored_sample_opens() {
        let folder = folder_with_sample();
        assert!(shows(&mut start(&folder, 1), "212"));
    }

    #[test]
    fn scores_are_written_in_the_format_of_version_1() {
        let folder = tempfile::tempdir().unwrap();
        play(start(&folder, 101));
        let text = std::fs::read_to_string(folder.path().join(NAME)).unwrap();
        assert!(text.starts_with(r#"{"version":1,"scores":[{"score":"#), "{text}");
    }

    #[test]
    fn two_games_at_once_both_add_their_scores() {
        let folder = folder_with_sample();
        let stored = || Scores::read(&file(&folder).load().unwrap().unwrap()).unwrap().scores;
        let before = stored();
        for session in [start(&folder, 101), start(&folder, 102)] {
            play(session);
        }
        let after = stored();
        assert_eq!(after.len(), before.len() + 2);
        assert!(before.iter().all(|entry| after.contains(entry)));
        assert!([101, 102].iter().all(|&seed| after.iter().any(|entry| entry.seed == seed)));
    }
}
