//! What a game saves: its high scores and, for the dungeon, the run in progress.

use std::cmp::Reverse;

use flipcell::Result;
use flipcell::game::{Save, Tick};
use flipcell::save::SaveFile;
use serde::{Deserialize, Serialize};

/// The version of a file that has only scores.
const SCORES_ONLY: u32 = 1;
/// The version of one that has a run too. A flipcell that knows only the first would drop the run, and so is kept out.
const WITH_RUN: u32 = 2;
/// How many scores are kept.
const KEPT: usize = 10;

#[derive(Default, Serialize, Deserialize)]
pub struct Scores {
    /// Best first.
    scores: Vec<Entry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    run: Option<KeptRun>,
}

/// A run, as all that is needed to play it again up to where it was.
#[derive(Clone, Serialize, Deserialize)]
pub struct KeptRun {
    pub rules: u32,
    pub seed: u64,
    /// A letter for each. There are none once the run has ended.
    pub moves: String,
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
        save.read(save.version().clamp(SCORES_ONLY, WITH_RUN))
    }

    fn version(&self) -> u32 {
        if self.run.is_some() { WITH_RUN } else { SCORES_ONLY }
    }

    /// The run that can be continued, if there is one.
    pub fn run(&self) -> Option<&KeptRun> {
        self.run.as_ref().filter(|run| !run.moves.is_empty())
    }

    /// Asks for a run to be saved, in place of any other.
    pub fn keep_run(&mut self, run: KeptRun, tick: &Tick) {
        self.run = Some(run);
        tick.save(self.version(), self);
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
        tick.save(self.version(), self);
    }

    fn keep_best(&mut self) {
        self.scores.sort_by_key(|entry| Reverse(entry.score));
        self.scores.truncate(KEPT);
    }
}

/// Two games that are open together must not lose each other's scores.
fn merge(stored: &Save, new: &Save) -> Result<Save> {
    let mut all = Scores::read(stored)?;
    let Scores { scores: mut added, run } = Scores::read(new)?;
    // The run that moved last is kept. The end of one does not wipe out another that is still going.
    let is_newer = |run: &KeptRun| !run.moves.is_empty() || all.run().is_none_or(|other| other.seed == run.seed);
    all.run = run.filter(is_newer).or(all.run);
    for entry in &all.scores {
        if let Some(known) = added.iter().position(|other| other == entry) {
            added.remove(known);
        }
    }
    all.scores.append(&mut added);
    all.keep_best();
    Save::new(all.version(), &all)
}

#[cfg(test)]
mod tests {
    use flipcell::prelude::*;
    use tempfile::TempDir;

    use super::*;
    use crate::testing::shows;
    use crate::{Dungeon, Jetpack};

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
    fn the_stored_run_is_continued() {
        let save = Save::parse(include_str!("../tests/stored/scores-v2.json")).unwrap();
        let mut session = Session::from(Dungeon::new(1)).with_save(save).unwrap();
        session.tap(Key::Enter);
        session.run_for(secs(1.0));
        assert!(shows(&mut session, "Floor 2/3"));
    }

    fn seed_kept_after(stored: (u64, &str), new: (u64, &str)) -> Option<u64> {
        let save = |(seed, moves): (u64, &str)| {
            let run = Some(KeptRun { rules: 3, seed, moves: moves.into() });
            Save::new(WITH_RUN, &Scores { scores: Vec::new(), run }).unwrap()
        };
        Scores::read(&merge(&save(stored), &save(new)).unwrap()).unwrap().run().map(|run| run.seed)
    }

    #[test]
    fn of_two_runs_the_one_that_moved_last_is_kept() {
        assert_eq!(seed_kept_after((1, "dd"), (2, "a")), Some(2));
    }

    #[test]
    fn the_end_of_a_run_removes_only_that_run() {
        assert_eq!(seed_kept_after((1, "dd"), (1, "")), None);
        assert_eq!(seed_kept_after((1, "dd"), (2, "")), Some(1));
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
