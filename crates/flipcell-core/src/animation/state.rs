//! One state of a character, as its author describes it.

use super::{Clip, Playback, Sheet, Transition};
use crate::error::{Error, Result};
use crate::time::Time;

/// What follows a state whose clip has finished. `S` names a state: by name when it is described, and by index once built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Then<S> {
    Hold,
    Enter(S),
    Return,
}

/// A change to a state's clip, kept until there is a sheet to take the clip from.
#[derive(Clone, Debug)]
enum Edit {
    Playback(Playback),
    Once,
    Still,
    Reverse,
    Speed(f64),
    RandomDelays(Time, Time),
    Marker(usize, String),
}

/// One state of a [`Character`](super::Character). Its name converts into a state that plays the clip of that name.
#[derive(Clone, Debug)]
#[must_use]
pub struct State {
    pub(super) name: String,
    /// The clips that it would play, best first. There is always one.
    clips: Vec<String>,
    edits: Vec<Edit>,
    pub(super) then: Then<String>,
    pub(super) is_final: bool,
    /// Each with the event that takes it.
    pub(super) transitions: Vec<(String, Transition)>,
}

impl State {
    /// A state that plays the clip of the same name.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            clips: vec![name.into()],
            edits: Vec::new(),
            then: Then::Hold,
            is_final: false,
            transitions: Vec::new(),
        }
    }

    /// Plays this clip instead.
    pub fn clip(mut self, name: &str) -> Self {
        self.clips[0] = name.into();
        self
    }

    /// Falls back to this clip if the sheet lacks those named so far.
    pub fn or_clip(mut self, name: &str) -> Self {
        self.clips.push(name.into());
        self
    }

    fn edited(mut self, edit: Edit) -> Self {
        self.edits.push(edit);
        self
    }

    /// Sets how the state's clip repeats, such as [`Playback::PING_PONG`].
    pub fn playback(self, playback: Playback) -> Self {
        self.edited(Edit::Playback(playback))
    }

    /// Plays one cycle of the state's clip, and holds the last frame.
    pub fn once(self) -> Self {
        self.edited(Edit::Once)
    }

    /// Holds the clip's first frame.
    pub fn still(self) -> Self {
        self.edited(Edit::Still)
    }

    /// Plays the state's clip backwards.
    pub fn reverse(self) -> Self {
        self.edited(Edit::Reverse)
    }

    /// Plays the state's clip so many times as fast.
    pub fn speed(self, factor: f64) -> Self {
        self.edited(Edit::Speed(factor))
    }

    /// Gives each frame a random delay between `low` and `high`. Each animator draws its own, so a crowd is out of step.
    pub fn random_delays(self, low: Time, high: Time) -> Self {
        self.edited(Edit::RandomDelays(low, high))
    }

    /// Names the moment at which the frame with this index starts. [`Animator::events`](super::Animator::events) reports it.
    pub fn marker(self, index: usize, name: &str) -> Self {
        self.edited(Edit::Marker(index, name.into()))
    }

    /// Takes a transition when `event` is sent.
    pub fn on(mut self, event: &str, transition: impl Into<Transition>) -> Self {
        self.transitions.push((event.into(), transition.into()));
        self
    }

    /// Enters `state` when the clip has finished or, if it loops, after one cycle.
    pub fn then(self, state: &str) -> Self {
        Self { then: Then::Enter(state.into()), ..self }
    }

    /// After one cycle, returns to the state that this one interrupted, as a walk goes on after an attack.
    pub fn then_return(self) -> Self {
        Self { then: Then::Return, ..self }
    }

    /// Makes it final: once entered, it ignores everything.
    pub fn final_state(self) -> Self {
        Self { is_final: true, ..self }
    }

    /// Takes its clip from the sheet, edits it and checks it.
    pub(super) fn build_clip(&self, sheet: &Sheet, fallback: Option<&String>) -> Result<Clip<usize>> {
        // If the sheet has none of them, the error is about the first choice.
        let mut choices = self.clips.iter().chain(fallback);
        let name = choices.find(|name| sheet.numbered_clip(name).is_ok()).unwrap_or(&self.clips[0]);
        let mut clip = sheet.numbered_clip(name).map_err(|error| self.fault(error.to_string()))?.clone();
        for edit in &self.edits {
            clip = self.apply(edit, clip, name)?;
        }

        let leads_on = self.then != Then::Hold;
        if clip.frames().is_empty() {
            return Err(self.fault(format!("clip {name:?} is empty; give it a frame")));
        }
        if clip.duration() == Time::ZERO && (clip.asks_to_loop() || leads_on) {
            let cause = format!("clip {name:?} has zero length, so it cannot loop or lead on; give it a delay");
            return Err(self.fault(cause));
        }
        Ok(if leads_on && clip.is_endless() { clip.once() } else { clip })
    }

    fn apply(&self, edit: &Edit, clip: Clip<usize>, clip_name: &str) -> Result<Clip<usize>> {
        let count = clip.frames().len();
        match *edit {
            Edit::Playback(playback) => Ok(clip.playback(playback)),
            Edit::Once => Ok(clip.once()),
            Edit::Still => Ok(clip.stepping(|_| None)),
            Edit::Reverse => Ok(clip.reverse()),
            Edit::Speed(factor) if factor > 0.0 => Ok(clip.speed(factor)),
            Edit::Speed(factor) => Err(self.fault(format!("a speed of {factor} never gets anywhere; make it above 0"))),
            Edit::RandomDelays(low, high) => Ok(clip.random_delays(low, high)),
            Edit::Marker(index, ref marker) if index < count => Ok(clip.marker(index, marker)),
            Edit::Marker(index, ref marker) => {
                let cause =
                    format!("marker {marker:?} is on frame {index}, but clip {clip_name:?} has {count}, from 0");
                Err(self.fault(cause))
            }
        }
    }

    fn fault(&self, cause: String) -> Error {
        Error::invalid(format!("state {:?}: {cause}", self.name))
    }
}

impl From<&str> for State {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}
