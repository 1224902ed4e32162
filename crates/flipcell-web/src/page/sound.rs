//! Mixes a game's sounds up to the present, for a page that plays them a moment later.

use flipcell_core::sound::{Cue, Mixer, SAMPLE};
use flipcell_core::time::{Time, millis};

use super::link;

/// Of a longer wait, only the start is heard, and the sounds go on from there.
const LONGEST_PIECE: Time = millis(250);

#[derive(Default)]
pub struct Speaker {
    mixer: Mixer,
    /// How far the game's clock is ahead of the mixer's, which stands still in silence.
    lead: Time,
}

impl Speaker {
    pub fn play(&mut self, cues: Vec<Cue>, now: Time) {
        if self.mixer.is_silent() {
            let Some(first) = cues.first() else { return };
            self.lead = first.time() - self.mixer.time();
        }
        for cue in cues {
            let time = (cue.time() - self.lead).min(self.mixer.time() + LONGEST_PIECE);
            self.mixer.add(cue.with_time(time));
        }
        let due = now - self.lead - self.mixer.time();
        self.lead += due - LONGEST_PIECE;
        let mut samples = vec![0.0; due.min(LONGEST_PIECE).count(SAMPLE) as usize];
        self.mixer.fill(&mut samples);
        link::tell("sound", "", &samples.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<u8>>());
    }

    pub fn is_silent(&self) -> bool {
        self.mixer.is_silent()
    }
}
