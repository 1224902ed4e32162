//! The timing that has been asked of a clip. After each change it is laid out again, as a [`Timeline`].

use std::sync::Arc;

use super::Playback;
use super::timeline::{ClipPart, Timeline};
use crate::rng::Rng;
use crate::time::{Time, millis};

/// How long a frame shows unless something else is asked for.
pub(super) const DEFAULT_DELAY: Time = millis(100);

#[derive(Clone, Debug)]
pub(super) struct Plan {
    /// One for each frame.
    pub delays: Vec<Delay>,
    /// Draws the delays that are random.
    pub seed: u64,
    pub markers: Vec<Marker>,
    pub parts: Vec<ClipPart>,
}

/// The shortest and the longest that a frame may show for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Delay {
    pub low: Time,
    pub high: Time,
}

#[derive(Clone, Debug)]
pub(super) struct Marker {
    pub frame: usize,
    pub name: Arc<str>,
}

impl Delay {
    pub fn exactly(delay: Time) -> Self {
        Self { low: delay, high: delay }
    }

    pub fn is_random(&self) -> bool {
        self.low != self.high
    }

    fn draw(self, rng: &mut Rng) -> Time {
        let Time(spread) = self.high - self.low;
        self.low + Time(rng.below(spread.saturating_add(1)))
    }
}

impl Plan {
    /// A loop through this many frames.
    pub fn new(count: usize) -> Self {
        Self {
            delays: vec![Delay::exactly(DEFAULT_DELAY); count],
            seed: 0,
            markers: Vec::new(),
            parts: vec![ClipPart { frames: (0..count).collect(), playback: Playback::LOOP }],
        }
    }

    pub fn lay_out(&self) -> Timeline {
        let mut rng = Rng::new(self.seed);
        let delays: Vec<Time> = self.delays.iter().map(|delay| delay.draw(&mut rng)).collect();
        Timeline::new(&self.parts, &delays)
    }

    pub fn reverse(&mut self) {
        self.parts.reverse();
        if self.parts.len() > 1 {
            self.end_loops();
        }
        for ClipPart { playback, .. } in &mut self.parts {
            // Its first pass must undo its last. An even ping-pong does that already.
            let last_pass = playback.passes().map_or(0, |passes| u64::from(passes) - 1);
            if playback.is_backwards(last_pass) == playback.is_backwards(0) {
                *playback = playback.reversed();
            }
        }
    }

    /// Cuts every endless part to one cycle, so that what follows it is reached.
    fn end_loops(&mut self) {
        for part in &mut self.parts {
            part.playback = part.playback.finite();
        }
    }

    /// Adds the plan of frames that come after its own.
    pub fn append(&mut self, next: &Self) {
        self.end_loops();
        let offset = self.delays.len();
        for part in &next.parts {
            let frames = part.frames.iter().map(|frame| frame + offset).collect();
            self.parts.push(ClipPart { frames, playback: part.playback });
        }
        for marker in &next.markers {
            self.markers.push(Marker { frame: marker.frame + offset, name: marker.name.clone() });
        }
        self.delays.extend(&next.delays);
    }

    /// Orders the frames by following `next` from frame 0, until it stops or comes back to a frame.
    pub fn follow(&mut self, mut next: impl FnMut(usize) -> Option<usize>) {
        let count = self.delays.len();
        let mut place_of = vec![None; count];
        let mut lead_in = Vec::new();
        let mut cycle = Vec::new();
        let mut current = Some(0);
        while let Some(frame) = current.filter(|&frame| frame < count) {
            if let Some(place) = place_of[frame] {
                cycle = lead_in.split_off(place);
                break;
            }
            place_of[frame] = Some(lead_in.len());
            lead_in.push(frame);
            current = next(frame);
        }
        self.parts = vec![
            ClipPart { frames: lead_in, playback: Playback::ONCE },
            ClipPart { frames: cycle, playback: Playback::LOOP },
        ];
        self.parts.retain(|part| !part.frames.is_empty());
    }
}
