//! What each row of a pet's sheet is, where its manifest does not say.

use flipcell_core::time::{Time, millis};

pub struct PetRow {
    pub name: &'static str,
    /// Another name for it that packs and tools use.
    pub alias: Option<&'static str>,
    /// How long each frame is shown, in milliseconds.
    delays: &'static [u64],
}

const RUNNING: &[u64] = &[120, 120, 120, 120, 120, 120, 120, 220];
const GAZING: &[u64] = &[200; 8];

/// Version 1 has the first nine. The last two hold sixteen gazes, clockwise from straight up.
pub const ROWS: [PetRow; 11] = [
    PetRow { name: "idle", alias: None, delays: &[280, 110, 110, 140, 140, 320] },
    PetRow { name: "running-right", alias: Some("move_right"), delays: RUNNING },
    PetRow { name: "running-left", alias: Some("move_left"), delays: RUNNING },
    PetRow { name: "waving", alias: Some("wave"), delays: &[140, 140, 140, 280] },
    PetRow { name: "jumping", alias: Some("bounce"), delays: &[140, 140, 140, 140, 280] },
    PetRow { name: "failed", alias: Some("sad"), delays: &[140, 140, 140, 140, 140, 140, 140, 240] },
    PetRow { name: "waiting", alias: None, delays: &[150, 150, 150, 150, 150, 260] },
    PetRow { name: "running", alias: None, delays: &[120, 120, 120, 120, 120, 220] },
    PetRow { name: "review", alias: None, delays: &[150, 150, 150, 150, 150, 280] },
    PetRow { name: "gaze-right", alias: None, delays: GAZING },
    PetRow { name: "gaze-left", alias: None, delays: GAZING },
];

impl PetRow {
    /// `None` for a column that the row does not play.
    pub fn delay(&self, column: usize) -> Option<Time> {
        self.delays.get(column).copied().map(millis)
    }
}
