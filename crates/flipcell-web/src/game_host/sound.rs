//! Mixes a game's sounds up to the present, for a page that plays them a moment later.

use flipcell_core::sound::{Cue, Mixer, SAMPLE};
use flipcell_core::time::{Time, millis};

/// Of a longer wait, only the start is heard, and the sounds go on from there.
const LONGEST_PIECE: Time = millis(250);

#[derive(Default)]
pub struct Speaker {
    mixer: Mixer,
    /// How far the game's clock is ahead of the mixer's, which stands still in silence.
    lead: Time,
}

impl Speaker {
    /// The samples since the last call, as 32-bit floats, unless all is silent.
    pub fn mix(&mut self, cues: Vec<Cue>, now: Time) -> Option<Vec<u8>> {
        if self.mixer.is_silent() {
            self.lead = cues.first()?.time() - self.mixer.time();
        }
        for cue in cues {
            let time = (cue.time() - self.lead).min(self.mixer.time() + LONGEST_PIECE);
            self.mixer.add(cue.with_time(time));
        }
        let due = now - self.lead - self.mixer.time();
        self.lead += due - LONGEST_PIECE;
        let mut samples = vec![0.0; due.min(LONGEST_PIECE).count(SAMPLE) as usize];
        self.mixer.fill(&mut samples);
        Some(samples.into_iter().flat_map(f32::to_le_bytes).collect())
    }

    pub fn is_silent(&self) -> bool {
        self.mixer.is_silent()
    }
}
