//! What stands in for the speaker without its cargo feature.

use flipcell_core::sound::Cue;

pub(super) struct Speaker;

impl Speaker {
    pub fn new() -> Self {
        Self
    }

    pub fn play(&mut self, _: Vec<Cue>) {}
}
