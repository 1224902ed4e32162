//! From cues to samples.

use std::collections::VecDeque;

use super::cue::Request;
use super::{Cue, SAMPLE, SAMPLE_RATE, Sound};
use crate::time::Time;

/// Past this many sounds at once, the oldest that is no loop gives way.
const MOST_VOICES: usize = 32;
/// A sound that is stopped dies away for 5 ms, since a cut would click.
const FADE_SAMPLES: u64 = SAMPLE_RATE as u64 / 200;

/// Turns [`Cue`]s into samples, of one channel at [`SAMPLE_RATE`].
///
/// The same cues give the same samples on every machine, in whatever pieces those are asked for.
#[derive(Clone, Debug, Default)]
pub struct Mixer {
    /// The number of the next sample.
    position: u64,
    /// In order of time.
    waiting: VecDeque<Cue>,
    /// Oldest first.
    voices: Vec<Voice>,
    scratch: Vec<f32>,
}

/// A sound that has started. Its times are numbers of samples.
#[derive(Clone, Debug)]
struct Voice {
    sound: Sound,
    start: u64,
    /// When it begins to die away.
    stop: u64,
}

impl Mixer {
    /// A silent mixer at time zero.
    pub fn new() -> Self {
        Self::default()
    }

    /// The time of the next sample.
    pub fn time(&self) -> Time {
        SAMPLE * self.position
    }

    /// Whether nothing is playing or waiting to.
    pub fn is_silent(&self) -> bool {
        self.waiting.is_empty() && self.voices.iter().all(|voice| voice.end() <= self.position)
    }

    /// Adds a cue. One whose time has passed takes effect at once.
    pub fn add(&mut self, cue: Cue) {
        let place = self.waiting.partition_point(|other| other.time() <= cue.time());
        self.waiting.insert(place, cue);
    }

    /// Writes the next samples, each from -1 to 1.
    pub fn fill(&mut self, samples: &mut [f32]) {
        samples.fill(0.0);
        let mut rest = samples;
        while !rest.is_empty() {
            let count = self.obey_cues().min(rest.len() as u64);
            let (piece, after) = rest.split_at_mut(count as usize);
            for voice in &self.voices {
                voice.add_to(self.position, piece, &mut self.scratch);
            }
            for sample in piece {
                *sample = sample.clamp(-1.0, 1.0);
            }
            self.position += count;
            rest = after;
        }
    }

    /// Goes on to a time without making the samples before it.
    #[doc(hidden)]
    pub fn skip_to(&mut self, time: Time) {
        let target = time.rounded_count(SAMPLE);
        while self.position < target {
            self.position += self.obey_cues().min(target - self.position);
        }
    }

    /// Carries out the cues that are due, and gives the number of samples until the next.
    fn obey_cues(&mut self) -> u64 {
        let now = self.position;
        self.voices.retain(|voice| voice.end() > now);
        while let Some(cue) = self.waiting.front() {
            let due = cue.time().rounded_count(SAMPLE);
            if due > now {
                return due - now;
            }
            let loop_end = cue.loop_end();
            match self.waiting.pop_front().map(|cue| cue.request) {
                Some(Request::Play { sound, .. }) => self.start(sound, loop_end),
                Some(Request::Stop(name)) => self.stop(|sound| sound.name == name),
                Some(Request::Hush) | None => self.stop(|_| true),
            }
        }
        u64::MAX
    }

    fn start(&mut self, sound: Sound, loop_end: Option<Time>) {
        let now = self.position;
        let stop = loop_end.map_or(u64::MAX, |end| end.rounded_count(SAMPLE));
        let is_same_loop = |voice: &&mut Voice| voice.sound.is_looped && voice.sound == sound && voice.stop >= now;
        if let Some(voice) = self.voices.iter_mut().find(is_same_loop) {
            voice.stop = voice.stop.max(stop);
            return;
        }
        if self.voices.len() == MOST_VOICES {
            let oldest = self.voices.iter().position(|voice| !voice.sound.is_looped);
            self.voices.remove(oldest.unwrap_or(0));
        }
        self.voices.push(Voice { sound, start: now, stop });
    }

    fn stop(&mut self, is_chosen: impl Fn(&Sound) -> bool) {
        // One sample early, so that a loop that is asked for next starts afresh.
        let stop = self.position.saturating_sub(1);
        self.voices.retain(|voice| !(is_chosen(&voice.sound) && voice.start == self.position));
        for voice in self.voices.iter_mut().filter(|voice| is_chosen(&voice.sound)) {
            voice.stop = voice.stop.min(stop);
        }
    }
}

impl Voice {
    fn end(&self) -> u64 {
        let own_end = if self.sound.is_looped { u64::MAX } else { self.start.saturating_add(self.sound.length()) };
        own_end.min(self.stop.saturating_add(FADE_SAMPLES))
    }

    /// Adds its samples from the mixer's `first` on.
    fn add_to(&self, first: u64, out: &mut [f32], own: &mut Vec<f32>) {
        own.clear();
        own.resize(self.end().saturating_sub(first).min(out.len() as u64) as usize, 0.0);
        let length = self.sound.length();
        let mut done = 0;
        while done < own.len() {
            let in_pass = (first + done as u64 - self.start) % length;
            let count = (length - in_pass).min((own.len() - done) as u64) as usize;
            self.sound.add_to(in_pass, &mut own[done..done + count]);
            done += count;
        }
        for ((sum, sample), number) in out.iter_mut().zip(own.iter()).zip(first..) {
            let faded = number.saturating_sub(self.stop) as f32 / FADE_SAMPLES as f32;
            *sum += sample * (1.0 - faded);
        }
    }
}
