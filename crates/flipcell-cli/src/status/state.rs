//! What is kept for an id between runs. It is where the show has got to, and not how, so it does not grow.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use etcetera::{BaseStrategy, choose_base_strategy};
use flipcell::snapshot::{NamedPose, Snapshot};
use flipcell::{Result, secs};
use serde::{Deserialize, Serialize};

use super::folder::{Folder, name_for};
use crate::invalid;

const VERSION: u32 = 1;

/// Times are in seconds.
#[derive(Clone, Deserialize, Serialize)]
pub struct State {
    version: u32,
    /// Since 1970.
    saved_at: f64,
    /// How far into the show it was then.
    position: f64,
    poses: Vec<Option<Pose>>,
    /// Those that have been set.
    pub vars: BTreeMap<String, String>,
}

/// See [`NamedPose`].
#[derive(Clone, Deserialize, Serialize)]
struct Pose {
    state: String,
    entered: f64,
    phase: f64,
    interrupted: String,
    waiting: Option<(String, f64, i32)>,
}

impl Default for State {
    fn default() -> Self {
        Self {
            version: VERSION,
            saved_at: seconds(SystemTime::now()),
            position: 0.0,
            poses: Vec::new(),
            vars: BTreeMap::new(),
        }
    }
}

impl State {
    pub fn snapshot_at(&self, now: SystemTime) -> Snapshot {
        let named = |pose: &Pose| NamedPose {
            state: pose.state.clone(),
            entered: secs(pose.entered),
            phase: secs(pose.phase),
            interrupted: pose.interrupted.clone(),
            waiting: pose.waiting.clone().map(|(state, due, priority)| (state, secs(due), priority)),
        };
        // A clock that has been put back stops it for a while, and does not run it backwards.
        let passed = (seconds(now) - self.saved_at).max(0.0);
        Snapshot {
            position: secs(self.position + passed),
            poses: self.poses.iter().map(|pose| pose.as_ref().map(named)).collect(),
        }
    }

    pub fn set_snapshot(&mut self, snapshot: Snapshot, now: SystemTime) {
        let stored = |pose: NamedPose| Pose {
            state: pose.state,
            entered: pose.entered.as_secs(),
            phase: pose.phase.as_secs(),
            interrupted: pose.interrupted,
            waiting: pose.waiting.map(|(state, due, priority)| (state, due.as_secs(), priority)),
        };
        self.saved_at = seconds(now);
        self.position = snapshot.position.as_secs();
        self.poses = snapshot.poses.into_iter().map(|pose| pose.map(stored)).collect();
    }
}

pub struct StateFile {
    folder: Folder,
    name: String,
}

impl StateFile {
    pub fn of(id: &str) -> Result<Self> {
        let folders =
            choose_base_strategy().map_err(|_| invalid("there is no home folder to keep its state in; set HOME"))?;
        let folder = folders.state_dir().unwrap_or_else(|| folders.cache_dir()).join("flipcell").join("status");
        Ok(Self { folder: Folder(folder), name: name_for(id.as_bytes()) + ".json" })
    }

    /// The state, which for a new id starts now. Where that cannot be kept, the picture is still worth showing.
    pub fn read_or_start(&self) -> State {
        self.read().or_else(|| self.update(|state| Ok(state.clone())).ok()).unwrap_or_default()
    }

    /// Changes the state, with no other run between the reading and the writing.
    pub fn update<T>(&self, change: impl FnOnce(&mut State) -> Result<T>) -> Result<T> {
        let locked = self.folder.lock()?;
        let mut state = self.read().unwrap_or_default();
        let result = change(&mut state)?;
        locked.write(&self.name, &serde_json::to_vec(&state).map_err(std::io::Error::from)?)?;
        Ok(result)
    }

    /// One that is damaged, or of another version, is only a mood, and starts again.
    fn read(&self) -> Option<State> {
        serde_json::from_slice(&self.folder.read(&self.name)?).ok().filter(|state: &State| state.version == VERSION)
    }
}

fn seconds(time: SystemTime) -> f64 {
    time.duration_since(UNIX_EPOCH).unwrap_or(Duration::ZERO).as_secs_f64()
}
