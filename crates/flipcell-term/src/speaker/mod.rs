//! Plays cues on this machine's speaker.
//!
//! The device is opened by a thread of its own, at the first sound. So a program that makes none never touches it, and
//! one that has none, or a slow one, never waits for it.

#[cfg_attr(any(windows, target_os = "macos"), path = "system.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "pulse.rs")]
mod device;
#[cfg(any(windows, target_os = "macos", test))]
mod resampler;
mod thread;

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use flipcell_core::sound::{Cue, Mixer};
use flipcell_core::time::{Time, millis, secs};

use super::locks::lock;

/// A cue is played this much later than it could be, so that those after it, which come unevenly, can keep their rhythm.
const SLACK: Time = millis(25);
/// A cue that would wait longer than this shows that the two clocks have parted.
const LONGEST_WAIT: Time = millis(120);
/// After this much silence the device is let go, so that it can sleep.
const PATIENCE: Time = secs(10.0);
/// What was mixed this long ago has been heard.
const IN_FLIGHT: Time = millis(100);
/// The longest that the last sound may hold up the program's end.
const LONGEST_GOODBYE: Duration = Duration::from_millis(250);
/// How long after a failure the device is tried again.
const RETRY_AFTER: Duration = Duration::from_secs(5);

/// Writes the next samples, and says whether there will be more.
type FillSamples = Box<dyn FnMut(&mut [f32]) -> bool + Send>;

pub(super) struct Speaker {
    stream: Option<OpenDevice>,
}

/// One use of the device.
struct OpenDevice {
    state: Arc<Mutex<SpeakerState>>,
    /// It is disconnected when the device has been let go.
    playing: Receiver<()>,
}

#[derive(Default)]
struct SpeakerState {
    mixer: Mixer,
    anchor: Option<ClockMatch>,
    /// When the mixer last had anything to play.
    last_sound: Time,
    is_closing: bool,
    has_ended: bool,
    failed: Option<Instant>,
}

/// One moment, on the cues' clock and on the mixer's.
#[derive(Clone, Copy)]
struct ClockMatch {
    asked: Time,
    mixed: Time,
}

impl Speaker {
    pub fn new() -> Self {
        Self { stream: None }
    }

    pub fn play(&mut self, cues: Vec<Cue>) {
        for cue in cues {
            if let Some(stream) = &self.stream {
                let mut state = lock(&stream.state);
                if !state.has_ended {
                    state.add(cue);
                    continue;
                }
                if state.failed.is_some_and(|failed| failed.elapsed() < RETRY_AFTER) {
                    return;
                }
            }
            if cue.sound().is_some() {
                self.stream = OpenDevice::open(cue);
            }
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        let Some(stream) = &self.stream else { return };
        let mut state = lock(&stream.state);
        state.is_closing = true;
        let now = state.mixer.time();
        // A device that has yet to ask for anything may never do so.
        let is_being_heard = now > Time::ZERO && now < state.last_sound + IN_FLIGHT;
        state.mixer.add(Cue::hush(now + IN_FLIGHT));
        drop(state);
        if is_being_heard {
            _ = stream.playing.recv_timeout(LONGEST_GOODBYE);
        }
    }
}

impl OpenDevice {
    fn open(first: Cue) -> Option<Self> {
        let state = Arc::new(Mutex::new(SpeakerState::default()));
        lock(&state).add(first);
        let (alive, playing) = mpsc::channel();
        let shared = state.clone();
        let play = move || {
            let mixing = shared.clone();
            let outcome = device::play(Box::new(move |samples| lock(&mixing).fill(samples)));
            let mut state = lock(&shared);
            state.has_ended = true;
            state.failed = outcome.is_none().then(Instant::now);
            drop(alive);
        };
        thread::run(play)?;
        Some(Self { state, playing })
    }
}

impl SpeakerState {
    fn add(&mut self, cue: Cue) {
        let now = self.mixer.time();
        let in_step = self.anchor.map(|anchor| anchor.mixed + cue.time() - anchor.asked);
        let time = in_step.filter(|time| (now..now + LONGEST_WAIT).contains(time)).unwrap_or(now + SLACK);
        self.anchor = Some(ClockMatch { asked: cue.time(), mixed: time });
        self.mixer.add(cue.with_time(time));
    }

    fn fill(&mut self, samples: &mut [f32]) -> bool {
        let had_sound = !self.mixer.is_silent();
        self.mixer.fill(samples);
        if had_sound {
            self.last_sound = self.mixer.time();
        }
        self.has_ended |= self.mixer.is_silent() && (self.is_closing || self.mixer.time() > self.last_sound + PATIENCE);
        !self.has_ended
    }
}
