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

    use super::*;
    use crate::Jetpack;

    const STORED: &str = include_str!("../tests/stored/scores-v1.json");

    #[test]
    fn the_stored_sample_opens_and_two_games_at_once_both_add_to_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scores.json");
        std::fs::write(&path, STORED).unwrap();
        let before = Scores::read(&SaveFile::at(&path).load().unwrap().unwrap()).unwrap().scores;

        let start = |seed| {
            Session::from(Jetpack::under_rules(1, seed).unwrap()).with_save_file(SaveFile::at(&path).with_merge(merge))
        };
        for mut session in [start(101).unwrap(), start(102).unwrap()] {
            assert!(session.frame().to_string().contains("212"));
            session.tap(Key::Enter);
            session.run_for(secs(300.0));
            session.finish().unwrap();
        }
        let after = Scores::read(&SaveFile::at(&path).load().unwrap().unwrap()).unwrap().scores;
        assert_eq!(after.len(), before.len() + 2);
        assert!(before.iter().all(|entry| after.contains(entry)));
        assert!([101, 102].iter().all(|&seed| after.iter().any(|entry| entry.seed == seed)));
        assert!(std::fs::read_to_string(path).unwrap().starts_with(r#"{"version":1,"scores":[{"score":"#));
    }
}
