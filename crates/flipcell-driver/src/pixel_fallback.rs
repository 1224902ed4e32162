//! Notices when pixels cannot keep up, and characters would do better.

use flipcell_core::encode::Encoder;
use flipcell_core::frame::Frame;
use flipcell_core::time::{Time, millis, secs};

/// A frame that waits this long for the link is late.
const LATE: Time = millis(100);
/// So many in a row are more than a terminal's stumble as it starts.
const FEWEST_LATE_FRAMES: u32 = 3;
/// How long frames may go on being late.
pub(super) const USUAL_PATIENCE: Time = secs(1.0);

#[derive(Debug, Default)]
pub(super) struct PixelFallback {
    pub has_given_up: bool,
    held_since: Option<Time>,
    trial: Option<Trial>,
}

/// What a run of late frames has cost, and what it would have in characters, which a scrolling game can make the dearer.
#[derive(Debug)]
struct Trial {
    frames: u32,
    waited: Time,
    encoder: Encoder,
    pixel_bytes: usize,
    cell_bytes: usize,
}

impl PixelFallback {
    /// A frame is ready, and the link is not.
    pub fn hold(&mut self, now: Time) {
        self.held_since.get_or_insert(now);
    }

    /// Notes a frame that is going out, and gives how long it waited if it is late.
    pub fn release(&mut self, now: Time) -> Option<Time> {
        let late = self.held_since.take().map(|since| now - since).filter(|&waited| waited >= LATE);
        if late.is_none() {
            self.trial = None;
        }
        late
    }

    /// Holds a late frame of so many bytes against the same in characters.
    pub fn weigh(&mut self, waited: Time, bytes: usize, in_cells: &Frame, encoder: Encoder, patience: Time) {
        let trial =
            self.trial.get_or_insert(Trial { frames: 0, waited: Time::ZERO, encoder, pixel_bytes: 0, cell_bytes: 0 });
        let mut cells = Vec::new();
        trial.encoder.encode(in_cells, &mut cells);
        trial.frames += 1;
        trial.waited += waited;
        // The first is painted whole, so it says nothing of the rest.
        if trial.frames > 1 {
            trial.pixel_bytes += bytes;
            trial.cell_bytes += cells.len();
        }
        let is_lasting = trial.frames >= FEWEST_LATE_FRAMES && trial.waited >= patience;
        self.has_given_up |= is_lasting && trial.cell_bytes * 3 < trial.pixel_bytes * 2;
    }
}
