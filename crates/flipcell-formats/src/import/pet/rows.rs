//! What each row of a pet's sheet is, where its manifest does not say.

use flipcell_core::time::{Time, millis};

pub struct Row {
    pub name: &'static str,
    /// Another name for it that packs and tools use.
    pub alias: Option<&'static str>,
    /// How long each frame is shown, in milliseconds.
    delays: &'static [u64],
}

const RUNNING: &[u64] = &[120, 120, 120, 120, 120, 120, 120, 220];
const GAZING: &[u64] = &[200; 8];

/// Version 1 has the first nine. The last two hold sixteen gazes, clockwise from straight up.
pub const ROWS: [Row; 11] = [
    Row { name: "idle", alias: None, delays: &[280, 110, 110, 140, 140, 320] },
    Row { name: "running-right", alias: Some("move_right"), delays: RUNNING },
    Row { name: "running-left", alias: Some("move_left"), delays: RUNNING },
    Row { name: "waving", alias: Some("wave"), delays: &[140, 140, 140, 280] },
    Row { name: "jumping", alias: Some("bounce"), delays: &[140, 140, 140, 140, 280] },
    Row { name: "failed", alias: Some("sad"), delays: &[140, 140, 140, 140, 140, 140, 140, 240] },
    Row { name: "waiting", alias: None, delays: &[150, 150, 150, 150, 150, 260] },
    Row { name: "running", alias: None, delays: &[120, 120, 120, 120, 120, 220] },
    Row { name: "review", alias: None, delays: &[150, 150, 150, 150, 150, 280] },
    Row { name: "gaze-right", alias: None, delays: GAZING },
    Row { name: "gaze-left", alias: None, delays: GAZING },
];

impl Row {
    /// `None` for a column that the row does not play.
    pub fn delay(&self, column: usize) -> Option<Time> {
        self.delays.get(column).copied().map(millis)
    }
}
