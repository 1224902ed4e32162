//! A request to start or stop a sound.

use std::sync::Arc;

use super::Sound;
use crate::time::Time;

/// A sound to start or to stop, and when.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    time: Time,
    pub(super) request: Request,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Request {
    Play {
        sound: Sound,
        /// How long a loop goes on, unless it is stopped.
        lasts: Time,
    },
    Stop(Arc<str>),
    Hush,
}

impl Cue {
    /// Starts a sound.
    pub fn play(time: Time, sound: impl Into<Sound>) -> Self {
        Self::lasting(time, sound.into(), Time::MAX)
    }

    pub(crate) fn lasting(time: Time, sound: Sound, lasts: Time) -> Self {
        Self { time, request: Request::Play { sound, lasts } }
    }

    /// Stops every sound of a name.
    pub fn stop(time: Time, name: &str) -> Self {
        Self { time, request: Request::Stop(name.into()) }
    }

    /// Stops every sound.
    pub fn hush(time: Time) -> Self {
        Self { time, request: Request::Hush }
    }

    /// When it is for.
    pub fn time(&self) -> Time {
        self.time
    }

    /// This cue, moved to another time.
    #[must_use]
    pub fn with_time(self, time: Time) -> Self {
        Self { time, ..self }
    }

    /// The name of the sound that it starts or stops. It is empty for one that stops them all.
    pub fn name(&self) -> &str {
        match &self.request {
            Request::Play { sound, .. } => sound.name(),
            Request::Stop(name) => name,
            Request::Hush => "",
        }
    }

    /// The sound that it starts, unless it stops one.
    pub fn sound(&self) -> Option<&Sound> {
        if let Request::Play { sound, .. } = &self.request { Some(sound) } else { None }
    }

    /// When the loop that it starts is over, if it starts one.
    pub(crate) fn loop_end(&self) -> Option<Time> {
        match &self.request {
            Request::Play { sound, lasts } if sound.is_looped() => Some(self.time + *lasts),
            _ => None,
        }
    }
}
